/* NAME.json and NAME.ttir, which lie beside NAME.ptx in a cache of Triton's. */
#ifndef DRIVER_TRITON_SIDE_FILES_H
#define DRIVER_TRITON_SIDE_FILES_H

#include "analyze/facts/analysis.h"
#include "driver/triton/metadata.h"
#include "driver/triton/ttir.h"

typedef struct {
    const char *json_path, *ttir_path; /* each NULL if there is no such file */
    bool has_metadata, has_ir;         /* it could be read */
    TritonMetadata metadata;
    TritonIr ir;
} SideFiles;

SideFiles read_side_files(Arena *arena, const char *ptx_path);

/* Completes the `config` of a Triton kernel, and names its parameters. If a file disagrees with the
 * PTX, neither is believed, and a note says so. */
void add_side_files(Analysis *analysis, const Input *input);

#endif
