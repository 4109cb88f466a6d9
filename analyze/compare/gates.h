/* Conditions under which a comparison fails a build. */
#ifndef ANALYZE_COMPARE_GATES_H
#define ANALYZE_COMPARE_GATES_H

#include "analyze/compare/provenance.h"

typedef struct {
    const char *text; /* as it was given */
    double amount;
    bool is_percent;
} GrowthLimit;

typedef struct {
    ARRAY(GrowthLimit) growth_limits; /* each of them applies */
    bool denies_cause[CAUSE_COUNT], denies_hazard[HAZARD_COUNT];
    bool denies_change[CHANGE_KIND_COUNT], denies_problem[WITNESS_KIND_COUNT];
    bool denies_slowdown, denies_any, denies_difference;
    Results required; /* RESULTS_UNKNOWN asks for nothing */
    bool needs_assembler;
    Strings ignored; /* the patterns of --ignore */
} Gates;

typedef struct {
    const char *gate;   /* "max-growth", "deny", "require" or "exit-code" */
    const char *reason; /* NULL for a change, which report/ puts into words */
    const ChangeRow *row;
    ChangeKind kind; /* that was denied */
} Failure;

typedef ARRAY(Failure) Failures;

bool limit_growth(Arena *arena, Gates *gates, const char *amount, Error *error);
bool deny(Gates *gates, const char *id, Error *error);
bool require(Gates *gates, const char *results, Error *error);

/* The weakest of the kernels' results, or unknown if some change was not looked at. `branch` may be
 * NULL. */
Results overall_results(const Comparison *comparison, const BranchScope *branch);

/* Asks for the assembler if a gate needs it. Fails if it is refused to one that sees nothing else.
 */
bool settle_assembler(Gates *gates, AssemblerUse *use, Error *error);

/* `branch` is NULL unless this is a review. No gate passes what was not looked at. */
Failures apply_gates(Arena *arena, const Gates *gates, const Comparison *comparison,
                     const BranchScope *branch);

#endif
