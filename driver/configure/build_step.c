#include "driver/configure/build_step.h"

#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/process.h"
#include "support/parallel.h"

enum { LONGEST_LOG = 2000 };

typedef struct {
    const Configuration *configuration;
    const Strings *commands;
    Arena arenas[SIDES];
    const char *failures[SIDES];
} BothSides;

Strings list_of_words(Arena *arena, const char *const *words)
{
    Strings list = {0};
    for (; *words; words++)
        ARRAY_PUSH(arena, &list, *words);
    return list;
}

/* CMake complains on standard error, and Meson at the end of its output. */
static const char *telling_part(Arena *arena, const Outcome *outcome)
{
    const char *errors = text_string(&outcome->errors), *first = strstr(errors, "CMake Error");
    if (first)
        return cut_to(arena, first, LONGEST_LOG);
    const char *log = arena_format(arena, "%s%s", text_string(&outcome->output), errors);
    if (strlen(log) <= LONGEST_LOG)
        return log;
    log += strlen(log) - LONGEST_LOG;
    return strchr(log, '\n') ? strchr(log, '\n') + 1 : log;
}

const char *run_build_step(Arena *arena, const Configuration *c, int side, const Strings *command)
{
    const Snapshot *snapshot = c->snapshots[side];
    const char *compiler = c->options->compiler ? find_program(arena, c->options->compiler) : NULL;
    Strings words = {0};
    ARRAY_APPEND(arena, &words, command);
    ARRAY_PUSH(arena, &words, NULL);
    Launch launch = {words.items, snapshot->folder, .seconds = c->options->seconds,
                     .environment = split_at(arena, GIT_LOCATION_VARIABLES, ' ')};
    ARRAY_PUSH(arena, &launch.environment, arena_format(arena, "PWD=%s", snapshot->folder));
    if (compiler)
        ARRAY_PUSH(arena, &launch.environment, arena_format(arena, "CUDACXX=%s", compiler));
    Outcome outcome = run_program(arena, &launch);
    if (outcome.ending == ENDING_SUCCESS)
        return NULL;
    const char *log = replace_all(arena, telling_part(arena, &outcome), "\r", "");
    log = replace_all(arena, log, arena_format(arena, "%s/", snapshot->folder), "");
    return snapshot_neutral(arena, snapshot,
                            arena_format(arena, "%s: %s\n%s", words.items[0], outcome.reason, log));
}

static void run_side(void *context, uint32_t side)
{
    BothSides *both = context;
    both->failures[side] =
        run_build_step(&both->arenas[side], both->configuration, (int)side, &both->commands[side]);
}

void run_on_both_sides(Configuration *c, const Strings commands[SIDES])
{
    BothSides both = {c, .commands = commands};
    parallel_for(SIDES, c->threads, run_side, &both);
    for (int side = 0; side < SIDES; side++) {
        arena_adopt(c->arena, &both.arenas[side]);
        c->failures[side] = both.failures[side];
    }
}

/* What git ignores, such as a library that was unpacked in the checkout, is not in the copy. */
const char *for_side(const Configuration *c, int side, const char *value)
{
    const Snapshot *snapshot = c->snapshots[side];
    const char *root = snapshot->tree->root;
    Text moved = {.arena = c->arena};
    for (const char *found; (found = strstr(value, root)); value = found + strlen(root)) {
        const char *rest = found + strlen(root);
        rest = arena_copy(c->arena, rest, strcspn(rest, "; \"',"));
        bool is_inside = !*rest || *rest == '/';
        bool is_copied = file_facts(arena_format(c->arena, "%s%s", snapshot->folder, rest)).exists;
        text_add_bytes(&moved, value, (size_t)(found - value));
        text_add(&moved, is_inside && is_copied ? snapshot->folder : root);
    }
    text_add(&moved, value);
    return text_string(&moved);
}
