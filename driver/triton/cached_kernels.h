/* The kernels in a cache of Triton's or Inductor's. Each lies in a folder that is named by a hash,
 * so paths say nothing of which go together. */
#ifndef DRIVER_TRITON_CACHED_KERNELS_H
#define DRIVER_TRITON_CACHED_KERNELS_H

#include "analyze/facts/kernel_config.h"
#include "analyze/match/functions.h"
#include "input/folder.h"

typedef struct CachedKernel {
    FolderFile file;
    const char *name; /* of the file */
    uint64_t family;  /* equal for kernels that may go together */
    uint64_t ptx_hash;
    unsigned gpu;        /* 90 for sm_90a */
    KernelConfig config; /* unchecked, and so good only for pairing and labels */
    Indices operations;  /* see TritonIr */
    const struct CachedKernel *partner;
} CachedKernel;

typedef ARRAY(CachedKernel) CachedKernels;

/* Takes out the other forms that a cache keeps of each kernel's PTX, such as its cubin. */
void drop_by_products(Arena *arena, FolderFiles *files);

/* Moves them from `files` to `kernels`. */
void take_cached_kernels(Arena *arena, FolderFiles files[SIDES], CachedKernels kernels[SIDES]);

#endif
