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

static void record_reason(Arena *arena, const Reason *reason, CauseResult *result)
{
    result->blame[reason->side] +=
        cause_is(reason->cause, IS_CATCH_ALL) ? 0 : 1 + reason->evidence.weight;
    result->is_gained_by_b |= reason->is_gain && reason->side == SIDE_B;
    result->confidence =
        reason->is_unsure ? MIN(result->confidence, CONFIDENCE_MEDIUM) : result->confidence;
    ARRAY_PUSH(arena, &result->evidence,
               (Evidence){arena_string(arena, reason->evidence.text), reason->evidence.weight,
                          reason->evidence.citation});
}

/* Its bytes are those of a new function, but a gate must see what that function brings. Where code
 * only moved out of a caller, the other module has the same. */
static bool is_in_new_function(const Difference *d, CauseId cause)
{
    bool (*is_in)(const Analysis *, uint32_t) = cause_at(cause)->is_in;
    /* What the whole build of both sides has is nothing new. */
    if (!is_in || (d->lone_side == NO_SIDE && cause_is(cause, IS_MODULE_SETTING)))
        return false;
    FOR_EACH (const Part, part, &d->parts)
        if (only_side(part) == SIDE_B &&
            !cause_is(part->main_cause, IS_READ_FROM_SHAPE | IS_OF_WHOLE_BUILD | IS_CATCH_ALL) &&
            facts_of(d, part, SIDE_B)->serves == NO_ROUTINE &&
            is_in(d->sides[SIDE_B], part->pair->function[SIDE_B]))
            return true;
    return false;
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
        (Evidence){arena_format(arena, "%s take %s more in %s",
                                cause == CAUSE_FORMATTING ? "comments and white space"
                                                          : "names and numbers",
                                counted(arena, llabs(result->size.bytes), "byte"), side_name(side)),
                   llabs(result->size.bytes),
                   {0}});
}

void record_causes(Arena *arena, const Difference *d, Comparison *comparison)
{
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        comparison->causes[cause].confidence = cause_at(cause)->confidence;
    FOR_EACH (const Part, part, &d->parts) {
        size_add(&comparison->unexplained, part->by_cause[UNEXPLAINED]);
        for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
            size_add(&comparison->causes[cause].size, part->by_cause[cause]);
        FOR_EACH (const Reason, reason, &part->reasons)
            record_reason(arena, reason, &comparison->causes[reason->cause]);
    }
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        CauseResult *result = &comparison->causes[cause];
        result->is_gained_by_b |= is_in_new_function(d, cause) ||
                                  (cause_is(cause, IS_CATCH_ALL) && result->size.bytes > 0);
        explain_text(arena, cause, result);
        if (!cause_is(cause, IS_OF_WHOLE_BUILD | IS_CATCH_ALL))
            cite_lines(arena, comparison, cause, result);
    }
}
