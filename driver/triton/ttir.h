/* Triton's IR of a kernel, as it is before threads are given their shares. It is read line by line,
 * and what does not look as expected stays unknown. */
#ifndef DRIVER_TRITON_TTIR_H
#define DRIVER_TRITON_TTIR_H

#include "analyze/facts/kernel_config.h"
#include "input/bytes.h"
#include "support/map.h"

typedef struct {
    const char *name;
    KernelArguments arguments;
    /* The tile is MxNxK of its first tl.dot, or else its largest block. */
    const char *knobs[KNOB_COUNT];
    uint64_t
        hash; /* of all but the kernel's name, its alignments, loop options and source locations */
    Indices operations; /* a hash for each line, blind to the names of values; sorted */
    Map places;         /* see place_key */
} TritonIr;

/* False unless it is a whole module with one public function. */
bool read_ttir(Arena *arena, Bytes text, TritonIr *ir);

static inline uint64_t place_key(uint32_t line, uint32_t column)
{
    return (uint64_t)line << 32 | column;
}

#endif
