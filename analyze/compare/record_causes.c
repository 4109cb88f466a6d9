/* Adds the reasons that the rules found to the result of each cause. */
#include "analyze/compare/findings.h"
#include "support/text.h"

/* The evidence of a cause cites the side that has it, which may be the one without line info. */
static void cite_lines(Arena *arena, const Comparison *comparison, CauseId cause,
                       CauseResult *result)
{
    const LineChange *largest = NULL;
    FOR_EACH (const LineChange, line, &comparison->lines)
        if (line->cause == cause &&
            (!largest || llabs(line->size.bytes) > llabs(largest->size.bytes)))
            largest = line;
    if (largest)
        ARRAY_PUSH(
            arena, &result->evidence,
            (Evidence){arena_format(arena, "the source line that changed most is %s, by %s%s",
                                    largest->source, largest->is_estimate ? "about " : "",
                                    counted(arena, llabs(largest->size.bytes), "byte")),
                       llabs(largest->size.bytes) / 2, largest->citation});
}

static void record_reason(Arena *arena, const Reason *reason, bool is_real, bool is_clear,
                          CauseResult *result)
{
    result->blame[reason->side] +=
        cause_is(reason->cause, IS_CATCH_ALL) ? 0 : 1 + reason->evidence.weight;
    result->is_gained_by_b |= is_real && reason->is_gain && reason->side == SIDE_B;
    if (is_real && is_clear && reason->is_gain && !reason->is_unsure &&
        reason->evidence.weight >= result->weightiest[reason->side].weight)
        result->weightiest[reason->side] = (Evidence){arena_string(arena, reason->evidence.text),
                                                      .weight = reason->evidence.weight};
    result->confidence =
        reason->is_unsure ? MIN(result->confidence, CONFIDENCE_MEDIUM) : result->confidence;
    ARRAY_PUSH(arena, &result->evidence,
               (Evidence){arena_string(arena, reason->evidence.text), reason->evidence.weight,
                          reason->evidence.citation});
}

/* Where code only moved out of a caller, the other module has the same. */
static bool is_in_new_function(const Difference *d, const Part *part, const Cause *cause)
{
    FOR_EACH (const FunctionPair *, sibling, &part->pair->siblings)
        if (cause->is_in(d->sides[SIDE_A], (*sibling)->function[SIDE_A]))
            return false;
    return !cause_is(part->main_cause, IS_READ_FROM_SHAPE | IS_OF_WHOLE_BUILD | IS_CATCH_ALL) &&
           cause->is_in(d->sides[SIDE_B], part->pair->function[SIDE_B]);
}

/* How many of a function and all that it calls have a cause. */
static uint32_t count_in_reach(const Analysis *analysis, uint32_t function, const Cause *cause)
{
    Arena scratch = {0};
    uint32_t count = 0;
    bool *is_reached = ARENA_NEW(&scratch, bool, analysis->module.functions.count);
    is_reached[function] = true;
    spread_reach(analysis, is_reached);
    for (uint32_t i = 0; i < analysis->module.functions.count; i++)
        count += is_reached[i] && analysis->functions[i].serves == NO_ROUTINE &&
                 cause->is_in(analysis, i);
    arena_free(&scratch);
    return count;
}

/* What only moved in from a callee is not new. */
static bool is_new_in_function(const Difference *d, const Part *part, const Cause *cause)
{
    const uint32_t *function = part->pair->function;
    return cause->is_in(d->sides[SIDE_B], function[SIDE_B]) &&
           !cause->is_in(d->sides[SIDE_A], function[SIDE_A]) &&
           count_in_reach(d->sides[SIDE_B], function[SIDE_B], cause) >
               count_in_reach(d->sides[SIDE_A], function[SIDE_A], cause);
}

/* Whether B uses one of a cause's routines more often, and not by unrolling or inlining. */
static bool has_new_site(const Difference *d, const Part *part, const Cause *cause)
{
    int32_t surplus[ROUTINE_COUNT] = {0};
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH_INDEX (i, facts_of(d, part, side)->sites) {
            const Site *site = &d->sides[side]->sites.items[i];
            if (cause->has_site(site))
                surplus[site->routine] += sign_of(side);
        }
    }
    FOR_EACH_INDEX (i, facts_of(d, part, SIDE_B)->sites) {
        const Site *site = &d->sides[SIDE_B]->sites.items[i];
        if (surplus[site->routine] > 0 && d->causes[SIDE_B][site->anchor] == UNEXPLAINED &&
            match_at(&part->map, SIDE_B, site->anchor)->state != STATE_COPY)
            return true;
    }
    return false;
}

/* Its bytes are those of a new function or of an edit, but a gate must see what they bring. */
static bool is_brought_by_edit(const Difference *d, const Cause *cause)
{
    /* What the whole build of both sides has is nothing new. */
    if (!cause->is_in || (d->lone_side == NO_SIDE && cause->flags & IS_MODULE_SETTING))
        return false;
    FOR_EACH (const Part, part, &d->parts) {
        if (!part->pair || only_side(part) == SIDE_A || keeps_machine_code(d, part) ||
            facts_of(d, part, SIDE_B)->serves != NO_ROUTINE)
            continue;
        if (!is_paired(part) ? is_in_new_function(d, part, cause)
                             : is_new_in_function(d, part, cause) ||
                                   (cause->has_site && has_new_site(d, part, cause)))
            return true;
    }
    return false;
}

static const char *text_of(CauseId cause)
{
    return cause == CAUSE_FORMATTING  ? "comments and white space"
           : cause == CAUSE_LINE_INFO ? "both have line info, but its lines"
                                      : "names and numbers";
}

/* Text that is only longer has no rule that could speak for it. */
static void explain_text(Arena *arena, CauseId cause, CauseResult *result)
{
    int side = side_with(result->size.bytes);
    if (side == NO_SIDE || result->evidence.count)
        return;
    result->is_gained_by_b |= side == SIDE_B && cause_is(cause, IS_ONLY_TEXT);
    ARRAY_PUSH(
        arena, &result->evidence,
        (Evidence){arena_format(arena, "%s take %s more in %s", text_of(cause),
                                counted(arena, llabs(result->size.bytes), "byte"), side_name(side)),
                   llabs(result->size.bytes),
                   {0}});
}

void record_causes(Arena *arena, const Difference *d, const PartChanges *found,
                   Comparison *comparison)
{
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        comparison->causes[cause].confidence = cause_at(cause)->confidence;
    FOR_EACH (const Part, part, &d->parts) {
        size_add(&comparison->unexplained, part->by_cause[UNEXPLAINED]);
        for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
            size_add(&comparison->causes[cause].size, part->by_cause[cause]);
        FOR_EACH (const Reason, reason, &part->reasons)
            record_reason(arena, reason,
                          cause_is(reason->cause, IS_ONLY_TEXT | IS_MODULE_SETTING) ||
                              !keeps_machine_code(d, part),
                          reason->cause == CAUSE_INLINING ||
                              !is_reworked(&found[part - d->parts.items]),
                          &comparison->causes[reason->cause]);
    }
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        CauseResult *result = &comparison->causes[cause];
        result->is_gained_by_b |= is_brought_by_edit(d, cause_at(cause)) ||
                                  (cause_is(cause, IS_CATCH_ALL) && result->size.bytes > 0);
        explain_text(arena, cause, result);
        if (!cause_is(cause, IS_OF_WHOLE_BUILD | IS_CATCH_ALL))
            cite_lines(arena, comparison, cause, result);
    }
}
