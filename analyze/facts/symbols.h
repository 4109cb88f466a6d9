/* The names of functions and variables, as people read them. */
#ifndef ANALYZE_FACTS_SYMBOLS_H
#define ANALYZE_FACTS_SYMBOLS_H

#include "support/array.h"

#include <stdbool.h>

/* "void scale<float>(float*, int)" for a C++ or Rust name; the name itself otherwise. */
const char *demangle(Arena *arena, const char *name);

/* "scale" for that demangled name, and "ns::Grid::at" for a member: no template arguments,
 * parameters or return type. All instances of a template share it. */
const char *base_name(Arena *arena, const char *demangled);

/* "scale<float>": the base name with its template arguments. */
const char *instance_name(Arena *arena, const char *demangled);

/* "at" for "ns::Grid::at": the last part of the base name. */
const char *unqualified_name(Arena *arena, const char *demangled);

/* "tile" for a variable that C++ declared inside a function, whose mangled name holds that
 * function's. Other variables are only demangled. */
const char *variable_name(Arena *arena, const char *name);

/* "kernel<Tile<64>, half>" for "ns::kernel<ns::Tile<64>, std::half>". */
const char *without_scopes(Arena *arena, const char *name);

/* Demangled, and if it is long without its parameters and then its scopes. Where there may be many
 * instances, titles.h tells them apart better. */
const char *short_name(Arena *arena, const char *name);

/* "float*" and "int" for "void scale<float>(float*, int)". */
Strings parameter_types(Arena *arena, const char *demangled);

/* "float" and "4" for "scale<float, 4>". */
Strings template_arguments(Arena *arena, const char *instance);

/* The name without the hashes that change with the path of the source file, or Numba's tags. Two
 * builds of one source give the same result. It is still mangled, and demangles if the original
 * does. */
const char *without_path_hashes(Arena *arena, const char *name);

/* A key for matching, which also drops Rust hashes, counters and versions of namespaces. */
const char *without_noise(Arena *arena, const char *name);

/* Whether the name, mangled or demangled, holds `pattern`, in which * and ? are wildcards. */
bool name_matches(const char *name, const char *pattern);

/* Whether a special register counts time or events. */
bool is_clock_name(const char *name);

#endif
