/* Pairs the kernels of two caches by name and configuration. */
#ifndef DRIVER_TRITON_PAIR_KERNELS_H
#define DRIVER_TRITON_PAIR_KERNELS_H

#include "driver/run.h"
#include "input/folder.h"

/* Takes them out of `files`, and labels each pair by what tells it from its namesakes. */
FilePairs pair_cached_kernels(Arena *arena, FolderFiles files[SIDES]);

#endif
