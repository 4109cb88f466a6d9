/* `ptxdiff check`: what a driver or OptiX would refuse, and what goes wrong in a kernel. */
#include "cli/commands.h"

#include "analyze/check/availability.h"
#include "driver/run.h"
#include "driver/selection.h"
#include "report/views/check_report.h"

enum { VERSION_PARTS = 3 };

static bool is_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* "7", "7.2" or "3.6.3". A leading zero would upset the order of versions. */
static bool is_version(Arena *arena, const char *text)
{
    Strings parts = split_at(arena, text, '.');
    for (uint32_t i = 0; i < parts.count; i++)
        if (!is_digits(parts.items[i]) || (parts.items[i][0] == '0' && parts.items[i][1]))
            return false;
    return parts.count >= 1 && parts.count <= VERSION_PARTS && !ends_with(text, ".");
}

static bool has_sound_options(Arena *arena, const Options *options, Error *error)
{
    if (options->target && !parse_target(options->target).number)
        return fail(error, "ptxdiff: --target takes a GPU such as sm_75, not '%s'",
                    options->target);
    if (options->target && !is_known_gpu(parse_target(options->target).number))
        return fail(error,
                    "ptxdiff: --target %s is no GPU that ptxdiff knows. A GPU of compute "
                    "capability 8.6 is sm_86",
                    options->target);
    if (options->optix && !is_version(arena, options->optix))
        return fail(error, "ptxdiff: --optix takes a version such as 6.5.0, not '%s'",
                    options->optix);
    return true;
}

static bool check_path(Arena *arena, const Options *options, CheckedModules *modules,
                       Strings *notes, Error *error)
{
    CheckSettings settings = {options->target, options->optix, request_from(options)};
    Input input;
    bool is_read = open_only_operand(arena, options, &input, error) &&
                   check_input(arena, &input, &settings, modules, error);
    FOR_EACH (const char *, note, &input.notes)
        add_new_string(arena, notes, arena_string(arena, *note));
    input_close(&input);
    return is_read;
}

/* A pattern that matches nothing must not pass for a clean bill of health. */
static bool has_matched(const Options *options, const CheckedModules *modules, Error *error)
{
    FOR_EACH (const CheckedModule, module, modules)
        if (module->functions_checked)
            return true;
    return !options->function || fail(error, "%s: no function matches '%s'",
                                      options->operands.items[0], options->function);
}

static void note_short_searches(Arena *arena, const CheckedModules *modules, Strings *notes)
{
    uint32_t count = 0;
    FOR_EACH (const CheckedModule, module, modules)
        count += module->searches_cut_short;
    if (count)
        ARRAY_PUSH(arena, notes, short_search_note(arena, count, "kernel"));
}

Status run_check(const Options *options, Output *out, Error *error)
{
    CheckedModules modules = {0};
    Strings notes = {0};
    if (!has_sound_options(out->arena, options, error) ||
        !check_path(out->arena, options, &modules, &notes, error) ||
        !has_matched(options, &modules, error))
        return STATUS_BAD_INPUT;
    note_short_searches(out->arena, &modules, &notes);
    write_check(out, options->operands.items[0], &modules, &notes);
    return count_problems(&modules, SEVERITY_ERROR) ? STATUS_GATE_FAILED : STATUS_OK;
}
