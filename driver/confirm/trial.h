/* One side compiled with edited flags, and compared with the other side as it is. */
#ifndef DRIVER_CONFIRM_TRIAL_H
#define DRIVER_CONFIRM_TRIAL_H

#include "analyze/compare/provenance.h"
#include "driver/compile/sources.h"

typedef struct {
    Arena *arena;
    const Sources *sources;
    const CompileOptions *options;
    Request request;
    int side; /* the one that is compiled again */
    Error *error;
} Bench;

typedef struct {
    FlagEdits edits;
    const char *ptx; /* NULL if it does not compile that way */
    const Comparison *result;
} Trial;

FlagEdits edits_without(Arena *arena, const FlagEdits *edits, uint32_t left_out);

/* The side's own flags, edited. */
Flags edited_flags(const Bench *bench, const FlagEdits *edits);

/* Fills in the results. The compilers run side by side. */
bool run_trials(const Bench *bench, Trial *trials, uint32_t count);

static inline bool closes_gap(const Trial *trial)
{
    return trial->ptx && trial->result->verdict != VERDICT_DIFFERENT;
}

/* Leaves out each edit without which the trial ends the same. */
bool prune_trial(const Bench *bench, Trial *trial);

Confirmation conclude(const Bench *bench, ConfirmKind kind, const Trial *trial);

/* The two ways to confirm, each in a file of its own. */
bool try_advice(Bench *bench, const Comparison *comparison, Confirmation *confirmation);
bool find_smallest_subset(Bench *bench, const Comparison *comparison, Confirmation *confirmation);

#endif
