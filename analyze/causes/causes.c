#include "analyze/causes/causes.h"

const Cause *cause_at(CauseId cause)
{
    static const Cause *const CAUSES[CAUSE_COUNT] = {
#define CAUSE(name) &name##_CAUSE,
#include "analyze/causes/causes.def"
#undef CAUSE
    };
    return CAUSES[cause];
}

const Wording *cause_wording(CauseId cause)
{
    return cause_at(cause)->wording;
}

const char *cause_id(CauseId cause)
{
    return cause == UNEXPLAINED ? "unexplained" : cause_wording(cause)->id;
}

bool cause_is(CauseId cause, unsigned flags)
{
    return cause < CAUSE_COUNT && cause_at(cause)->flags & flags;
}

CauseId largest_cause(const int64_t *bytes)
{
    CauseId largest = UNEXPLAINED;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        if (bytes[cause] > bytes[largest])
            largest = cause;
    return largest;
}
