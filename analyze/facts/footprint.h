/* What a kernel takes of a multiprocessor, together with all that it calls. */
#ifndef ANALYZE_FACTS_FOOTPRINT_H
#define ANALYZE_FACTS_FOOTPRINT_H

#include "analyze/facts/analysis.h"
#include "analyze/lanes/block_shape.h"
#include "analyze/lanes/occupancy.h"

typedef struct {
    bool is_assembled;       /* if not, the shared memory is as declared, and other figures are 0 */
    Figures figures;         /* the stack is that of the deepest chain of calls */
    uint32_t threads;        /* in a block; 0 if unknown */
    bool is_as_launched;     /* the launches in its source gave that number */
    bool has_dynamic_shared; /* whose size only the launch tells */
    uint32_t launch_shared;  /* the dynamic part of its shared memory, where that is known */
    bool is_recursive;       /* and so may need more stack */
    bool awaits_linker;      /* which gives it the registers of what it calls, if they are more */
    uint64_t code_hash;      /* of the machine code, and the names of the outside things it uses */
    const Architecture *architecture; /* NULL if unknown */
} Footprint;

/* `gave` is the shape from --block. */
Footprint footprint_of(const Analysis *analysis, uint32_t kernel, BlockShape gave);

/* Whether ptxas made the same instructions of two kernels, with the same resources. */
bool have_same_machine_code(const Footprint *a, const Footprint *b);

/* Whether ptxas has left a function without a frame, whatever its PTX declares. */
bool is_frameless(const Analysis *analysis, uint32_t function);

Demand demand_of(const Footprint *footprint);

/* Where only one of two counterparts states its block size, both are taken to be launched so, if
 * they can be. One side's launches say nothing of the other's, so then neither size counts. */
void share_block_size(Footprint *a, Footprint *b);

/* The first number of an attribute such as ".minnctapersm"; 0 if the function lacks it. */
int64_t attribute_value(const Module *module, const Function *function, const char *name);

#endif
