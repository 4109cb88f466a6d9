/* A function's loops, and what one iteration of each does. */
#ifndef ANALYZE_COMPARE_LOOP_PROFILE_H
#define ANALYZE_COMPARE_LOOP_PROFILE_H

#include "analyze/causes/evidence.h"
#include "analyze/facts/analysis.h"

typedef enum {
    WORK_INSTRUCTIONS,
    WORK_LOADS, /* textures and asynchronous copies too; parameters not */
    WORK_STORES,
    WORK_ATOMICS,
    WORK_ARITHMETIC, /* of any type, with logic, special functions and matrix products */
    WORK_BARRIERS,
    WORK_KIND_COUNT
} WorkKind;

typedef struct {
    uint32_t line;      /* of its header, in the PTX */
    const char *source; /* NULL without line info */
    uint32_t depth;
    uint64_t trips; /* 0 if that is known only at run time */
    int64_t step;   /* of its induction variable; 0 if it has none that is constant */
    uint32_t work[WORK_KIND_COUNT]; /* as written, with all arms, and without its inner loops */
    Citation citation;              /* of `line`, on a web page */
} LoopProfile;

typedef ARRAY(LoopProfile) LoopProfiles;

/* In the order of the text. A loop within a libdevice routine counts as plain instructions. */
LoopProfiles profile_loops(Arena *arena, const Analysis *analysis, uint32_t function);

/* "loads", "barriers"... */
const char *work_kind_name(WorkKind kind);

#endif
