#include "analyze/compare/sass_diff.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/patches.h"
#include "analyze/compare/sass_hunks.h"
#include "analyze/facts/symbols.h"

enum { MOST_LOOPS_WEIGHED = 64, MOST_VARIABLES_NAMED = 100 };

typedef struct {
    Arena *arena, *scratch;
    const Request *request;
    bool wants_patch;
    SassDiff diff;
    Map module_data; /* the pairs of modules whose data were compared */
} SassComparing;

/* How many steps of a loop of A have their partners in a loop of B. */
static uint32_t overlap_of(const SassMatch *match, const SassLoop *a, const SassLoop *b)
{
    uint32_t count = 0;
    for (uint32_t at = a->first; at <= a->last; at++)
        count += match->partners[SIDE_A][at] >= b->first && match->partners[SIDE_A][at] <= b->last;
    return count;
}

static bool are_nested_alike(const SassChange *change)
{
    const SassKernel *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    for (uint32_t i = 0; i < a->loops.count && a->loops.count == b->loops.count; i++)
        if (a->loops.items[i].depth != b->loops.items[i].depth)
            return false;
    return a->loops.count == b->loops.count;
}

/* In their order if the sides have the same nests, and otherwise by the instructions they share. */
static void pair_sass_loops(Arena *arena, const SassMatch *match, SassChange *change)
{
    const SassKernel *a = &change->sides[SIDE_A], *b = &change->sides[SIDE_B];
    bool *is_taken = ARENA_NEW(arena, bool, b->loops.count), is_in_order = are_nested_alike(change);
    for (uint32_t i = 0; i < a->loops.count; i++) {
        uint32_t best = is_in_order ? i : NONE, most = 0;
        for (uint32_t j = 0; j < b->loops.count && !is_in_order &&
                             MAX(a->loops.count, b->loops.count) <= MOST_LOOPS_WEIGHED;
             j++) {
            const SassLoop *own = &a->loops.items[i], *other = &b->loops.items[j];
            uint32_t shared =
                is_taken[j] || own->depth != other->depth ? 0 : overlap_of(match, own, other);
            bool has_one_source =
                shared && own->source && other->source && equals(own->source, other->source);
            if (shared > most && (has_one_source || 2 * shared > MIN(own->last - own->first,
                                                                     other->last - other->first)))
                best = j, most = shared;
        }
        if (best != NONE)
            is_taken[best] = true;
        ARRAY_PUSH(arena, &change->loops, (SassLoopPair){{i, best}});
    }
    for (uint32_t j = 0; j < b->loops.count; j++)
        if (!is_taken[j])
            ARRAY_PUSH(arena, &change->loops, (SassLoopPair){{NONE, j}});
}

static bool differ_where_stated(int64_t a, int64_t b)
{
    return a >= 0 && b >= 0 && a != b;
}

static bool has_other_resources(const SassResources *a, const SassResources *b)
{
    return differ_where_stated(a->registers, b->registers) ||
           differ_where_stated(a->stack, b->stack) || differ_where_stated(a->shared, b->shared);
}

typedef struct {
    const char *name;
    uint64_t hashes[SIDES];
} SassVariable;

static void compare_variables(SassComparing *work, Arena *scratch, const SassCode code[SIDES])
{
    ARRAY(SassVariable) variables = {0};
    Map by_name = {0};
    for (int side = 0; side < SIDES; side++) {
        const char *name = "data without a name:";
        FOR_EACH_INDEX (i, code[side].function->module_data) {
            const char *line = sass_text(code[side].listing, code[side].listing->data.items[i]);
            name = ends_with(line, ":") ? line : name;
            uint32_t at = *map_at(scratch, &by_name, data_hash(scratch, name), variables.count);
            if (at == variables.count)
                ARRAY_PUSH(scratch, &variables,
                           (SassVariable){.name = arena_copy(scratch, name, strlen(name) - 1)});
            if (line != name && at < variables.count)
                variables.items[at].hashes[side] =
                    hash_mix(variables.items[at].hashes[side], data_hash(scratch, line));
        }
    }
    FOR_EACH (const SassVariable, variable, &variables)
        if (variable->hashes[SIDE_A] != variable->hashes[SIDE_B] &&
            work->diff.other_variables.count < MOST_VARIABLES_NAMED)
            add_new_string(work->arena, &work->diff.other_variables,
                           arena_string(work->arena, demangle(scratch, variable->name)));
}

/* What a whole cubin states beside the instructions. */
static void compare_data(SassComparing *work, Arena *scratch, const SassCode code[SIDES],
                         SassChange *change)
{
    const SassFunction *a = code[SIDE_A].function, *b = code[SIDE_B].function;
    work->diff.lacks_data |= !a->has_data || !b->has_data;
    if (!a->has_data || !b->has_data)
        return;
    uint64_t modules =
        hash_mix(hash_mix((uintptr_t)code[SIDE_A].listing, (uintptr_t)code[SIDE_B].listing),
                 hash_mix(a->module_data.first, b->module_data.first));
    if (!(*map_at(work->scratch, &work->module_data, modules, 0))++)
        compare_variables(work, scratch, code);
    bool keeps_places = code[SIDE_A].steps.count == code[SIDE_B].steps.count;
    change->has_other_data = constants_hash(scratch, &code[SIDE_A], keeps_places) !=
                             constants_hash(scratch, &code[SIDE_B], keeps_places);
    change->has_other_parameters = a->parameters != b->parameters;
    change->has_other_launch = a->launch != b->launch;
}

static void keep_change(Arena *arena, SassChange *change)
{
    for (int side = 0; side < SIDES; side++)
        keep_sass_kernel(arena, &change->sides[side]);
    KEEP_ITEMS(arena, &change->loops);
}

static uint32_t count_retimed(const SassCode code[SIDES])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < code[SIDE_A].steps.count; i++) {
        uint32_t a = code[SIDE_A].steps.items[i].listed->timing,
                 b = code[SIDE_B].steps.items[i].listed->timing;
        count += a && b && a != b;
    }
    return count;
}

/* Returns whether the two differ. */
static bool compare_both(SassComparing *work, Arena *scratch, const SassCode code[SIDES],
                         SassChange *change)
{
    SassMatch match = match_sass(scratch, code);
    const char *targets[] = {change->sides[SIDE_A].target, change->sides[SIDE_B].target};
    bool has_names = code[SIDE_A].function->name != NONE && code[SIDE_B].function->name != NONE;
    change->likeness = match.likeness;
    change->changed_lines = match.changed[SIDE_A] + match.changed[SIDE_B];
    compare_data(work, scratch, code, change);
    change->is_renamed =
        has_names && !work->request->pair[SIDE_A] &&
        !equals(demangle(scratch, without_path_hashes(scratch, change->sides[SIDE_A].name)),
                demangle(scratch, without_path_hashes(scratch, change->sides[SIDE_B].name)));
    if (!match.likeness && !change->has_other_data && !change->has_other_parameters &&
        !change->has_other_launch && !change->is_renamed &&
        !(targets[SIDE_A] && targets[SIDE_B] && !equals(targets[SIDE_A], targets[SIDE_B])) &&
        !has_other_resources(&code[SIDE_A].function->resources, &code[SIDE_B].function->resources))
        return false;
    pair_sass_loops(scratch, &match, change);
    if (work->wants_patch && match.likeness) {
        Patch own = {0};
        ARRAY_PUSH(scratch, &own.functions, sass_patch(scratch, code, &match, work->request));
        patch_add(work->arena, &work->diff.patch, &own);
    }
    return true;
}

static void compare_sass_pair(SassComparing *work, const SassPair *pair)
{
    Arena scratch = {0};
    SassCode code[SIDES] = {0};
    SassChange change = {.likeness = SASS_CHANGED};
    for (int side = 0; side < SIDES; side++) {
        if (!pair->sides[side].function)
            continue;
        code[side] =
            decode_function(&scratch, pair->sides[side].decoder, pair->sides[side].function);
        change.sides[side] = profile_sass(&scratch, &code[side]);
        work->diff.code_bytes[side] += change.sides[side].figures[SASS_FIGURE_CODE];
    }
    if (!code[SIDE_A].function || !code[SIDE_B].function ||
        compare_both(work, &scratch, code, &change)) {
        keep_change(work->arena, &change);
        ARRAY_PUSH(work->arena, &work->diff.changes, change);
    } else {
        work->diff.equivalent++;
        work->diff.retimed += count_retimed(code);
    }
    arena_free(&scratch);
}

SassDiff compare_sass(Arena *arena, const SassEntries entries[SIDES], const Request *request,
                      bool wants_patch)
{
    Arena scratch = {0};
    SassComparing work = {arena, &scratch, request, wants_patch, .diff.was_made = true};
    SassPairs pairs = pair_sass(&scratch, entries);
    FOR_EACH (const SassPair, pair, &pairs)
        compare_sass_pair(&work, pair);
    arena_free(&scratch);
    return work.diff;
}

void sass_diff_add(Arena *arena, SassDiff *total, const SassDiff *part)
{
    total->was_made |= part->was_made;
    total->retimed += part->retimed;
    total->equivalent += part->equivalent;
    total->identical_cubins += part->identical_cubins;
    if (total->other_variables.count < MOST_VARIABLES_NAMED)
        keep_new_strings(arena, &total->other_variables, &part->other_variables);
    total->lacks_data |= part->lacks_data;
    for (int side = 0; side < SIDES; side++) {
        total->code_bytes[side] += part->code_bytes[side];
        total->lone_bytes[side] += part->lone_bytes[side];
    }
    KEEP_APPENDED(arena, &total->changes, &part->changes, keep_change);
    patch_add(arena, &total->patch, &part->patch);
}

void sass_diff_name_file(SassDiff *diff, const char *file)
{
    FOR_EACH (SassChange, change, &diff->changes)
        change->file = file;
    FOR_EACH (FunctionPatch, function, &diff->patch.functions)
        function->file = file;
}

/* More accesses for about the same bytes. Other data, or less unrolling, is not that. */
static bool is_narrower(const uint32_t own[SASS_WIDTHS], const uint32_t other[SASS_WIDTHS])
{
    int64_t more = 0, gained = 0;
    for (int width = 0; width < SASS_WIDTHS; width++)
        more += (int64_t)own[width] - other[width];
    for (int split = 1; split < SASS_WIDTHS && more > 0; split++) {
        int64_t lost = 0;
        gained += ((int64_t)own[split - 1] - other[split - 1]) * (1 << (split - 1));
        for (int width = split; width < SASS_WIDTHS; width++)
            lost += ((int64_t)other[width] - own[width]) * (1 << width);
        if (lost > 0 && 2 * gained >= lost)
            return true;
    }
    return false;
}

/* Unrolling changes how many there are of most things, so only their coming or going counts. */
bool is_marked(const SassChange *change, SassMark mark, int side)
{
    const SassKernel *own = &change->sides[side], *other = &change->sides[side ^ 1];
    if (!has_both_sides(change))
        return false;
    if (mark < SASS_ACCESS_KINDS)
        return is_narrower(own->widths[mark], other->widths[mark]);
    if (mark == MARK_TENSOR)
        return other->marks[mark] && !own->marks[mark];
    if (mark == MARK_SLOW_PATH)
        return new_slow_path(own, other);
    return mark == MARK_LOCAL ? own->marks[mark] > other->marks[mark]
                              : own->marks[mark] && !other->marks[mark];
}

/* ptxas gives the hard cases of a division or a root to a routine with such a name. */
const char *new_slow_path(const SassKernel *own, const SassKernel *other)
{
    FOR_EACH (const char *, callee, &own->callees) {
        bool is_new =
            strstr(*callee, "slowpath") || (starts_with(*callee, "__cuda_sm") &&
                                            (strstr(*callee, "_div_") || strstr(*callee, "_rem_") ||
                                             strstr(*callee, "rcp_") || strstr(*callee, "sqrt_")));
        FOR_EACH (const char *, old, &other->callees)
            is_new &= !equals(*old, *callee);
        if (is_new)
            return *callee;
    }
    return NULL;
}

static int64_t weight_of_change(const SassChange *change)
{
    int64_t marks = 0;
    for (SassMark mark = 0; mark < MARK_COUNT; mark++)
        marks += is_marked(change, mark, SIDE_B);
    return has_both_sides(change)
               ? (marks << 40) + ((int64_t)change->likeness << 36) + change->changed_lines
               : -1;
}

static int compare_sass_changes(const void *left, const void *right)
{
    return COMPARE(weight_of_change(right), weight_of_change(left));
}

void sass_diff_finish(SassDiff *diff, const Request *request)
{
    ARRAY_SORT(&diff->changes, compare_sass_changes);
    patch_finish(&diff->patch, request->most_functions);
}
