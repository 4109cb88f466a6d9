/* What changed, instruction by instruction. A Patch owns its strings, so it outlives the modules.
 */
#ifndef ANALYZE_COMPARE_PATCH_H
#define ANALYZE_COMPARE_PATCH_H

#include "analyze/causes/causes.h"
#include "analyze/match/functions.h"

/* One side of a row. */
typedef struct {
    const char *text; /* NULL if this side has no line in the row */
    uint32_t line;    /* in the file */
    Owner owner;
} PatchCell;

/* A row is changed if it has one side only. */
typedef struct {
    PatchCell cells[SIDES];
} PatchRow;

typedef struct {
    uint32_t line[SIDES]; /* where it starts in each file; 0 on a side that lacks the function */
    const char *source;   /* "render.cu:71", or NULL without line info */
    const char *address;  /* in machine code, "sm_90 0x0010"; else NULL */
    CauseId cause;
    ARRAY(PatchRow) rows;
} Hunk;

/* Changes that are counted and not shown. */
typedef struct {
    uint32_t ftz_added, ftz_dropped; /* instructions that differ in nothing else */
    uint32_t retyped_registers;      /* such as .f32 to .b32 */
    uint32_t reordered;              /* independent instructions that changed places */
    uint32_t reallocated; /* instructions of machine code that only use other registers */
    uint32_t respelled;   /* moves of machine code that only went to another unit */
} MinorChanges;

typedef struct {
    const char *file;     /* when folders are compared; otherwise NULL */
    const char *function; /* mangled; NULL for what stands outside functions */
    bool is_deferred;     /* it is new or gone, so it comes after those that were edited */
    int64_t weight;       /* the larger, the sooner it is shown */
    uint32_t arrival;     /* orders those of one weight */
    MinorChanges minor;
    ARRAY(Hunk) hunks;
    uint32_t omitted_rows;
} FunctionPatch;

typedef struct {
    ARRAY(FunctionPatch) functions; /* heaviest first */
    uint32_t omitted_functions;
} Patch;

typedef struct {
    uint32_t most_functions, most_rows; /* rows of one function; NONE for no limit */
    bool keeps_helpers; /* a helper out of libdevice that comes or goes is not cut to one line */
    bool unfolds;
} PatchOptions;

struct Difference;

Patch make_patch(Arena *arena, const struct Difference *difference, PatchOptions options);

#endif
