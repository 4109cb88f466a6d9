/* What one function's machine code holds. It refers to no listing. */
#ifndef ANALYZE_COMPARE_SASS_PROFILE_H
#define ANALYZE_COMPARE_SASS_PROFILE_H

#include "analyze/compare/counts.h"
#include "analyze/machine/sass_code.h"

/* What a reader looks for, each counted in instructions. */
typedef enum {
    MARK_LOADS, /* from global memory */
    MARK_SHARED_LOADS,
    MARK_STORES, /* to global memory */
    MARK_LOCAL,
    MARK_DOUBLE,
    MARK_SLOW_PATH,
    MARK_CALLS,
    MARK_TENSOR,
    MARK_COUNT
} SassMark;

/* The first marks are accesses, of 1, 2, 4, 8, 16 or 32 bytes. */
enum { SASS_WIDTHS = 6 };
#define SASS_ACCESS_KINDS MARK_LOCAL

typedef enum {
    SASS_FIGURE_REGISTERS,
    SASS_FIGURE_LOCAL_STORES, /* bytes: of spills, or of arrays that registers could not hold */
    SASS_FIGURE_STACK,
    SASS_FIGURE_SHARED,
    SASS_FIGURE_CODE,
    SASS_FIGURE_INSTRUCTIONS, /* as they are listed, with the padding */
    SASS_FIGURE_COUNT
} SassFigure;

typedef struct {
    uint32_t first, last; /* steps */
    uint32_t depth;       /* 1 for an outermost loop */
    uint64_t address;     /* of the first, or NO_ADDRESS */
    const char *source;   /* of the jump back, or NULL */
} SassLoop;

typedef struct {
    const char *name;   /* mangled; "(instructions)" for pasted ones without a heading */
    const char *target; /* NULL if the listing does not say */
    int64_t figures[SASS_FIGURE_COUNT]; /* -1 where it does not */
    bool has_estimated_registers;       /* from the highest that the code names */
    int64_t marks[MARK_COUNT];
    uint32_t widths[SASS_ACCESS_KINDS][SASS_WIDTHS];
    Counts opcodes, classes; /* without the padding */
    Strings callees;
    ARRAY(SassLoop) loops;
} SassKernel;

typedef struct {
    const char *path;
    ARRAY(SassKernel) kernels;
    Strings notes;
} SassProfile;

const char *sass_function_name(const SassListing *listing, const SassFunction *function);

SassKernel profile_sass(Arena *arena, const SassCode *code);

int64_t sass_total(const SassProfile *profile, SassFigure figure);

/* The largest first. */
void sort_sass_profile(SassProfile *profile);

/* Copies what it points to; see keep.h. */
void keep_sass_kernel(Arena *arena, SassKernel *kernel);

#endif
