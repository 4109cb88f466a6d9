/* Counts by name. */
#ifndef ANALYZE_COMPARE_COUNTS_H
#define ANALYZE_COMPARE_COUNTS_H

#include "support/map.h"

typedef struct {
    const char *name;
    int64_t count;
} Count;

typedef struct {
    ARRAY(Count) rows;
    Map row_of_name; /* by hash; of no use once the rows are sorted */
} Counts;

/* The name must outlive the counts. */
void counts_add(Arena *arena, Counts *counts, const char *name, int64_t count);

/* Copies the names that are new to `total`. */
void counts_add_all(Arena *arena, Counts *total, const Counts *part);

/* Calls such as "sinf()" first, then by magnitude and name. Drops the zeros. */
void counts_sort(Counts *counts);
int64_t counts_total(const Counts *counts);

#endif
