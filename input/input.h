/* From a path to the PTX modules in it, whatever form they come in. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "input/file.h"
#include "support/array.h"
#include "support/error.h"

#include <stdbool.h>

typedef enum { PACKING_NONE, PACKING_ZSTD, PACKING_LZ4 } Packing;

typedef enum {
    EXTENT_MODULE,
    EXTENT_FUNCTIONS,    /* a fragment without a header */
    EXTENT_INSTRUCTIONS, /* a fragment without a function round it */
} Extent;

/* A place in a file. Lines count from 1, and the column is the number of bytes before it. */
typedef struct {
    uint32_t line, column;
} FilePlace;

/* One module as its file stores it. It is unpacked only when its turn comes, to save memory. */
typedef struct {
    const char *name; /* for messages: the path, with the module's number if it has no lines */
    const char *stored;
    size_t stored_size;
    size_t size; /* once unpacked; may still count trailing NULs */
    Packing packing;
    uint32_t first_line; /* the line of the file on which the module starts; 1 inside a binary */
    const File *file;    /* the mapped file in which `stored` lies, or NULL */
    const FilePlace *origins; /* by line, if the text was unwrapped; else NULL */
    Extent extent;
    bool has_demangled_names;
    bool has_ptx_beside; /* in its fat binary */
    bool is_cubin;       /* and then `real_target` is its own, or 0 if only the cubin says it */
    uint32_t
        real_target; /* of the machine code beside it in a fat binary, if not its own; else 0 */
    const char *ptxas_options; /* as a fat binary records them; NULL if it does not */
} InputModule;

typedef struct {
    Arena arena;
    const char *path;
    const char *form; /* "text", "UTF-16 text", "cuobjdump output", "C array", "fat binary"... */
    File *file;       /* NULL for bytes in memory */
    size_t released;  /* how much of it has been let go of, while modules are searched for */
    size_t file_size;
    ARRAY(InputModule) modules; /* at least one */
    uint64_t unpacked_size;     /* of all modules together */
    Strings notes; /* what was unwrapped, left out or assumed, in sentences for the report */
    const struct Compilation *compilation;   /* set by driver/, if it made the PTX itself */
    uint32_t lines_left_out, first_left_out; /* of prose, blank lines aside */
    bool is_extracted;    /* the modules' texts are not, byte for byte, the whole file */
    bool is_plain_text;   /* 8-bit PTX: all outside the modules is a byte-order mark or NULs */
    bool is_unwrapped;    /* the PTX had something round it */
    bool skips_fragments; /* set by input_open_whole_modules */
    /* Valid after a failure too: */
    bool is_read;                    /* the bytes of the file were there, whatever they hold */
    bool has_ptx;                    /* it surely holds a module, sound or damaged */
    bool has_other_gpu_code;         /* machine code or OptiX-IR */
    bool is_machine_code;            /* it has no PTX, and that is its only fault */
    uint64_t unread_code;            /* a hash of that which is no cubin, such as LTO-IR; else 0 */
    ARRAY(InputModule) machine_code; /* its cubins, or the one listing that it is */
} Input;

/* A module's text, writable and followed by the two NULs that the scanner needs. Two precede it as
 * well, so that a look back from the first token of a fragment stays within bounds. */
typedef struct {
    const char *name; /* valid until input_close */
    char *bytes;
    size_t size;
    uint32_t first_line;
} Source;

/* Reads a file, a pipe or "-". Call input_close afterwards, whether it succeeds or not. */
bool input_open(Input *input, const char *path, Error *error);

/* The same, but gives up early on text that can hold no more than a fragment. */
bool input_open_whole_modules(Input *input, const char *path, Error *error);

/* As input_open, for bytes in memory, which must outlive `input`. */
bool input_open_bytes(Input *input, const char *path, const char *bytes, size_t size, Error *error);

/* Copies or decompresses a module into `arena`. Several threads may unpack one Input at once. */
bool input_unpack(const InputModule *module, Arena *arena, Source *source, Error *error);

void input_close(Input *input);

#endif
