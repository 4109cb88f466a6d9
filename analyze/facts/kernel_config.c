#include "analyze/facts/kernel_config.h"

#include "analyze/lanes/block_shape.h"
#include "input/bytes.h"
#include "support/text.h"

static const struct {
    const char *name, *usual;
} KNOBS[KNOB_COUNT] = {
    [KNOB_TILE] = {"tile", ""},
    [KNOB_WARPS] = {"num_warps", ""},
    [KNOB_STAGES] = {"num_stages", ""},
    [KNOB_LOOP_STAGES] = {"loop_num_stages", "None"},
    [KNOB_SPECIALIZE] = {"warp_specialize", "False"},
    [KNOB_CTAS] = {"num_ctas", "1"},
    [KNOB_REGISTERS] = {"maxnreg", "None"},
    [KNOB_FP_FUSION] = {"enable_fp_fusion", "True"},
    [KNOB_DEBUG] = {"debug", "False"},
    [KNOB_VERSION] = {"triton_version", ""},
};

const char *knob_name(Knob knob)
{
    return KNOBS[knob].name;
}

uint32_t warps_of(const Module *module, const Function *kernel)
{
    return block_shape(module, kernel, (BlockShape){0}).most_threads / WARP_SIZE;
}

KernelConfig read_kernel_config(Module *module, Producer producer)
{
    KernelConfig config = {0};
    if (!is_tile_language(producer))
        return config;
    FOR_EACH (const Function, function, &module->functions) {
        if (!function->is_kernel || !function->has_body)
            continue;
        if (config.kernel)
            return (KernelConfig){0};
        config.kernel = function;
    }
    /* Warp specialisation adds warps to those that were asked for. */
    if (config.kernel && warps_of(module, config.kernel) &&
        !bytes_contain((Bytes){module->text, module->text + module->size}, "setmaxnreg"))
        config.knobs[KNOB_WARPS] = with_commas(&module->arena, warps_of(module, config.kernel));
    return config;
}

bool knob_differs(const KernelConfig *a, const KernelConfig *b, Knob knob)
{
    return a->knobs[knob] && b->knobs[knob] && !equals(a->knobs[knob], b->knobs[knob]);
}

const KernelArgument *same_argument(const KernelConfig *other, const KernelConfig *own,
                                    const KernelArgument *argument)
{
    FOR_EACH (const KernelArgument, candidate, &other->arguments)
        if (candidate->name && argument->name && equals(candidate->name, argument->name))
            return candidate;
    if (other->arguments.count != own->arguments.count)
        return NULL;
    const KernelArgument *in_place = &other->arguments.items[argument - own->arguments.items];
    return !argument->name || !in_place->name ? in_place : NULL;
}

bool alignments_differ(const KernelConfig *a, const KernelConfig *b)
{
    FOR_EACH (const KernelArgument, argument, &b->arguments) {
        const KernelArgument *old = same_argument(a, b, argument);
        if (old && old->divisibility != argument->divisibility)
            return true;
    }
    return false;
}

const char *describe_knobs(Arena *arena, const char *const knobs[KNOB_COUNT])
{
    Strings parts = {0};
    for (Knob knob = 0; knob < KNOB_VERSION; knob++)
        if (knobs[knob] && !equals(knobs[knob], KNOBS[knob].usual))
            ARRAY_PUSH(arena, &parts, arena_format(arena, "%s %s", knob_name(knob), knobs[knob]));
    return join_with(arena, &parts, ", ");
}
