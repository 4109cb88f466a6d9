/* Compares two files, two folders or a list of files, and readies the result for a report. */
#include "driver/compare_folders.h"
#include "driver/machine/machine_code.h"
#include "driver/run.h"
#include "input/folder.h"

/* PTX says more, so machine code is compared only where a side has nothing else. */
static bool compare_opened(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                           Comparison *comparison, Error *error)
{
    if (!inputs[SIDE_A]->is_machine_code && !inputs[SIDE_B]->is_machine_code) {
        bool is_valid = compare_inputs(arena, inputs, request, comparison, error);
        list_unexplained_cubins(arena, comparison, inputs[SIDE_B]->path, comparison);
        return is_valid;
    }
    for (int side = 0; side < SIDES; side++)
        if (!inputs[side]->machine_code.count)
            return fail(
                error,
                "%s: holds machine code and no PTX, and %s no machine code; give PTX for both, or "
                "assemble the latter with ptxas",
                inputs[side ^ 1]->path, inputs[side]->path);
    if (!compare_machine_code(arena, inputs, request, comparison, error))
        return false;
    if (comparison->verdict == VERDICT_DIFFERENT)
        ARRAY_PUSH(arena, &comparison->machine_changes, comparison->profiles[SIDE_B].path);
    if (inputs[SIDE_A]->unread_code != inputs[SIDE_B]->unread_code) {
        ARRAY_PUSH(arena, &comparison->unread_changes, comparison->profiles[SIDE_B].path);
        comparison->verdict = VERDICT_DIFFERENT;
    }
    return true;
}

/* With --sass, a binary that has no PTX for --arch may still have cubins for it. */
static bool open_code(Input *input, const NamedInput *operand, const Request *request, Error *error)
{
    if (!open_named_input(input, operand, error))
        return input->is_machine_code;
    if (request->arch && !keep_modules_for(input, request, error))
        return false;
    input->is_machine_code =
        !input->modules.count && request->wants_sass && input->machine_code.count;
    return input->modules.count || input->is_machine_code;
}

static bool compare_files(Arena *arena, const NamedInput operands[SIDES], const Request *request,
                          Comparison *comparison, Error *error)
{
    Input a = {0}, b = {0};
    bool is_valid = open_code(&a, &operands[SIDE_A], request, error) &&
                    open_code(&b, &operands[SIDE_B], request, error) &&
                    compare_opened(arena, (const Input *[]){&a, &b}, request, comparison, error);
    input_close(&a);
    input_close(&b);
    return is_valid;
}

static bool check_selection(Arena *arena, const char *const paths[SIDES], const Request *request,
                            const Comparison *comparison, Error *error)
{
    const Profile *a = &comparison->profiles[SIDE_A], *b = &comparison->profiles[SIDE_B];
    const SassDiff *sass = &comparison->sass;
    if (names_two_assemblers(request) && assembler_problem(comparison))
        return fail(error, "ptxdiff: the two assemblers cannot be compared: %s",
                    assembler_problem(comparison));
    if (sass->changes.count || sass->equivalent || sass->identical_cubins)
        return true;
    if (comparison->lacks_ptx)
        return select_nothing(arena, arena_format(arena, "%s, %s", paths[SIDE_A], paths[SIDE_B]),
                              request, error);
    if (!a->modules.count && !b->modules.count)
        return fail(error, "%s, %s: no module for %s", paths[SIDE_A], paths[SIDE_B], request->arch);
    return !request->function || a->functions.count || b->functions.count ||
           fail(error, "%s, %s: no function matches '%s'", paths[SIDE_A], paths[SIDE_B],
                request->function);
}

static void finish(Arena *arena, const Request *request, Comparison *comparison)
{
    for (int side = 0; side < SIDES; side++)
        comparison->profiles[side].filter = request->pair[SIDE_A] ? NULL : request->function;
    comparison_sort(arena, comparison);
    patches_finish(&comparison->patches, request);
    sass_diff_finish(&comparison->sass, request);
}

bool compare_file_pairs(Arena *arena, const FilePairs *pairs, const char *const names[SIDES],
                        const Request *request, Comparison *comparison, Error *error)
{
    if (!add_up_file_pairs(arena, pairs, names, request, comparison, error))
        return false;
    finish(arena, request, comparison);
    return !pairs->count || check_selection(arena, names, request, comparison, error);
}

bool compare_paths(Arena *arena, const NamedInput operands[SIDES], const Request *request,
                   Comparison *comparison, Error *error)
{
    const char *paths[SIDES] = {operands[SIDE_A].path, operands[SIDE_B].path};
    bool are_folders = is_folder(paths[SIDE_A]) && is_folder(paths[SIDE_B]);
    if (equals(paths[SIDE_A], "-") && equals(paths[SIDE_B], "-"))
        return fail(error, "-: standard input can be only one of the two files");
    if (are_folders && request->pair[SIDE_A])
        return fail(error, "%s, %s: --pair takes files, not folders", paths[SIDE_A], paths[SIDE_B]);
    if (!(are_folders ? compare_folders(arena, paths, request, comparison, error)
                      : compare_files(arena, operands, request, comparison, error)))
        return false;
    if (request->pair[SIDE_A] && !equals(request->pair[SIDE_A], request->pair[SIDE_B]))
        memcpy(comparison->labels, request->pair, sizeof comparison->labels);
    finish(arena, request, comparison);
    return check_selection(arena, paths, request, comparison, error);
}
