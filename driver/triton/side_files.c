#include "driver/triton/side_files.h"

#include "support/os/disk.h"

#include <ctype.h>

enum { LARGEST_SIDE_FILE = 16 << 20, POINTER_BYTES = 8, DESCRIPTOR_BYTES = 128 };

/* Triton adds these after the kernel's own. */
static const char *const HIDDEN_PARAMETERS[] = {"global_scratch", "profile_scratch"};

/* The path with another extension, such as "json"; NULL if it does not end in .ptx. */
static const char *path_beside(Arena *arena, const char *ptx_path, const char *extension)
{
    return ends_with(ptx_path, ".ptx")
               ? arena_format(arena, "%.*s%s", (int)(strlen(ptx_path) - strlen("ptx")), ptx_path,
                              extension)
               : NULL;
}

/* NULL unless it is a plain file: a pipe could block. `file` stays empty if it cannot be read. */
static const char *open_beside(Arena *arena, const char *ptx_path, const char *extension,
                               File *file)
{
    const char *path = path_beside(arena, ptx_path, extension);
    FileFacts facts = path ? file_facts(path) : (FileFacts){0};
    Error unreadable;
    if (facts.is_file && facts.size <= LARGEST_SIDE_FILE)
        file_read(file, path, arena, &unreadable);
    return facts.is_file ? path : NULL;
}

SideFiles read_side_files(Arena *arena, const char *ptx_path)
{
    File json = {0}, ttir = {0};
    SideFiles files = {.json_path = open_beside(arena, ptx_path, "json", &json),
                       .ttir_path = open_beside(arena, ptx_path, "ttir", &ttir)};
    files.has_metadata = bytes_size(json.content) &&
                         read_metadata(arena, json.content, &files.metadata) &&
                         files.metadata.warps > 0;
    files.has_ir = bytes_size(ttir.content) && read_ttir(arena, ttir.content, &files.ir);
    file_close(&json);
    file_close(&ttir);
    return files;
}

static bool is_shared_buffer(const Module *module, const Operand *operand)
{
    return operand && operand->kind == OPERAND_VARIABLE &&
           equals(name_text(module, module->variables.items[operand->id].name), "global_smem");
}

static bool points_into_buffer(const Module *module, const bool *is_pointer, const Operand *operand)
{
    return is_shared_buffer(module, operand) ||
           (operand && operand->kind == OPERAND_REGISTER && is_pointer[operand->id]);
}

/* The furthest constant offset into dynamic shared memory; -1 if the code never names it. */
static int64_t least_shared_bytes(Arena *arena, const Module *module, const Function *kernel)
{
    int64_t furthest = -1;
    bool *is_pointer = ARENA_NEW(arena, bool, module->registers.count);
    FOR_EACH_STATEMENT (statement, module, kernel) {
        if (!is_instruction(statement))
            continue;
        const Operand *source = operand_at(module, statement, 1),
                      *step = operand_at(module, statement, 2);
        bool is_sum = has_opcode(module, statement, OP_ADD) && step;
        bool gives_pointer = (is_sum || has_opcode(module, statement, OP_MOV)) &&
                             points_into_buffer(module, is_pointer, source);
        if (gives_pointer && is_sum && step->kind == OPERAND_INTEGER)
            furthest = MAX(furthest, step->value);
        FOR_EACH_OPERAND (operand, module, statement) {
            if (is_shared_buffer(module, operand))
                furthest = MAX(furthest, operand->value);
            if (operand->kind == OPERAND_REGISTER && operand->flags & IS_WRITTEN)
                is_pointer[operand->id] = gives_pointer;
        }
    }
    return furthest;
}

static bool has_shared_buffer(const Module *module)
{
    return names_find(&module->names, "global_smem", strlen("global_smem")) != NONE;
}

/* Each returns how the file disagrees with the PTX, or NULL. */
static const char *metadata_conflict(Arena *arena, const Analysis *analysis,
                                     const TritonMetadata *metadata)
{
    const Module *module = &analysis->module;
    const Function *kernel = analysis->config.kernel;
    int64_t shared = metadata->shared_bytes, least = least_shared_bytes(arena, module, kernel);
    if (metadata->name && !equals(metadata->name, name_text(module, kernel->name)))
        return "it describes another kernel";
    if (metadata->warps != warps_of(module, kernel))
        return "its num_warps is not that of the PTX";
    if (metadata->gpu >= 0 && metadata->gpu != target_number(module->target))
        return "it is for another GPU";
    if (shared >= 0 && (least > shared || (shared ? !has_shared_buffer(module) : least >= 0)))
        return "its shared memory is not that of the PTX";
    return NULL;
}

/* 0 for a type that we do not know. */
static uint64_t argument_bytes(const char *type)
{
    if (*type == '*')
        return POINTER_BYTES;
    if (starts_with(type, "!tt.tensordesc"))
        return DESCRIPTOR_BYTES;
    const char *bits = type + strspn(type, "bfisu");
    return isdigit((unsigned char)*bits) ? (strtoull(bits, NULL, 10) + 7) / 8 : 0;
}

static bool has_parameters_of(const Module *module, const Function *kernel,
                              const KernelArguments *arguments)
{
    if (kernel->parameters.count - arguments->count > COUNT_OF(HIDDEN_PARAMETERS))
        return false;
    for (uint32_t i = 0; i < kernel->parameters.count; i++) {
        uint64_t bytes =
            i < arguments->count ? argument_bytes(arguments->items[i].type) : POINTER_BYTES;
        if (bytes &&
            bytes != variable_size(module, &module->variables.items[kernel->parameters.first + i]))
            return false;
    }
    return true;
}

static const char *ir_conflict(const Analysis *analysis, const TritonIr *ir)
{
    const Module *module = &analysis->module;
    if (!equals(ir->name, name_text(module, analysis->config.kernel->name)))
        return "it describes another kernel";
    if (!has_parameters_of(module, analysis->config.kernel, &ir->arguments))
        return "its arguments are not those of the PTX";
    FOR_EACH (const Location, location, &module->locations)
        if (ir->places.count && location->line && location->column &&
            map_get(&ir->places, place_key(location->line, location->column)) == NONE)
            return "it was made from other source lines than the PTX";
    return NULL;
}

static const char *copy_of(Arena *arena, const char *text)
{
    return text ? arena_string(arena, text) : NULL;
}

static void take_metadata(Analysis *analysis, const TritonMetadata *metadata)
{
    KernelConfig *config = &analysis->config;
    config->has_metadata = true;
    config->has_shared_bytes = metadata->shared_bytes >= 0;
    config->shared_bytes = (uint32_t)MAX(metadata->shared_bytes, 0);
    for (Knob knob = KNOB_STAGES; knob < KNOB_COUNT; knob++)
        config->knobs[knob] = copy_of(&analysis->module.arena, metadata->knobs[knob]);
}

static void take_ir(Analysis *analysis, const TritonIr *ir)
{
    Module *module = &analysis->module;
    Arena *arena = &module->arena;
    KernelConfig *config = &analysis->config;
    Function *kernel = &module->functions.items[config->kernel - module->functions.items];
    SourceParameter *declared = ARENA_NEW(arena, SourceParameter, kernel->parameters.count);
    bool are_named = true;
    config->ir_hash = ir->hash;
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        if (ir->knobs[knob])
            config->knobs[knob] = copy_of(arena, ir->knobs[knob]);
    FOR_EACH (const KernelArgument, argument, &ir->arguments) {
        ARRAY_PUSH(arena, &config->arguments,
                   (KernelArgument){copy_of(arena, argument->name), copy_of(arena, argument->type),
                                    argument->divisibility});
        are_named &= argument->name != NULL;
    }
    for (uint32_t i = 0, own = ir->arguments.count; i < kernel->parameters.count; i++)
        declared[i].name = i < own ? config->arguments.items[i].name : HIDDEN_PARAMETERS[i - own];
    kernel->declared = are_named ? declared : NULL;
}

static void note_unused(Analysis *analysis, const char *path, const char *why)
{
    Arena *arena = &analysis->module.arena;
    if (path && why)
        ARRAY_PUSH(arena, &analysis->config.notes,
                   arena_format(arena, "%s was not used: %s.", path, why));
}

void add_side_files(Analysis *analysis, const Input *input)
{
    static const char STALE[] = "the other file beside the PTX is stale";
    if (!analysis->config.kernel || input->modules.count != 1 || input->compilation)
        return;
    Arena scratch = {0};
    SideFiles files = read_side_files(&scratch, input->path);
    const char *of_json = files.has_metadata
                              ? metadata_conflict(&scratch, analysis, &files.metadata)
                              : NULL,
               *of_ir = files.has_ir ? ir_conflict(analysis, &files.ir) : NULL;
    note_unused(analysis, files.json_path,
                !files.has_metadata ? "it cannot be read as Triton's metadata"
                : of_json           ? of_json
                : of_ir             ? STALE
                                    : NULL);
    note_unused(analysis, files.ttir_path,
                !files.has_ir ? "it cannot be read as Triton's IR"
                : of_ir       ? of_ir
                : of_json     ? STALE
                              : NULL);
    if (files.has_metadata && !of_json && !of_ir)
        take_metadata(analysis, &files.metadata);
    if (files.has_ir && !of_json && !of_ir)
        take_ir(analysis, &files.ir);
    arena_free(&scratch);
}
