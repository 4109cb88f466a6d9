#include "analyze/compare/intent.h"

#include "support/hash.h"
#include "support/text.h"

#define FAST_INTRINSICS                                                                            \
    "__expf __exp10f __logf __log2f __log10f __powf __sinf __cosf __sincosf __tanf"

/* A finding is meant if the edited lines gain or lose one of its words, as the preprocessor leaves
 * them. One without words comes only from an edit that asks for it. */
static const struct {
    const char *id, *gained, *lost;
} SIGNS[] = {
    {"asserts", NULL, NULL},
    {"bounds-checks", NULL, NULL},
    {"extra-functions", NULL, NULL},
    {"printf", NULL, NULL},
    {"static-data", NULL, NULL},
    {"wide-index", NULL, NULL},
    {"atomic-loop", "atomicCAS", ""},
    {"double-precision", "double", ""},
    {"inlining", "always_inline noinline __noinline__", "always_inline noinline __noinline__"},
    {"integer-division", "long size_t int64_t uint64_t ptrdiff_t", ""},
    {"lost-read-only-loads", "volatile", "__ldg __restrict __restrict__"},
    {"lost-tensor-cores", "", "mma_sync"},
    {"no-fma", "__fadd_rn __fmul_rn __dadd_rn __dmul_rn", "fma fmaf"},
    {"precise-division", "__fdiv_rn __frcp_rn __fsqrt_rn", "__fdividef rsqrtf"},
    {"precise-math", "__fdiv_rn __frcp_rn __fsqrt_rn", "__fdividef " FAST_INTRINSICS},
    {"repeated-access", "volatile", ""},
    {"scalar-access", "", "float2 float4 double2 int2 int4 uint2 uint4"},
    {"scalar-half", "", "half2 __half2"},
    {"unrolling", "unroll", ""},
};

static uint32_t count_word(const Analysis *analysis, const char *word, size_t length)
{
    uint32_t count = map_get(&analysis->source.edited_words, hash_bytes(word, length));
    return count == NONE ? 0 : count;
}

static bool has_more_of(const Analysis *own, const Analysis *other, const char *words)
{
    for (size_t length; (length = strcspn(words, " ")); words += length + !!words[length])
        if (count_word(own, words, length) > count_word(other, words, length))
            return true;
    return false;
}

static bool is_meant(const Analysis *const sides[SIDES], const Wording *wording)
{
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++)
        if (equals(SIGNS[i].id, wording->id))
            return !SIGNS[i].gained || has_more_of(sides[SIDE_B], sides[SIDE_A], SIGNS[i].gained) ||
                   has_more_of(sides[SIDE_A], sides[SIDE_B], SIGNS[i].lost);
    return false;
}

void mark_intended(const Analysis *const sides[SIDES], Comparison *comparison)
{
    if (!comparison->has_sources || comparison->has_other_flags)
        return;
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        comparison->causes[cause].is_intended =
            comparison->causes[cause].blame[SIDE_B] && is_meant(sides, cause_wording(cause));
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        FOR_EACH (HazardEvidence, evidence, &comparison->hazards.of[hazard].evidence[SIDE_B])
            evidence->is_intended = is_meant(sides, hazard_wording(hazard));
}
