/* From two analysed modules to their Comparison. */
#include "analyze/compare/citations.h"
#include "analyze/compare/findings.h"
#include "analyze/compare/intent.h"
#include "support/parallel.h"
#include "support/text.h"

static Verdict judge(const Difference *d)
{
    const Module *a = &d->sides[SIDE_A]->module, *b = &d->sides[SIDE_B]->module;
    if (d->lone_side != NO_SIDE)
        return d->counts_scope || d->parts.count > 1 ? VERDICT_DIFFERENT : VERDICT_IDENTICAL;
    if (!d->request->pair[SIDE_A] && a->size == b->size && memcmp(a->text, b->text, a->size) == 0)
        return VERDICT_IDENTICAL;
    return d->is_equivalent ? VERDICT_EQUIVALENT : VERDICT_DIFFERENT;
}

static void note_setting(Arena *arena, Comparison *comparison, SettingChange change)
{
    if (change.values[SIDE_A] && change.values[SIDE_B] &&
        !equals(change.values[SIDE_A], change.values[SIDE_B]))
        ARRAY_PUSH(arena, &comparison->settings, change);
}

static void record_settings(Arena *arena, Comparison *comparison)
{
    static const char *const ANSWERS[] = {
        [ANSWER_UNKNOWN] = NULL, [ANSWER_NO] = "false", [ANSWER_YES] = "true"};
    const Build *a = &comparison->profiles[SIDE_A].build, *b = &comparison->profiles[SIDE_B].build;
    const SettingChange toolchain[] = {
        {"producer",
         {producer_name(a->producer),
          producer_name(producers_differ(a->producer, b->producer) ? b->producer : a->producer)},
         false},
        {"toolkit", {a->toolkit, b->toolkit}, false},
        {"ptx_version", {a->ptx_version, b->ptx_version}, false},
        {"target", {a->target, b->target}, false},
        {"address_size",
         {with_commas(arena, a->address_size), with_commas(arena, b->address_size)},
         false},
    };
    for (size_t i = 0; i < COUNT_OF(toolchain) && comparison->toolchain_differs; i++)
        note_setting(arena, comparison, toolchain[i]);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        note_setting(
            arena, comparison,
            (SettingChange){setting_name(id),
                            {ANSWERS[a->settings[id].answer], ANSWERS[b->settings[id].answer]},
                            true});
}

typedef struct {
    const Difference *d;
    Profile *profiles;
    Arena arenas[SIDES];
} Profiling;

static void profile_side(void *context, uint32_t side)
{
    Profiling *work = context;
    const Difference *d = work->d;
    if (d->lone_side == (int)(side ^ 1))
        return;
    const Module *module = &d->sides[side]->module;
    bool *is_counted = ARENA_NEW(&work->arenas[side], bool, module->functions.count);
    for (uint32_t i = 0; i < module->functions.count; i++)
        is_counted[i] = d->part_of[side][i] != NONE;
    work->profiles[side] =
        profile_module(&work->arenas[side], d->sides[side], d->request, is_counted);
}

static void record_profiles(Arena *arena, const Difference *d, Comparison *comparison)
{
    Profiling work = {.d = d, .profiles = comparison->profiles};
    parallel_for(SIDES, d->request->threads, profile_side, &work);
    for (int side = 0; side < SIDES; side++)
        arena_adopt(arena, &work.arenas[side]);
}

static void record_sources(const Difference *d, Comparison *comparison)
{
    const SourceFacts *a = &d->sides[SIDE_A]->source, *b = &d->sides[SIDE_B]->source;
    comparison->has_sources = a->is_known || b->is_known;
    comparison->has_other_flags =
        a->is_known && b->is_known && (a->flags != b->flags || d->toolchain_differs);
}

/* The assembler's options leave no trace in PTX, but two builds that they set apart do differ. */
static void record_assembler_options(Arena *arena, const Difference *d, Comparison *comparison)
{
    const char *a = d->sides[SIDE_A]->machine.options, *b = d->sides[SIDE_B]->machine.options;
    comparison->knows_assembler_options = a && b;
    if (!a || !b || equals(a, b))
        return;
    note_setting(arena, comparison,
                 (SettingChange){
                     "ptxas_options",
                     {arena_string(arena, *a ? a : "none"), arena_string(arena, *b ? b : "none")},
                     false});
    comparison->has_other_flags |=
        d->sides[SIDE_A]->machine.is_of_source && d->sides[SIDE_B]->machine.is_of_source;
    if (comparison->assembly.changed.count)
        comparison->verdict = VERDICT_DIFFERENT;
}

static void record_assemblers(Arena *arena, const Request *request, Comparison *comparison)
{
    const char *a = request->ptxas[SIDE_A] ? request->ptxas[SIDE_A] : "ptxas",
               *b = request->ptxas[SIDE_B] ? request->ptxas[SIDE_B] : "ptxas";
    if (!names_two_assemblers(request))
        return;
    note_setting(arena, comparison, (SettingChange){"ptxas", {a, b}, false});
    comparison->differs_below_ptx = comparison->assembly.changed.count;
    if (comparison->differs_below_ptx)
        comparison->verdict = VERDICT_DIFFERENT;
}

static const char *launch_of(Arena *arena, const Function *kernel)
{
    const uint32_t *block = kernel->launched_block;
    return block[2] > 1   ? arena_format(arena, "%ux%ux%u", block[0], block[1], block[2])
           : block[1] > 1 ? arena_format(arena, "%ux%u", block[0], block[1])
                          : arena_format(arena, "%u", block[0]);
}

/* The same code in other blocks is another program, if that brings a problem or ends one. */
static void record_launches(Arena *arena, const Difference *d, Comparison *comparison)
{
    FOR_EACH (const Part, part, &d->parts) {
        if (!is_launched_otherwise(d, part))
            continue;
        ARRAY_PUSH(arena, &comparison->notes,
                   arena_format(arena, "%s is launched with blocks of %s threads, was %s.",
                                part_name(arena, d, part),
                                launch_of(arena, function_of(d, part, SIDE_B)),
                                launch_of(arena, function_of(d, part, SIDE_A))));
        if (comparison->problems.rows.count)
            comparison->verdict = VERDICT_DIFFERENT;
    }
}

void compare_modules(Arena *arena, const Analysis *const sides[SIDES], const Request *request,
                     Comparison *comparison)
{
    Arena scratch = {0};
    Difference *d = find_difference(&scratch, sides, request);
    PartChanges *found = find_changes(d);
    comparison->verdict = comparison->ptx_verdict = judge(d);
    for (int side = 0; side < SIDES; side++)
        comparison->was_assembled |= d->sides[side]->machine.was_asked;
    record_sources(d, comparison);
    comparison->toolchain_differs = d->toolchain_differs;
    if (d->unoptimised_side != NO_SIDE && d->lone_side == NO_SIDE)
        comparison->lost_optimiser[d->unoptimised_side] = true;
    record_profiles(arena, d, comparison);
    if (d->lone_side == NO_SIDE)
        record_settings(arena, comparison);
    comparison->configs = compare_configs(arena, d);
    ResultRow *results = prove_parts(arena, d);
    record_functions(arena, d, results, comparison);
    record_causes(arena, d, found, comparison);
    record_changes(arena, d, found, comparison);
    comparison->hazards = compare_hazards(arena, d, found);
    for (int side = 0; side < SIDES; side++)
        hazards_in_dialect(arena, &comparison->hazards, side, d->sides[side]->build.producer);
    comparison->problems = compare_problems(arena, d, found);
    record_launches(arena, d, comparison);
    record_results(arena, d, results, &comparison->problems, &comparison->results);
    changes_hand_over(arena, d, found);
    mark_intended(d->sides, comparison);
    comparison->assembly = compare_assemblies(arena, d);
    record_assembler_options(arena, d, comparison);
    record_assemblers(arena, request, comparison);
    comparison->patches = make_patches(arena, d);
    list_comparison(arena, d, comparison);
    difference_free(d);
    arena_free(&scratch);
}
