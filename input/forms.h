/* The readers of each form. They add the modules they find to the Input. Finding none is not a
 * failure; damage is. */
#ifndef INPUT_FORMS_H
#define INPUT_FORMS_H

#include "input/excerpt.h"

/* Holds the module to the limits. If its first_line is 0, it is named by its number. */
bool add_module(Input *input, InputModule module, Error *error);

/* Lets what has been searched of a mapped file leave memory. */
void release_before(Input *input, const char *place);

/* PTX text of one module or several. `lines` is NULL if the file does not hold it as lines. */
bool read_ptx_text(Input *input, Bytes text, LineCounter *lines, Error *error);

/* Records what was taken off the PTX, as a clause about the file. */
void note_unwrapping(Input *input, const char *clause);

/* Each returns the text as it is, if there is nothing to take off. */
Excerpt without_display_codes(Input *input, Excerpt shown);
Excerpt without_log_prefix(Input *input, Excerpt log);

/* Reads PTX in fences and string literals. If there is none, `pasted` is what is left to read. */
bool read_pasted(Input *input, Excerpt *pasted, Error *error);
bool read_embedded(Input *input, Excerpt source, Error *error);

/* A quick test, which most source files fail. */
bool may_hold_module(Bytes text);

/* Whether it is machine code as a disassembler prints it, with no PTX beside it. */
bool is_sass_listing(Bytes text, bool must_be_whole);

/* Without the marks and remarks round its instructions. */
Bytes bare_listing(Input *input, Bytes text);

/* Adds a cubin or a listing. */
void add_machine_code(Input *input, InputModule code);

/* Code in a form that is not read still counts when it changes. */
void add_unread_code(Input *input, Bytes code);

bool is_dump(Bytes text);
bool read_dump(Input *input, Excerpt dump, Error *error);

/* If an array holds something that users mistake for PTX, `*other` is set to its description. */
bool read_c_arrays(Input *input, Bytes text, const char **other, Error *error);

/* Fat binaries and PTX strings, wherever they lie in `binary`. */
bool read_binary(Input *input, Bytes binary, Error *error);

#define FAT_BINARY_MAGIC "\x50\xED\x55\xBA"

/* Returns where the first fat binary from `from` on starts, or the end of `binary`. */
const char *find_fat_binary(Bytes binary, const char *from);

/* Reads the fat binary at the start of `rest`, and moves `rest` past it. */
bool read_fat_binary(Input *input, Bytes *rest, Error *error);

/* Whether an ELF file, a Windows executable or an archive ends before its headers say it does. */
bool is_cut_short(Bytes binary);

bool is_cubin(Bytes binary);

/* Whether it is a cubin, OptiX-IR or LTO-IR. */
bool is_other_gpu_code(Bytes binary);

/* What a file without PTX is and how to get PTX, to follow "is". NULL for an unknown kind. */
const char *describe_binary(Bytes binary);
const char *describe_text(Bytes text);

#endif
