#include "driver/compile/build_command.h"

#include "analyze/facts/place.h"
#include "driver/compile/include_lines.h"
#include "support/os/disk.h"
#include "support/paths.h"

static const char SOURCES[] = "cu cpp cc cxx C c++ c";
static const char PLAIN_COMPILERS[] = "nvcc clang clang++ gcc g++ cc c++ cl";

/* Only nvcc takes flags that start like these. */
static const char *const NVCC_FLAGS[] = {"-arch=sm_",        "-gencode", "--generate-code",
                                         "-extended-lambda", "-expt-",   "--expt-"};

static bool is_flag(const char *word)
{
    return *word == '-' || *word == '@';
}

/* What comes before the compiler only launches it: ccache, env, `cd build &&`. */
static uint32_t find_compiler_word(const CompileCommand *command)
{
    const Strings *words = &command->words;
    uint32_t last = NONE;
    for (uint32_t i = 0; i < words->count && !is_flag(words->items[i]); i++) {
        if (has_extension(words->items[i], SOURCES))
            break;
        if (dialect_of(words->items[i]) && !(i && equals(words->items[i - 1], "cd")))
            return i;
        last = i;
    }
    return last;
}

static Strings words_after(Arena *arena, const CompileCommand *command, uint32_t compiler)
{
    Strings words = {0};
    for (uint32_t i = compiler + 1; i < command->words.count; i++) {
        const char *word = command->words.items[i];
        if (is_one_of(word, "&& || ; | > 2>&1"))
            break;
        if (!equals(word, "--"))
            ARRAY_PUSH(arena, &words, word);
    }
    return words;
}

/* Under any prefix and version: x86_64-linux-gnu-g++-12, nvcc.exe. */
static bool is_plain_compiler(Arena *arena, const char *program)
{
    const char *name = without_folders(program);
    size_t length = strlen(name) - (has_extension(name, "exe EXE") ? strlen(".exe") : 0);
    while (length && strchr("0123456789.-", name[length - 1]))
        length--;
    name = arena_copy(arena, name, length);
    return is_one_of(strchr(name, '-') ? strrchr(name, '-') + 1 : name, PLAIN_COMPILERS);
}

static Wrapping wrapping_of(CommandReader *r, const char *program, const char *file)
{
    if (!has_extension(file, SOURCES) || is_plain_compiler(r->arena, program))
        return WRAPS_NOTHING;
    const char *key = arena_format(r->arena, "%s %s", program, strrchr(file, '.'));
    Name known = names_intern(r->arena, &r->tried, key, strlen(key));
    if (known == r->wrappings.count)
        ARRAY_PUSH(r->arena, &r->wrappings, try_wrapper(r->arena, program, file));
    return r->wrappings.items[known];
}

static bool has_nvcc_flag(const Strings *words)
{
    FOR_EACH (const char *, word, words)
        for (size_t i = 0; i < COUNT_OF(NVCC_FLAGS); i++)
            if (starts_with(*word, NVCC_FLAGS[i]))
                return true;
    return false;
}

/* Sets the compiler and the dialect, which stays 0 for a host's compiler. Returns whether the
 * source is CUDA whatever its name and flags. */
static bool see_through(CommandReader *r, const char *file, Recipe *recipe, Strings *words)
{
    const char *program = recipe->compiler;
    Wrapping wrapping = wrapping_of(r, program, file);
    recipe->dialect = wrapping ? DIALECT_NVCC : dialect_of(program);
    if (wrapping == WRAPS_NVCC && unwrap(r->arena, program, recipe->folder, words) == WRAPS_NVCC) {
        recipe->compiler = "nvcc";
        recipe->wrapper = program;
        return false;
    }
    if (!recipe->dialect && has_nvcc_flag(words)) { /* a launcher of Kokkos's hands it to nvcc */
        *recipe =
            (Recipe){"nvcc", DIALECT_NVCC, .folder = recipe->folder, .object = recipe->object};
        ARRAY_PUSH(r->arena, words, "-forward-unknown-to-host-compiler");
        ARRAY_PUSH(r->arena, words, arena_format(r->arena, "-ccbin=%s", program));
        return true;
    }
    return recipe->dialect == DIALECT_NVCC && !is_plain_compiler(r->arena, program);
}

/* The file itself may be gone since the build was configured. */
static void set_source(Arena *arena, const char *file, Recipe *recipe)
{
    const char *path = recipe->listed_as = path_from(arena, recipe->folder, file);
    const char *real = real_path(arena, folder_of(arena, path));
    recipe->source = real ? path_in(arena, real, without_folders(path)) : path;
}

/* A unity build of CMake's includes its sources by their full paths, which lead to the working tree
 * whatever side is compiled. So each is compiled by itself. */
static void add_members(Arena *arena, Recipe recipe, Recipes *recipes)
{
    Text unity = read_whole_file(arena, recipe.source);
    IncludeLines lines = include_lines_of(arena, &unity);
    FOR_EACH (const IncludeLine, line, &lines) {
        if (line->name && is_absolute(line->name)) {
            set_source(arena, line->name, &recipe);
            ARRAY_PUSH(arena, recipes, recipe);
        }
    }
}

static const char *value_after(const Strings *words, const char *flag)
{
    for (uint32_t i = 1; i < words->count; i++)
        if (equals(words->items[i - 1], flag))
            return words->items[i];
    return NULL;
}

static Strings without_word(Arena *arena, const Strings *words, const char *unwanted)
{
    Strings rest = {0};
    FOR_EACH (const char *, word, words)
        if (!equals(*word, unwanted))
            ARRAY_PUSH(arena, &rest, *word);
    return rest;
}

bool read_command(CommandReader *reader, const CompileCommand *command, Recipes *recipes,
                  Error *error)
{
    Arena *arena = reader->arena;
    uint32_t at = find_compiler_word(command);
    if (at == NONE)
        return true;
    const char *program = with_slashes(arena, command->words.items[at]);
    Strings words = words_after(arena, command, at);
    Recipe recipe = {strchr(program, '/') ? path_from(arena, command->directory, program) : program,
                     .folder = command->directory, .object = value_after(&words, "-o")};
    bool is_cuda =
        see_through(reader, command->file, &recipe, &words) || ends_with(command->file, ".cu");
    if (!recipe.dialect)
        return true;
    words = without_word(arena, &words, command->file);
    /* Response files for host code may not have been written yet. */
    Error problem;
    bool is_read =
        read_flags(arena, recipe.dialect, &words, recipe.folder, &recipe.flags, &problem);
    const Flag *language = flag_with_role(&recipe.flags, ROLE_LANGUAGE);
    if (language && language->value ? !is_one_of(language->value, "cu cuda") : !is_cuda)
        return true;
    set_source(arena, command->file, &recipe);
    if (strstr(recipe.source, "/Unity/unity_"))
        add_members(arena, recipe, recipes);
    else
        ARRAY_PUSH(arena, recipes, recipe);
    return is_read || fail(error, "%s", problem.message);
}
