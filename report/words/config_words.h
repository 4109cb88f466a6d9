/* The settings of Triton kernels, in words. */
#ifndef REPORT_WORDS_CONFIG_WORDS_H
#define REPORT_WORDS_CONFIG_WORDS_H

#include "analyze/compare/config_changes.h"

/* "gemm: num_stages went from 3 to 1." NULL if no setting changed. */
const char *config_sentence(Arena *arena, const ConfigChanges *changes);

/* "tile 128x64x32, num_warps 4, num_stages 3; 49,152 bytes of shared memory". NULL without the
 * files beside the PTX. */
const char *describe_config(Arena *arena, const KernelConfig *config);

#endif
