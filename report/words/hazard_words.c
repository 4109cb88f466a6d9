#include "report/words/hazard_words.h"

#include "report/words/advice.h"
#include "support/text.h"

const char *assumption_clause(Arena *arena, const HazardEvidence *evidence)
{
    uint32_t width = evidence->assumed_width;
    if (width == WARP_SIZE)
        return ", if blocks are a multiple of 32 wide";
    return width ? arena_format(arena, ", if blocks are %u wide", width) : "";
}

const char *heavy_hazard_sentence(Arena *arena, const Comparison *comparison)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    const HazardRow *a = heaviest_on(&rows, SIDE_A), *b = heaviest_on(&rows, SIDE_B);
    const char *before = side_label(comparison, SIDE_A), *after = side_label(comparison, SIDE_B);
    if (a && b)
        return arena_format(arena,
                            "The outlook is mixed: %s loses the hazard %s in %s, and gains %s: %s.",
                            after, a->wording->id, a->heavy->function,
                            a->id == b->id ? "it elsewhere" : b->wording->id, b->heavy->text);
    if (a && is_edit(comparison))
        return arena_format(
            arena, "%s is likely to be faster, for having less of the hazard %s in %s%s.", after,
            a->wording->id, a->heavy->function, assumption_clause(arena, a->heavy));
    const HazardRow *row = a ? a : b;
    /* Another kernel of the same commit may be the faster for it. */
    if (b && is_edit(comparison) && comparison->assembly.changed.count > 1)
        after = "One kernel";
    return row ? arena_format(arena, "%s is likely to be slower (%s): %s%s.", a ? before : after,
                              row->wording->id, row->heavy->text,
                              comparison->has_sources ? assumption_clause(arena, row->heavy) : "")
               : NULL;
}

/* What each side has in other functions is left to the list of hazards. */
const char *other_hazards_sentence(Arena *arena, const Comparison *comparison)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    Strings clauses = {0};
    for (int side = 0; side < SIDES; side++) {
        Strings ids = {0};
        bool is_gain = side == SIDE_A && is_edit(comparison);
        FOR_EACH (const HazardRow, row, &rows)
            if (row->side == side && row != heaviest_on(&rows, side) &&
                !row->evidence->items->is_a_trade &&
                !(is_edit(comparison) && row->evidence->items->is_lone) &&
                !gains_hazard(&comparison->hazards, row->id, side ^ 1))
                ARRAY_PUSH(arena, &ids, row->wording->id);
        if (ids.count)
            ARRAY_PUSH(arena, &clauses,
                       arena_format(arena, "%s has %s slow operations: %s",
                                    side_label(comparison, side ^ is_gain),
                                    is_gain ? "fewer" : "more", join_with(arena, &ids, ", ")));
    }
    return clauses.count ? arena_format(arena, "%s.", join_with(arena, &clauses, "; ")) : NULL;
}

const char *hazard_assumption(Arena *arena, const HazardRow *row)
{
    uint32_t width = 0;
    FOR_EACH (const HazardEvidence, evidence, row->evidence)
        width = width ? width : evidence->assumed_width;
    if (!width)
        return NULL;
    return arena_format(arena, "The block's width is taken to be %s; --block gives its shape.",
                        width == WARP_SIZE
                            ? "a multiple of 32"
                            : arena_format(arena, "%u, as the indexing suggests", width));
}

const char *hazard_tradeoff(Arena *arena, const HazardRow *row, Producer producer)
{
    return with_measurements(arena, tradeoff_of(row->wording, producer),
                             row->id == HAZARD_PRECISE_DIVISION ? "div" : NULL);
}
