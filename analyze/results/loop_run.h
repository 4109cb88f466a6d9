/* One execution of one loop. Private to this folder. */
#ifndef ANALYZE_RESULTS_LOOP_RUN_H
#define ANALYZE_RESULTS_LOOP_RUN_H

#include "analyze/results/prover.h"

/* A phi of the header. */
typedef struct {
    uint32_t phi;
    const Value *start, *next;
    const Value *step; /* of an induction variable, which needs no name; else NULL */
    const Value *name;
    FloatFormat format; /* of a real number, which is carried as a double */
} CarriedValue;

typedef ARRAY(CarriedValue) CarriedValues;

typedef struct {
    SymbolicCall *call;
    Execution *execution;
    TermTable *terms;
    uint32_t loop;
    const Value *entry;
    CarriedValues carried;
    IndexList exits, live_out;
    uint32_t first_deed;
    uint32_t birth;  /* of the placeholders of its rehearsal */
    Regions regions; /* that its deeds touch */
    bool is_long;    /* its length may be constant, but it was too long to unroll */
    /* If `trips` is set, the body runs so often whatever its own test says, `copies` at a time. */
    const Value *trips;
    uint32_t copies;
    /* Once it is summarised: */
    const Value *summary, *stays;
} LoopRun;

/* ---- iteration.c ---- */

/* Runs a rehearsed loop on names, and adds what it does to the history. */
void summarise(LoopRun *run);

/* Its body once, on the placeholders of its rehearsal but for its counters. Returns whether it goes
 * on. */
const Value *probe_iteration(LoopRun *run);

/* What a value of the summarised body is in the last iteration. */
const Value *final_value(const LoopRun *run, const Value *value);

/* A value that is carried as a double, as its register holds it. */
const Value *as_held(const LoopRun *run, const Value *value, FloatFormat format);

/* ---- trip_counts.c ---- */

const Value *iteration_term(const LoopRun *run, unsigned bits);

/* Whether a term depends on the names of the loop at hand. */
bool is_bound_by_loop(Execution *execution, const Value *value);

/* A value without the count of iterations, if the loop's test for equality says what that is in the
 * end. */
const Value *in_last_iteration(const LoopRun *run, const Value *value);

/* Notes in the survey if a summarised loop is the main part of one that the compiler split. */
void note_split(const LoopRun *run);

/* If the survey has a split loop as long as this one, runs this one split likewise. */
bool imitate_split(LoopRun *run);

#endif
