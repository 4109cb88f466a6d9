/* The commands. Each writes its report into `out`; main delivers it unless the status is
 * STATUS_BAD_INPUT, and prints `error` on standard error if the command has set it. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "input/input.h"

struct Command {
    const char *name;
    Status (*run)(const Options *options, Output *out, Error *error);
    unsigned fewest_operands, most_operands;
    Format default_format;
    const char *operands; /* in words, for errors */
    const char
        *options; /* the letters, in options.c, of those that it takes besides the common ones */
};

/* The command of that name, or else the comparison, which has none. */
const Command *find_command(const char *name);

/* Opens the one file of a command, which is compiled first if it is CUDA source. Call input_close
 * afterwards, whether it succeeds or not. On machine code it returns false with no error, and sets
 * `is_machine_code`. */
bool open_only_operand(Arena *arena, const Options *options, Input *input, Error *error);

Status run_compare(const Options *options, Output *out, Error *error);
Status run_review(const Options *options, Output *out, Error *error);
Status run_profile(const Options *options, Output *out, Error *error);
Status run_show(const Options *options, Output *out, Error *error);
Status run_check(const Options *options, Output *out, Error *error);
Status run_explain(const Options *options, Output *out, Error *error);

#endif
