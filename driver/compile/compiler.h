/* nvcc and clang: finding one, and asking it for the PTX of one file and one target. */
#ifndef DRIVER_COMPILE_COMPILER_H
#define DRIVER_COMPILE_COMPILER_H

#include "driver/compile/flags.h"

/* How to compile one file. */
typedef struct {
    const char *compiler; /* a name or a path */
    Dialect dialect;
    bool is_stand_in;         /* clang, for want of nvcc */
    bool has_added_line_info; /* ptxdiff asked for it, and not the build or the user */
    Flags flags;
    const char *source; /* absolute, or relative to the folder in which the compiler runs */
    /* Of a build's recipe: */
    const char *listed_as; /* the source, with any links that the build goes through */
    const char *folder;    /* in which the build runs the compiler */
    const char *wrapper;   /* the program through which it does so, or NULL */
    const char *object;    /* what it writes, or NULL */
} Recipe;

typedef ARRAY(Recipe) Recipes;

/* What a compiler is asked for. */
typedef enum {
    PRODUCT_PTX,
    PRODUCT_DEPENDENCIES,
    PRODUCT_PREPROCESSED, /* only a hash of the project's lines */
    PRODUCT_OWN_CODE,
    PRODUCT_PLAN, /* the commands that would make machine code */
    PRODUCT_COUNT
} Product;

/* By the program's name; 0 for one that is neither nvcc nor clang. */
Dialect dialect_of(const char *program);

/* A recipe without flags or source. Unless `wanted` names one, the compiler is $CUDACXX, nvcc or
 * clang++, whichever comes first. */
Recipe plain_recipe(Arena *arena, const char *wanted);

/* The compiler's absolute path, or NULL and how to get one. */
const char *locate_compiler(Arena *arena, const Recipe *recipe, Error *error);

typedef struct {
    const char *program, *text;
} CompilerVersion;

typedef ARRAY(CompilerVersion) CompilerVersions;

/* Text that changes when the compiler does, or what it reads from the environment. Only a program
 * that is not yet `known` is run, to ask its version. */
const char *compiler_stamp(Arena *arena, const char *program, const Recipe *recipe,
                           CompilerVersions *known);

/* Adds a flag that takes no value, and needs no path resolved. */
void add_plain_flag(Arena *arena, Recipe *recipe, const char *word);

/* Each does nothing if the flags have settled the matter. */
void ask_for_line_info(Arena *arena, Recipe *recipe);
void ask_for_target(Arena *arena, Recipe *recipe, const char *target);

/* A folder in which to look for the headers that are found nowhere else. */
void add_last_resort_folder(Arena *arena, Recipe *recipe, const char *folder);

/* The virtual architectures of the flags, such as "80" and "90a"; "" for the compiler's default.
 * With an `arch` such as "sm_80", only that one. */
Strings targets_of(Arena *arena, const char *program, const Recipe *recipe, const char *arch);

/* The real architectures for which the flags have the PTX of a virtual one assembled. */
Strings real_targets_of(Arena *arena, const Recipe *recipe, const char *target);

/* Those that the compiler may know, oldest first. */
Strings known_targets(Arena *arena, const char *program, Dialect dialect);

/* Paths below `root` become relative to it, so that the command, and __FILE__, are the same in a
 * copy of that folder. */
Flags flags_relative_to(Arena *arena, const Flags *flags, const char *root);

/* All but the program and the files to write. */
Strings compiler_arguments(Arena *arena, const Recipe *recipe, Product product, const char *target,
                           const char *root);

#endif
