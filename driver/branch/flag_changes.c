#include "driver/branch/flag_changes.h"

#include "driver/branch/build_files.h"
#include "driver/branch/file_kinds.h"
#include "driver/branch/variants.h"

static uint32_t count_in(Arena *arena, const Snapshot *snapshot, const char *path, const char *word)
{
    Text text = snapshot_read(arena, snapshot, path);
    uint32_t count = 0;
    for (const char *c = text_string(&text); *word && (c = strstr(c, word)); c++)
        count++;
    return count;
}

/* A build file spells -DS=3 as S=3. */
static bool has_edit_of(const Review *review, const char *path, const FlagEdits *edits)
{
    Arena scratch = {0};
    bool is_found = false;
    FOR_EACH (const FlagEdit, edit, edits) {
        const char *word = edit->flag.value ? edit->flag.value : edit->flag.words.items[0];
        is_found |= count_in(&scratch, &review->snapshots[SIDE_A], path, word) !=
                    count_in(&scratch, &review->snapshots[SIDE_B], path, word);
    }
    arena_free(&scratch);
    return is_found;
}

static Strings find_build_files(const Review *review, const FlagEdits *edits)
{
    Strings naming = {0}, all = {0};
    FOR_EACH (const char *, path, &review->changed) {
        if (!is_c_family(*path) && has_edit_of(review, *path, edits))
            ARRAY_PUSH(review->arena, &naming, *path);
        if (is_build_file(review, *path))
            ARRAY_PUSH(review->arena, &all, *path);
    }
    return naming.count ? naming : all;
}

static void leave_assembler_flags(Review *review, const FlagEdits *edits, const FlagChange *change)
{
    FOR_EACH (const FlagEdit, edit, edits) {
        const Flag *flag = &edit->flag;
        Unreviewed file = {
            (change->build_files.count ? change->build_files : change->files).items[0],
            arena_format(
                review->arena,
                "The build %s %s, whose effect on the machine code does not show in PTX. Compare "
                "that of the two builds, or --ignore the file.",
                edit->is_dropped ? "drops" : "adds", flag_text(review->arena, flag))};
        if (asks_for_lto(flag))
            leave_unreviewed(review, file.path, "%s", file.why);
        else if (tunes_assembler(flag))
            ARRAY_PUSH(review->arena, &review->for_assembler, file);
    }
}

static void add_variant(Review *review, const Unit *unit, const Variant *variant, Names *seen)
{
    Arena *arena = review->arena;
    const Compilation *a = &variant->sides[SIDE_A], *b = &variant->sides[SIDE_B];
    Flags before = comparable_flags(arena, a->snapshot, &a->recipe);
    Flags after = comparable_flags(arena, b->snapshot, &b->recipe);
    FlagEdits edits = edits_between(arena, &before, &after);
    FlagChange change = {0};
    FOR_EACH (const FlagEdit, edit, &edits)
        add_new_string(arena, edit->is_dropped ? &change.dropped : &change.added,
                       flag_text(arena, &edit->flag));
    if (!edits.count)
        return;
    const char *key = arena_format(arena, "%s\t%s", join_with(arena, &change.added, "\n"),
                                   join_with(arena, &change.dropped, "\n"));
    Name known = names_intern(arena, seen, key, strlen(key));
    if (known == review->scope.flag_changes.count) {
        change.build_files = find_build_files(review, &edits);
        ARRAY_PUSH(arena, &review->scope.flag_changes, change);
    }
    FlagChange *all = &review->scope.flag_changes.items[known];
    if (!all->files.count || !equals(*ARRAY_LAST(&all->files), unit_name(unit)))
        ARRAY_PUSH(arena, &all->files, unit_name(unit));
    leave_assembler_flags(review, &edits, all);
}

void list_flag_changes(Review *review)
{
    Names seen = {0};
    FOR_EACH (const Unit, unit, &review->units)
        FOR_EACH (const Variant, variant, &unit->variants)
            if (review->scope.is_configured && variant->motive != MOTIVE_NONE &&
                has_side(variant, SIDE_A) && has_side(variant, SIDE_B))
                add_variant(review, unit, variant, &seen);
}
