/* Which compiler or front end wrote a module. */
#ifndef ANALYZE_FACTS_PRODUCER_H
#define ANALYZE_FACTS_PRODUCER_H

#include "parser/module.h"

typedef enum {
    PRODUCER_UNKNOWN,
    PRODUCER_NVVM, /* nvcc or NVRTC */
    PRODUCER_OPEN64,
    PRODUCER_LLVM, /* clang, and others on LLVM's own back end */
    PRODUCER_TRITON,
    PRODUCER_NUMBA,
    PRODUCER_RUST,
    PRODUCER_JULIA,
    PRODUCER_CUPY,
    PRODUCER_INDUCTOR, /* torch.compile, through Triton */
    PRODUCER_XLA,      /* JAX */
    PRODUCER_COUNT
} Producer;

Producer read_producer(const Module *module);

/* "10.1", or NULL. */
const char *read_toolkit(Arena *arena, const Module *module);

bool has_cpp_asserts(const Module *module, Producer producer);
bool is_inductor_name(const char *name);

/* NULL for an unknown producer. */
const char *producer_name(Producer producer);

bool runs_on_llvm(Producer producer);

/* Not where one is unknown, nor where one is a front end for the other: a small kernel may bear
 * none of the front end's marks. */
bool producers_differ(Producer a, Producer b);

/* Whose words suit the modules of both: the front end's, if one is that to the other. */
Producer common_producer(Producer a, Producer b);

/* Triton's compiler shares the work out among threads, and places barriers and copies itself. */
static inline bool is_tile_language(Producer producer)
{
    return producer == PRODUCER_TRITON || producer == PRODUCER_INDUCTOR;
}

/* Its users write no kernels, and so cannot edit one. */
static inline bool is_generator(Producer producer)
{
    return producer == PRODUCER_INDUCTOR || producer == PRODUCER_XLA;
}

/* It compiles, loads and launches kernels for a Python program. */
static inline bool is_python(Producer producer)
{
    return producer == PRODUCER_TRITON || producer == PRODUCER_NUMBA || producer == PRODUCER_CUPY ||
           is_generator(producer);
}

#endif
