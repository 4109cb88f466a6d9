/* Meson keeps the options that the user gave in a file of their own. */
#include "driver/configure/build_step.h"
#include "support/os/disk.h"
#include "support/paths.h"

#include <yajl/yajl_tree.h>

static const char *source_folder(Arena *arena, const char *build_folder)
{
    Text text = read_whole_file(arena, path_in(arena, build_folder, "meson-info/meson-info.json"));
    yajl_val info = yajl_tree_parse(text_string(&text), NULL, 0);
    yajl_val source =
        yajl_tree_get(info, (const char *[]){"directories", "source", NULL}, yajl_t_string);
    const char *folder = source ? with_slashes(arena, arena_string(arena, source->u.string)) : NULL;
    yajl_tree_free(info);
    return folder;
}

/* `list` is "['a.ini', 'b.ini']". */
static void add_machine_files(const Configuration *c, int side, const char *option,
                              const char *list, Strings *words)
{
    Strings pieces = split_at(c->arena, list, '\'');
    for (uint32_t i = 1; i < pieces.count; i += 2)
        ARRAY_PUSH(c->arena, words,
                   arena_format(c->arena, "%s=%s", option, for_side(c, side, pieces.items[i])));
}

/* Meson refuses an option that the project lacks, as one side does if the branch adds it. */
static bool was_refused(const Configuration *c, int side, const char *name)
{
    const char *complaint = c->failures[side] ? strstr(c->failures[side], "Unknown option") : NULL;
    return complaint && strstr(complaint, name);
}

/* Each option is a line "NAME = VALUE". */
static Strings command_for(const Configuration *c, int side, const Strings *lines)
{
    Arena *arena = c->arena;
    const Snapshot *snapshot = c->snapshots[side];
    Strings words = WORDS(arena, "meson", "setup", "--backend=ninja", snapshot->build_folder,
                          path_in(arena, snapshot->folder, c->project));
    FOR_EACH (const char *, line, lines) {
        const char *sign = strstr(*line, " = ");
        const char *name = sign ? arena_copy(arena, *line, (size_t)(sign - *line)) : NULL;
        if (!name || equals(name, "backend") || was_refused(c, side, name))
            continue;
        const char *value = sign + strlen(" = ");
        if (is_one_of(name, "cross_file native_file"))
            add_machine_files(c, side, *name == 'c' ? "--cross-file" : "--native-file", value,
                              &words);
        else
            ARRAY_PUSH(arena, &words,
                       arena_format(arena, "-D%s=%s", name, for_side(c, side, value)));
    }
    return words;
}

static void configure(Configuration *c)
{
    Text text = {.arena = c->arena};
    if (c->user_build)
        text = read_whole_file(c->arena, path_in(c->arena, c->user_build, c->system->build_mark));
    Strings lines = split_at(c->arena, replace_all(c->arena, text_string(&text), "\r", ""), '\n');
    Strings commands[SIDES] = {command_for(c, SIDE_A, &lines), command_for(c, SIDE_B, &lines)};
    run_on_both_sides(c, commands);
    for (int side = 0; side < SIDES; side++) {
        Strings fewer = command_for(c, side, &lines);
        if (fewer.count < commands[side].count)
            c->failures[side] = run_build_step(c->arena, c, side, &fewer);
    }
}

/* There is no target for the generated files alone, but they come before the object. */
static Strings generate(const Configuration *c, int side, const Recipe *recipe)
{
    return recipe->object ? WORDS(c->arena, "ninja", "-C", c->snapshots[side]->build_folder, "--",
                                  recipe->object)
                          : (Strings){0};
}

const BuildSystem MESON_SYSTEM = {"Meson",       "meson.build", "meson-private/cmd_line.txt",
                                  source_folder, configure,     generate};
