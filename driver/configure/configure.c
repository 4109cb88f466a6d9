#include "driver/configure/configure.h"

#include "analyze/facts/place.h"
#include "driver/configure/build_step.h"
#include "driver/configure/custom_commands.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/paths.h"

static void run_command(Configuration *c)
{
    Strings words = split_at(c->arena, TOOLCHAIN.shell, ' ');
    ARRAY_PUSH(c->arena, &words, c->options->configure);
    run_on_both_sides(c, (Strings[]){words, words});
}

static const BuildSystem COMMAND_SYSTEM = {"the command", .configure = run_command};
static const BuildSystem *const SYSTEMS[] = {&CMAKE_SYSTEM, &MESON_SYSTEM};

static const Tree *head_tree(const Configuration *c)
{
    return c->snapshots[SIDE_B]->tree;
}

/* The folder of the project from the root, or NULL if that system has no build of one there. */
static const char *project_built_in(Arena *arena, const BuildSystem *system, const char *folder,
                                    const char *root)
{
    const char *source = system->source_folder(arena, folder);
    return source ? path_within(arena, root, source) : NULL;
}

bool is_build_of(Arena *arena, const char *folder, const char *root)
{
    for (size_t i = 0; i < COUNT_OF(SYSTEMS); i++)
        if (project_built_in(arena, SYSTEMS[i], folder, root))
            return true;
    return false;
}

static bool try_build_folder(Configuration *c, const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(SYSTEMS) && !c->system; i++) {
        c->project = project_built_in(c->arena, SYSTEMS[i], folder, head_tree(c)->root);
        c->system = c->project ? SYSTEMS[i] : NULL;
    }
    c->user_build = c->system ? real_path(c->arena, folder) : NULL;
    return c->system;
}

static bool find_build_folder(Configuration *c, const Database *database)
{
    if (database->folder && try_build_folder(c, database->folder))
        return true;
    if (c->options->database)
        return try_build_folder(c, c->options->database);
    for (size_t i = 0; i < COUNT_OF(SYSTEMS); i++) {
        const char *mark = SYSTEMS[i]->build_mark;
        Strings marks = find_in_build_folders(c->arena, head_tree(c)->root, mark);
        FOR_EACH (const char *, path, &marks)
            if (try_build_folder(c, arena_copy(c->arena, *path, strlen(*path) - strlen(mark))))
                return true;
    }
    return false;
}

/* The folder above all others that have such a file, if there is one; else NULL. */
static const char *top_project(const Configuration *c, const char *file_name, const char *within)
{
    Strings folders = {0};
    const char *top = NULL;
    FOR_EACH (const Entry, entry, &head_tree(c)->entries) {
        if (*entry->repository || !equals(without_folders(entry->path), file_name) ||
            !path_below(within, entry->path))
            continue;
        ARRAY_PUSH(c->arena, &folders, folder_of(c->arena, entry->path));
        top = !top || strlen(*ARRAY_LAST(&folders)) < strlen(top) ? *ARRAY_LAST(&folders) : top;
    }
    FOR_EACH (const char *, folder, &folders)
        if (!path_below(top, *folder))
            return NULL;
    return top;
}

/* Where the checkout has several projects side by side, the current folder chooses. */
static bool find_project(Configuration *c)
{
    const char *here = real_path(c->arena, ".");
    const char *within[] = {"", here ? path_below(head_tree(c)->root, here) : NULL};
    for (size_t place = 0; place < COUNT_OF(within) && within[place] && !c->system; place++) {
        for (size_t i = 0; i < COUNT_OF(SYSTEMS); i++) {
            const char *top = top_project(c, SYSTEMS[i]->project_file, within[place]);
            if (top && (!c->system || strlen(top) < strlen(c->project))) {
                c->system = SYSTEMS[i];
                c->project = top;
            }
        }
    }
    return c->system;
}

/* With -p, the user has named the build, and it is not for us to choose another. */
bool choose_build_system(Configuration *c, const Database *database)
{
    if (*c->options->configure)
        c->system = &COMMAND_SYSTEM;
    return c->system || find_build_folder(c, database) ||
           (!c->options->database && find_project(c));
}

/* A command writes it where -p says, or in one of the usual places. */
static const char *find_written_database(const Configuration *c, int side)
{
    static const char NAME[] = "compile_commands.json";
    const Snapshot *snapshot = c->snapshots[side];
    const char *named = c->options->database, *here = real_path(c->arena, ".");
    if (c->system != &COMMAND_SYSTEM)
        return path_in(c->arena, snapshot->build_folder, NAME);
    named =
        named && here ? path_below(snapshot->tree->root, path_from(c->arena, here, named)) : NULL;
    if (named)
        return path_in(c->arena, path_in(c->arena, snapshot->folder, named),
                       ends_with(named, ".json") ? "" : NAME);
    Strings paths = find_in_build_folders(c->arena, snapshot->folder, NAME);
    return paths.count ? paths.items[0] : "";
}

/* CMake writes no database for a project with custom commands alone. */
static bool read_side(const Configuration *c, int side, Database *database, Error *error)
{
    const char *path = find_written_database(c, side);
    bool is_written = file_facts(path).is_file;
    CompileCommands commands = {0};
    if (c->failures[side])
        return fail(error, "%s", c->failures[side]);
    if (!is_written && c->system == &COMMAND_SYSTEM)
        return fail(error, "it wrote no compile_commands.json; -p names the folder to look in");
    return (!is_written || parse_compile_commands(c->arena, path, &commands, error)) &&
           add_custom_commands(c, side, folder_of(c->arena, path), &commands, error) &&
           database_of_commands(c->arena, path, &commands, database, error);
}

bool configure_sides(Configuration *c, Database databases[SIDES], Error *error)
{
    announce(c->options,
             arena_format(c->arena, "Configuring both sides with %s.", c->system->name));
    c->system->configure(c);
    Error problem;
    if (!read_side(c, SIDE_B, &databases[SIDE_B], &problem))
        return fail(error,
                    "ptxdiff: --configure: side B cannot be configured with %s: %s\nIt was "
                    "configured in a copy that lacks what git ignores%s.",
                    c->system->name, problem.message,
                    c->user_build || c->system == &COMMAND_SYSTEM
                        ? ""
                        : ", with no options; a build folder gives some, and -p names one");
    if (!read_side(c, SIDE_A, &databases[SIDE_A], &problem))
        c->failures[SIDE_A] = arena_string(c->arena, problem.message);
    return true;
}

/* If that fails, the compiler will say what is missing. */
bool generate_files_for(Configuration *c, int side, const Recipe *recipe)
{
    Strings command = c->system->generate ? c->system->generate(c, side, recipe) : (Strings){0};
    if (!command.count || !names_include(c->arena, &c->generated[side], *ARRAY_LAST(&command)))
        return false;
    run_build_step(c->arena, c, side, &command);
    return true;
}

const char *read_build_rules(Arena *arena, const char *build_folder)
{
    Text ninja = read_whole_file(arena, path_in(arena, build_folder, "build.ninja"));
    Text make = read_whole_file(arena, path_in(arena, build_folder, "CMakeFiles/Makefile.cmake"));
    return arena_format(arena, "%s%s", replace_all(arena, text_string(&ninja), "$ ", " "),
                        text_string(&make));
}

bool is_input_of_build(Configuration *c, const char *path)
{
    for (int side = 0; side < SIDES && c->system != &COMMAND_SYSTEM; side++) {
        const Snapshot *snapshot = c->snapshots[side];
        if (!c->rules[side])
            c->rules[side] = read_build_rules(c->arena, snapshot->build_folder);
        if (strstr(c->rules[side], path_in(c->arena, without_folders(snapshot->folder), path)))
            return true;
    }
    return c->system == &COMMAND_SYSTEM;
}
