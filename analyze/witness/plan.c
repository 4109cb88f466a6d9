#include "analyze/witness/plan.h"

#include "analyze/graph/calls.h"
#include "analyze/graph/operands.h"

enum { DEEPEST_CALL = 32, PLAN_WORK = 1 << 22 };

/* These make a statement part of the slice. */
enum { MATTERS = MAY_ACCESS | MAY_SYNC };

Plan plan_open(Arena *arena, const Graphs *graphs, uint32_t kernel, bool has_values)
{
    return (Plan){.arena = arena,
                  .graphs = graphs,
                  .module = graphs->module,
                  .kernel = kernel,
                  .has_values = has_values,
                  .meanings = ARENA_NEW(arena, Meaning, graphs->module->forms.count),
                  .work_left = PLAN_WORK};
}

static unsigned effects_at_depth(Plan *plan, uint32_t function, int depth);

static unsigned call_effects(Plan *plan, const Statement *call, int depth)
{
    const Operand *callee = call_target(plan->module, call);
    return callee && has_body(plan->module, callee)
               ? effects_at_depth(plan, callee->id, depth + 1)
               : effects_of_external(callee_name(plan->module, call));
}

static unsigned effects_at_depth(Plan *plan, uint32_t function, int depth)
{
    unsigned effects = map_get(&plan->effects_of_function, function);
    if (effects != NONE)
        return effects;
    if (depth > DEEPEST_CALL || plan->work_left < 0)
        return MAY_SYNC_OTHER;
    /* A recursive call finds this. */
    map_put(plan->arena, &plan->effects_of_function, function, MAY_SYNC_OTHER);
    effects = 0;
    const Function *own = &plan->module->functions.items[function];
    plan->statements += own->statements.count;
    plan->work_left -= own->statements.count;
    FOR_EACH_STATEMENT (statement, plan->module, own) {
        if (!is_instruction(statement))
            continue;
        Meaning meaning = planned_meaning(plan, statement);
        effects |=
            meaning.action == ACT_CALL ? call_effects(plan, statement, depth) : meaning.effects;
    }
    map_put(plan->arena, &plan->effects_of_function, function, effects);
    return effects;
}

unsigned function_effects(Plan *plan, uint32_t function)
{
    return effects_at_depth(plan, function, 0);
}

unsigned statement_effects(Plan *plan, const Statement *instruction)
{
    Meaning meaning = planned_meaning(plan, instruction);
    return meaning.action == ACT_CALL ? call_effects(plan, instruction, 0) : meaning.effects;
}

/* How much of a statement the slice has. */
enum { NEEDS_EFFECT = 1 << 0, NEEDS_RESULT = 1 << 1 };

typedef struct {
    Plan *plan;
    Arena scratch;
    const Graph *graph;
    Program *program;
    uint8_t *needs;           /* by statement of the function */
    bool *is_register_needed; /* by register of the function */
    bool *is_block_needed;
    Lists deciders; /* by block: those whose jumps decide whether it runs */
    Indices pending;
} Slicer;

/* Control dependence, after Ferrante, Ottenstein and Warren. */
static void find_deciders(Slicer *s)
{
    const Block *blocks = s->graph->blocks.items;
    ListEntries entries = {0};
    FOR_EACH (const uint32_t, block, &s->graph->order) {
        IndexList ways = successors_of(s->graph, *block);
        for (uint32_t i = 0; ways.count > 1 && i < ways.count; i++)
            for (uint32_t at = ways.items[i];
                 at != NONE && at != blocks[*block].post_dominator.parent &&
                 s->plan->work_left-- > 0;
                 at = blocks[at].post_dominator.parent)
                ARRAY_PUSH(&s->scratch, &entries, (ListEntry){at, *block});
    }
    s->deciders = group_entries(&s->scratch, &entries, s->graph->blocks.count);
}

static void need(Slicer *s, uint32_t statement, unsigned what)
{
    uint8_t *needs = &s->needs[statement - s->graph->function->statements.first];
    if (what & ~*needs)
        ARRAY_PUSH(&s->scratch, &s->pending, statement);
    *needs |= what;
}

static void need_register(Slicer *s, const Operand *operand)
{
    uint32_t own = operand->id - s->graph->function->registers.first,
             definition = definition_read(s->graph, operand);
    s->program->is_merged[own] |=
        definition == NONE || s->graph->definitions.items[definition].statement == NONE;
    if (s->is_register_needed[own])
        return;
    s->is_register_needed[own] = true;
    IndexList writers = writers_of(s->graph, operand->id);
    s->program->is_merged[own] |= writers.count > 1;
    FOR_EACH (const uint32_t, writer, &writers) {
        s->program->is_merged[own] |=
            guard_of(s->plan->module, statement_at(s->plan->module, *writer)) != NULL;
        need(s, *writer, NEEDS_RESULT);
    }
}

static void need_block(Slicer *s, uint32_t block)
{
    if (s->is_block_needed[block])
        return;
    s->is_block_needed[block] = true;
    IndexList deciders = list_at(&s->deciders, block);
    FOR_EACH (const uint32_t, decider, &deciders)
        need(s, range_end(s->graph->blocks.items[*decider].statements) - 1, NEEDS_RESULT);
}

/* Whether its effect depends on the operand at that position. */
static bool steers_effect(const Slicer *s, Meaning meaning, const Operand *operand,
                          unsigned position)
{
    bool stores = meaning.effects & MAY_WRITE && meaning.effects & MAY_SHARE;
    if (stores && s->plan->has_values && meaning.action != ACT_ATOMIC)
        return true;
    switch (meaning.action) {
    case ACT_COPY:
        return position == 0;
    case ACT_TILE_LOAD:
    case ACT_TILE_STORE:
        return meaning.effects & MAY_ACCESS && operand->kind != OPERAND_VECTOR;
    case ACT_BARRIER:
        return !meaning.reduces || position < 3;
    case ACT_WARP_BARRIER:
        return true;
    default:
        return meaning.effects & MAY_ACCESS && operand->kind == OPERAND_ADDRESS;
    }
}

static void need_arguments(Slicer *s, uint32_t call)
{
    const Module *module = s->plan->module;
    const Operand *callee = call_target(module, statement_at(module, call));
    if (!callee || !has_body(module, callee))
        return;
    Range sequence = call_sequence(module, call);
    FOR_EACH_INDEX (i, sequence)
        if (has_opcode(module, statement_at(module, i), OP_ST))
            need(s, i, NEEDS_RESULT);
}

static void follow(Slicer *s, uint32_t index)
{
    const Module *module = s->plan->module;
    const Statement *statement = statement_at(module, index);
    Meaning meaning = planned_meaning(s->plan, statement);
    bool needs_all = s->needs[index - s->graph->function->statements.first] & NEEDS_RESULT &&
                     meaning.action != ACT_COLLECTIVE; /* whose results stay unknown */
    const Operand *operand = module->operands.items + statement->operands.first,
                  *end = operand + statement->operands.count;
    for (unsigned position = 0; operand < end; operand = operand_after(operand)) {
        bool is_guard = operand->flags & IS_GUARD;
        if (needs_all || is_guard || steers_effect(s, meaning, operand, position))
            for (const Operand *part = operand; part < operand_after(operand); part++)
                if (part->kind == OPERAND_REGISTER && part->flags & IS_READ)
                    need_register(s, part);
        position += !is_guard;
    }
    need_block(s, block_index(s->graph, index));
    if (meaning.action == ACT_CALL)
        need_arguments(s, index);
    uint32_t call = meaning.action == ACT_LOAD && form_of(module, statement)->space == SPACE_PARAM
                        ? served_call(module, index)
                        : NONE;
    if (call != NONE)
        need(s, call, NEEDS_RESULT);
}

static bool is_fatal(const Module *module, const Statement *statement)
{
    return has_opcode(module, statement, OP_TRAP) || gives_up(module, statement) ||
           is_fatal_function(callee_name(module, statement));
}

/* An assert tells which arguments are legal, and `exit` in a callee ends more than the call. */
static void find_roots(Slicer *s)
{
    const Module *module = s->plan->module;
    const Function *function = s->graph->function;
    FOR_EACH_INDEX (i, function->statements) {
        const Statement *statement = statement_at(module, i);
        if (!is_instruction(statement))
            continue;
        Meaning meaning = planned_meaning(s->plan, statement);
        if (meaning.action == ACT_COMPUTE)
            continue;
        unsigned effects = statement_effects(s->plan, statement);
        s->program->blocks[block_index(s->graph, i)].effects |= effects;
        if (meaning.effects & MAY_PASS_ARGUMENTS && !function->is_kernel &&
            served_call(module, i) == NONE)
            need(s, i, NEEDS_RESULT);
        else if (effects & MATTERS || (meaning.action <= ACT_CALL && is_fatal(module, statement)) ||
                 (has_opcode(module, statement, OP_EXIT) && !function->is_kernel))
            need(s, i, NEEDS_EFFECT);
    }
}

static Step decode(Slicer *s, uint32_t index, unsigned needs)
{
    const Module *module = s->plan->module;
    const Statement *statement = statement_at(module, index);
    Step step = {.statement = index,
                 .meaning = planned_meaning(s->plan, statement),
                 .is_result_used = needs & NEEDS_RESULT,
                 .form = form_of(module, statement),
                 .guard = guard_of(module, statement)};
    const Operand *operand = module->operands.items + statement->operands.first,
                  *end = operand + statement->operands.count;
    for (unsigned count = 0; operand < end && count < MOST_STEP_OPERANDS;
         operand = operand_after(operand))
        if (operand->joint == JOINT_COMMA && !(operand->flags & IS_GUARD))
            step.operands[count++] = operand;
    return step;
}

static void list_steps(Slicer *s)
{
    Program *program = s->program;
    uint32_t first = s->graph->function->statements.first, count = 0;
    for (uint32_t i = 0; i < s->graph->function->statements.count; i++)
        count += s->needs[i] != 0;
    ARRAY_RESERVE(s->plan->arena, &program->steps, count);
    for (uint32_t block = 0; block < s->graph->blocks.count; block++) {
        PlannedBlock *planned = &program->blocks[block];
        planned->steps.first = program->steps.count;
        FOR_EACH_INDEX (i, s->graph->blocks.items[block].statements) {
            if (!s->needs[i - first])
                continue;
            Step step = decode(s, i, s->needs[i - first]);
            if (step.meaning.action == ACT_JUMP)
                planned->has_steps_to_choose = true;
            else
                ARRAY_PUSH(s->plan->arena, &program->steps, step);
        }
        planned->steps.count = program->steps.count - planned->steps.first;
    }
}

const Program *program_of(Plan *plan, uint32_t function)
{
    Arena *arena = plan->arena;
    uint32_t index = *map_at(arena, &plan->program_of_function, function, plan->programs.count);
    if (index < plan->programs.count)
        return plan->programs.items[index];
    const Function *own = &plan->module->functions.items[function];
    /* The search of another kernel may want the graph of a callee at the same time. */
    Graph *private = function == plan->kernel ? NULL : ARENA_NEW(arena, Graph, 1);
    if (private)
        *private = graph_build(arena, plan->module, own);
    const Graph *graph = private ? private : graph_of(plan->graphs, function);
    Program *program = ARENA_NEW(arena, Program, 1);
    *program = (Program){.index = index,
                         .graph = graph,
                         .blocks = ARENA_NEW(arena, PlannedBlock, graph->blocks.count),
                         .is_merged = ARENA_NEW(arena, bool, own->registers.count)};
    ARRAY_PUSH(arena, &plan->programs, program);
    Slicer s = {.plan = plan, .graph = graph, .program = program};
    s.needs = ARENA_NEW(&s.scratch, uint8_t, own->statements.count);
    s.is_register_needed = ARENA_NEW(&s.scratch, bool, own->registers.count);
    s.is_block_needed = ARENA_NEW(&s.scratch, bool, graph->blocks.count);
    find_deciders(&s);
    find_roots(&s);
    while (s.pending.count)
        follow(&s, s.pending.items[--s.pending.count]);
    list_steps(&s);
    arena_free(&s.scratch);
    return program;
}

Coverage access_coverage(const Plan *plan, unsigned effect)
{
    Coverage coverage = {0};
    FOR_EACH (Program *const, program, &plan->programs) {
        FOR_EACH (const Step, step, &(*program)->steps) {
            if (step->meaning.effects & effect && step->meaning.effects & MAY_NAME_SPACE) {
                coverage.count++;
                coverage.unseen += map_get(&plan->reached, step->statement) == NONE;
            }
        }
    }
    return coverage;
}
