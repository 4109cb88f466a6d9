#include "analyze/compare/gates.h"

#include "analyze/compare/outlook.h"
#include "support/paths.h"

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
    bool is_known = equals(id, outlook_name(OUTLOOK_SLOWER));
    gates->denies_slowdown |= is_known;
    gates->denies_any = true;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        if (equals(id, cause_id(cause)))
            is_known = gates->denies_cause[cause] = true;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        if (equals(id, hazard_wording(hazard)->id))
            is_known = gates->denies_hazard[hazard] = true;
    for (WitnessKind kind = 0; kind < WITNESS_KIND_COUNT; kind++)
        if (equals(id, check_wording(check_of_witness(kind))->id))
            is_known = gates->denies_problem[kind] = true;
    if (find_change_kind(id) != CHANGE_KIND_COUNT)
        is_known = gates->denies_change[find_change_kind(id)] = true;
    return is_known || fail(error,
                            "ptxdiff: --deny: '%s' is no cause, hazard, problem of a kernel or "
                            "kind of change; 'ptxdiff "
                            "explain' lists them",
                            id);
}

bool require(Gates *gates, const char *results, Error *error)
{
    for (Results level = RESULTS_ROUNDING; level <= RESULTS_SAME; level++) {
        if (equals(results, results_name(level))) {
            gates->required = MAX(gates->required, level);
            return true;
        }
    }
    return fail(error, "ptxdiff: --require takes 'same' or 'rounding', not '%s'", results);
}

Results overall_results(const Comparison *comparison, const BranchScope *branch)
{
    return comparison->unread_changes.count || comparison->machine_changes.count ||
                   comparison->differs_below_ptx || (branch && branch->unreviewed.count)
               ? RESULTS_UNKNOWN
               : weakest_results(&comparison->results);
}

bool settle_assembler(Gates *gates, AssemblerUse *use, Error *error)
{
    const bool *denies = gates->denies_hazard;
    bool is_blind = denies[HAZARD_SPILLS] || denies[HAZARD_ASSEMBLER_WARNING];
    if (*use == ASSEMBLE_NOTHING)
        return !is_blind ||
               fail(error,
                    "ptxdiff: --deny %s needs the assembler, and does not go with --no-ptxas",
                    hazard_wording(denies[HAZARD_SPILLS] ? HAZARD_SPILLS : HAZARD_ASSEMBLER_WARNING)
                        ->id);
    gates->needs_assembler = is_blind || denies[HAZARD_OCCUPANCY] || gates->denies_slowdown;
    *use = gates->needs_assembler ? MAX(*use, ASSEMBLE_WHAT_DIFFERS) : *use;
    return true;
}

/* Returns whether it failed. */
static bool check_bytes(Arena *arena, const GrowthLimit *limit, const char *name,
                        const int64_t bytes[SIDES], Failures *failures)
{
    double before = (double)bytes[SIDE_A];
    int64_t growth = bytes[SIDE_B] - bytes[SIDE_A];
    if ((double)growth * (limit->is_percent ? 100 : 1) <=
        limit->amount * (limit->is_percent ? before : 1))
        return false;
    const char *share =
        before > 0 ? arena_format(arena, " (%.1f%%)", 100 * (double)growth / before) : "";
    ARRAY_PUSH(arena, failures,
               (Failure){"max-growth",
                         .reason = arena_format(arena, "%s grew by %s%s; the limit is %s%s", name,
                                                counted(arena, growth, "byte"), share, limit->text,
                                                limit->is_percent ? "" : " bytes")});
    return true;
}

/* A percentage holds for each file. A review sees only the files that were touched, so there new
 * files are set against what the others lost, and not against their size. */
static void check_growth(Arena *arena, const GrowthLimit *limit, const Comparison *comparison,
                         bool is_review, Failures *failures)
{
    int64_t total[SIDES] = {0}, moved[SIDES] = {0};
    Strings added = {0};
    bool has_failed = false;
    FOR_EACH (const FileChange, file, &comparison->files) {
        const int64_t *bytes = file->own_bytes;
        for (int side = 0; side < SIDES; side++)
            total[side] += bytes[side];
        moved[SIDE_A] += MAX(bytes[SIDE_A] - bytes[SIDE_B], 0);
        moved[SIDE_B] += file->change == ADDED ? bytes[SIDE_B] : 0;
        if (file->change == ADDED)
            ARRAY_PUSH(arena, &added, file->path);
        else if (limit->is_percent && file->verdict == VERDICT_DIFFERENT)
            has_failed |= check_bytes(arena, limit, file->path, bytes, failures);
    }
    if (is_review && limit->is_percent && added.count)
        has_failed |= check_bytes(arena, limit,
                                  arena_format(arena, "with %s, the code in new files",
                                               first_and_others(arena, &added, "file")),
                                  moved, failures);
    for (int side = 0; side < SIDES && !comparison->is_of_folders; side++)
        total[side] = own_bytes(comparison, side);
    if (!has_failed)
        check_bytes(arena, limit, side_label(comparison, SIDE_B), total, failures);
    check_bytes(arena, limit, "the machine code of the cubins and listings that differ",
                comparison->sass.lone_bytes, failures);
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

static void check_problems(Arena *arena, const Gates *gates, const Comparison *comparison,
                           Failures *failures)
{
    bool has_failed[WITNESS_KIND_COUNT] = {0};
    FOR_EACH (const ProblemRow, row, &comparison->problems.rows) {
        WitnessKind kind = row->problem.sighting->kind;
        if (row->side != SIDE_B || !gates->denies_problem[kind] || has_failed[kind])
            continue;
        has_failed[kind] = true;
        ARRAY_PUSH(arena, failures,
                   (Failure){"deny", .reason = arena_format(arena, "%s gains the problem %s in %s",
                                                            side_label(comparison, SIDE_B),
                                                            check_wording(row->problem.id)->id,
                                                            row->title)});
    }
    if (gates->denies_problem[WITNESS_RACE] && !has_failed[WITNESS_RACE] &&
        comparison->problems.masked_races)
        ARRAY_PUSH(
            arena, failures,
            (Failure){"deny",
                      .reason = "a barrier has changed where an old race would hide a new one"});
}

static void check_outlook(Arena *arena, const Comparison *comparison, Failures *failures)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    const HazardRow *row = heaviest_on(&rows, SIDE_B);
    if (comparison->lost_optimiser[SIDE_B])
        ARRAY_PUSH(
            arena, failures,
            (Failure){"deny", .reason = arena_format(arena, "%s was built without the optimiser",
                                                     side_label(comparison, SIDE_B))});
    if (row)
        ARRAY_PUSH(
            arena, failures,
            (Failure){"deny", .reason = arena_format(arena, "%s gains the heavy hazard %s in %s",
                                                     side_label(comparison, SIDE_B),
                                                     row->wording->id, row->heavy->function)});
}

static void check_changes(Arena *arena, const Gates *gates, const Changes *changes,
                          Failures *failures)
{
    /* A row of the kind itself says more than one that may be of it. */
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        const ChangeRow *found = NULL;
        FOR_EACH (const ChangeRow, row, &changes->rows)
            if (!is_moot(row) &&
                (row->change.kind == kind ? !found || found->change.kind != kind
                                          : !found && row->change.may_be & kind_bit(kind)))
                found = row;
        if (found && gates->denies_change[kind])
            ARRAY_PUSH(arena, failures, (Failure){"deny", NULL, found, kind});
    }
}

static void check_results(Arena *arena, const Gates *gates, const ResultRows *rows,
                          Failures *failures)
{
    for (Results level = RESULTS_UNKNOWN; level < gates->required; level++) {
        Strings names = {0};
        Names is_listed = {0};
        FOR_EACH (const ResultRow, row, rows)
            if (results_of(&row->proof) == level && names_include(arena, &is_listed, row->function))
                ARRAY_PUSH(arena, &names, row->function);
        if (names.count)
            ARRAY_PUSH(arena, failures,
                       (Failure){"require",
                                 .reason = arena_format(arena, "the results of %s %s",
                                                        first_and_others(arena, &names, "kernel"),
                                                        level ? "may differ in rounding"
                                                              : "are not proved the same")});
    }
}

static Strings without_ignored(Arena *arena, const Gates *gates, const Strings *all)
{
    Strings paths = {0};
    FOR_EACH (const char *, path, all)
        if (!path_fits_any(*path, &gates->ignored))
            ARRAY_PUSH(arena, &paths, *path);
    return paths;
}

static void check_unread(Arena *arena, const Gates *gates, const Comparison *comparison,
                         const BranchScope *branch, Failures *failures)
{
    Strings paths = without_ignored(arena, gates, &comparison->unread_changes);
    for (uint32_t i = 0; branch && i < branch->unreviewed.count; i++)
        ARRAY_PUSH(arena, &paths, branch->unreviewed.items[i].path);
    if (!paths.count)
        return;
    const char *reason =
        arena_format(arena, "%s %s not %s; --ignore excuses a file",
                     first_and_others(arena, &paths, "file"), paths.count > 1 ? "were" : "was",
                     branch ? "reviewed" : "compared for want of PTX, and changed");
    if (gates->growth_limits.count)
        ARRAY_PUSH(arena, failures, (Failure){"max-growth", .reason = reason});
    if (gates->denies_any)
        ARRAY_PUSH(arena, failures, (Failure){"deny", .reason = reason});
    if (gates->required)
        ARRAY_PUSH(arena, failures, (Failure){"require", .reason = reason});
    if (gates->denies_difference)
        ARRAY_PUSH(arena, failures, (Failure){"exit-code", .reason = reason});
}

/* Causes, hazards and proofs are all of PTX. */
static void check_below_ptx(Arena *arena, const Gates *gates, const Comparison *comparison,
                            Failures *failures)
{
    Strings paths = without_ignored(arena, gates, &comparison->machine_changes);
    const char *reason = paths.count ? arena_format(arena,
                                                    "the machine code of %s changed, and this gate "
                                                    "needs PTX; --ignore excuses a file",
                                                    first_and_others(arena, &paths, "file"))
                                     : NULL;
    if (reason && gates->denies_any)
        ARRAY_PUSH(arena, failures, (Failure){"deny", .reason = reason});
    if (!reason && comparison->differs_below_ptx)
        reason = "the assemblers wrote different machine code, and proofs are of PTX";
    if (!reason && comparison->lacks_ptx && comparison->sass.lacks_data)
        reason = "listings do not show constants and tables; give the cubins";
    if (reason && gates->required)
        ARRAY_PUSH(arena, failures, (Failure){"require", .reason = reason});
}

Failures apply_gates(Arena *arena, const Gates *gates, const Comparison *comparison,
                     const BranchScope *branch)
{
    Failures failures = {0};
    check_unread(arena, gates, comparison, branch, &failures);
    check_below_ptx(arena, gates, comparison, &failures);
    if (gates->needs_assembler && assembler_problem(comparison))
        ARRAY_PUSH(
            arena, &failures,
            (Failure){"deny", .reason = arena_format(arena, "the gate needs the assembler: %s",
                                                     assembler_problem(comparison))});
    check_results(arena, gates, &comparison->results, &failures);
    if (branch && comparison->verdict != VERDICT_DIFFERENT) /* noise passes a review */
        return failures;
    FOR_EACH (const GrowthLimit, limit, &gates->growth_limits)
        check_growth(arena, limit, comparison, branch, &failures);
    check_problems(arena, gates, comparison, &failures);
    check_denied(arena, gates, comparison, &failures);
    if (gates->denies_slowdown)
        check_outlook(arena, comparison, &failures);
    check_changes(arena, gates, &comparison->changes, &failures);
    if (gates->denies_difference && comparison->verdict == VERDICT_DIFFERENT)
        ARRAY_PUSH(arena, &failures, (Failure){"exit-code", .reason = "the verdict is different"});
    return failures;
}
