/* Makes the profile of one module. */
#include "analyze/check/availability.h"
#include "analyze/check/releases.h"
#include "analyze/compare/forecast.h"
#include "analyze/compare/keep.h"
#include "analyze/compare/profile.h"
#include "analyze/facts/place.h"
#include "support/text.h"

enum { LONGEST_GAP_IN_SITE = 12 }; /* statements */

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    Profile *profile;
    uint32_t *all_by_form, *own_by_form; /* own: outside full-precision routines */
} Profiler;

static void count_variable(const Module *module, const Variable *variable, Resources *resources)
{
    const Form *form = variable_form(module, variable);
    if (form->space == SPACE_REG)
        resources->registers += variable->copies == NONE ? 1 : variable->copies;
    else if (!(form->modifiers & MOD_EXTERN))
        resources->memory[form->space] += (int64_t)variable_size(module, variable);
}

static void count_instructions(Profiler *c, uint32_t function)
{
    const Module *module = &c->analysis->module;
    FOR_EACH_INDEX (i, module->functions.items[function].statements) {
        const Statement *statement = statement_at(module, i);
        if (!is_instruction(statement))
            continue;
        const Form *form = form_of(module, statement);
        c->all_by_form[statement->id]++;
        c->own_by_form[statement->id] += c->analysis->owners[i] != OWNER_ROUTINE;
        if (form->opcode == OP_MADC && form->modifiers & MOD_HI) {
            Routine routine = routine_behind(c->analysis, function, i);
            counts_add(c->arena, &c->profile->madc_hi,
                       routine == NO_ROUTINE ? "own code" : routine_name(routine), 1);
        }
    }
}

/* What was hoisted out of a loop, or is shared with another site, does not make it start there. */
static uint32_t first_line_of(const Module *module, const Site *site)
{
    const uint32_t *first = bsearch(&site->anchor, site->statements.items, site->statements.count,
                                    sizeof site->anchor, compare_indices);
    while (first && first > site->statements.items && first[0] - first[-1] <= LONGEST_GAP_IN_SITE)
        first--;
    return statement_at(module, first ? *first : site->anchor)->line;
}

static void count_site(Profiler *c, const Site *site, const char *function)
{
    const Module *module = &c->analysis->module;
    RoutineProfile *routine = &c->profile->routines[site->routine];
    *(site->kind == SITE_FAST ? &routine->fast_sites : &routine->sites) += 1;
    routine->called_sites += site->kind == SITE_CALLED;
    size_add(site->kind == SITE_FAST ? &routine->fast_size : &routine->size, site->size);
    const Location *location = own_location(module, statement_at(module, site->anchor));
    ARRAY_PUSH(c->arena, &c->profile->sites,
               (SiteProfile){site->routine, site->or_else, site->kind, function,
                             first_line_of(module, site),
                             statement_at(module, *ARRAY_LAST(&site->statements))->line,
                             source_line(c->arena, module, location), site->size});
}

static void count_owned(Profile *profile, const Size *owned)
{
    for (int owner = 0; owner < OWNER_COUNT; owner++) {
        size_add(&profile->owned[owner], owned[owner]);
        size_add(&profile->size, owned[owner]);
    }
    Answer is_debug = profile->build.settings[SETTING_DEBUG].answer;
    profile->removable[is_debug == ANSWER_YES ? CAUSE_DEBUG_BUILD : CAUSE_LINE_INFO] +=
        owned[OWNER_DEBUG_DATA].bytes + owned[OWNER_LINE_INFO].bytes;
    profile->removable[CAUSE_ASSERTS] += owned[OWNER_ASSERT].bytes;
    profile->removable[CAUSE_PRINTF] += owned[OWNER_PRINTF].bytes;
}

static void count_body(Profiler *c, uint32_t index)
{
    const Module *module = &c->analysis->module;
    const Function *function = &module->functions.items[index];
    const FunctionFacts *facts = &c->analysis->functions[index];
    FunctionProfile row = {arena_string(c->arena, name_text(module, function->name)),
                           function->is_kernel, facts->is_reached, .size = facts->size};
    if (c->analysis->is_one_of_many && facts->is_reached)
        row.identity = function_identity(c->arena, module, index);
    FOR_EACH_INDEX (i, function->variables) {
        count_variable(module, &module->variables.items[i], &row.resources);
        count_variable(module, &module->variables.items[i], &c->profile->resources);
    }
    ARRAY_PUSH(c->arena, &c->profile->functions, row);
    count_instructions(c, index);
    FOR_EACH_INDEX (i, facts->sites)
        count_site(c, &c->analysis->sites.items[i], row.name);
}

static void count_function(Profiler *c, uint32_t index)
{
    Profile *profile = c->profile;
    const FunctionFacts *facts = &c->analysis->functions[index];
    count_owned(profile, facts->owned);
    tally_add(&profile->tally, &facts->tally);
    if (facts->serves != NO_ROUTINE && facts->owned[OWNER_ROUTINE].bytes)
        size_add(&profile->routines[facts->serves].support, facts->size);
    if (!facts->is_reached)
        profile->removable[CAUSE_UNUSED_FUNCTIONS] += facts->size.bytes;
    if (profile->build.settings[SETTING_FAST_MATH].answer != ANSWER_YES)
        profile->removable[CAUSE_PRECISE_MATH] += fast_math_saving(c->analysis, index);
    if (c->analysis->module.functions.items[index].has_body)
        count_body(c, index);
}

static void count_module_scope(Profiler *c)
{
    const Module *module = &c->analysis->module;
    count_owned(c->profile, c->analysis->outside);
    FOR_EACH (const Variable, variable, &module->variables)
        if (variable->function == NONE)
            count_variable(module, variable, &c->profile->resources);
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        size_add(&c->profile->routines[routine].support, c->analysis->tables[routine]);
    c->profile->removable[CAUSE_PRECISE_MATH] += fast_math_table_saving(c->analysis);
}

static void count_form(Profiler *c, const Form *form, uint32_t all, uint32_t own)
{
    Profile *profile = c->profile;
    const char *opcode = opcode_name(c->arena, form);
    counts_add(c->arena, &profile->classes, class_name(form->class), all);
    counts_add(c->arena, &profile->opcodes, opcode, all);
    if (form->opcode == OP_UNKNOWN)
        counts_add(c->arena, &profile->unknown_opcodes, opcode, all);
    bool has_both_kinds = form->class == CLASS_SPECIAL_FUNCTION || form->opcode == OP_DIV;
    /* PTX before 1.4 has no .approx, yet approximates everything that it has no rounding mode for.
     */
    bool is_precise = form->modifiers & (MOD_ROUNDED | MOD_FULL);
    if (own && has_both_kinds && form->type.kind == KIND_FLOAT)
        counts_add(c->arena, is_precise ? &profile->precise : &profile->approximate, opcode, own);
}

/* Its size includes the functions that moved, though another pair of modules counts those. */
static ModuleProfile module_row(const Profiler *c, const Request *request)
{
    const Module *module = &c->analysis->module;
    ModuleProfile row = {
        arena_string(c->arena, module->name), c->profile->build.target, c->profile->size, {0}};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        row.answers[id] = c->profile->build.settings[id].answer;
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (c->analysis->functions[module->functions.items[i].definition].is_elsewhere &&
            is_selected(module, &module->functions.items[i], request))
            size_add(&row.size, c->analysis->functions[i].size);
    return row;
}

static void note_novelties(Arena *arena, Profile *profile)
{
    const Build *build = &profile->build;
    if (is_older(newest_ptx_version(), build->ptx_version))
        ARRAY_PUSH(arena, &profile->notes,
                   arena_format(arena, "PTX %s is newer than any version that ptxdiff knows.",
                                build->ptx_version));
    if (!is_known_gpu(target_number(build->target)) && !equals(build->target, "unknown"))
        ARRAY_PUSH(arena, &profile->notes,
                   arena_format(arena, "The target %s is unknown to ptxdiff.", build->target));
}

Profile profile_module(Arena *arena, const Analysis *analysis, const Request *request,
                       const bool *is_counted)
{
    const Module *module = &analysis->module;
    Arena scratch = {0};
    Profile profile = {.build = analysis->build};
    keep_build(arena, &profile.build);
    Profiler c = {arena, analysis, &profile, ARENA_NEW(&scratch, uint32_t, module->forms.count),
                  ARENA_NEW(&scratch, uint32_t, module->forms.count)};
    if (!request->function && !analysis->is_scope_elsewhere)
        count_module_scope(&c);
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (is_counted ? is_counted[i] : is_selected(module, &module->functions.items[i], request))
            count_function(&c, i);
    for (uint32_t i = 0; i < module->forms.count; i++)
        if (c.all_by_form[i])
            count_form(&c, &module->forms.items[i], c.all_by_form[i], c.own_by_form[i]);
    if (!analysis->is_scope_elsewhere)
        ARRAY_PUSH(arena, &profile.modules, module_row(&c, request));
    note_novelties(arena, &profile);
    keep_new_strings(arena, &profile.notes, &analysis->config.notes);
    profile.config = kept_config(arena, &analysis->config);
    profile.assembly = assembly_of(arena, analysis, request, is_counted);
    for (uint32_t i = 0; i < analysis->machine.notes.count; i++)
        ARRAY_PUSH(arena, &profile.notes, arena_string(arena, analysis->machine.notes.items[i]));
    arena_free(&scratch);
    return profile;
}
