/* CMakeCache.txt. */
#ifndef DRIVER_CONFIGURE_CMAKE_CACHE_H
#define DRIVER_CONFIGURE_CMAKE_CACHE_H

#include "support/text.h"

typedef struct {
    const char *name, *type, *value;
    const char *help; /* its last line */
} CMakeVariable;

typedef ARRAY(CMakeVariable) CMakeCache;

/* Empty if the folder has none. */
CMakeCache read_cmake_cache(Arena *arena, const char *build_folder);

/* Each gives NULL if it is not there. */
const CMakeVariable *cmake_variable(const CMakeCache *cache, const char *name);
const char *cmake_value(const CMakeCache *cache, const char *name);

#endif
