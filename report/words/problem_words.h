/* What a summary says of the problems that came and went. */
#ifndef REPORT_WORDS_PROBLEM_WORDS_H
#define REPORT_WORDS_PROBLEM_WORDS_H

#include "analyze/compare/comparison.h"

/* The first of B's, with a count of the rest; NULL if it has none. */
const char *new_problem_sentence(Arena *arena, const Comparison *comparison);

/* Likewise for those that only A has. */
const char *fixed_problem_sentence(Arena *arena, const Comparison *comparison);

/* "scan<float> and 3 other instances". */
const char *problem_kernels(Arena *arena, const ProblemRow *row);

#endif
