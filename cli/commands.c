#include "cli/commands.h"

#include "driver/compile/sources.h"

#include <limits.h>

#define COMPILING "pGCLK"

static const Command COMMANDS[] = {
    {"review", run_review, 0, UINT_MAX, FORMAT_TEXT, "", "BPnDugdRxIN" COMPILING},
    {"profile", run_profile, 1, 1, FORMAT_YAML, "one file", "BPn" COMPILING},
    {"show", run_show, 1, 1, FORMAT_TEXT, "one file", "l" COMPILING},
    {"check", run_check, 1, UINT_MAX, FORMAT_YAML, "files or folders", "BTOPn" COMPILING},
    {"explain", run_explain, 0, 1, FORMAT_TEXT, "one topic at most", ""},
    {"", run_compare, 2, 2, FORMAT_YAML, "two files or two folders", "BrPnDugdRxI12c" COMPILING},
};

const Command *find_command(const char *name)
{
    const Command *command = COMMANDS;
    while (*command->name && !equals(command->name, name))
        command++;
    return command;
}

bool open_only_operand(Arena *arena, const Options *options, Input *input, Error *error)
{
    Sources *sources = ARENA_NEW(arena, Sources, 1);
    Request request = request_from(options);
    *input = (Input){0};
    return compile_sources(arena, options->operands.items, 1, &options->compile, &request, sources,
                           error) &&
           open_modules(input, &sources->operands[0], &request, error);
}
