/* Just enough of C++ to tell where an edit lies. Nothing is preprocessed. */
#ifndef DRIVER_BRANCH_SOURCE_CODE_H
#define DRIVER_BRANCH_SOURCE_CODE_H

#include "support/text.h"

/* With spaces in place of the comments, so that lines keep their numbers. The rest take this. */
const char *without_comments(Arena *arena, const char *text);

/* Equal for code that differs only in the amount of white space. */
uint64_t hash_code(const char *code, size_t length);

/* Likewise, for the lines under a condition that a build's flags or its target may decide. */
uint64_t hash_conditional_code(Arena *arena, const char *code);

/* Whether __global__ or __device__ stands outside strings. */
bool has_device_keyword(Arena *arena, const char *code);

typedef enum {
    DEVICE_OTHER,
    DEVICE_KERNEL,
    DEVICE_TEMPLATE, /* or a member of one */
    DEVICE_EXPORTED, /* another file may call it, with -rdc */
} DeviceFunctionKind;

typedef struct {
    const char *name;
    uint32_t first_line, last_line;
    uint32_t statements;
    uint64_t hash;
    DeviceFunctionKind kind;
} DeviceFunction;

typedef ARRAY(DeviceFunction) DeviceFunctions;

/* Those that are defined outside macros, and not of the kind DEVICE_OTHER. */
DeviceFunctions device_functions_in(Arena *arena, const char *code);

#endif
