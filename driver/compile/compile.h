/* From recipes to PTX: out of the cache, or else from compilers that run side by side. */
#ifndef DRIVER_COMPILE_COMPILE_H
#define DRIVER_COMPILE_COMPILE_H

#include "analyze/facts/request.h"
#include "driver/compile/database.h"
#include "driver/compile/reading.h"

/* What the user said about compiling. Each string may be NULL. */
typedef struct {
    const char *compiler, *database;
    const char *flags, *side_flags[2];
    const char *configure; /* --configure: the command, or "" for CMake or Meson */
    const char *keep;      /* the folder of --keep */
    unsigned seconds;      /* for one run of the compiler */
    int64_t start;         /* file_time_now(), before any file was looked at */
    /* If set, it is told of long work before that starts. */
    void (*announce)(void *context, const char *sentence);
    void *announce_context;
} CompileOptions;

typedef struct Compilation {
    Recipe recipe;
    const Snapshot *snapshot; /* NULL for the current folder */
    Product product;
    Strings targets;  /* in place of the recipe's, unless empty */
    const char *side; /* for messages: "A (main)", or NULL */
    const char *hint; /* follows the compiler's message, or NULL */
    bool may_fail;    /* for a fault of the file; any other still ends all the work */
    /* The results. Either of the first two is NULL. */
    const char *result;   /* the product, for each target in turn */
    const char *failure;  /* what the compiler said */
    Readings readings;    /* one for each target that it got far enough with */
    const char *own_code; /* after read_own_code: see preprocessed.h; NULL if it is unknown */
} Compilation;

typedef ARRAY(Compilation *) Compilations;

/* They start in order. With a `purpose`, which completes "3 compilations are due", work that the
 * cache does not spare is announced. */
bool compile_all(Arena *arena, const Compilations *compilations, const char *purpose,
                 const CompileOptions *options, const Request *request, Error *error);

/* Preprocesses the sources of compilations that have succeeded, for their `own_code`. */
bool read_own_code(Arena *arena, const Compilations *compilations, const CompileOptions *options,
                   const Request *request, Error *error);

/* The commands that the compiler would run to make machine code for a target such as "80". */
const char *compiler_plan(Arena *arena, const Compilation *compilation, const char *target);

/* Fails with the whole story of a compilation that did. */
bool fail_like(Arena *arena, const Compilation *compilation, Error *error);

void announce(const CompileOptions *options, const char *sentence);

/* A build's recipe, or with NULL a plain one, as the options amend it. `side_flags` may be NULL. */
bool make_recipe(Arena *arena, const Recipe *from_build, const CompileOptions *options,
                 const char *side_flags, Recipe *recipe, Error *error);

#endif
