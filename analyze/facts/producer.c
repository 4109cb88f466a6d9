#include "analyze/facts/producer.h"

#include "input/bytes.h"
#include "support/text.h"

#include <ctype.h>

enum { BANNER_BYTES = 2048 };

static const struct {
    const char *name;
    Producer base; /* what it hands its code to, and passes for where it leaves no mark */
} PRODUCERS[PRODUCER_COUNT] = {
    [PRODUCER_NVVM] = {"nvvm", PRODUCER_UNKNOWN},
    [PRODUCER_OPEN64] = {"open64", PRODUCER_UNKNOWN},
    [PRODUCER_LLVM] = {"llvm", PRODUCER_UNKNOWN},
    [PRODUCER_TRITON] = {"triton", PRODUCER_LLVM},
    [PRODUCER_NUMBA] = {"numba", PRODUCER_UNKNOWN},
    [PRODUCER_RUST] = {"rust", PRODUCER_LLVM},
    [PRODUCER_JULIA] = {"julia", PRODUCER_LLVM},
    [PRODUCER_CUPY] = {"cupy", PRODUCER_NVVM},
    [PRODUCER_INDUCTOR] = {"inductor", PRODUCER_TRITON},
    [PRODUCER_XLA] = {"xla", PRODUCER_LLVM},
};

const char *producer_name(Producer producer)
{
    return PRODUCERS[producer].name;
}

static bool builds_on(Producer producer, Producer base)
{
    while (producer && producer != base)
        producer = PRODUCERS[producer].base;
    return producer != PRODUCER_UNKNOWN;
}

bool runs_on_llvm(Producer producer)
{
    return builds_on(producer, PRODUCER_LLVM);
}

bool producers_differ(Producer a, Producer b)
{
    return a && b && !builds_on(a, b) && !builds_on(b, a);
}

Producer common_producer(Producer a, Producer b)
{
    return builds_on(a, b) ? a : builds_on(b, a) ? b : PRODUCER_UNKNOWN;
}

static const char *after_banner_text(const Module *module, const char *text)
{
    Bytes banner = {module->text, module->text + MIN(module->size, BANNER_BYTES)};
    const char *found = bytes_find(banner, text);
    return found < banner.end ? found + strlen(text) : NULL;
}

static bool has_source(const Module *module, const char *extension)
{
    FOR_EACH (const SourceFile, file, &module->files)
        if (ends_with(file->path, extension))
            return true;
    return false;
}

static bool has_variable(const Module *module, const char *part)
{
    FOR_EACH (const Variable, variable, &module->variables)
        if (variable->function == NONE && strstr(name_text(module, variable->name), part))
            return true;
    return false;
}

static bool has_function(const Module *module, bool (*is_named_so)(const char *name))
{
    FOR_EACH (const Function, function, &module->functions)
        if (is_named_so(name_text(module, function->name)))
            return true;
    return false;
}

/* In the old mangling a hash ends the name; the new one has a prefix of its own. */
static bool is_rust_name(const char *name)
{
    size_t length = strlen(name);
    return (length > 20 && starts_with(name + length - 20, "17h") && name[length - 1] == 'E') ||
           starts_with(name, "_RNv") || starts_with(name, "_RINv");
}

/* CUDA.jl's array type and runtime. `julia_` alone says nothing: it may draw the fractal. */
static bool is_julia_name(const char *name)
{
    return strstr(name, "13CuDeviceArray") || strstr(name, "throw_boundserror") ||
           equals(name, "gpu_report_exception") || equals(name, "gpu_signal_exception");
}

static bool fixes_block_size(const Module *module)
{
    return names_find(&module->names, ".reqntid", strlen(".reqntid")) != NONE;
}

/* Triton fixes the size of every block, and marks its pointers as global. */
static bool has_triton_kernels(const Module *module)
{
    return fixes_block_size(module) &&
           bytes_contain((Bytes){module->text, module->text + module->size},
                         ".ptr .global .align 1 ");
}

/* Inductor names a kernel by its kind and its operations: triton_poi_fused_add_0. */
bool is_inductor_name(const char *name)
{
    static const char *const KINDS[] = {"poi_", "red_", "per_", "tem_", "for_", "spl_", "mix_"};
    if (!starts_with(name, "triton_"))
        return false;
    name += strlen("triton_");
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (starts_with(name, KINDS[i]) && starts_with(name + strlen(KINDS[i]), "fused"))
            return true;
    return !*name || (*name == '_' && isdigit((unsigned char)name[1]));
}

/* XLA names a kernel after its HLO instruction: loop_multiply_fusion_2, wrapped_add. */
static bool is_xla_name(const char *name)
{
    const char *word = strstr(name, "fusion");
    return starts_with(name, "wrapped_") ||
           (word && !starts_with(name, "_Z") && (word == name || word[-1] == '_'));
}

static bool is_cupy_name(const char *name)
{
    return starts_with(name, "cupy_");
}

/* XLA has Triton compile its matrix products, but its users see nothing of that. */
static Producer read_llvm_front_end(const Module *module)
{
    if (has_source(module, ".py") || has_triton_kernels(module))
        return has_function(module, is_inductor_name) ? PRODUCER_INDUCTOR : PRODUCER_TRITON;
    if (fixes_block_size(module) && has_function(module, is_xla_name))
        return PRODUCER_XLA;
    if (has_variable(module, "global_smem"))
        return has_function(module, is_inductor_name) ? PRODUCER_INDUCTOR : PRODUCER_TRITON;
    return PRODUCER_LLVM;
}

static bool has_cupy_headers(const Module *module)
{
    return has_variable(module, "_ZN4cupy") || has_function(module, is_cupy_name) ||
           (has_variable(module, "_ZN6CArrayI") && has_variable(module, "_ZN8CIndexerI"));
}

/* The front ends name themselves nowhere, but each leaves marks. */
Producer read_producer(const Module *module)
{
    if (has_variable(module, "NumbaEnv"))
        return PRODUCER_NUMBA;
    if (has_function(module, is_rust_name) || has_source(module, ".rs"))
        return PRODUCER_RUST;
    if (after_banner_text(module, "// PTX CompilerJob of") || has_source(module, ".jl") ||
        (!after_banner_text(module, "NVIDIA NVVM") && has_function(module, is_julia_name)))
        return PRODUCER_JULIA;
    if (after_banner_text(module, "LLVM NVPTX"))
        return read_llvm_front_end(module);
    if (after_banner_text(module, "NVIDIA NVVM"))
        return has_cupy_headers(module) ? PRODUCER_CUPY : PRODUCER_NVVM;
    return after_banner_text(module, "open64") || after_banner_text(module, "nvopencc")
               ? PRODUCER_OPEN64
               : PRODUCER_UNKNOWN;
}

/* The macro passes its function's name, in a variable that each compiler names in its own way. */
bool has_cpp_asserts(const Module *module, Producer producer)
{
    return producer == PRODUCER_NVVM || producer == PRODUCER_CUPY ||
           has_variable(module, "__PRETTY_FUNCTION__") || has_variable(module, "__func__") ||
           has_variable(module, "__FUNCTION__") ||
           (producer == PRODUCER_UNKNOWN && has_variable(module, "__unnamed_"));
}

const char *read_toolkit(Arena *arena, const Module *module)
{
    const char *release = after_banner_text(module, "compilation tools, release ");
    release = release ? release : after_banner_text(module, "nvopencc ");
    size_t length = release ? strspn(release, "0123456789.") : 0;
    return length ? arena_copy(arena, release, length) : NULL;
}
