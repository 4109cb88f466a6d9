/* Induction variables and trip counts. A recurrence {start, +, step} is the polynomial
 * start + step * k, where k is the loop's VALUE_ITERATION. */
#ifndef ANALYZE_VALUES_INDUCTION_H
#define ANALYZE_VALUES_INDUCTION_H

#include "analyze/values/frame.h"

/* How a loop counts. The values are NULL where its test compares no induction variable with a
 * bound that stays put. Of a test for equality with a constant, only step and range are left: the
 * normal form moves the start into the bound. */
typedef struct Course {
    uint32_t test;             /* the branch that decides on the next iteration, or NONE */
    const Value *start, *step; /* of what that compares; the compiler may have made it up */
    const Value *range;        /* from the start to the bound, positive in either direction */
    bool counts_down;          /* the step is negative */
    bool tests_for_equality;   /* as counters do that the compiler has made */
    uint64_t trips;            /* how often the body runs, if that is a constant; otherwise 0 */
} Course;

const Value *iteration_of(Frame *frame, uint32_t loop);

/* What a phi in a loop's header gets from outside the loop. NULL if that is not one value. */
const Value *entry_value(Frame *frame, uint32_t phi);

/* What each iteration adds to a phi. NULL unless it is an induction variable. */
const Value *step_of_phi(Frame *frame, uint32_t phi);

const Value *recurrence(ValueTable *table, const Value *start, const Value *step,
                        const Value *iteration);

/* What each iteration adds to a value: 0 for an invariant, and NULL if it is not always the same.
 */
const Value *linear_step(ValueTable *table, const Value *value, const Value *iteration);

/* The test under which the branch that ends a block goes to a successor. NULL for a `brx.idx`. */
const Value *edge_test(Frame *frame, uint32_t block, uint32_t successor);

/* The test under which a loop goes on at one of its exits. */
const Value *staying_test(Frame *frame, uint32_t loop, uint32_t branch);

Course read_course(Frame *frame, uint32_t loop);

/* The same, kept with the graph. */
const Course *course_of(const Graph *graph, uint32_t loop);

/* The most iterations of a loop that does what is left over from an unrolled one. 0 for others. */
uint64_t remainder_trips(const Graph *graph, uint32_t loop);

/* The step of a loop's counter if that is a constant, and otherwise 0. */
int64_t constant_step(const Graph *graph, uint32_t loop);

/* The longest constant step of any of its induction variables, whether it is tested or not. */
int64_t longest_step(const Graph *graph, uint32_t loop);

/* Whether a value that is at hand in a loop is the same in every iteration. */
static inline bool is_invariant_in(const Value *value, const Value *iteration)
{
    return value->born < iteration->born;
}

bool is_invariant(const Graph *graph, uint32_t loop, const Operand *operand);

#endif
