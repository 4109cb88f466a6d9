/* `ptxdiff check`: what a driver or OptiX would refuse, and what goes wrong in a kernel. */
#include "cli/commands.h"

#include "analyze/check/availability.h"
#include "driver/compile/sources.h"
#include "driver/run.h"
#include "driver/triton/cached_kernels.h"
#include "input/folder.h"
#include "report/views/check_report.h"
#include "support/names.h"
#include "support/os/places.h"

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
    if (options->ptxas[0] && !find_program(arena, options->ptxas[0]))
        return fail(error, "ptxdiff: --ptxas names '%s', which is no program", options->ptxas[0]);
    return true;
}

static bool names_a_source(const Options *options)
{
    FOR_EACH (const char *, path, &options->operands)
        if (ends_with(*path, ".cu"))
            return true;
    return false;
}

/* The options for compiling are refused unless some operand can use them. */
static bool add_operand(Arena *arena, const Options *options, const char *path, FilesToCheck *files,
                        Error *error)
{
    Sources *sources = ARENA_NEW(arena, Sources, 1);
    Request request = request_from(options);
    FolderFiles found = {0};
    sources->operands[0].path = path;
    if ((ends_with(path, ".cu") || !names_a_source(options)) &&
        !compile_sources(arena, &path, 1, &options->compile, &request, sources, error))
        return false;
    if (!is_folder(path))
        ARRAY_PUSH(arena, files, (FileToCheck){sources->operands[0], file_facts(path).size, false});
    else if (!folder_list(path, arena, &found, error))
        return false;
    drop_by_products(arena, &found);
    FOR_EACH (const FolderFile, file, &found)
        ARRAY_PUSH(arena, files, (FileToCheck){{.path = file->path}, file->size, true});
    return true;
}

/* A file that is named twice would define all its symbols twice. */
static void drop_repeats(Arena *arena, FilesToCheck *files)
{
    Names seen = {0};
    uint32_t kept = 0;
    FOR_EACH (const FileToCheck, file, files) {
        const char *real = real_path(arena, file->input.path);
        const char *key = arena_format(arena, "%c%s", file->input.compilation ? 'c' : 'r',
                                       real ? real : file->input.path);
        if (names_include(arena, &seen, key))
            files->items[kept++] = *file;
    }
    files->count = kept;
}

static bool check_operands(Arena *arena, const Options *options, CheckResult *result, Error *error)
{
    CheckSettings settings = {options->target, options->optix, request_from(options)};
    FilesToCheck files = {0};
    FOR_EACH (const char *, path, &options->operands)
        if (!add_operand(arena, options, *path, &files, error))
            return false;
    drop_repeats(arena, &files);
    return check_files(arena, &files, &settings, result, error);
}

/* Nothing to check must not pass for a clean bill of health. */
static bool has_matched(Arena *arena, const Options *options, const CheckedModules *modules,
                        Error *error)
{
    const char *paths = join_with(arena, &options->operands, ", ");
    if (!modules->count)
        return fail(error, "%s: no PTX to check%s%s", paths, options->arch ? " for " : "",
                    options->arch ? options->arch : "");
    FOR_EACH (const CheckedModule, module, modules)
        if (module->functions_checked)
            return true;
    return !options->function ||
           fail(error, "%s: no function matches '%s'", paths, options->function);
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
    CheckResult result;
    if (!has_sound_options(out->arena, options, error) ||
        !check_operands(out->arena, options, &result, error) ||
        !has_matched(out->arena, options, &result.modules, error))
        return STATUS_BAD_INPUT;
    note_short_searches(out->arena, &result.modules, &result.notes);
    write_check(out, &options->operands, is_folder(options->operands.items[0]), &result);
    return count_problems(&result.modules, SEVERITY_ERROR) ? STATUS_GATE_FAILED : STATUS_OK;
}
