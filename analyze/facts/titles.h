/* Short titles for functions, in which instances of one template still differ. */
#ifndef ANALYZE_FACTS_TITLES_H
#define ANALYZE_FACTS_TITLES_H

#include "parser/module.h"

/* One for each name, mangled or not. A long name loses its parameters, and then all arguments that
 * every function of its base name has: "kernel<..., 128, ..., float>". */
Strings function_titles(Arena *arena, const Strings *names);

/* For a table: also a short name loses its parameters, unless only they tell it from another. */
Strings brief_titles(Arena *arena, const Strings *names);

/* The same for one function, among its neighbours in the module. Brief if its source is at hand. */
const char *function_title(Arena *arena, const Module *module, const Function *function);

/* What two instances have in common: "rope<float, *>" for "rope<float, 64>" and "rope<float, 128>".
 * The first may be such a pattern itself. */
const char *common_pattern(Arena *arena, const char *first, const char *second);

#endif
