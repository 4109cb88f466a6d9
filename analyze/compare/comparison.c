#include "analyze/compare/comparison.h"

#include "analyze/compare/keep.h"
#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_SETTINGS = 24, NOTABLE_PERCENT = 10 };

static bool is_listed(const Comparison *comparison, const SettingChange *wanted)
{
    FOR_EACH (const SettingChange, setting, &comparison->settings)
        if (equals(setting->name, wanted->name) &&
            equals(setting->values[SIDE_A], wanted->values[SIDE_A]) &&
            equals(setting->values[SIDE_B], wanted->values[SIDE_B]))
            return true;
    return false;
}

static void add_settings(Arena *arena, Comparison *total, const Comparison *part)
{
    FOR_EACH (const SettingChange, setting, &part->settings) {
        if (total->settings.count == MOST_SETTINGS || is_listed(total, setting))
            continue;
        SettingChange kept = *setting;
        KEEP_STRINGS(arena, &kept.values[SIDE_A], &kept.values[SIDE_B]);
        ARRAY_PUSH(arena, &total->settings, kept);
    }
}

static void keep_evidence(Arena *arena, Evidence *evidence)
{
    KEEP_STRINGS(arena, &evidence->text);
    keep_citation(arena, &evidence->citation);
}

static void keep_function(Arena *arena, FunctionChange *function)
{
    Counts mix = {0};
    KEEP_STRINGS(arena, &function->name, &function->old_name, &function->family);
    counts_add_all(arena, &mix, &function->mix);
    function->mix = mix;
    if (function->results) {
        ResultRow *kept = keep_bytes(arena, function->results, sizeof *kept);
        keep_result_row(arena, kept);
        function->results = kept;
    }
}

static void keep_line(Arena *arena, LineChange *line)
{
    KEEP_STRINGS(arena, &line->source, &line->inlined_at, &line->function);
    keep_citation(arena, &line->citation);
}

static void add_cause(Arena *arena, CauseResult *total, const CauseResult *part)
{
    if (part->size.bytes)
        total->confidence =
            total->size.bytes ? MIN(total->confidence, part->confidence) : part->confidence;
    size_add(&total->size, part->size);
    total->is_gained_by_b |= part->is_gained_by_b;
    total->is_intended |= part->is_intended;
    for (int side = 0; side < SIDES; side++) {
        total->blame[side] += part->blame[side];
        if (part->weightiest[side].text &&
            part->weightiest[side].weight >= total->weightiest[side].weight) {
            total->weightiest[side] = part->weightiest[side];
            keep_evidence(arena, &total->weightiest[side]);
        }
    }
    KEEP_APPENDED(arena, &total->evidence, &part->evidence, keep_evidence);
}

void comparison_add(Arena *arena, Comparison *total, const Comparison *part)
{
    total->verdict = MAX(total->verdict, part->verdict);
    total->ptx_verdict = MAX(total->ptx_verdict, part->ptx_verdict);
    total->was_assembled |= part->was_assembled;
    total->knows_assembler_options |= part->knows_assembler_options;
    total->has_sources |= part->has_sources;
    total->has_other_flags |= part->has_other_flags && part->verdict == VERDICT_DIFFERENT;
    total->toolchain_differs |= part->toolchain_differs;
    size_add(&total->unexplained, part->unexplained);
    for (int side = 0; side < SIDES; side++)
        profile_add(arena, &total->profiles[side], &part->profiles[side]);
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        add_cause(arena, &total->causes[cause], &part->causes[cause]);
    changes_add(arena, &total->changes, &part->changes);
    hazards_add(arena, &total->hazards, &part->hazards);
    problems_add(arena, &total->problems, &part->problems);
    assembly_diff_add(arena, &total->assembly, &part->assembly);
    sass_diff_add(arena, &total->sass, &part->sass);
    for (int side = 0; side < SIDES; side++)
        total->lost_optimiser[side] |= part->lost_optimiser[side];
    total->differs_below_ptx |= part->differs_below_ptx;
    add_settings(arena, total, part);
    KEEP_APPENDED(arena, &total->configs, &part->configs, keep_config_change);
    KEEP_APPENDED(arena, &total->functions, &part->functions, keep_function);
    KEEP_APPENDED(arena, &total->results, &part->results, keep_result_row);
    KEEP_APPENDED(arena, &total->lines, &part->lines, keep_line);
    keep_new_strings(arena, &total->notes, &part->notes);
    patches_add(arena, &total->patches, &part->patches);
}

static void add_instance(Arena *arena, FunctionChange *group, const FunctionChange *instance)
{
    const char *pattern = common_pattern(arena, instance_name(arena, group->name),
                                         instance_name(arena, instance->name));
    group->name = strchr(pattern, '<') ? pattern : arena_format(arena, "%s<*>", group->family);
    group->instances++;
    size_add(&group->size, instance->size);
    group->unexplained += instance->unexplained;
    counts_add_all(arena, &group->mix, &instance->mix);
    for (int side = 0; side < SIDES; side++)
        group->bytes[side] += instance->bytes[side];
}

/* Instances of one template that fared alike share a row. */
static void group_instances(Arena *arena, Comparison *comparison)
{
    Map group_of = {0};
    uint32_t kept = 0;
    FOR_EACH (const FunctionChange, row, &comparison->functions) {
        uint32_t group = kept;
        if (row->family && row->change != RENAMED) {
            uint64_t fate =
                hash_mix(hash_string(row->file ? row->file : ""), row->change << 8 | row->cause);
            fate = hash_mix(fate, row->results ? claim_key(row->results) : 0);
            group = *map_at(arena, &group_of, hash_mix(hash_string(row->family), fate), kept);
        }
        if (group == kept)
            comparison->functions.items[kept++] = *row;
        else
            add_instance(arena, &comparison->functions.items[group], row);
    }
    comparison->functions.count = kept;
}

static int largest_first(int64_t a, int64_t b, const char *name_a, const char *name_b)
{
    return llabs(a) != llabs(b) ? COMPARE(llabs(b), llabs(a)) : strcmp(name_a, name_b);
}

static int compare_evidence(const void *left, const void *right)
{
    const Evidence *a = left, *b = right;
    return largest_first(a->weight, b->weight, a->text, b->text);
}

static int compare_functions(const void *left, const void *right)
{
    const FunctionChange *a = left, *b = right;
    return largest_first(a->size.bytes, b->size.bytes, a->name, b->name);
}

static int compare_lines(const void *left, const void *right)
{
    const LineChange *a = left, *b = right;
    return largest_first(a->size.bytes, b->size.bytes, a->source, b->source);
}

static int compare_files(const void *left, const void *right)
{
    const FileChange *a = left, *b = right;
    if ((a->change == UNCHANGED) != (b->change == UNCHANGED))
        return a->change == UNCHANGED ? 1 : -1;
    return largest_first(a->size.bytes, b->size.bytes, a->path, b->path);
}

void comparison_sort(Arena *arena, Comparison *comparison)
{
    group_instances(arena, comparison);
    ARRAY_SORT(&comparison->functions, compare_functions);
    ARRAY_SORT(&comparison->lines, compare_lines);
    ARRAY_SORT(&comparison->files, compare_files);
    FOR_EACH (FunctionChange, row, &comparison->functions)
        counts_sort(&row->mix);
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        ARRAY_SORT(&comparison->causes[cause].evidence, compare_evidence);
    changes_sort(arena, &comparison->changes);
    hazards_sort(&comparison->hazards);
    problems_sort(arena, &comparison->problems);
    assembly_diff_sort(arena, &comparison->assembly);
    for (int side = 0; side < SIDES; side++)
        profile_sort(&comparison->profiles[side]);
}

Size comparison_delta(const Comparison *comparison)
{
    return size_minus(comparison->profiles[SIDE_B].size, comparison->profiles[SIDE_A].size);
}

const char *assembler_problem(const Comparison *comparison)
{
    for (int side = 0; side < SIDES; side++)
        if (comparison->profiles[side].assembly.problems.count)
            return comparison->profiles[side].assembly.problems.items[0];
    return NULL;
}

bool has_same_machine_code(const Comparison *comparison)
{
    FOR_EACH (const ChangeRow, row, &comparison->changes.rows)
        if (!row->keeps_machine_code)
            return false;
    return comparison->assembly.same.count && !comparison->assembly.changed.count &&
           !assembler_problem(comparison);
}

int64_t own_bytes(const Comparison *comparison, int side)
{
    bool is_as_before = comparison->has_sources && !comparison->has_other_flags &&
                        has_same_machine_code(comparison);
    const Profile *profile = &comparison->profiles[is_as_before ? SIDE_A : side];
    return profile->size.bytes -
           (comparison->has_added_line_info ? profile->removable[CAUSE_LINE_INFO] : 0);
}

Ranking rank_causes(const Comparison *comparison)
{
    Ranking ranking = {0};
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        int64_t bytes = llabs(comparison->causes[cause].size.bytes);
        uint32_t place = ranking.count;
        if (!bytes)
            continue;
        for (; place && llabs(comparison->causes[ranking.ids[place - 1]].size.bytes) < bytes;
             place--)
            ranking.ids[place] = ranking.ids[place - 1];
        ranking.ids[place] = cause;
        ranking.count++;
    }
    ranking.ids[ranking.count] = UNEXPLAINED;
    return ranking;
}

CauseId main_cause_of(const Comparison *comparison)
{
    CauseId first = rank_causes(comparison).ids[0];
    return first != UNEXPLAINED && llabs(comparison->causes[first].size.bytes) >=
                                       llabs(comparison->unexplained.bytes)
               ? first
               : UNEXPLAINED;
}

static bool has_other_tiling(const Comparison *comparison)
{
    FOR_EACH (const ChangeRow, row, &comparison->changes.rows)
        if (row->change.clauses.items->predicate == SAYS_GENERATED &&
            row->change.clauses.items->subject != OF_NOTHING)
            return true;
    return false;
}

bool is_edit(const Comparison *comparison)
{
    if (comparison->verdict == VERDICT_DIFFERENT &&
        comparison->ptx_verdict != VERDICT_DIFFERENT) /* PTX has nothing to say of it */
        return true;
    if (comparison->has_sources && !comparison->has_other_flags)
        return comparison->verdict == VERDICT_DIFFERENT;
    /* Its user changed one setting or line, and does not ask why the text has another size. */
    if (has_other_tiling(comparison))
        return true;
    CauseId main = main_cause_of(comparison);
    bool has_intrinsics = main == CAUSE_PRECISE_MATH && !comparison->settings.count;
    return comparison->changes.rows.count &&
           (main == UNEXPLAINED || has_intrinsics || cause_is(main, IS_ONLY_TEXT | MAY_BE_MEANT));
}

int64_t largest_share(const Comparison *comparison)
{
    CauseId main = main_cause_of(comparison);
    return llabs(main == UNEXPLAINED ? comparison->unexplained.bytes
                                     : comparison->causes[main].size.bytes);
}

bool is_notable(const Comparison *comparison, int64_t bytes)
{
    return bytes && 100 * llabs(bytes) >= NOTABLE_PERCENT * largest_share(comparison);
}

int side_with_cause(const CauseResult *cause)
{
    int side = side_with(cause->blame[SIDE_B] - cause->blame[SIDE_A]);
    return side != NO_SIDE ? side : cause->size.bytes < 0 ? SIDE_A : SIDE_B;
}

Strings all_notes(Arena *arena, const Comparison *comparison)
{
    Strings notes = {0};
    for (int side = 0; side < SIDES; side++) {
        add_new_strings(arena, &notes, &comparison->profiles[side].notes);
        add_new_strings(arena, &notes, &comparison->profiles[side].assembly.problems);
    }
    add_warnings(arena, &notes, &comparison->profiles[SIDE_A].assembly,
                 &comparison->profiles[SIDE_B].assembly);
    if (comparison->problems.masked_races)
        ARRAY_PUSH(arena, &notes,
                   arena_format(arena,
                                "A barrier has changed in %s with a race on both sides, which "
                                "would hide a new one; 'ptxdiff check' shows the old race.",
                                counted(arena, comparison->problems.masked_races, "kernel")));
    if (comparison->problems.searches_cut_short)
        ARRAY_PUSH(
            arena, &notes,
            short_search_note(arena, comparison->problems.searches_cut_short, "changed kernel"));
    add_new_strings(arena, &notes, &comparison->notes);
    return notes;
}

const char *verdict_name(Verdict verdict)
{
    static const char *const NAMES[] = {"identical", "equivalent", "different"};
    return NAMES[verdict];
}

const char *change_name(DiffStatus change)
{
    static const char *const NAMES[] = {"changed", "added", "removed", "renamed", "unchanged"};
    return NAMES[change];
}

const char *confidence_name(Confidence confidence)
{
    static const char *const NAMES[] = {"low", "medium", "high"};
    return NAMES[confidence];
}

const char *side_label(const Comparison *comparison, int side)
{
    if (comparison->labels[side])
        return comparison->labels[side];
    const char *path = comparison->profiles[side].path,
               *other = comparison->profiles[side ^ 1].path;
    if (equals(path, other) || starts_with(path, "/dev/fd/") || equals(path, "-"))
        return side_name(side);
    if (is_tile_language(comparison->profiles[side].build.producer) && is_in_hashed_folder(path) &&
        equals(without_folders(path), without_folders(other)))
        return side_name(side);
    return telling_end(path, without_folders(path), other);
}

const char *comparison_title(Arena *arena, const Comparison *comparison)
{
    Text title = {.arena = arena};
    for (int side = 0; side < SIDES; side++) {
        const char *label = side_label(comparison, side);
        text_separate(&title, ", ");
        text_add(&title, side_name(side));
        if (!equals(label, side_name(side)))
            text_format(&title, " %s", label);
    }
    return arena_format(arena, "%s: %s", text_string(&title), verdict_name(comparison->verdict));
}
