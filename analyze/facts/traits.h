/* Kinds of instruction that settings, causes and hazards are read from. */
#ifndef ANALYZE_FACTS_TRAITS_H
#define ANALYZE_FACTS_TRAITS_H

#include "analyze/graph/graph.h"

typedef enum {
    TRAIT_FLOAT,            /* f32 arithmetic */
    TRAIT_FTZ,              /* anything with .ftz */
    TRAIT_NOT_FTZ,          /* f32 operations that could have it, but do not */
    TRAIT_DOUBLE,           /* f64 arithmetic, comparison or conversion */
    TRAIT_PRECISION_CHANGE, /* from f32 to f64 or back */
    TRAIT_ROUNDED_DIVISION, /* div.rn.f32, rcp.rn.f32 */
    TRAIT_FULL_DIVISION,
    TRAIT_APPROXIMATE_DIVISION,
    TRAIT_ROUNDED_SQRT,
    TRAIT_APPROXIMATE_SQRT,
    TRAIT_FMA,
    TRAIT_FUSABLE,   /* float mul and add without a rounding mode */
    TRAIT_UNFUSABLE, /* with one */
    TRAIT_INTEGER_DIVISION,
    TRAIT_WIDE_INDEXING,   /* 64-bit multiplication, division or comparison */
    TRAIT_NARROW_INDEXING, /* the same in 32 bits */
    TRAIT_LOCAL_ACCESS,
    TRAIT_GENERIC_ACCESS,
    TRAIT_SPECIFIC_ACCESS, /* one that names its state space */
    TRAIT_VECTOR_ACCESS,
    TRAIT_SCALAR_ACCESS,
    TRAIT_READ_ONLY_LOAD,
    TRAIT_PLAIN_LOAD, /* from global or generic memory, without .nc */
    TRAIT_ATOMIC_LOOP,
    TRAIT_ASSERT,
    TRAIT_PRINTF,
    TRAIT_COUNT
} Trait;

typedef uint32_t Traits;
#define TRAIT_BIT(trait) ((Traits)1 << (trait))

/* Counts outside routines. An assert or a printf counts once, and its insides do not. */
typedef struct {
    uint32_t count[TRAIT_COUNT];
    uint32_t first[TRAIT_COUNT]; /* a statement, where the count is not 0 */
} Tally;

/* All that the mnemonic alone suggests. */
Traits form_traits(const Form *form);

/* The same for each of a module's forms. */
const Traits *traits_by_form(Arena *arena, const Module *module);

/* Drops from those what the code round the instruction rules out. */
Traits confirm_traits(const Graphs *graphs, uint32_t function, uint32_t statement, Traits traits);

void tally_note(Tally *tally, Traits traits, uint32_t statement);
void tally_add(Tally *total, const Tally *part);

#endif
