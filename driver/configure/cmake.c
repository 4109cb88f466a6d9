/* A cache does not say which of its values the user chose. To pass them all on would hide a branch
 * that changes a default. So both sides are first configured by themselves, and then again with the
 * values that neither arrived at, until there are no more of those. */
#include "driver/configure/build_step.h"
#include "driver/configure/cmake_cache.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/paths.h"

enum { MOST_ROUNDS = 12 };

/* These tell how the build is run, which is ours to say. */
static const char OF_GENERATOR[] =
    "CMAKE_MAKE_PROGRAM CMAKE_CONFIGURATION_TYPES CMAKE_DEFAULT_BUILD_TYPE CMAKE_DEFAULT_CONFIGS "
    "CMAKE_CROSS_CONFIGS CMAKE_EXPORT_COMPILE_COMMANDS CMAKE_COLOR_MAKEFILE CMAKE_VERBOSE_MAKEFILE";

/* These must be there from the first run. */
static const char OF_TOOLCHAIN[] =
    "CMAKE_TOOLCHAIN_FILE CMAKE_SYSROOT CMAKE_PREFIX_PATH CMAKE_MODULE_PATH CMAKE_C_COMPILER "
    "CMAKE_CXX_COMPILER CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_Fortran_COMPILER "
    "CUDA_TOOLKIT_ROOT_DIR";

typedef struct {
    Configuration *c;
    CMakeCache user, sides[SIDES];
    bool *is_passed; /* numbered like the user's */
} OptionSearch;

static const char *source_folder(Arena *arena, const char *build_folder)
{
    CMakeCache cache = read_cmake_cache(arena, build_folder);
    return cmake_value(&cache, "CMAKE_HOME_DIRECTORY");
}

static bool is_option(const CMakeVariable *variable)
{
    return !is_one_of(variable->type, "INTERNAL STATIC") &&
           !is_one_of(variable->name, OF_GENERATOR);
}

/* A variable from the command line keeps that help until a script declares it. */
static bool is_surely_chosen(const CMakeVariable *variable)
{
    return starts_with(variable->help, "No help, variable specified") ||
           is_one_of(variable->name, OF_TOOLCHAIN);
}

/* A toolchain file may lie in the build folder, as Conan's does. Other paths there are outputs. */
static const char *value_for(const Configuration *c, int side, const CMakeVariable *variable)
{
    const char *value = variable->value;
    if (!is_one_of(variable->name, OF_TOOLCHAIN) &&
        !path_below(c->user_build, c->snapshots[side]->tree->root))
        value = replace_all(c->arena, value, c->user_build, c->snapshots[side]->build_folder);
    return for_side(c, side, value);
}

/* Ninja can be asked for a target's generated files alone. */
static Strings command_for(const OptionSearch *s, int side)
{
    const Configuration *c = s->c;
    Arena *arena = c->arena;
    const Snapshot *snapshot = c->snapshots[side];
    Strings words = WORDS(arena, "cmake", "-S", path_in(arena, snapshot->folder, c->project), "-B",
                          snapshot->build_folder, "-G",
                          find_program(arena, "ninja") ? "Ninja" : "Unix Makefiles", "-Wno-dev",
                          "--no-warn-unused-cli", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    if (cmake_value(&s->user, "CMAKE_CONFIGURATION_TYPES") &&
        !cmake_value(&s->user, "CMAKE_BUILD_TYPE"))
        ARRAY_PUSH(arena, &words, "-DCMAKE_BUILD_TYPE=Release");
    FOR_EACH (const CMakeVariable, variable, &s->user)
        if (s->is_passed[variable - s->user.items])
            ARRAY_PUSH(arena, &words,
                       arena_format(arena, "-D%s:%s=%s", variable->name, variable->type,
                                    value_for(c, side, variable)));
    return words;
}

static bool arrives_at(const OptionSearch *s, int side, const CMakeVariable *variable)
{
    const char *own = cmake_value(&s->sides[side], variable->name);
    return own && (equals(own, variable->value) || equals(own, value_for(s->c, side, variable)));
}

/* Says which value counts, where the branch changes a default. */
static void note_default(const OptionSearch *s, const CMakeVariable *variable, bool is_passed)
{
    const Configuration *c = s->c;
    const char *defaults[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const char *value = cmake_value(&s->sides[side], variable->name);
        if (!value || c->failures[side])
            return;
        defaults[side] = snapshot_neutral(c->arena, c->snapshots[side], value);
    }
    if (!equals(defaults[SIDE_A], defaults[SIDE_B]))
        add_new_string(c->arena, c->notes,
                       arena_format(c->arena, "The default of %s went from '%s' to '%s'%s.",
                                    variable->name, defaults[SIDE_A], defaults[SIDE_B],
                                    is_passed ? ", which does not show: the build folder sets it"
                                              : ", and each side has its own"));
}

/* Returns how many. A variable that neither side has may yet appear, with a default, once another
 * is set; so those come last. */
static uint32_t pass_more(OptionSearch *s, bool undeclared)
{
    uint32_t count = 0;
    FOR_EACH (const CMakeVariable, variable, &s->user) {
        bool *is_passed = &s->is_passed[variable - s->user.items];
        bool is_declared = cmake_value(&s->sides[SIDE_A], variable->name) ||
                           cmake_value(&s->sides[SIDE_B], variable->name);
        if (*is_passed || !is_option(variable) || is_declared == undeclared)
            continue;
        *is_passed = !arrives_at(s, SIDE_A, variable) && !arrives_at(s, SIDE_B, variable);
        note_default(s, variable, *is_passed);
        count += *is_passed;
    }
    return count;
}

/* Where nobody names a target, CMake enters the compiler's default under this help. */
static const char *default_target(const OptionSearch *s)
{
    static const char NAME[] = "CMAKE_CUDA_ARCHITECTURES";
    const CMakeVariable *own = cmake_variable(&s->sides[SIDE_B], NAME);
    const CMakeVariable *given = cmake_variable(&s->user, NAME);
    bool is_given = given && s->is_passed[given - s->user.items];
    return own && !is_given && equals(own->help, "CUDA architectures") ? own->value : NULL;
}

static void configure(Configuration *c)
{
    OptionSearch s = {c, .user = c->user_build ? read_cmake_cache(c->arena, c->user_build)
                                               : (CMakeCache){0}};
    s.is_passed = ARENA_NEW(c->arena, bool, s.user.count);
    for (uint32_t i = 0; i < s.user.count; i++)
        s.is_passed[i] = is_option(&s.user.items[i]) && is_surely_chosen(&s.user.items[i]);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        run_on_both_sides(c, (Strings[]){command_for(&s, SIDE_A), command_for(&s, SIDE_B)});
        for (int side = 0; side < SIDES; side++)
            s.sides[side] = read_cmake_cache(c->arena, c->snapshots[side]->build_folder);
        c->default_target = default_target(&s);
        if (!pass_more(&s, false) && !pass_more(&s, true))
            return;
    }
    c->failures[SIDE_B] = "cmake: the options of the build folder lead to ever more options";
}

/* The object is .../CMakeFiles/TARGET.dir/... */
static Strings generate(const Configuration *c, int side, const Recipe *recipe)
{
    const char *build = c->snapshots[side]->build_folder;
    const char *start = recipe->object ? strstr(recipe->object, "CMakeFiles/") : NULL;
    const char *end = start ? strstr(start, ".dir/") : NULL;
    if (!end)
        return (Strings){0};
    start += strlen("CMakeFiles/");
    bool is_ninja = file_facts(path_in(c->arena, build, "build.ninja")).is_file;
    return WORDS(c->arena, "cmake", "--build", build, "--target",
                 arena_format(c->arena, "%s%.*s",
                              is_ninja ? "cmake_object_order_depends_target_" : "",
                              (int)(end - start), start));
}

const BuildSystem CMAKE_SYSTEM = {"CMake",       "CMakeLists.txt", "CMakeCache.txt",
                                  source_folder, configure,        generate};
