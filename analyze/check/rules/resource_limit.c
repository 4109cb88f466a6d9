/* Kernels with more parameters or static shared memory than ptxas allows. The limits are the
 * highest that ptxas 12.9, 13.0 or 13.2 names when it refuses. */
#include "analyze/check/checker.h"

#include "analyze/check/availability.h"
#include "analyze/facts/footprint.h"
#include "support/text.h"

enum {
    FIRST_PARAMETER_BYTES = 256,
    SMALL_PARAMETER_BYTES = 4352,
    LARGE_PARAMETER_BYTES = 32764,
    FIRST_WITH_LARGE_PARAMETERS = 70,
    WIDEST_ALIGNMENT = 16, /* beyond it, the padding depends on where the parameters start */
    PORTABLE_SHARED_BYTES = 48 << 10,
};

/* Only a target for one architecture gets more than the portable amount, and only from CUDA 13. */
static const struct {
    unsigned gpu, kibibytes;
} OWN_SHARED[] = {{90, 227}, {100, 227}, {103, 227}, {110, 227}, {120, 99}, {121, 99}};

static int64_t bytes_of(const Module *module, const Variable *variable)
{
    return (int64_t)MIN(variable_size(module, variable), UINT32_MAX);
}

/* After `.ptr`, an alignment is that of what the parameter points to. */
static int64_t parameter_bytes(const Module *module, const Function *kernel)
{
    int64_t end = 0;
    FOR_EACH_INDEX (i, kernel->parameters) {
        const Variable *parameter = &module->variables.items[i];
        const Form *form = variable_form(module, parameter);
        int64_t declared = has_modifier(form, "ptr") ? 0 : declared_alignment(form);
        int64_t alignment = MIN(MAX(MAX(declared, form->type.bits / 8), 1), WIDEST_ALIGNMENT);
        end = (end + alignment - 1) / alignment * alignment + bytes_of(module, parameter);
    }
    return end;
}

static int64_t parameter_limit(const Module *module)
{
    if (is_older(module->version, "1.5"))
        return FIRST_PARAMETER_BYTES;
    return is_older(module->version, "8.1") ||
                   parse_target(module->target).number < FIRST_WITH_LARGE_PARAMETERS
               ? SMALL_PARAMETER_BYTES
               : LARGE_PARAMETER_BYTES;
}

/* ptxas counts what a kernel declares, used or not, and what it or its callees name. The padding
 * between arrays is left out, since their order is not known. */
static int64_t shared_bytes(const Checker *checker, uint32_t kernel)
{
    const Module *module = checker->module;
    Analysis as_declared = *checker->analysis;
    as_declared.machine = (MachineCode){0};
    as_declared.config = (KernelConfig){0};
    int64_t bytes = footprint_of(&as_declared, kernel, (BlockShape){0}).figures.of[FIGURE_SHARED];
    Range own = module->functions.items[kernel].variables;
    bool *is_counted = ARENA_NEW(checker->scratch, bool, own.count);
    FOR_EACH (const uint32_t, variable, &as_declared.functions[kernel].variables)
        if (range_holds(own, *variable))
            is_counted[*variable - own.first] = true;
    FOR_EACH_INDEX (i, own) {
        const Variable *variable = &module->variables.items[i];
        const Form *form = variable_form(module, variable);
        if (form->space == SPACE_SHARED && !(form->modifiers & MOD_EXTERN) &&
            !is_counted[i - own.first] &&
            !range_holds(module->functions.items[kernel].parameters, i))
            bytes += bytes_of(module, variable);
    }
    return bytes;
}

/* INT64_MAX where it is unknown. */
static int64_t shared_limit(Target target)
{
    if (target.suffix != 'a')
        return PORTABLE_SHARED_BYTES;
    for (size_t i = 0; i < COUNT_OF(OWN_SHARED); i++)
        if (OWN_SHARED[i].gpu == current_number(target.number))
            return (int64_t)OWN_SHARED[i].kibibytes << 10;
    return INT64_MAX;
}

/* A later version of PTX may raise a limit. */
static Problem *report(Checker *checker, uint32_t kernel, const char *what, int64_t bytes,
                       int64_t limit)
{
    const Module *module = checker->module;
    CheckFinding head = {statement_at(module, module->functions.items[kernel].statements.first),
                         kernel, 1};
    bool is_future = is_beyond_table(module->version);
    return add_problem(checker, is_future ? SEVERITY_WARNING : SEVERITY_ERROR, head,
                       "The kernel has %s bytes of %s, and PTX %s for %s allows %s%s.",
                       with_commas(checker->scratch, bytes), what, module->version, module->target,
                       with_commas(checker->scratch, limit),
                       is_future ? ", unless that version raised the limit" : "");
}

static void check_parameters(Checker *checker, uint32_t kernel)
{
    const Module *module = checker->module;
    int64_t bytes = parameter_bytes(module, &module->functions.items[kernel]);
    if (bytes > parameter_limit(module))
        report(checker, kernel, "parameters", bytes, parameter_limit(module))->fix =
            bytes > LARGE_PARAMETER_BYTES
                ? "Put the data in global or constant memory, and pass a pointer."
                : "Put the data in global or constant memory, and pass a pointer. Or compile with "
                  "CUDA 12.1 or later for sm_70 or later, which allows 32,764 bytes.";
}

static void check_shared_memory(Checker *checker, uint32_t kernel)
{
    int64_t bytes = shared_bytes(checker, kernel),
            limit = shared_limit(parse_target(checker->module->target));
    if (bytes > limit)
        report(checker, kernel, "static shared memory", bytes, limit)->fix =
            "Make the arrays smaller, or declare one as extern __shared__ and give its size at the "
            "launch. Above 48 KiB, first raise cudaFuncAttributeMaxDynamicSharedMemorySize.";
}

/* The assembler never sees this, and Triton finds out only when it loads the kernel. */
static void check_launch(Checker *checker, uint32_t function)
{
    enum { RESERVED_KIBIBYTES = 1, FIRST_TO_RESERVE = 80 };
    const KernelConfig *config = &checker->analysis->config;
    const Architecture *gpu = find_architecture(target_number(checker->module->target));
    if (!gpu || config->kernel != &checker->module->functions.items[function])
        return;
    int64_t limit = ((int64_t)gpu->shared_kilobytes -
                     (gpu->number >= FIRST_TO_RESERVE ? RESERVED_KIBIBYTES : 0))
                    << 10;
    if (config->shared_bytes > limit)
        add_problem(checker, SEVERITY_ERROR,
                    (CheckFinding){statement_at(checker->module, config->kernel->statements.first),
                                   function, 1},
                    "The kernel asks for %s bytes of shared memory, and a block on sm_%u can have "
                    "%s, so Triton raises OutOfResources.",
                    with_commas(checker->scratch, config->shared_bytes), gpu->number,
                    with_commas(checker->scratch, limit));
}

/* ptxas has the last word, but leaves the shared memory of a relocatable module to the linker. */
static void check_limits(Checker *checker, uint32_t function)
{
    const AssemblerVerdict *verdict = checker->verdict;
    check_launch(checker, function);
    if (!checker->module->functions.items[function].is_kernel ||
        !parse_target(checker->module->target).number ||
        (verdict->outcome == ASSEMBLER_ACCEPTED && !verdict->is_relocatable))
        return;
    check_parameters(checker, function);
    check_shared_memory(checker, function);
}

const Check RESOURCE_LIMIT_CHECK = {
    .wording =
        {
            .id = "resource-limit",
            .title = "Too much shared memory or parameter space",
            .why = "A kernel may declare 48 KiB of shared memory, even on a GPU that has more; "
                   "only a target such as sm_90a lifts that, from CUDA 13 on. Its parameters may "
                   "take 4,352 bytes, or 32,764 from PTX 8.1 and sm_70 on. The compiler writes "
                   "PTX that breaks these limits, and the assembler or the driver then refuses it.",
            .fix = "Declare large shared arrays as extern __shared__ and give their size at the "
                   "launch. Pass large parameters through a pointer.",
            .tradeoff = "Above 48 KiB the host must call cudaFuncSetAttribute, and fewer blocks "
                        "fit a multiprocessor.",
        },
    .in_function = check_limits,
    .needs_whole_module = true,
};
