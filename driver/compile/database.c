#include "driver/compile/database.h"

#include "driver/compile/build_command.h"
#include "support/os/disk.h"
#include "support/paths.h"

static const char FILE_NAME[] = "compile_commands.json";

/* Each of these may hold one build for each configuration. */
static const char *const FOLDERS_OF_BUILDS[] = {"", "build", "builds", "out", "out/build"};

/* Of a multi-config build, the first of these that it has is taken, or else its own first. */
static const char *const CONFIGURATIONS[] = {"Release", "RelWithDebInfo", "MinSizeRel"};

/* CMake gives each command of such a build -DCMAKE_INTDIR="Release", or the like. */
static const char *configuration_of(Arena *arena, const Recipe *recipe)
{
    static const char MARK[] = "CMAKE_INTDIR=\"";
    FOR_EACH (const Flag, flag, &recipe->flags) {
        const char *name = flag->value && starts_with(flag->value, MARK) ? flag->value : NULL;
        if (name)
            return arena_copy(arena, name + strlen(MARK), strcspn(name + strlen(MARK), "\""));
    }
    return NULL;
}

static void keep_one_configuration(Arena *arena, Database *database)
{
    Names all = {0};
    FOR_EACH (const Recipe, recipe, &database->recipes)
        if (configuration_of(arena, recipe))
            names_include(arena, &all, configuration_of(arena, recipe));
    if (all.entries.count < 2)
        return;
    database->configuration = names_text(&all, 0);
    for (size_t i = COUNT_OF(CONFIGURATIONS); i-- > 0;)
        if (names_contain(&all, CONFIGURATIONS[i]))
            database->configuration = CONFIGURATIONS[i];
    uint32_t kept = 0;
    FOR_EACH (const Recipe, recipe, &database->recipes) {
        const char *own = configuration_of(arena, recipe);
        if (!own || equals(own, database->configuration))
            database->recipes.items[kept++] = *recipe;
    }
    database->recipes.count = kept;
}

bool database_of_commands(Arena *arena, const char *path, const CompileCommands *commands,
                          Database *database, Error *error)
{
    CommandReader reader = {.arena = arena};
    const char *real = real_path(arena, path);
    *database = (Database){.path = path, .folder = folder_of(arena, real ? real : path)};
    FOR_EACH (const CompileCommand, listed, commands) {
        CompileCommand command = *listed;
        command.directory = path_from(arena, database->folder, command.directory);
        if (!read_command(&reader, &command, &database->recipes, error))
            return false;
    }
    keep_one_configuration(arena, database);
    return true;
}

static bool load_database(Arena *arena, const char *path, Database *database, Error *error)
{
    CompileCommands commands = {0};
    if (!file_facts(path).is_file)
        return fail(error,
                    "%s: no such file; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                    path);
    return parse_compile_commands(arena, path, &commands, error) &&
           database_of_commands(arena, path, &commands, database, error);
}

bool read_database(Arena *arena, const char *path, Database *database, Error *error)
{
    path = file_facts(path).is_file ? path : path_in(arena, path, FILE_NAME);
    return load_database(arena, path, database, error) &&
           (database->recipes.count ||
            fail(error,
                 "%s: has no command that compiles CUDA with nvcc or clang. FindCUDA lists none; "
                 "'review --configure' finds them.",
                 path));
}

typedef struct {
    const char *path;
    int64_t modified;
} DatedFile;

typedef ARRAY(DatedFile) DatedFiles;

static void add_candidate(Arena *arena, const char *folder, const char *name,
                          DatedFiles *candidates)
{
    const char *path = path_in(arena, folder, name);
    FileFacts facts = file_facts(path);
    if (facts.is_file)
        ARRAY_PUSH(arena, candidates, (DatedFile){path, facts.modified});
}

static int compare_ages(const void *a, const void *b)
{
    const DatedFile *first = a, *second = b;
    return first->modified != second->modified ? COMPARE(second->modified, first->modified)
                                               : strcmp(first->path, second->path);
}

/* The current folder and those above it, each with its `build`; then other builds, newest first. */
Strings find_in_build_folders(Arena *arena, const char *root, const char *name)
{
    DatedFiles usual = {0}, others = {0};
    const char *start = real_path(arena, ".");
    for (const char *here = start && path_below(root, start) ? start : root; here;
         here = equals(here, root) ? NULL : folder_of(arena, here)) {
        add_candidate(arena, here, name, &usual);
        add_candidate(arena, path_in(arena, here, "build"), name, &usual);
    }
    for (size_t i = 0; i < COUNT_OF(FOLDERS_OF_BUILDS); i++) {
        const char *parent = path_in(arena, root, FOLDERS_OF_BUILDS[i]);
        Strings folders = folder_entries(arena, parent);
        FOR_EACH (const char *, folder, &folders)
            add_candidate(arena, path_in(arena, parent, *folder), name, &others);
    }
    ARRAY_SORT(&others, compare_ages);
    ARRAY_APPEND(arena, &usual, &others);
    Strings paths = {0};
    FOR_EACH (const DatedFile, file, &usual)
        ARRAY_PUSH(arena, &paths, file->path);
    return paths;
}

bool compiles_in(const Database *database, const char *folder)
{
    FOR_EACH (const Recipe, recipe, &database->recipes)
        if (path_below(folder, recipe->source))
            return true;
    return false;
}

bool find_database(Arena *arena, const char *root, Database *database, Error *error)
{
    Strings paths = find_in_build_folders(arena, root, FILE_NAME);
    FOR_EACH (const char *, path, &paths) {
        if (!load_database(arena, *path, database, error))
            return false;
        if (compiles_in(database, root))
            return true;
    }
    *database = (Database){0};
    return true;
}

/* Shared folders count most, then a shared start of the name, then a short rest. */
static int64_t likeness(const char *path, const char *other)
{
    int64_t folders = 0, same = 0;
    for (; path[same] && path[same] == other[same]; same++)
        folders += path[same] == '/';
    bool is_beside = !strchr(other + same, '/');
    return ((2 * folders + is_beside) << 32) + (same << 16) - (int64_t)strlen(other + same);
}

const Recipe *nearest_recipe(const Database *database, const char *source)
{
    const Recipe *nearest = NULL;
    FOR_EACH (const Recipe, recipe, &database->recipes)
        if (!nearest || likeness(source, recipe->source) > likeness(source, nearest->source))
            nearest = recipe;
    return nearest;
}
