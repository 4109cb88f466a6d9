/* Which modules of an input a command works on. */
#ifndef DRIVER_SELECTION_H
#define DRIVER_SELECTION_H

#include "analyze/facts/request.h"
#include "input/input.h"

/* A file, or PTX in memory that goes by a file's name. */
typedef struct {
    const char *path;
    Bytes content;                         /* if it has no start, the path is read */
    const struct Compilation *compilation; /* that gave the content, or NULL */
} NamedInput;

/* With all its modules. */
bool open_named_input(Input *input, const NamedInput *operand, Error *error);

/* Opens an input, and under --arch keeps only the modules for that target. It is
 * an error if there are none. Call input_close afterwards, whether it succeeds or not. */
bool open_modules(Input *input, const NamedInput *operand, const Request *request, Error *error);

/* Opens one of several files, and under --arch may leave it with no module. One that was only found
 * in a folder need not hold PTX: see `has_ptx`. */
bool open_one_of_many(Input *input, const NamedInput *operand, bool is_in_folder,
                      const Request *request, Error *error);

/* The selection alone, which may leave no module. `error` then says which targets there are. */
bool keep_modules_for(Input *input, const Request *request, Error *error);

#endif
