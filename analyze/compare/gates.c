#include "analyze/compare/gates.h"

#include "support/text.h"

bool limit_growth(Arena *arena, Gates *gates, const char *amount, Error *error)
{
    char *end;
    GrowthLimit limit = {.text = amount, .amount = strtod(amount, &end)};
    limit.is_percent = equals(end, "%");
    ARRAY_PUSH(arena, &gates->growth_limits, limit);
    bool is_number =
        end > amount &&
        end == amount + strspn(amount, limit.is_percent ? "0123456789." : "0123456789");
    return (is_number && (limit.is_percent || !*end)) ||
           fail(error,
                "ptxdiff: --max-growth takes a number of bytes or a percentage such as 10%%, not "
                "'%s'",
                amount);
}

bool deny(Gates *gates, const char *id, Error *error)
{
    bool is_known = false;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        if (equals(id, cause_id(cause)))
            is_known = gates->denies_cause[cause] = true;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        if (equals(id, hazard_wording(hazard)->id))
            is_known = gates->denies_hazard[hazard] = true;
    if (find_change_kind(id) != CHANGE_KIND_COUNT)
        is_known = gates->denies_change[find_change_kind(id)] = true;
    return is_known || fail(error,
                            "ptxdiff: --deny: '%s' is no cause, hazard or kind of change; 'ptxdiff "
                            "explain' lists them",
                            id);
}

static void check_growth(Arena *arena, const GrowthLimit *limit, const Comparison *comparison,
                         Failures *failures)
{
    double before = (double)comparison->profiles[SIDE_A].size.bytes;
    int64_t growth = comparison_delta(comparison).bytes;
    if ((double)growth * (limit->is_percent ? 100 : 1) <=
        limit->amount * (limit->is_percent ? before : 1))
        return;
    const char *share =
        before > 0 ? arena_format(arena, " (%.1f%%)", 100 * (double)growth / before) : "";
    ARRAY_PUSH(arena, failures,
               (Failure){"max-growth",
                         .reason = arena_format(arena, "%s grew by %s%s; the limit is %s%s",
                                                side_label(comparison, SIDE_B),
                                                counted(arena, growth, "byte"), share, limit->text,
                                                limit->is_percent ? "" : " bytes")});
}

static void check_denied(Arena *arena, const Gates *gates, const Comparison *comparison,
                         Failures *failures)
{
    const char *b = side_label(comparison, SIDE_B);
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++) {
        const CauseResult *result = &comparison->causes[cause];
        if (gates->denies_cause[cause] && result->is_gained_by_b)
            ARRAY_PUSH(arena, failures,
                       (Failure){"deny", .reason = arena_format(arena, "%s gains the cause %s", b,
                                                                cause_id(cause))});
    }
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        if (gates->denies_hazard[hazard] && gains_hazard(&comparison->hazards, hazard, SIDE_B))
            ARRAY_PUSH(
                arena, failures,
                (Failure){"deny",
                          .reason = arena_format(
                              arena, "%s gains the hazard %s: %s", b, hazard_wording(hazard)->id,
                              comparison->hazards.of[hazard].evidence[SIDE_B].items[0].text)});
    }
}

static void check_changes(Arena *arena, const Gates *gates, const Changes *changes,
                          Failures *failures)
{
    /* A row of the kind itself says more than one that may be of it. */
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const ChangeRow *found = NULL;
        FOR_EACH (const ChangeRow, row, &changes->rows)
            if (row->change.kind == kind ? !found || found->change.kind != kind
                                         : !found && row->change.may_be & kind_bit(kind))
                found = row;
        if (found && gates->denies_change[kind])
            ARRAY_PUSH(arena, failures, (Failure){"deny", NULL, found, kind});
    }
}

Failures apply_gates(Arena *arena, const Gates *gates, const Comparison *comparison)
{
    Failures failures = {0};
    FOR_EACH (const GrowthLimit, limit, &gates->growth_limits)
        check_growth(arena, limit, comparison, &failures);
    check_denied(arena, gates, comparison, &failures);
    check_changes(arena, gates, &comparison->changes, &failures);
    if (gates->denies_difference && comparison->verdict == VERDICT_DIFFERENT)
        ARRAY_PUSH(arena, &failures, (Failure){"exit-code", .reason = "the verdict is different"});
    return failures;
}
