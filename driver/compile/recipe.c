/* Adds to a build's flags those of the user and of the environment. */
#include "driver/compile/compile.h"
#include "support/os/disk.h"
#include "support/os/program.h"

/* `text` may be NULL. Paths in it start from `folder`, or with NULL from the current one. */
static bool read_text(Arena *arena, Dialect dialect, const char *text, const char *folder,
                      Flags *flags, Error *error)
{
    Strings words = split_command(arena, text ? text : "");
    folder = folder ? folder : real_path(arena, ".");
    return read_flags(arena, dialect, &words, folder ? folder : "", flags, error);
}

static bool add_user_flags(Arena *arena, const char *text, Recipe *recipe, Error *error)
{
    Flags more = {0};
    if (!read_text(arena, recipe->dialect, text, NULL, &more, error))
        return false;
    recipe->flags = combine_flags(arena, &recipe->flags, &more);
    return true;
}

/* nvcc would add these itself, and then refuse a second target or an output other than PTX. */
static bool add_environment_flags(Arena *arena, Recipe *recipe, Error *error)
{
    Flags all = {0};
    if (recipe->dialect != DIALECT_NVCC)
        return true;
    if (!read_text(arena, DIALECT_NVCC, environment_value("NVCC_PREPEND_FLAGS"), recipe->folder,
                   &all, error))
        return false;
    ARRAY_APPEND(arena, &all, &recipe->flags);
    recipe->flags = all;
    return read_text(arena, DIALECT_NVCC, environment_value("NVCC_APPEND_FLAGS"), recipe->folder,
                     &recipe->flags, error);
}

bool make_recipe(Arena *arena, const Recipe *from_build, const CompileOptions *options,
                 const char *side_flags, Recipe *recipe, Error *error)
{
    Recipe plain =
        from_build && !options->compiler ? *from_build : plain_recipe(arena, options->compiler);
    if (from_build && from_build->dialect != plain.dialect)
        return fail(error,
                    "ptxdiff: --compiler %s cannot take the flags that the build gives to %s",
                    options->compiler, from_build->compiler);
    *recipe = from_build ? *from_build : plain;
    recipe->compiler = plain.compiler;
    if (!add_environment_flags(arena, recipe, error) ||
        !add_user_flags(arena, options->flags, recipe, error) ||
        !add_user_flags(arena, side_flags, recipe, error))
        return false;
    /* nvcc optimises device code unless it is told not to. */
    if (!from_build && recipe->dialect == DIALECT_CLANG &&
        !flag_with_role(&recipe->flags, ROLE_OPTIMISATION))
        add_plain_flag(arena, recipe, "-O3");
    return true;
}
