/* The races, divergent barriers and bad addresses that only one side's kernels have. */
#ifndef ANALYZE_COMPARE_PROBLEM_ROWS_H
#define ANALYZE_COMPARE_PROBLEM_ROWS_H

#include "analyze/changes/change.h"
#include "analyze/check/check.h"

typedef struct {
    Problem problem;
    int side;
    const char *title; /* of its kernel, for a sentence */
    const char *file;  /* when folders are compared */
    uint32_t instances;
    /* The other side has the kernel, and was searched as far. Else it may have the problem too. */
    bool is_absent_opposite;
    Citation citation;
} ProblemRow;

typedef struct {
    ARRAY(ProblemRow) rows;
    uint32_t searches_cut_short; /* in kernels of B */
    uint32_t masked_races;       /* kernels that lost a barrier, and race on both sides anyway */
} ProblemRows;

/* Searches each kernel that changed, or whose callees did. `changes` is by part. */
ProblemRows compare_problems(Arena *arena, const Difference *d, const PartChanges *changes);

void problems_add(Arena *arena, ProblemRows *total, const ProblemRows *part);

/* Gives the instances of a template one row, and puts B's first, the most severe before others. */
void problems_sort(Arena *arena, ProblemRows *problems);

/* Copies all that it points to; see keep.h. */
void keep_problem(Arena *arena, Problem *problem);

#endif
