/* What a user of Triton, Inductor, Numba, CuPy or JAX can do about a problem. */
#ifndef REPORT_WORDS_PYTHON_FIXES_H
#define REPORT_WORDS_PYTHON_FIXES_H

#include "analyze/check/check.h"

const char *python_problem_fix(Arena *arena, const Problem *problem, Producer producer);

#endif
