#include "report/words/side_effects.h"

#include "report/words/hazard_words.h"

/* The table of kernels has said so. */
static bool is_in_table(const Comparison *comparison, const HazardRow *row)
{
    return row->side == SIDE_A && comparison->assembly.changed.count &&
           (row->id == HAZARD_OCCUPANCY || row->id == HAZARD_SPILLS);
}

static const char *hazard_line(Arena *arena, const Comparison *comparison, const HazardRow *row)
{
    const HazardEvidence *first = row->evidence->items;
    bool is_doubtful_gain = first->is_lone || (first->assumed_width && !first->is_heavy);
    if (first->is_trifle || (row->side == SIDE_A ? is_doubtful_gain : first->is_heavy) ||
        is_in_table(comparison, row))
        return NULL;
    const char *assumption = assumption_clause(arena, first);
    return arena_format(arena,
                        row->side == SIDE_A ? "Gain. A had more of the hazard %s: %s%s."
                                            : "Light hazard %s: %s%s.",
                        row->wording->id, first->text, assumption);
}

static bool is_told_as_hazard(const Comparison *comparison, CauseId cause, int side)
{
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        if (hazard_wording(hazard) == cause_wording(cause) &&
            gains_hazard(&comparison->hazards, hazard, side))
            return true;
    return false;
}

/* Other causes are the edit itself. With the sources, rows and counts tell of all but inlining. */
static void add_cause_lines(Arena *arena, const Comparison *comparison, CauseId cause,
                            Strings *lines)
{
    const Evidence *evidence = comparison->causes[cause].weightiest;
    int side = side_with_cause(&comparison->causes[cause]);
    if (cause_is(cause, IS_READ_FROM_SHAPE) && cause != CAUSE_WIDE_INDEX &&
        (cause == CAUSE_INLINING || !comparison->has_sources) && evidence[side].text &&
        !is_told_as_hazard(comparison, cause, side))
        ARRAY_PUSH(arena, lines,
                   arena_format(arena, "%s: %s.", cause_id(cause), evidence[side].text));
}

Strings side_effect_lines(Arena *arena, const Comparison *comparison)
{
    Strings lines = {0};
    HazardRows rows = rank_hazards(&comparison->hazards);
    for (int side = SIDES; side-- > 0;)
        FOR_EACH (const HazardRow, row, &rows) {
            const char *line = row->side == side ? hazard_line(arena, comparison, row) : NULL;
            if (line)
                ARRAY_PUSH(arena, &lines, line);
        }
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        add_cause_lines(arena, comparison, cause, &lines);
    return lines;
}

/* Without the sources, two files that read like an edit may well be two builds. */
bool needs_fix(const Comparison *comparison, CauseId cause)
{
    const CauseResult *result = &comparison->causes[cause];
    return !comparison->has_sources && cause == main_cause_of(comparison) &&
           !cause_is(cause, IS_ONLY_TEXT | IS_CATCH_ALL) && side_with_cause(result) == SIDE_B &&
           (cause != CAUSE_EXTRA_FUNCTIONS ||
            2 * result->size.bytes >= comparison->profiles[SIDE_A].size.bytes);
}
