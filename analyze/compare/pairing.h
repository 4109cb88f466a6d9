/* Pairs the modules of two inputs, like with like: by the functions they hold, and by target. */
#ifndef ANALYZE_COMPARE_PAIRING_H
#define ANALYZE_COMPARE_PAIRING_H

#include "analyze/match.h"
#include "analyze/modules.h"

typedef struct {
    const InputModule *modules[SIDES]; /* NULL on a side that has no such module */
} ModulePair;

typedef ARRAY(ModulePair) ModulePairs;

/* An input may be NULL. */
bool pair_modules(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                  ModulePairs *pairs, Error *error);

#endif
