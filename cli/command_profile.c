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

static bool report_on_ptx(const Options *options, const Input *input, Output *out, Error *error)
{
    Profile profile;
    Request request = request_from(options);
    if (!profile_input(out->arena, input, &request, &profile, error))
        return false;
    note_lone_cubins(out->arena, input, &profile.notes);
    write_profile(out, &profile, options->top);
    return true;
}

static bool report_on_machine_code(const Options *options, const Input *input, Output *out,
                                   Error *error)
{
    SassProfile profile;
    Request request = request_from(options);
    if (!profile_machine_code(out->arena, input, &request, &profile, error))
        return false;
    write_sass_profile(out, &profile, options->top);
    return true;
}

Status run_profile(const Options *options, Output *out, Error *error)
{
    Input input;
    bool is_valid =
        open_only_operand(out->arena, options, &input, error)
            ? report_on_ptx(options, &input, out, error)
            : input.is_machine_code && report_on_machine_code(options, &input, out, error);
    input_close(&input);
    return is_valid ? STATUS_OK : STATUS_BAD_INPUT;
}
