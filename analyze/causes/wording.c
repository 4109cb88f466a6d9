#include "analyze/causes/wording.h"

const char *fix_for(const Wording *wording, Producer producer)
{
    static const char *const FOR_GENERATORS[PRODUCER_COUNT] = {
        [PRODUCER_INDUCTOR] = ("Inductor writes this code itself. Look at what changed in the "
                               "model, its shapes and dtypes, or the options of torch.compile."),
        [PRODUCER_XLA] = ("XLA writes this code itself. Look at what changed in the jitted "
                          "function, or in its shapes and dtypes.")};
    if (wording->fix_for[producer])
        return wording->fix_for[producer];
    return is_generator(producer) && !wording->holds_for_all ? FOR_GENERATORS[producer]
                                                             : wording->fix;
}

const char *why_for(const Wording *wording, Producer producer)
{
    return is_python(producer) && wording->plain_why ? wording->plain_why : wording->why;
}

const char *tradeoff_of(const Wording *wording, Producer producer)
{
    return is_python(producer) && wording->plain_tradeoff ? wording->plain_tradeoff
                                                          : wording->tradeoff;
}

FixFlags fix_flags_for(const Wording *wording, Producer producer)
{
    if (producer == PRODUCER_LLVM)
        return wording->clang;
    return has_nvcc_flags(&(Build){.producer = producer}) ? wording->nvcc : (FixFlags){0};
}
