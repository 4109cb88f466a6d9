#include "analyze/facts/build.h"

#include "analyze/facts/analysis.h"
#include "support/text.h"

enum { FIRST_TARGET_WITH_FTZ = 20 };

const char *setting_name(SettingId id)
{
    static const char *const NAMES[SETTING_COUNT] = {
        "fast_math", "ftz", "precise_division", "precise_sqrt", "fmad", "debug", "line_info"};
    return NAMES[id];
}

const char *describe_toolchain(Arena *arena, const Build *build)
{
    Text text = {.arena = arena};
    text_add(&text, build->producer ? producer_name(build->producer) : "compiler not named");
    if (build->toolkit)
        text_format(&text, ", CUDA %s", build->toolkit);
    text_format(&text, ", PTX %s, %s",
                build->ptx_version ? build->ptx_version : "of several versions",
                build->target ? build->target : "several targets");
    return text_string(&text);
}

bool has_nvcc_flags(const Build *build)
{
    return build->producer == PRODUCER_NVVM || build->producer == PRODUCER_OPEN64 ||
           build->producer == PRODUCER_UNKNOWN;
}

unsigned target_number(const char *target)
{
    return (unsigned)strtoull(target + strcspn(target, "0123456789"), NULL, 10);
}

/* Intrinsics and inline assembly make exceptions, so the majority decides. */
static Setting vote(Arena *arena, uint32_t yes, const char *for_it, uint32_t no,
                    const char *against)
{
    if (yes == no)
        return (Setting){0};
    return (Setting){yes > no ? ANSWER_YES : ANSWER_NO,
                     arena_format(arena, "%u %s, %u %s", yes, for_it, no, against)};
}

static const Site *find_replaceable_site(const Analysis *analysis, bool is_fast)
{
    FOR_EACH (const Site, site, &analysis->sites)
        if ((site->kind == SITE_FAST) == is_fast && is_always_replaced(site->routine))
            return site;
    return NULL;
}

static Setting read_fast_math(Arena *arena, const Analysis *analysis, const Build *build)
{
    const uint32_t *count = analysis->tally.count;
    const Site *precise = find_replaceable_site(analysis, false);
    Answer ftz = build->settings[SETTING_FTZ].answer;
    uint32_t exact =
        count[TRAIT_ROUNDED_DIVISION] + count[TRAIT_FULL_DIVISION] + count[TRAIT_ROUNDED_SQRT];
    uint32_t approximate = count[TRAIT_APPROXIMATE_DIVISION] + count[TRAIT_APPROXIMATE_SQRT];
    /* Only NVIDIA's compilers tie fast math to .ftz. */
    bool needs_ftz = !runs_on_llvm(build->producer) || build->producer == PRODUCER_RUST;
    if (precise)
        return (Setting){ANSWER_NO,
                         arena_format(arena, "full-precision %s at line %u",
                                      routine_name(precise->routine),
                                      statement_at(&analysis->module, precise->anchor)->line)};
    if (exact > approximate)
        return (Setting){ANSWER_NO,
                         arena_format(arena, "%u full-precision div, rcp or sqrt", exact)};
    if (ftz == ANSWER_NO && needs_ftz)
        return (Setting){ANSWER_NO, "float arithmetic lacks the .ftz that fast math adds"};
    if (ftz == ANSWER_YES && (approximate || find_replaceable_site(analysis, true)))
        return (Setting){
            ANSWER_YES, "float arithmetic has .ftz, and .approx stands where full precision would"};
    return (Setting){0};
}

static void read_math_settings(Arena *arena, const Analysis *analysis, Build *build)
{
    const uint32_t *count = analysis->tally.count;
    Setting *settings = build->settings;
    if (target_number(build->target) >= FIRST_TARGET_WITH_FTZ)
        settings[SETTING_FTZ] =
            vote(arena, count[TRAIT_FTZ], "with .ftz", count[TRAIT_NOT_FTZ], "without");
    /* Beside rounded divisions and without .ftz, an .approx is a call of __fdividef and no flag. */
    bool has_intrinsics =
        count[TRAIT_ROUNDED_DIVISION] && settings[SETTING_FTZ].answer == ANSWER_NO;
    settings[SETTING_PRECISE_DIVISION] =
        vote(arena, count[TRAIT_ROUNDED_DIVISION], "div or rcp with .rn",
             count[TRAIT_FULL_DIVISION] + (has_intrinsics ? 0 : count[TRAIT_APPROXIMATE_DIVISION]),
             has_intrinsics ? "with .full" : "with .approx or .full");
    settings[SETTING_PRECISE_SQRT] = vote(arena, count[TRAIT_ROUNDED_SQRT], "sqrt.rn",
                                          count[TRAIT_APPROXIMATE_SQRT], "sqrt.approx");
    settings[SETTING_FMAD] =
        vote(arena, count[TRAIT_FUSABLE] + count[TRAIT_FMA], "fused or free to fuse",
             count[TRAIT_UNFUSABLE], "mul or add with a rounding mode");
    settings[SETTING_FAST_MATH] = read_fast_math(arena, analysis, build);
}

Build read_build(Arena *arena, const Analysis *analysis)
{
    const Module *module = &analysis->module;
    Build build = {.producer = read_producer(module),
                   .toolkit = read_toolkit(arena, module),
                   .ptx_version = arena_string(arena, module->version),
                   .target = arena_string(arena, module->target),
                   .address_size = module->address_size};
    build.has_cpp_asserts = has_cpp_asserts(module, build.producer);
    read_math_settings(arena, analysis, &build);
    /* Triton and Julia have no unoptimised build: their `debug` comes with line info. */
    bool is_debug = module->has_debug_target && !is_tile_language(build.producer) &&
                    build.producer != PRODUCER_JULIA;
    build.settings[SETTING_DEBUG] = is_debug ? (Setting){ANSWER_YES, "`debug` on the .target line"}
                                             : (Setting){ANSWER_NO, "no mark of a debug build"};
    build.settings[SETTING_LINE_INFO] = module->locations.count
                                            ? (Setting){ANSWER_YES, "has .loc directives"}
                                            : (Setting){ANSWER_NO, "no .loc directive"};
    return build;
}
