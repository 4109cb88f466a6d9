/* `ptxdiff profile`: where the bytes of one file go, and its hazards. */
#include "cli/commands.h"
#include "driver/machine/machine_code.h"
#include "driver/run.h"
#include "report/views/profile_report.h"
#include "report/views/sass_report.h"

static void note_lone_cubins(Arena *arena, const Input *input, Strings *notes)
{
    int64_t count = 0;
    FOR_EACH (const InputModule, cubin, &input->machine_code)
        count += !cubin->has_ptx_beside;
    if (count)
        ARRAY_PUSH(arena, notes,
                   arena_format(arena, "Not counted, for want of PTX: %s, which --sass profiles.",
                                counted(arena, count, "cubin")));
}

Status run_profile(const Options *options, Output *out, Error *error)
{
    Input input;
    Profile profile;
    Request request = request_from(options);
    SassProfile sass;
    bool is_valid = open_only_operand(out->arena, options, &input, error)
                        ? profile_input(out->arena, &input, &request, &profile, error)
                        : input.is_machine_code &&
                              profile_machine_code(out->arena, &input, &request, &sass, error);
    if (is_valid && !input.is_machine_code)
        note_lone_cubins(out->arena, &input, &profile.notes);
    input_close(&input);
    if (is_valid) /* that it has no PTX is no error here */
        *error = (Error){0};
    if (is_valid && input.is_machine_code)
        write_sass_profile(out, &sass, options->top);
    else if (is_valid)
        write_profile(out, &profile, options->top);
    return is_valid ? STATUS_OK : STATUS_BAD_INPUT;
}
