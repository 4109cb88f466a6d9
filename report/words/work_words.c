#include "report/words/work_words.h"

#include "support/text.h"

enum { MOST_KINDS_TOLD = 6 };

static const char *const NOUNS[COSTLY_KIND_COUNT] = {
    [COSTLY_BARRIERS] = "barriers",
    [COSTLY_GLOBAL_ATOMICS] = "atomics outside shared memory",
    [COSTLY_SHARED_ATOMICS] = "shared atomics",
    [COSTLY_TENSOR_OPERATIONS] = "matrix instructions",
    [COSTLY_DOUBLES] = "double-precision instructions",
    [COSTLY_INTEGER_DIVISIONS] = "integer divisions and remainders",
    [COSTLY_FLOAT_DIVISIONS] = "exact float divisions and roots",
    [COSTLY_ROUTINES] = "full-precision math calls",
    [COSTLY_LOCAL_ACCESSES] = "local accesses",
    [COSTLY_WARP_OPERATIONS] = "warp operations",
    [COSTLY_PACKED_OPERATIONS] = "operations on packed pairs",
    [COSTLY_GLOBAL_LOADS] = "global loads",
    [COSTLY_READ_ONLY_LOADS] = "read-only loads (.nc)",
    [COSTLY_GLOBAL_STORES] = "global stores",
    [COSTLY_GENERIC_ACCESSES] = "generic accesses",
    [COSTLY_VECTOR_ACCESSES] = "vector accesses",
    [COSTLY_SHARED_ACCESSES] = "shared accesses",
    [COSTLY_LOOPS] = "loops",
};

static void add_pair(Arena *arena, Strings *list, const char *noun, uint32_t a, uint32_t b)
{
    if (a != b)
        ARRAY_PUSH(
            arena, list,
            arena_format(arena, "%s %s -> %s", noun, with_commas(arena, a), with_commas(arena, b)));
}

/* Where a math routine comes or goes, a piece of its slow path may pass for the author's code. */
static bool is_blurred(const CostlyCounts work[SIDES], CostlyKind kind)
{
    return work[SIDE_A].of[COSTLY_ROUTINES] != work[SIDE_B].of[COSTLY_ROUTINES] &&
           (kind == COSTLY_LOCAL_ACCESSES || kind == COSTLY_LOOPS || kind == COSTLY_GLOBAL_LOADS ||
            kind == COSTLY_READ_ONLY_LOADS || kind == COSTLY_FLOAT_DIVISIONS);
}

bool has_other_costs(const CostlyCounts work[SIDES])
{
    return memcmp(work[SIDE_A].of, work[SIDE_B].of, sizeof work->of) != 0;
}

static const char *length_words(Arena *arena, const CostlyCounts *a, const CostlyCounts *b)
{
    const char *all =
        a->instructions == b->instructions
            ? "as many instructions as before"
            : arena_format(arena, "all instructions %s -> %s", with_commas(arena, a->instructions),
                           with_commas(arena, b->instructions));
    if (a->in_loops == b->in_loops)
        return a->in_loops && a->instructions != b->instructions
                   ? arena_format(arena, "%s, with as many in loops as before", all)
                   : all;
    return arena_format(arena, "%s (in loops %s -> %s)", all, with_commas(arena, a->in_loops),
                        with_commas(arena, b->in_loops));
}

const char *work_difference(Arena *arena, const CostlyCounts work[SIDES])
{
    const CostlyCounts *a = &work[SIDE_A], *b = &work[SIDE_B];
    Strings list = {0};
    for (CostlyKind kind = 0; kind < COSTLY_KIND_COUNT && list.count < MOST_KINDS_TOLD; kind++) {
        bool are_all_loads = kind == COSTLY_READ_ONLY_LOADS &&
                             a->of[kind] == a->of[COSTLY_GLOBAL_LOADS] &&
                             b->of[kind] == b->of[COSTLY_GLOBAL_LOADS];
        if (!is_blurred(work, kind) && !are_all_loads)
            add_pair(arena, &list, NOUNS[kind], a->of[kind], b->of[kind]);
    }
    if (!a->of_unknown_pattern && !b->of_unknown_pattern)
        add_pair(arena, &list, "uncoalesced accesses", a->uncoalesced, b->uncoalesced);
    if (!list.count)
        ARRAY_PUSH(arena, &list, "as many loads, stores and other costly instructions as before");
    return arena_format(arena, "%s; %s", join_with(arena, &list, ", "), length_words(arena, a, b));
}

static const char *pattern_words(Arena *arena, const CostlyCounts *work)
{
    uint32_t all = work->coalesced + work->uncoalesced + work->of_unknown_pattern;
    if (!work->coalesced && !work->uncoalesced)
        return NULL;
    if (work->coalesced == all)
        return "every global access is coalesced";
    Text text = {.arena = arena};
    text_format(&text, "of %u global accesses, %u coalesced", all, work->coalesced);
    if (work->uncoalesced)
        text_format(&text, ", %u not", work->uncoalesced);
    if (work->of_unknown_pattern)
        text_format(&text, ", %u unknown", work->of_unknown_pattern);
    return text_string(&text);
}

const char *work_of_new_kernel(Arena *arena, const CostlyCounts *work)
{
    Strings costly = {0}, parts = {0};
    for (CostlyKind kind = COSTLY_DOUBLES; kind <= COSTLY_LOCAL_ACCESSES; kind++)
        if (work->of[kind])
            ARRAY_PUSH(arena, &costly, arena_format(arena, "%s: %u", NOUNS[kind], work->of[kind]));
    if (pattern_words(arena, work))
        ARRAY_PUSH(arena, &parts, pattern_words(arena, work));
    ARRAY_APPEND(arena, &parts, &costly);
    return parts.count ? join_with(arena, &parts, "; ") : NULL;
}
