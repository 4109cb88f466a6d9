#include "analyze/compare/sass_diff.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/patches.h"
#include "analyze/compare/sass_hunks.h"
#include "analyze/facts/symbols.h"

enum { MOST_LOOPS_WEIGHED = 64 };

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
            if (shared > most &&
                2 * shared > MIN(own->last - own->first, other->last - other->first))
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

/* Returns whether the function's own constants differ. */
static bool compare_data(SassComparing *work, Arena *scratch, const SassCode code[SIDES])
{
    const SassFunction *a = code[SIDE_A].function, *b = code[SIDE_B].function;
    const SassListing *first = code[SIDE_A].listing, *second = code[SIDE_B].listing;
    work->diff.lacks_data |= !a->has_data || !b->has_data;
    if (!a->has_data || !b->has_data)
        return false;
    uint64_t modules = hash_mix(hash_mix((uintptr_t)first, (uintptr_t)second),
                                hash_mix(a->module_data.first, b->module_data.first));
    if (!(*map_at(work->scratch, &work->module_data, modules, 0))++)
        work->diff.has_other_module_data |=
            data_hash(scratch, first, a->module_data) != data_hash(scratch, second, b->module_data);
    return data_hash(scratch, first, a->own_data) != data_hash(scratch, second, b->own_data);
}

static void keep_change(Arena *arena, SassChange *change)
{
    for (int side = 0; side < SIDES; side++)
        keep_sass_kernel(arena, &change->sides[side]);
    KEEP_ITEMS(arena, &change->loops);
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
    change->reordered = match.reordered;
    change->has_other_data = compare_data(work, scratch, code);
    change->is_renamed =
        has_names && !work->request->pair[SIDE_A] &&
        !equals(demangle(scratch, without_path_hashes(scratch, change->sides[SIDE_A].name)),
                demangle(scratch, without_path_hashes(scratch, change->sides[SIDE_B].name)));
    if (!match.likeness && !change->has_other_data && !change->is_renamed &&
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
    total->equivalent += part->equivalent;
    total->identical_cubins += part->identical_cubins;
    total->has_other_module_data |= part->has_other_module_data;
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

bool is_marked(const SassChange *change, SassMark mark, int side)
{
    const int64_t *own = change->sides[side].marks, *other = change->sides[side ^ 1].marks;
    if (!has_both_sides(change))
        return false;
    if (mark == MARK_TENSOR) /* fewer may only be a loop that is unrolled less */
        return other[mark] && !own[mark];
    if (mark != MARK_NARROW_LOADS)
        return own[mark] > other[mark];
    bool has_fewer_wide = own[MARK_WIDE_LOADS] < other[MARK_WIDE_LOADS];
    return (own[MARK_NARROW_LOADS] > other[MARK_NARROW_LOADS] &&
            (has_fewer_wide || (own[MARK_MIDDLE_LOADS] < other[MARK_MIDDLE_LOADS] &&
                                own[MARK_DOUBLE] >= other[MARK_DOUBLE] &&
                                own[MARK_WIDE_LOADS] == other[MARK_WIDE_LOADS]))) ||
           (has_fewer_wide && own[MARK_MIDDLE_LOADS] > other[MARK_MIDDLE_LOADS]);
}

static int64_t weight_of_change(const SassChange *change)
{
    int64_t marks = is_marked(change, MARK_NARROW_LOADS, SIDE_B);
    for (SassMark mark = MARK_LOCAL; mark < MARK_COUNT; mark++)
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
