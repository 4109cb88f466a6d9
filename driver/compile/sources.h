/* .cu files as arguments: they are compiled, and their PTX takes their place. */
#ifndef DRIVER_COMPILE_SOURCES_H
#define DRIVER_COMPILE_SOURCES_H

#include "analyze/compare/comparison.h"
#include "driver/compile/compile.h"
#include "driver/selection.h"

typedef struct {
    NamedInput operands[SIDES];
    Compilation compilations[SIDES]; /* without a source on a side that is not compiled */
    bool has_added_line_info;        /* to both sides, although no flag asked for it */
} Sources;

/* `count` is 1, or 2 for a comparison. Other files pass through. */
bool compile_sources(Arena *arena, const char *const *paths, int count,
                     const CompileOptions *options, const Request *request, Sources *sources,
                     Error *error);

static inline bool is_compiled(const Sources *sources, int side)
{
    return sources->compilations[side].recipe.source;
}

NamedInput compiled_operand(const Compilation *compilation);

#endif
