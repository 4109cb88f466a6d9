/* What an integer holds in the 32 lanes of a warp: a number for each lane, plus symbols that are
 * unknown but the same in every lane, each with its factor for each lane. NULL is "unknown", and
 * every function here hands it on. Sums never change once they are made. */
#ifndef ANALYZE_LANES_SUMS_H
#define ANALYZE_LANES_SUMS_H

#include "analyze/lanes/block_shape.h"
#include "analyze/values/value.h"

typedef uint32_t LaneMask;
#define ALL_LANES UINT32_MAX

#define FOR_EACH_LANE(lane) for (int lane = 0; lane < WARP_SIZE; lane++) // NOLINT

/* A number for each lane. Adding a constant shares `spread`, which is most of what addresses do. */
typedef struct {
    int64_t first;         /* in lane 0 */
    const int64_t *spread; /* how far each lane lies from that; NULL if all agree */
} LaneVector;

enum {
    COUNTS = 1 << 0,   /* it runs through 0, 1, 2...: a block's index, the iterations of a loop */
    IS_INPUT = 1 << 1, /* it depends on a parameter or on memory, so may be anything, even 1 */
    MAY_BE_NEGATIVE = 1 << 2,
    ANY_VALUE = IS_INPUT | MAY_BE_NEGATIVE,
};

typedef struct {
    uint64_t key;
    const Value *value; /* in 64 bits; NULL unless it is one that a reader would know */
    int64_t scale;      /* `value` is this many times the symbol */
    unsigned flags;
    Space space; /* of the variable whose address it is; otherwise SPACE_GENERIC */
} Symbol;

typedef struct {
    uint32_t symbol;
    LaneVector factor;
} SumTerm;

typedef struct {
    LaneVector constant;
    bool is_typical; /* it holds in all warps but a few, such as those at the edge of an array */
    uint32_t count;
    SumTerm items[]; /* by symbol */
} Sum;

typedef struct {
    Arena *arena;
    ValueTable *table;
    ARRAY(Symbol) symbols;
    Map symbol_of_key;
} Algebra;

static inline int64_t row_at(LaneVector row, int lane)
{
    return (int64_t)((uint64_t)row.first + (row.spread ? (uint64_t)row.spread[lane] : 0));
}

static inline bool is_known(const Sum *sum)
{
    return sum && !sum->count;
}

/* Known, and the same in all lanes. */
static inline bool is_single_number(const Sum *sum)
{
    return is_known(sum) && !sum->constant.spread;
}

/* Only its constant differs from lane to lane. */
bool has_uniform_terms(const Sum *sum);

/* The same in all lanes, known or not. */
static inline bool is_uniform(const Sum *sum)
{
    return sum && !sum->constant.spread && has_uniform_terms(sum);
}

const Sum *sum_of_number(Algebra *algebra, int64_t number);
const Sum *sum_of_lanes(Algebra *algebra, const int64_t numbers[WARP_SIZE]);

/* `factor` times the symbol with that key, which is made if it is new. */
const Sum *sum_of_symbol(Algebra *algebra, Symbol symbol, int64_t factor);

/* An unnamed multiple of 2^zeros that `key` and its uniform sources, of which `b` may be NULL,
 * determine. */
const Sum *sum_derived(Algebra *algebra, uint64_t key, const Sum *a, const Sum *b, int zeros);

const Sum *sum_add(Algebra *algebra, const Sum *a, const Sum *b);
const Sum *sum_subtract(Algebra *algebra, const Sum *a, const Sum *b);
const Sum *sum_multiply(Algebra *algebra, const Sum *a, const Sum *b);

/* The same terms with another constant. */
const Sum *with_constant(Algebra *algebra, const Sum *sum, const int64_t numbers[WARP_SIZE]);

/* Every factor must be a multiple of 2^bits. The constant is rounded down. */
const Sum *sum_shift_right(Algebra *algebra, const Sum *sum, int bits);

const Sum *as_typical(Algebra *algebra, const Sum *sum);

enum { MOST_ZEROS = 40 };

/* How many low bits are 0 whatever the symbols are: in all the terms, or in the constant too. */
int zeros_of_terms(const Sum *sum);
int zeros_of_sum(const Sum *sum);

/* Those of all its symbols together. */
unsigned flags_of_sum(const Algebra *algebra, const Sum *sum);

/* Where an address leads, as far as the variables in it tell. */
Space space_of_sum(const Algebra *algebra, const Sum *sum);

/* Equal for sums that lie the same known distance apart in every lane. */
uint64_t pattern_hash(const Sum *sum);

#endif
