#include "analyze/causes/wording.h"

const char *fix_for(const Wording *wording, Producer producer)
{
    return wording->fix_for[producer] ? wording->fix_for[producer] : wording->fix;
}

FixFlags fix_flags_for(const Wording *wording, Producer producer)
{
    if (producer == PRODUCER_LLVM)
        return wording->clang;
    return has_nvcc_flags(&(Build){.producer = producer}) ? wording->nvcc : (FixFlags){0};
}
