/* Machine code as YAML and JSON have it. */
#include "analyze/facts/symbols.h"
#include "report/views/figures.h"
#include "report/views/patch_report.h"
#include "report/views/sass_report.h"
#include "report/words/sass_words.h"

static void put_sass_figures(DocNode *map, const SassKernel *kernel)
{
    static const char *const KEYS[SASS_FIGURE_COUNT] = {
        "registers", "local_stores", "stack", "shared", "code", "instructions"};
    put_string(map, "name", demangle(map->arena, kernel->name));
    put_string(map, "target", kernel->target);
    for (SassFigure figure = 0; figure < SASS_FIGURE_COUNT; figure++)
        if (kernel->figures[figure] >= 0)
            put_integer(map, KEYS[figure], kernel->figures[figure]);
    if (kernel->has_estimated_registers)
        put_bool(map, "registers_estimated", true);
}

static void put_sass_loop(DocNode *map, const SassLoop *loop)
{
    put_integer(map, "instructions", loop->last - loop->first + 1);
    put_integer(map, "depth", loop->depth);
    put_string(map, "source", loop->source);
}

static void put_mix(DocNode *map, const SassKernel *before, const SassKernel *after)
{
    Counts opcodes = counts_between(map->arena, &before->opcodes, &after->opcodes),
           classes = counts_between(map->arena, &before->classes, &after->classes);
    put_counts(map, "opcodes", &opcodes, NONE);
    put_counts(map, "classes", &classes, NONE);
}

static void put_sass_change(DocNode *map, const SassChange *change)
{
    put_string(map, "name", demangle(map->arena, newest_sass(change)->name));
    if (change->file)
        put_string(map, "file", change->file);
    put_string(map, "status", sass_status(change));
    Strings others = sass_other_facts(map->arena, change);
    put_strings(map, "also_differs_in", &others);
    SassFindings findings = sass_findings(map->arena, change);
    DocNode *list = put_list(map, "findings");
    FOR_EACH (const SassFinding, finding, &findings) {
        put_string(put_map(list, NULL), "id", finding->id);
        put_string(list->last, "side", side_key(finding->side));
        put_string(list->last, "text", finding->text);
    }
    for (int side = 0; side < SIDES; side++)
        if (change->sides[side].name)
            put_sass_figures(put_map(map, side_key(side)), &change->sides[side]);
    put_mix(map, &change->sides[SIDE_A], &change->sides[SIDE_B]);
    list = put_list(map, "loops");
    FOR_EACH (const SassLoopPair, pair, &change->loops) {
        DocNode *row = put_map(list, NULL);
        for (int side = 0; side < SIDES; side++)
            if (pair->loops[side] != NONE)
                put_sass_loop(put_map(row, side_key(side)),
                              &change->sides[side].loops.items[pair->loops[side]]);
    }
}

void put_sass_diff(DocNode *document, const SassDiff *sass, uint32_t top)
{
    if (!sass->was_made)
        return;
    DocNode *map = put_map(document, "sass");
    put_integer(map, "code_delta", sass->code_bytes[SIDE_B] - sass->code_bytes[SIDE_A]);
    put_integer(map, "equivalent_functions", sass->equivalent);
    put_integer(map, "retimed_instructions", sass->retimed);
    put_integer(map, "identical_cubins", sass->identical_cubins);
    put_strings(map, "other_variables", &sass->other_variables);
    put_integer(map, "omitted_functions", sass->changes.count - MIN(sass->changes.count, top));
    DocNode *functions = put_list(map, "functions");
    for (uint32_t i = 0; i < MIN(sass->changes.count, top); i++)
        put_sass_change(put_map(functions, NULL), &sass->changes.items[i]);
    if (sass->patch.functions.count)
        put_patch(map, &sass->patch);
}

void put_sass_profile(DocNode *document, const SassProfile *profile, uint32_t top)
{
    put_string(document, "path", profile->path);
    if (profile->notes.count)
        put_strings(document, "notes", &profile->notes);
    DocNode *sass = put_map(document, "sass");
    put_integer(sass, "code", sass_total(profile, SASS_FIGURE_CODE));
    put_integer(sass, "instructions", sass_total(profile, SASS_FIGURE_INSTRUCTIONS));
    put_integer(sass, "omitted_functions",
                profile->kernels.count - MIN(profile->kernels.count, top));
    DocNode *functions = put_list(sass, "functions");
    for (uint32_t i = 0; i < MIN(profile->kernels.count, top); i++) {
        const SassKernel *kernel = &profile->kernels.items[i];
        DocNode *map = put_map(functions, NULL);
        put_sass_figures(map, kernel);
        put_mix(map, &(SassKernel){0}, kernel);
        put_strings(map, "calls", &kernel->callees);
        DocNode *loops = put_list(map, "loops");
        FOR_EACH (const SassLoop, loop, &kernel->loops)
            put_sass_loop(put_map(loops, NULL), loop);
    }
}
