/* Where the lanes of a warp go in each access to global or shared memory. */
#ifndef ANALYZE_LANES_ACCESSES_H
#define ANALYZE_LANES_ACCESSES_H

#include "analyze/lanes/memory_model.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

typedef enum {
    PATTERN_UNKNOWN,
    PATTERN_IF_FAR, /* lanes lie a parameter apart, and nothing shows that it is more than 1 */
    PATTERN_KNOWN,
} Certainty;

/* An asynchronous copy has two, one in each space. */
typedef struct {
    uint32_t statement;
    const Operand *address;
    AccessKind kind;
    Space space; /* global or shared; generic if the address does not tell which */
    uint32_t width;
    LaneMask takes_part; /* the lanes whose address counts */
    uint32_t pitch;      /* of a wmma tile, whose lanes all name its first row; else 0 */
    Certainty certainty;
    /* Unless the pattern is unknown: */
    Divergence divergence;
    uint8_t warp, iteration; /* of the sample that shows it best */
    const Sum *sum;          /* its address there */
    LaneMask active;
    double used, needed;   /* Traffic, as a mean over the samples */
    uint32_t pieces;       /* the assembler merges so many into one of `width` bytes */
    bool is_part_of_whole; /* it and its neighbours use all of the sectors that they touch */
} Access;

typedef ARRAY(Access) Accesses;

/* In the order of their statements. */
Accesses find_accesses(Arena *arena, Lanes *lanes);

/* The request of that sample, counted from the start of a row of banks. A size that only the launch
 * will tell is taken to be 1,024 or more. */
WarpRequest request_of(const Access *access);

/* Sets `used` and `needed` from that request. */
void measure_access(Access *access);

/* Whether it takes enough more than it needs to be a hazard. */
bool is_wasteful(const Access *access);

#endif
