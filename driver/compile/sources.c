#include "driver/compile/sources.h"

#include "analyze/facts/place.h"
#include "driver/compile/kept_ptx.h"
#include "input/peek.h"
#include "input/scan.h"
#include "support/os/disk.h"

/* A file that only embeds PTX, as bin2c writes it, is read like any other. */
static bool needs_compiler(const char *path)
{
    if (!ends_with(path, ".cu") || !file_facts(path).is_file)
        return false;
    Input input;
    Error unused;
    bool has_ptx = (input_open(&input, path, &unused) && !input.is_plain_text) || input.has_ptx;
    Bytes text = input.file->content;
    bool is_source = text.start && !has_ptx;
    if (text.start && has_ptx) {
        CodeSearch search = code_search(text, "__global__");
        is_source = code_search_next(&search) < text.end;
    }
    input_close(&input);
    return is_source;
}

NamedInput compiled_operand(const Compilation *compilation)
{
    const char *ptx = compilation->result;
    return (NamedInput){compilation->recipe.source, {ptx, ptx + strlen(ptx)}, compilation};
}

static bool plan_source(Arena *arena, const char *path, const Database *database,
                        const CompileOptions *options, int side, Compilation *compilation,
                        Error *error)
{
    const char *real = real_path(arena, path);
    if (!make_recipe(arena, nearest_recipe(database, real ? real : path), options,
                     options->side_flags[side], &compilation->recipe, error))
        return false;
    compilation->recipe.source = path;
    return true;
}

/* A pipe can be read only once, and this side is read several times. */
static bool keep_in_memory(Arena *arena, NamedInput *operand, Error *error)
{
    File file = {0};
    if (!equals(operand->path, "-") && file_facts(operand->path).is_file)
        return true;
    if (!file_read(&file, operand->path, arena, error))
        return false;
    const char *copy = arena_copy(arena, file.content.start, bytes_size(file.content));
    operand->content = (Bytes){copy, copy + bytes_size(file.content)};
    file_close(&file);
    return true;
}

/* Like is compared with like: the source gets the line info and, if its compiler still knows it,
 * the target of the PTX on the other side. */
static bool imitate(Arena *arena, const NamedInput *model, const CompileOptions *options,
                    const Request *request, Compilation *compilation, Error *error)
{
    Input input;
    Source module;
    bool is_read = open_modules(&input, model, request, error) &&
                   input_unpack(&input.modules.items[0], arena, &module, error);
    input_close(&input);
    if (!is_read)
        return false;
    if (strstr(module.bytes, ".loc\t") || strstr(module.bytes, ".loc "))
        ask_for_line_info(arena, &compilation->recipe);
    const char *target = peek_target(arena, &module);
    if (!target || request->arch || flag_with_role(&compilation->recipe.flags, ROLE_TARGET))
        return true;
    Compilation trial = *compilation;
    trial.may_fail = true;
    ask_for_target(arena, &trial.recipe, target);
    if (!compile_all(arena, &(Compilations){&(Compilation *){&trial}, 1, 1}, NULL, options, request,
                     error))
        return false;
    trial.may_fail = false;
    *compilation = trial.result ? trial : *compilation;
    return true;
}

/* Line info is not added where it may be the very thing that is compared. */
static bool align_sides(Arena *arena, const CompileOptions *options, const Request *request,
                        Sources *sources, Error *error)
{
    Compilation *sides = sources->compilations;
    bool has_line_info = flag_with_role(&sides[SIDE_A].recipe.flags, ROLE_LINE_INFO) ||
                         flag_with_role(&sides[SIDE_B].recipe.flags, ROLE_LINE_INFO);
    for (int side = 0; side < SIDES; side++) {
        NamedInput *other = &sources->operands[side ^ 1];
        if (!is_compiled(sources, side))
            continue;
        sides[side].side = side_name(side);
        if (!is_compiled(sources, side ^ 1))
            return keep_in_memory(arena, other, error) &&
                   imitate(arena, other, options, request, &sides[side], error);
        sources->has_added_line_info = !has_line_info;
        if (!has_line_info)
            ask_for_line_info(arena, &sides[side].recipe);
    }
    return true;
}

/* Flags that reach no compiler must not seem to have had no effect. */
static bool are_options_used(const CompileOptions *options, const bool is_source[SIDES],
                             const char *const *paths, Error *error)
{
    for (int side = 0; side < SIDES; side++)
        if (options->side_flags[side] && !is_source[side])
            return fail(error, "%s: is no CUDA source, so --flags-%c cannot apply to it",
                        paths[side], "ab"[side]);
    const char *given = options->flags      ? "--flags"
                        : options->database ? "-p"
                        : options->compiler ? "--compiler"
                        : options->keep     ? "--keep"
                                            : NULL;
    return !given || is_source[SIDE_A] || is_source[SIDE_B] ||
           fail(error, "ptxdiff: %s needs a .cu file to compile", given);
}

static bool compile_pending(Arena *arena, const CompileOptions *options, const Request *request,
                            Sources *sources, Error *error)
{
    Compilations pending = {0};
    for (int side = 0; side < SIDES; side++)
        if (is_compiled(sources, side) && !sources->compilations[side].result)
            ARRAY_PUSH(arena, &pending, &sources->compilations[side]);
    if (pending.count && !compile_all(arena, &pending, NULL, options, request, error))
        return false;
    pending.count = 0;
    for (int side = 0; side < SIDES; side++) {
        Compilation *compilation = &sources->compilations[side];
        if (!compilation->result)
            continue;
        ARRAY_PUSH(arena, &pending, compilation);
        sources->operands[side] = compiled_operand(compilation);
        if (!keep_ptx(arena, options, side, without_folders(compilation->recipe.source),
                      compilation->result, error))
            return false;
    }
    return read_own_code(arena, &pending, options, request, error);
}

bool compile_sources(Arena *arena, const char *const *paths, int count,
                     const CompileOptions *options, const Request *request, Sources *sources,
                     Error *error)
{
    bool is_source[SIDES] = {false, false};
    Database database = {0};
    *sources = (Sources){0};
    for (int side = 0; side < count; side++) {
        sources->operands[side].path = paths[side];
        is_source[side] = needs_compiler(paths[side]);
    }
    if (!are_options_used(options, is_source, paths, error) ||
        (options->database && !read_database(arena, options->database, &database, error)))
        return false;
    for (int side = 0; side < count; side++)
        if (is_source[side] && !plan_source(arena, paths[side], &database, options, side,
                                            &sources->compilations[side], error))
            return false;
    return (count < SIDES || align_sides(arena, options, request, sources, error)) &&
           compile_pending(arena, options, request, sources, error);
}
