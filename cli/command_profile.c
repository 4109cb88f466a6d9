/* `ptxdiff profile`: where the bytes of one file go, and its hazards. */
#include "cli/commands.h"
#include "driver/machine/machine_code.h"
#include "driver/run.h"
#include "report/views/profile_report.h"
#include "report/views/sass_report.h"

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
    input_close(&input);
    if (is_valid) /* that it has no PTX is no error here */
        *error = (Error){0};
    if (is_valid && input.is_machine_code)
        write_sass_profile(out, &sass, options->top);
    else if (is_valid)
        write_profile(out, &profile, options->top);
    return is_valid ? STATUS_OK : STATUS_BAD_INPUT;
}
