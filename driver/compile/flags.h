/* A compiler's arguments, taken apart far enough to ask it for PTX in another folder. */
#ifndef DRIVER_COMPILE_FLAGS_H
#define DRIVER_COMPILE_FLAGS_H

#include "support/error.h"
#include "support/text.h"

typedef enum { DIALECT_NVCC = 1, DIALECT_CLANG = 2 } Dialect;

typedef enum {
    ROLE_OTHER,
    ROLE_UNWANTED,      /* asks for another kind of output, or writes a file */
    ROLE_RESPONSE_FILE, /* has no words: its flags follow it */
    ROLE_INCLUDE_FOLDER,
    ROLE_INCLUDE_FILE,
    ROLE_TOOL_PATH,
    ROLE_TARGET,
    ROLE_REAL_TARGET, /* -code, beside a virtual -arch */
    ROLE_LANGUAGE,
    ROLE_LINE_INFO, /* debug info too, which has it */
    ROLE_OPTIMISATION,
    ROLE_FOR_HOST, /* passes its value to the host's compiler */
    ROLE_FOR_PTXAS,
    ROLE_FOR_LINKER, /* -dlto, which does not go with -ptx */
} FlagRole;

typedef struct {
    FlagRole role;
    const char *name;  /* in its usual spelling, where it has a role */
    const char *value; /* or NULL */
    Strings words;     /* the arguments that spell it */
    bool is_for_host;  /* a path that nvcc passes on with -Xcompiler */
} Flag;

typedef ARRAY(Flag) Flags;

typedef struct {
    Flag flag;
    bool is_dropped; /* or else added */
} FlagEdit;

typedef ARRAY(FlagEdit) FlagEdits;

/* Splits a command as a shell would, and expands nothing. */
Strings split_command(Arena *arena, const char *command);

/* Adds the flags among `words`, which were written for a compiler that runs in `folder`. Response
 * files are read, paths become absolute, and input files and unwanted flags are left out. */
bool read_flags(Arena *arena, Dialect dialect, const Strings *words, const char *folder,
                Flags *flags, Error *error);

/* A flag that names a file or a folder, as `model` does. */
Flag with_path(Arena *arena, Flag model, const char *path);

/* Whether a path can pass through -Xcompiler, whose value a shell reads. */
bool is_safe_for_host(const char *path);

static inline bool names_target(const Flag *flag)
{
    return flag->role == ROLE_TARGET || flag->role == ROLE_REAL_TARGET;
}

/* Both act on the machine code. Link-time optimisation also implies relocatable code. */
bool asks_for_lto(const Flag *flag);
bool tunes_assembler(const Flag *flag);

Strings words_of_flags(Arena *arena, const Flags *flags);
const char *flag_text(Arena *arena, const Flag *flag);

/* The last one, or NULL. */
const Flag *flag_with_role(const Flags *flags, FlagRole role);

/* `more` after `flags`. A target among them replaces the earlier ones. */
Flags combine_flags(Arena *arena, const Flags *flags, const Flags *more);

bool contains_flag(Arena *arena, const Flags *flags, const Flag *wanted);
FlagEdits edits_between(Arena *arena, const Flags *before, const Flags *after);

#endif
