/* Which OptiX a module is for. */
#ifndef ANALYZE_CHECK_OPTIX_H
#define ANALYZE_CHECK_OPTIX_H

#include "analyze/facts/analysis.h"

/* OptiX 7 replaced the whole API. Legacy is everything before it. */
typedef enum { OPTIX_NONE, OPTIX_LEGACY, OPTIX_MODERN } OptixApi;

OptixApi detect_optix(const Module *module);
OptixApi optix_api_of(const char *version);

/* Such as __raygen__main. */
bool is_optix_program_name(const char *name);

/* The API whose intrinsic a statement calls. */
OptixApi optix_api_called(const Module *module, const Statement *statement);

/* By function: whether it is an OptiX 7 program, or in use by one. */
bool *mark_optix_code(Arena *arena, const Analysis *analysis);

/* "legacy" or "7+"; NULL for OPTIX_NONE. */
const char *optix_api_name(OptixApi api);

#endif
