/* A number for each thread of a block. Adding or multiplying by one number shares the spread, and
 * takes no time: that is most of what addresses do. */
#ifndef ANALYZE_WITNESS_COLUMNS_H
#define ANALYZE_WITNESS_COLUMNS_H

#include "analyze/lanes/exact_rules.h"
#include "analyze/witness/thread_set.h"

typedef struct {
    int64_t least, most;
    uint64_t bits; /* those that any has */
    int64_t of[];  /* by thread */
} Spread;

/* base + scale * spread. Columns never change once they are made. */
typedef struct {
    int64_t base, scale;
    const Spread *spread; /* NULL if all threads agree */
} BlockColumn;

typedef struct {
    Arena *arena;
    uint32_t warps;
    int64_t work_left; /* about one for each number that is computed or looked at */
} ColumnStore;

static inline BlockColumn same_column(int64_t number)
{
    return (BlockColumn){.base = number};
}

static inline int64_t column_at(BlockColumn column, uint32_t thread)
{
    return column.spread ? (int64_t)((uint64_t)column.base +
                                     (uint64_t)column.scale * (uint64_t)column.spread->of[thread])
                         : column.base;
}

static inline bool are_same_columns(BlockColumn a, BlockColumn b)
{
    return a.base == b.base && a.spread == b.spread && (!a.spread || a.scale == b.scale);
}

/* Of a power of two. It may say no where the base makes up for the spread. */
static inline bool are_multiples(BlockColumn column, uint64_t of)
{
    uint64_t bits = column.spread ? column.spread->bits * (uint64_t)column.scale : 0;
    return !(((uint64_t)column.base | bits) & (of - 1));
}

static inline BlockColumn negated_test(BlockColumn test)
{
    return (BlockColumn){(int64_t)(1 - (uint64_t)test.base), (int64_t)(0 - (uint64_t)test.scale),
                         test.spread};
}

/* Fill in `of` for all the warps that hold some of `threads`, and then seal it. */
Spread *new_spread(ColumnStore *store);
BlockColumn seal_spread(ColumnStore *store, Spread *spread, const ThreadSet *threads);

/* Bounds for all threads. False if the numbers are too large to tell at once. */
bool column_range(BlockColumn column, int64_t *least, int64_t *most);

bool agree_on(ColumnStore *store, BlockColumn column, const ThreadSet *threads);
ThreadSet nonzero_threads(ColumnStore *store, BlockColumn column, const ThreadSet *threads);

/* `inside` for the threads of the set, and `outside` for all others. */
BlockColumn blend_columns(ColumnStore *store, const ThreadSet *threads, BlockColumn inside,
                          BlockColumn outside);

/* These hold only for `threads`. The first fails for an instruction that is not covered. */
bool compute_column(ColumnStore *store, const Form *form, const BlockColumn sources[MOST_SOURCES],
                    const ThreadSet *threads, BlockColumn *result);
BlockColumn compare_columns(ColumnStore *store, const Form *form, BlockColumn a, BlockColumn b,
                            const ThreadSet *threads);
BlockColumn column_as(ColumnStore *store, Type type, BlockColumn column, const ThreadSet *threads);

/* Stands for a value that is not worked out: equal where the seed and all the sources are. */
BlockColumn hash_columns(ColumnStore *store, uint64_t seed, const BlockColumn *sources,
                         uint32_t count, bool commutes, const ThreadSet *threads);

#endif
