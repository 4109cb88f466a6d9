#include "report/words/result_words.h"

#include "analyze/facts/symbols.h"
#include "support/text.h"

enum {
    MOST_GROUPS_TOLD = 4,
    MOST_OPERATIONS_NAMED = 3,
    MOST_KERNELS_NAMED = 3,
    LONGEST_KERNEL_NAME = 60
};

static const char *const OBSTACLES[OBSTACLE_COUNT] = {
    [OBSTACLE_NONE] = "no proof was found, and they may differ",
    [OBSTACLE_SIZE] = "a proof would take too long",
    [OBSTACLE_GLANCE] = "the code is long and differs from its start; --require tries the whole",
    [OBSTACLE_INDIRECT_CALL] = "a function is called through a pointer",
    [OBSTACLE_RECURSION] = "a function calls itself",
    [OBSTACLE_CLOCK] = "a clock is read",
    [OBSTACLE_CONSTRUCT] = "there is PTX that the proofs do not cover",
    [OBSTACLE_LAUNCH] = "the sides are launched with other blocks",
    [OBSTACLE_PROBLEM] = "one side has a race or a bad access that the other lacks",
    [OBSTACLE_NEW] = "only B has the code",
    [OBSTACLE_GONE] = "only A has the code",
};

static const struct {
    unsigned premise;
    const char *text, *brief;
} CONDITIONS[] = {
    {PREMISE_NO_FAILURE, "no assert or trap is reached", "no assert fails"},
    {PREMISE_NO_OVERFLOW, "no 32-bit integer overflows or is negative", "no overflow"},
    {PREMISE_NO_ALIASING, "no two pointers overlap", "no aliasing"},
    {PREMISE_ARGUMENTS, "the remaining arguments stay as they were", "same arguments"},
};

static bool rests_on(const ResultRow *row, unsigned premise)
{
    return row->proof.holds && row->proof.premises.assumed & premise;
}

/* `is` joins a parameter and its number. NULL if there are no conditions. */
static const char *conditions_of(Arena *arena, const ResultRow *row, const char *is, bool is_brief)
{
    const Premises *premises = &row->proof.premises;
    Strings parts = {0};
    for (uint32_t i = 0; i < premises->fixed_count && row->proof.holds; i++)
        ARRAY_PUSH(arena, &parts,
                   arena_format(arena, "%s%s %s %d", row->fixed_names[i],
                                premises->fixed[i].side == SIDE_A ? " in A" : "", is,
                                premises->fixed[i].number));
    for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++)
        if (rests_on(row, CONDITIONS[i].premise))
            ARRAY_PUSH(arena, &parts, is_brief ? CONDITIONS[i].brief : CONDITIONS[i].text);
    return parts.count ? join_with(arena, &parts, " and ") : NULL;
}

const char *same_when(Arena *arena, const ResultRow *row)
{
    return rests_on(row, PREMISE_REAL_NUMBERS | PREMISE_ONE_VALUE)
               ? NULL
               : conditions_of(arena, row, "==", false);
}

const char *results_cell(Arena *arena, const ResultRow *row)
{
    const char *conditions = conditions_of(arena, row, "=", true);
    const char *name = results_name(conditional_results(&row->proof));
    if (rests_on(row, PREMISE_ONE_VALUE))
        return "same but for one value";
    return conditions ? arena_format(arena, "%s if %s", name, conditions) : name;
}

/* The gravest comes first, and has its error. The key `operations` has those of the others. */
static const char *inexactness_list(Arena *arena, Inexactnesses inexactnesses)
{
    Strings others = {0};
    Inexactness first = (Inexactness)__builtin_ctz(inexactnesses);
    for (Inexactness i = first + 1; i < INEXACTNESS_COUNT; i++)
        if (inexactnesses & inexactness_bit(i))
            ARRAY_PUSH(arena, &others, inexactness_name(i));
    if (others.count > MOST_OPERATIONS_NAMED) {
        others.items[MOST_OPERATIONS_NAMED - 1] =
            arena_format(arena, "%u more", others.count - (MOST_OPERATIONS_NAMED - 1));
        others.count = MOST_OPERATIONS_NAMED;
    }
    const char *last = others.count ? others.items[--others.count] : NULL;
    return arena_format(arena, "%s (%s)%s%s%s%s", inexactness_name(first), stated_error(first),
                        others.count ? ", " : "", join_with(arena, &others, ", "),
                        last ? " and " : "", last ? last : "");
}

/* "k.cu:12", or "line 40 of B" in the PTX. */
static const char *place_in(Arena *arena, const char *const places[SIDES])
{
    int side = places[SIDE_B] ? SIDE_B : SIDE_A;
    if (places[side] && starts_with(places[side], "line "))
        return arena_format(arena, "%s of %s", places[side], side_name(side));
    return places[side] && side == SIDE_A ? arena_format(arena, "%s in A", places[side])
                                          : places[side];
}

static const char *rounding_text(Arena *arena, const ResultRow *row)
{
    const Precision *precision = &row->proof.precision;
    const char *place = place_in(arena, row->rounding_places);
    int side = less_exact_side(precision);
    if (side != NO_SIDE)
        return arena_format(arena, "%s is less exact, with %s", side_name(side),
                            inexactness_list(arena, losses_of(precision, side)));
    if (losses_of(precision, SIDE_A))
        return arena_format(arena, "A has %s, and B has %s",
                            inexactness_list(arena, losses_of(precision, SIDE_A)),
                            inexactness_list(arena, losses_of(precision, SIDE_B)));
    for (side = 0; side < SIDES; side++)
        if (precision->only[side] & inexactness_bit(INEXACT_FUSED))
            return arena_format(arena,
                                "only %s fuses products and sums, which saves a rounding in each",
                                side_name(side));
    return place ? arena_format(arena,
                                "floats are grouped, fused or converted differently, first at %s",
                                place)
                 : "floats may be fused or rounded differently";
}

const char *results_text(Arena *arena, const ResultRow *row)
{
    if (!row->proof.holds)
        return arena_format(arena, "unknown: %s", OBSTACLES[row->proof.obstacle]);
    const char *conditions = conditions_of(arena, row, "is", false);
    const char *place = place_in(arena, row->odd_places);
    bool rounds = rests_on(row, PREMISE_REAL_NUMBERS);
    Text text = {.arena = arena};
    text_add(&text, results_of(&row->proof) == RESULTS_SAME ? "proved the same" : "the same");
    if (rests_on(row, PREMISE_ONE_VALUE))
        text_format(&text, " but for %sone value that may differ%s%s",
                    rounds ? "rounding and " : "", place ? ", at " : "", place ? place : "");
    else if (rounds)
        text_add(&text, " but for rounding");
    if (conditions)
        text_format(&text, "%s when %s", rests_on(row, PREMISE_ONE_VALUE) ? "," : "", conditions);
    if (rounds && !rests_on(row, PREMISE_ONE_VALUE))
        text_format(&text, ": %s", rounding_text(arena, row));
    return text_string(&text);
}

/* ---- The summary ---- */

/* What a reviewer has to act on comes first. */
typedef enum {
    RANK_ONE_VALUE,
    RANK_ROUNDING,
    RANK_CONDITIONAL,
    RANK_SAME,
    RANK_UNKNOWN
} ResultRank;

/* Kernels of which the same is said. */
typedef struct {
    const char *text;
    const ResultRow *first;
    Names kernels, families;
    ResultRank rank;
} ResultGroup;

typedef ARRAY(ResultGroup) ResultGroups;

static ResultRank rank_of(const ResultRow *row)
{
    return !row->proof.holds                            ? RANK_UNKNOWN
           : rests_on(row, PREMISE_ONE_VALUE)           ? RANK_ONE_VALUE
           : rests_on(row, PREMISE_REAL_NUMBERS)        ? RANK_ROUNDING
           : results_of(&row->proof) == RESULTS_UNKNOWN ? RANK_CONDITIONAL
                                                        : RANK_SAME;
}

static int compare_groups(const void *left, const void *right)
{
    return COMPARE(((const ResultGroup *)left)->rank, ((const ResultGroup *)right)->rank);
}

static bool is_lone_row(const ResultRow *row)
{
    return row->proof.obstacle == OBSTACLE_NEW || row->proof.obstacle == OBSTACLE_GONE;
}

/* All that differ in rounding alone share a group, which has the losses of each. */
static ResultGroups group_rows(Arena *arena, const ResultRows *rows)
{
    ResultGroups groups = {0};
    Map weakest = weakest_rows(arena, rows), group_of = {0};
    ARRAY_RESERVE(arena, &groups, rows->count);
    FOR_EACH (const ResultRow, row, rows) {
        if (is_lone_row(row) || &rows->items[map_get(&weakest, kernel_key(row))] != row)
            continue;
        int less_exact = less_exact_side(&row->proof.precision);
        bool is_merged = results_of(&row->proof) == RESULTS_ROUNDING && less_exact != NO_SIDE;
        const char *text = row->proof.holds ? results_text(arena, row) : "unknown";
        uint32_t at = *map_at(arena, &group_of,
                              is_merged ? (uint64_t)less_exact : hash_string(text), groups.count);
        if (at == groups.count)
            ARRAY_PUSH(arena, &groups, (ResultGroup){text, row, .rank = rank_of(row)});
        ResultGroup *group = &groups.items[at];
        if (is_merged && group->first != row) {
            ResultRow *merged = ARENA_NEW(arena, ResultRow, 1);
            *merged = *group->first;
            for (int side = 0; side < SIDES; side++)
                merged->proof.precision.only[side] |= row->proof.precision.only[side];
            group->first = merged;
            group->text = results_text(arena, merged);
        }
        names_include(arena, &group->kernels,
                      arena_format(arena, "%s %s", row->file ? row->file : "", row->symbol));
        names_include(arena, &group->families, base_name(arena, row->function));
    }
    ARRAY_SORT(&groups, compare_groups);
    return groups;
}

static const char *kernels_of(Arena *arena, const Comparison *comparison, const ResultGroup *group)
{
    uint32_t kernels = group->kernels.entries.count, families = group->families.entries.count;
    Strings names = {0};
    if (kernels == 1 && strlen(group->first->function) <= LONGEST_KERNEL_NAME)
        return group->first->function;
    if (!is_edit(comparison))
        return kernels == comparison->results.count
                   ? counted(arena, kernels, "kernel")
                   : arena_format(
                         arena, "%u of %s", kernels,
                         counted(arena, weakest_rows(arena, &comparison->results).count, "kernel"));
    for (uint32_t i = 0; i < MIN(families, MOST_KERNELS_NAMED - (families > MOST_KERNELS_NAMED));
         i++)
        ARRAY_PUSH(arena, &names, unqualified_name(arena, names_text(&group->families, i)));
    return arena_format(arena, "%s (%s%s)", counted(arena, kernels, "kernel"),
                        join_with(arena, &names, ", "),
                        families > names.count ? " and others" : "");
}

/* Without a proof it can still be seen which build approximates. */
static const char *approximation_sentence(Arena *arena, const Comparison *comparison)
{
    Precision all = {0};
    Inexactnesses approximations = inexactness_bit(INEXACT_FUSED) - 1;
    FOR_EACH (const ResultRow, row, &comparison->results)
        for (int side = 0; side < SIDES; side++)
            all.only[side] |= row->proof.precision.only[side] & approximations;
    int side = less_exact_side(&all);
    return side == NO_SIDE
               ? NULL
               : arena_format(arena, "%s is less exact, with %s.", side_label(comparison, side),
                              inexactness_list(arena, all.only[side]));
}

static bool tells_of_losses(const ResultGroup *group)
{
    return group->rank == RANK_ROUNDING &&
           less_exact_side(&group->first->proof.precision) != NO_SIDE;
}

/* That an edit changes the results is no news, nor is the one value that its one row has. Two
 * builds are compared for their size and speed. */
static bool is_news(const Comparison *comparison, const ResultGroup *group, uint32_t place)
{
    const Changes *changes = &comparison->changes;
    if (group->rank == RANK_UNKNOWN)
        return place && is_edit(comparison);
    return group->rank != RANK_ONE_VALUE || changes->rows.count != 1 ||
           changes->rows.items->change.kind == CHANGE_UNKNOWN;
}

void draft_results(SummaryDraft *draft, const Comparison *comparison)
{
    Arena *arena = draft->arena;
    ResultGroups groups = group_rows(arena, &comparison->results);
    bool has_told_losses = false;
    uint32_t told = 0, untold = 0;
    FOR_EACH (const ResultGroup, group, &groups) {
        if (!is_news(comparison, group, told))
            continue;
        if (group->rank != RANK_UNKNOWN && told >= MOST_GROUPS_TOLD) {
            untold += group->kernels.entries.count;
            continue;
        }
        Newsworthiness worth = is_edit(comparison)      ? (told ? NEWS_DETAIL : NEWS_ANSWER)
                               : tells_of_losses(group) ? NEWS_ANSWER
                                                        : NEWS_HINT;
        DRAFT_FORMAT(draft, worth, "The results of %s are %s.",
                     kernels_of(arena, comparison, group), group->text);
        has_told_losses |= tells_of_losses(group);
        told++;
    }
    if (untold)
        DRAFT_FORMAT(draft, NEWS_HINT, "--format yaml has the results of %s.",
                     counted(arena, untold, "more kernel"));
    if (!has_told_losses && !is_edit(comparison))
        draft_add(draft, NEWS_ANSWER, approximation_sentence(arena, comparison));
}
