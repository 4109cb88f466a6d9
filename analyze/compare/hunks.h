/* Prints the rows of a patch. Both functions put all that they add into `arena`. */
#ifndef ANALYZE_COMPARE_HUNKS_H
#define ANALYZE_COMPARE_HUNKS_H

#include "analyze/compare/rows.h"

enum { CONTEXT_ROWS = 3 };

void add_function_hunks(Arena *arena, const Rows *rows, PatchOptions options, FunctionPatch *patch);

/* Headers, variables and declarations: a hunk for each that has changed. */
void add_module_hunks(Arena *arena, const Difference *d, uint32_t most_rows, FunctionPatch *patch);

#endif
