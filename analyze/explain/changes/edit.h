/* What the rule of a kind of change works with. It tells of what a programmer did, so it never sees
 * the statements that a build option accounts for. */
#ifndef ANALYZE_EXPLAIN_CHANGES_EDIT_H
#define ANALYZE_EXPLAIN_CHANGES_EDIT_H

#include "analyze/causes/difference.h"
#include "analyze/explain/expression.h"
#include "support/text.h"

#include <inttypes.h>

/* What is done with a value in the end. It may have several uses. */
enum { USE_DATA = 1 << 0, USE_ADDRESS = 1 << 1, USE_TEST = 1 << 2 };

struct Edit {
    const Difference *d;
    Part *part;
    ChangeKindId kind; /* whose rule is running */
    Arena *scratch;
    /* With the code of a pair; nodes index the arrays: */
    const Code *code;
    const uint8_t *causes[SIDES];
    uint32_t *told_in[SIDES]; /* the row that has it, or NONE */
    Indices edited[SIDES];    /* the changed nodes, merges too, that no build option accounts for */
    Indices notable[SIDES];   /* what an inventory looks at; see inventory.h */
    const uint8_t *uses[SIDES];
    const bool *is_per_thread[SIDES];
    const bool *is_consequential; /* B's; see regrouping.h */
    bool is_rewritten, is_unrolled;
    /* A cause had the compiler lay the function out anew, so another input is no sign of an edit.
     */
    bool is_stirred;
};

void tell_code(Edit *edit);
void tell_outline(Edit *edit);

/* Starts a row of the running kind. The full stop is added. */
void tell(Edit *edit, const char *format, ...) PRINTF_LIKE(2);

/* Gives the latest row a statement to point to. */
void point_to(Edit *edit, int side, uint32_t statement);

/* The same for a node and its partner. They are then told of, and so no longer untold. */
void cover(Edit *edit, int side, uint32_t node);

/* Whether a cause is the compiler's doing or an option's, and so no edit. */
bool is_from_build(const Difference *d, CauseId cause);

/* Whether a cause has a say in the function. */
bool has_cause(const Edit *edit, CauseId cause);

/* USE_ flags. */
unsigned uses_of(Edit *edit, int side, uint32_t node);

/* Whether a node's value is computed from the number of the thread. */
bool is_per_thread(Edit *edit, int side, uint32_t node);

/* Whether a link of a node is part of the address that it reads or writes. */
bool is_address_link(const Code *code, uint32_t node, uint32_t link);

static inline bool builds_differ(const Difference *d)
{
    return d->toolchain_differs || d->unoptimised_side != NO_SIDE;
}

static inline const Match *edit_match(const Edit *e, int side, uint32_t node)
{
    return &e->part->map.sides[side].matches[node];
}

static inline Speller new_speller(const Edit *e)
{
    return (Speller){.arena = e->scratch, .code = e->code, .map = &e->part->map};
}

static inline uint32_t node_depth(const Edit *e, int side, uint32_t node)
{
    return loop_depth(e->code[side].graph, e->code[side].first_statement + node);
}

/* If not, loops and guards come and go with no edit behind it. */
static inline bool keeps_its_shape(const Edit *e)
{
    return !builds_differ(e->d) && !e->is_unrolled && !has_cause(e, CAUSE_INLINING);
}

/* What only serves a printf or an assert is told as that call. */
static inline bool serves_diagnostics(const Edit *e, int side, uint32_t node)
{
    return e->causes[side][node] == CAUSE_PRINTF || e->causes[side][node] == CAUSE_ASSERTS;
}

/* Copies that unrolling or inlining made say nothing new. */
static inline bool is_repetition(const Edit *e, int side, uint32_t node)
{
    return e->causes[side][node] == CAUSE_UNROLLING || e->causes[side][node] == CAUSE_INLINING ||
           (e->is_unrolled && edit_match(e, side, node)->state == STATE_COPY);
}

/* Visits `node`, a pointer to each edited node of a side that no row has yet. */
#define FOR_EACH_UNTOLD(node, edit, side)                                                          \
    FOR_EACH (const uint32_t, node, &(edit)->edited[side])                                         \
        if ((edit)->told_in[side][*(node)] == NONE)

#endif
