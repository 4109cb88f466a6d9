/* The JSON that Triton writes beside a kernel's PTX. */
#ifndef DRIVER_TRITON_METADATA_H
#define DRIVER_TRITON_METADATA_H

#include "analyze/facts/kernel_config.h"
#include "input/bytes.h"

/* Each string is NULL, and each number negative, where its key is missing. */
typedef struct {
    const char *name;
    int64_t warps, shared_bytes, gpu;
    const char *knobs[KNOB_COUNT];
} TritonMetadata;

/* False unless it is a JSON object in which `name` and `shared` are sound, if it has them. */
bool read_metadata(Arena *arena, Bytes json, TritonMetadata *metadata);

#endif
