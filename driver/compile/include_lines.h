/* The names of headers in a source file, read without a preprocessor: under any condition. */
#ifndef DRIVER_COMPILE_INCLUDE_LINES_H
#define DRIVER_COMPILE_INCLUDE_LINES_H

#include "support/text.h"

typedef struct {
    const char *name; /* NULL if a macro gives it */
    bool is_quoted;
} IncludeLine;

typedef ARRAY(IncludeLine) IncludeLines;

IncludeLines include_lines_of(Arena *arena, const Text *source);

/* What #if, #elif and #define have in quotes or angle brackets, if it could name a file. Macros can
 * wrap __has_include, or hold its operand. */
Strings names_in_conditions(Arena *arena, const Text *source);

/* Likewise for one definition of a macro. */
void add_quoted_names(Arena *arena, const char *definition, Strings *names);

#endif
