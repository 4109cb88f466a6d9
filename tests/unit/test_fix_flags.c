#include "analyze/causes/causes.h"
#include "support/text.h"
#include "tests/unit/suite.h"

static const struct {
    CauseId cause;
    Producer producer;
    const char *before, *after;
} FIXES[] = {
    {CAUSE_PRECISE_MATH, PRODUCER_NVVM, "-O3", "-O3 --use_fast_math"},
    {CAUSE_PRECISE_MATH, PRODUCER_UNKNOWN, "-use_fast_math -O3", "-use_fast_math -O3"},
    {CAUSE_PRECISE_MATH, PRODUCER_LLVM, "-O3", "-O3 -ffast-math"},
    {CAUSE_ASSERTS, PRODUCER_NVVM, "-D NDEBUG", "-D NDEBUG"},
    {CAUSE_ASSERTS, PRODUCER_TRITON, "-O3", "-O3"},
    {CAUSE_LINE_INFO, PRODUCER_NVVM, "--generate-line-info -O3 -lineinfo", "-O3"},
    {CAUSE_NO_FMA, PRODUCER_NVVM, "-fmad false -O3 --fmad false --fmad", "-O3 --fmad"},
    {CAUSE_NO_FMA, PRODUCER_NVVM, "--fmad true", "--fmad true"},
    {CAUSE_DEBUG_BUILD, PRODUCER_NVVM, "-g -G", "-g"},
    {CAUSE_DEBUG_BUILD, PRODUCER_LLVM, "-O0 -g3 -Wall", "-Wall -O3"},
    {CAUSE_UNROLLING, PRODUCER_NVVM, "-O3", "-O3"},
};

START_TEST(a_fix_changes_the_arguments)
{
    Strings before = split_at(&test_arena, FIXES[_i].before, ' ');
    FixFlags flags = fix_flags_for(cause_wording(FIXES[_i].cause), FIXES[_i].producer);
    Strings after = apply_fix_flags(&test_arena, &before, flags);
    Text line = {.arena = &test_arena};
    for (uint32_t i = 0; i < after.count; i++) {
        text_separate(&line, " ");
        text_add(&line, after.items[i]);
    }
    ck_assert_str_eq(text_string(&line), FIXES[_i].after);
}

void add_tests(TCase *tests)
{
    ADD_TABLE_TEST(tests, a_fix_changes_the_arguments, FIXES);
}
