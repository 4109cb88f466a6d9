/* Numba passes an array as seven or more parameters. Its symbol tells which belong together. */
#ifndef ANALYZE_FACTS_NUMBA_ARGUMENTS_H
#define ANALYZE_FACTS_NUMBA_ARGUMENTS_H

#include "analyze/facts/analysis.h"

/* Names the parameters of a lone kernel "arg0", "arg0.shape[1]" and so on. Parameters are matched
 * by their names, so two sides get them only if both get the same. `other` may be NULL. */
void name_numba_arguments(Analysis *own, Analysis *other);

#endif
