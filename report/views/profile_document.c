/* The profile as YAML and JSON have it. */
#include "analyze/facts/symbols.h"
#include "report/views/assembly_report.h"
#include "report/views/figures.h"
#include "report/views/fix_report.h"
#include "report/views/hazard_report.h"
#include "report/views/loop_report.h"
#include "report/views/main_loop_report.h"
#include "report/views/profile_report.h"
#include "report/words/advice.h"

static void put_build(DocNode *parent, const Build *build)
{
    DocNode *map = put_map(parent, "build");
    put_string(map, "producer", producer_name(build->producer));
    put_string(map, "toolkit", build->toolkit);
    put_string(map, "ptx_version", build->ptx_version);
    put_string(map, "target", build->target);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (build->settings[id].answer == ANSWER_UNKNOWN)
            put_string(map, setting_name(id), NULL);
        else
            put_bool(map, setting_name(id), build->settings[id].answer == ANSWER_YES);
    }
    DocNode *evidence = put_map(map, "evidence");
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (build->settings[id].evidence)
            put_string(evidence, setting_name(id), build->settings[id].evidence);
}

static void put_config(DocNode *parent, const KernelConfig *config)
{
    if (!config->knobs[KNOB_WARPS] && !config->has_metadata && !config->ir_hash)
        return;
    DocNode *map = put_map(parent, "config");
    for (Knob knob = 0; knob < KNOB_COUNT; knob++)
        if (config->knobs[knob])
            put_string(map, knob_name(knob), config->knobs[knob]);
    if (config->has_shared_bytes)
        put_integer(map, "shared_bytes", config->shared_bytes);
    DocNode *list = config->ir_hash ? put_list(map, "arguments") : NULL;
    FOR_EACH (const KernelArgument, argument, &config->arguments) {
        DocNode *row = put_map(list, NULL);
        put_string(row, "name", argument->name);
        put_string(row, "type", argument->type);
        put_integer(row, "divisibility", argument->divisibility);
    }
}

static void put_resources(DocNode *map, const Resources *resources)
{
    put_integer(map, "registers", resources->registers);
    put_integer(map, "shared_bytes", resources->memory[SPACE_SHARED]);
    put_integer(map, "local_bytes", resources->memory[SPACE_LOCAL]);
    put_integer(map, "const_bytes", resources->memory[SPACE_CONST]);
}

static void put_advice(DocNode *parent, const Profile *profile)
{
    DocNode *list = put_list(parent, "advice");
    AdviceList all = advise(parent->arena, profile);
    FOR_EACH (const Advice, advice, &all) {
        DocNode *map = put_map(list, NULL);
        put_string(map, "id", cause_id(advice->cause));
        put_integer(map, "saves_bytes", advice->saves_bytes);
        put_string(map, "why", advice->finding);
        if (advice->cause == CAUSE_PRECISE_MATH)
            put_strings(map, "leaves", &advice->leaves);
        put_fix(map, advice->fix);
        put_string(map, "tradeoff", advice->tradeoff);
    }
}

static void put_routine(DocNode *table, Routine routine, int64_t sites, Size size)
{
    DocNode *row = put_map(table, routine_name(routine));
    put_integer(row, "sites", sites);
    put_integer(row, "instructions", size.instructions);
    put_integer(row, "bytes", size.bytes);
}

static void put_math(DocNode *parent, const Profile *profile)
{
    DocNode *math = put_map(parent, "math"), *madc = put_map(parent, "madc_hi");
    put_counts(math, "approx", &profile->approximate, NONE);
    put_counts(math, "precise", &profile->precise, NONE);
    put_integer(madc, "count", counts_total(&profile->madc_hi));
    put_counts(madc, "from", &profile->madc_hi, NONE);
    DocNode *precise = put_map(parent, "libdevice"), *fast = put_map(parent, "fast_forms");
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        const RoutineProfile *use = &profile->routines[routine];
        if (use->sites)
            put_routine(precise, routine, use->sites, use->size);
        if (use->called_sites)
            put_integer(precise->last, "called", use->called_sites);
        if (use->sites && use->support.bytes)
            put_integer(precise->last, "helper_bytes", use->support.bytes);
        if (use->fast_sites)
            put_routine(fast, routine, use->fast_sites, use->fast_size);
    }
}

static void put_site(DocNode *map, const SiteProfile *site)
{
    static const char *const KINDS[] = {"inlined", "called", "fast"};
    put_string(map, "routine", routine_name(site->routine));
    if (site->or_else != NO_ROUTINE)
        put_string(map, "or", routine_name(site->or_else));
    put_string(map, "form", KINDS[site->kind]);
    put_string(map, "function", demangle(map->arena, site->function));
    DocNode *lines = put_list(map, "lines");
    put_integer(lines, NULL, site->first_line);
    put_integer(lines, NULL, site->last_line);
    if (site->source)
        put_string(map, "source", site->source);
    put_size(map, site->size);
}

static void put_function(DocNode *map, const FunctionProfile *function)
{
    put_string(map, "name", demangle(map->arena, function->name));
    put_string(map, "kind",
               function->is_kernel    ? "kernel"
               : function->is_reached ? "function"
                                      : "unused");
    put_size(map, function->size);
    put_resources(put_map(map, "declared"), &function->resources);
    put_loops(map, &function->loops);
}

static void put_module(DocNode *map, const ModuleProfile *module)
{
    put_string(map, "name", module->name);
    put_string(map, "target", module->target);
    put_size(map, module->size);
}

static void put_lists(DocNode *parent, const Profile *profile, uint32_t top)
{
    DocNode *functions = put_list(parent, "functions"), *sites = put_list(parent, "sites");
    PUT_LARGEST(functions, &profile->functions, top, put_function, "name", "function");
    PUT_LARGEST(sites, &profile->sites, top, put_site, "routine", "site");
    if (profile->modules.count > 1) {
        DocNode *modules = put_list(parent, "modules");
        PUT_LARGEST(modules, &profile->modules, top, put_module, "name", "module");
    }
}

static void put_contents(DocNode *map, const Profile *profile)
{
    DocNode *owners = put_map(map, "bytes_by_owner");
    for (Owner owner = 0; owner < OWNER_COUNT; owner++)
        if (profile->owned[owner].bytes)
            put_integer(owners, owner_name(owner), profile->owned[owner].bytes);
    put_resources(put_map(map, "declared"), &profile->resources);
    DocNode *mix = put_map(map, "mix");
    put_counts(mix, "classes", &profile->classes, NONE);
    put_counts(mix, "opcodes", &profile->opcodes, OP_UNKNOWN);
    if (profile->unknown_opcodes.rows.count)
        put_counts(map, "unknown_opcodes", &profile->unknown_opcodes, OP_UNKNOWN);
}

void put_profile(DocNode *map, const Profile *profile, uint32_t top)
{
    put_string(map, "path", profile->path);
    if (profile->filter)
        put_string(map, "filter", profile->filter);
    put_size(map, profile->size);
    if (profile->notes.count)
        put_strings(map, "notes", &profile->notes);
    put_build(map, &profile->build);
    put_config(map, &profile->config);
    put_math(map, profile);
    put_advice(map, profile);
    put_assembly(map, &profile->assembly, top);
    put_contents(map, profile);
    put_lists(map, profile, top);
}

void write_profile(Output *out, const Profile *profile, uint32_t top)
{
    if (!wants_document(out)) {
        write_profile_page(out, profile, top);
        return;
    }
    DocNode *document = document_new(out->arena);
    put_profile(document, profile, top);
    put_profile_hazards(document, profile);
    put_profile_main_loops(document, &profile->hazards.main_loops, top);
    write_document(out, document);
}
