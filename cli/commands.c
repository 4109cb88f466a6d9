#include "cli/commands.h"

#include "driver/compile/sources.h"

#include <limits.h>

#define COMPILING "pGCLK"

static const Command COMMANDS[] = {
    {"review", run_review, 0, UINT_MAX, FORMAT_TEXT, "", "BP34SnDugdRxIN" COMPILING},
    {"profile", run_profile, 1, 1, FORMAT_YAML, "one file", "BPnS" COMPILING},
    {"show", run_show, 1, 1, FORMAT_TEXT, "one file", "lS" COMPILING},
    {"check", run_check, 1, UINT_MAX, FORMAT_YAML, "files or folders", "BTOPn" COMPILING},
    {"explain", run_explain, 0, 1, FORMAT_TEXT, "one topic at most", ""},
    {"", run_compare, 2, 2, FORMAT_YAML, "two files or two folders", "BrP34SnDugdRxI12c" COMPILING},
};

const Command *find_command(const char *name)
{
    const Command *command = COMMANDS;
    while (*command->name && !equals(command->name, name))
        command++;
    return command;
}

/* For --sass: fails like a file that has only machine code, if it has any. */
static bool open_for_cubins(Input *input, const NamedInput *operand, Error *error)
{
    if (!open_named_input(input, operand, error))
        return false;
    input->is_machine_code = input->machine_code.count;
    return fail(error, "%s: holds no cubin; `nvcc -cubin` or ptxas makes one", operand->path);
}

bool open_only_operand(Arena *arena, const Options *options, Input *input, Error *error)
{
    Sources *sources = ARENA_NEW(arena, Sources, 1);
    Request request = request_from(options);
    *input = (Input){0};
    bool has_ptx = compile_sources(arena, options->operands.items, 1, &options->compile, &request,
                                   sources, error) &&
                   (options->sass ? open_for_cubins(input, &sources->operands[0], error)
                                  : open_modules(input, &sources->operands[0], &request, error));
    if (input->is_machine_code)
        *error = (Error){0};
    return has_ptx;
}
