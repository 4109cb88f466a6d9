/* Finds the machine code in what ptxas wrote. */
#ifndef DRIVER_ASSEMBLER_CUBIN_H
#define DRIVER_ASSEMBLER_CUBIN_H

#include "support/text.h"

/* A part of one function: its instructions, or the constants that they load. */
typedef struct {
    const char *function; /* points into the file */
    bool is_code;
    uint64_t size, hash;
} CubinPart;

typedef ARRAY(CubinPart) CubinParts;

/* False if the file is no sound 64-bit ELF file. */
bool read_cubin(Arena *arena, const Text *file, CubinParts *parts);

/* A line for each part, for the cache. */
const char *list_parts(Arena *arena, const CubinParts *parts);

/* Reads such lines up to an empty one, and returns what follows that. */
const char *read_listed_parts(Arena *arena, const char *list, CubinParts *parts);

#endif
