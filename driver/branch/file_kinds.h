/* What a file is, by its name and text, for when no compiler has read it. */
#ifndef DRIVER_BRANCH_FILE_KINDS_H
#define DRIVER_BRANCH_FILE_KINDS_H

#include "support/text.h"

/* Prose, pictures, what an old run of CMake left, and the like, which play no part in a build. */
bool is_document(const char *path);

/* Of C, C++ or CUDA: a translation unit, a header, or either. */
bool is_c_source(const char *path);
bool is_c_header(const char *path);
bool is_c_family(const char *path);

bool is_script(const char *path);

/* A .ptx, a .cubin or a library with device code, that is kept among the sources. */
bool is_compiled_code(const char *path, const Text *content);

/* False for scripts, build files and settings, which no #include names. */
bool may_be_included(const char *path);

typedef enum {
    BUILD_FILE_NONE,
    BUILD_FILE_LOCAL,  /* acts on its own folder and what it names, as a Makefile does */
    BUILD_FILE_GLOBAL, /* can act on any target */
} BuildFileKind;

BuildFileKind build_file_by_name(const char *path);

/* Whether a script or a file of settings calls the CUDA compiler, or sets its flags. */
bool drives_cuda_compiler(const char *path, const char *text);

bool mentions_cuda(const char *text);

/* "CUDA", "Triton" and so on, by the words that mark device code. NULL if there are none. */
const char *device_language(Arena *arena, const char *path, const char *text);

#endif
