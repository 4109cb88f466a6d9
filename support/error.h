/* Why an operation failed, in words for the user. Only cli/ prints it. */
#ifndef SUPPORT_ERROR_H
#define SUPPORT_ERROR_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    char message[4096]; /* starts with the file's name; may span lines; no final newline */
} Error;

/* Always returns false, so that a caller can write `return fail(error, ...)`. */
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
