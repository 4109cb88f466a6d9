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
} Column;

typedef struct {
    Arena *arena;
    uint32_t warps;
    int64_t work_left; /* about one for each number that is computed or looked at */
} ColumnStore;

static inline Column same_column(int64_t number)
{
    return (Column){.base = number};
}

static inline int64_t column_at(Column column, uint32_t thread)
{
    return column.spread ? (int64_t)((uint64_t)column.base +
                                     (uint64_t)column.scale * (uint64_t)column.spread->of[thread])
                         : column.base;
}

static inline bool are_same_columns(Column a, Column b)
{
    return a.base == b.base && a.spread == b.spread && (!a.spread || a.scale == b.scale);
}

/* Of a power of two. It may say no where the base makes up for the spread. */
static inline bool are_multiples(Column column, uint64_t of)
{
    uint64_t bits = column.spread ? column.spread->bits * (uint64_t)column.scale : 0;
    return !(((uint64_t)column.base | bits) & (of - 1));
}

static inline Column negated_test(Column test)
{
    return (Column){(int64_t)(1 - (uint64_t)test.base), (int64_t)(0 - (uint64_t)test.scale),
                    test.spread};
}

/* Fill in `of` for all the warps that hold some of `threads`, and then seal it. */
Spread *new_spread(ColumnStore *store);
Column seal_spread(ColumnStore *store, Spread *spread, const ThreadSet *threads);

/* Bounds for all threads. False if the numbers are too large to tell at once. */
bool column_range(Column column, int64_t *least, int64_t *most);

bool agree_on(ColumnStore *store, Column column, const ThreadSet *threads);
ThreadSet nonzero_threads(ColumnStore *store, Column column, const ThreadSet *threads);

/* `inside` for the threads of the set, and `outside` for all others. */
Column blend_columns(ColumnStore *store, const ThreadSet *threads, Column inside, Column outside);

/* These hold only for `threads`. The first fails for an instruction that is not covered. */
bool compute_column(ColumnStore *store, const Form *form, const Column sources[MOST_SOURCES],
                    const ThreadSet *threads, Column *result);
Column compare_columns(ColumnStore *store, const Form *form, Column a, Column b,
                       const ThreadSet *threads);
Column column_as(ColumnStore *store, Type type, Column column, const ThreadSet *threads);

/* Stands for a value that is not worked out: equal where the seed and all the sources are. */
Column hash_columns(ColumnStore *store, uint64_t seed, const Column *sources, uint32_t count,
                    bool commutes, const ThreadSet *threads);

#endif
