/* Sets warps up, and keeps what each definition comes to. */
#include "analyze/lanes/warp.h"

#include "support/hash.h"
#include "support/text.h"

enum { DEEPEST_STEP = 200, WORK_PER_DEFINITION = 64, LEAST_WORK = 4096 };

/* Moving a whole array changes no conflict, so each is taken to start on a round address. */
enum { VARIABLE_ALIGNMENT = 1024 };

Lanes *lanes_open(Arena *arena, const Graph *graph, BlockShape gave)
{
    Lanes *lanes = ARENA_NEW(arena, Lanes, 1);
    *lanes =
        (Lanes){.arena = arena,
                .graph = graph,
                .module = graph->module,
                .algebra = {.arena = arena, .table = frame_of(graph)->table},
                .block = block_shape(graph->module, graph->function, gave),
                .work_left = LEAST_WORK + (int64_t)WORK_PER_DEFINITION * graph->definitions.count};
    if (!lanes->block.extent[0])
        lanes->assumed_width = width_from_indexing(graph);
    return lanes;
}

const Graph *lanes_graph(const Lanes *lanes)
{
    return lanes->graph;
}

const Algebra *lanes_algebra(const Lanes *lanes)
{
    return &lanes->algebra;
}

uint32_t assumed_width(const Lanes *lanes)
{
    return lanes->assumed_width;
}

Warp *sampled_warp(Lanes *lanes, unsigned index, unsigned iteration)
{
    uint32_t threads = lanes->block.most_threads ? lanes->block.most_threads : MOST_BLOCK_THREADS;
    if (index >= SAMPLED_WARPS || index * WARP_SIZE >= threads)
        return NULL;
    Warp **warp = &lanes->warps[index][iteration];
    if (*warp)
        return *warp;
    uint32_t missing = WARP_SIZE - MIN(threads - index * WARP_SIZE, WARP_SIZE);
    *warp = ARENA_NEW(lanes->arena, Warp, 1);
    **warp = (Warp){.lanes = lanes,
                    .algebra = &lanes->algebra,
                    .graph = lanes->graph,
                    .index = index,
                    .iteration = iteration,
                    .present = ALL_LANES >> missing,
                    .slots = ARENA_NEW(lanes->arena, Slot, lanes->graph->definitions.count),
                    .under = ARENA_NEW(lanes->arena, const LaneSet *, lanes->graph->guards.count)};
    return *warp;
}

bool enter_step(Lanes *lanes)
{
    if (lanes->depth == DEEPEST_STEP || lanes->work_left <= 0)
        return false;
    lanes->depth++;
    lanes->work_left--;
    return true;
}

void leave_step(Lanes *lanes)
{
    lanes->depth--;
}

void fill_slot(Warp *warp, uint32_t definition, Slot slot)
{
    warp->slots[definition] = slot;
    if (warp->guesses)
        ARRAY_PUSH(warp->lanes->arena, &warp->filled, definition);
}

/* Under a guard the old value stays. If there is none, no lane that it leaves out may read it. */
static const Sum *compute_sum(Warp *warp, uint32_t index)
{
    const Definition *definition = &warp->graph->definitions.items[index];
    if (definition->statement == NONE)
        return phi_sum(warp, index);
    const Sum *sum = instruction_sum(warp, index);
    IndexList old = inputs_of(warp->graph, index);
    if (!sum || !old.count || old.items[0] == NONE || old.items[0] == index)
        return sum;
    return choose_sum(warp, index, guard_condition(warp, definition->statement), sum,
                      sum_seen_from(warp, definition->block, old.items[0]));
}

static const Sum *definition_sum(Warp *warp, uint32_t index)
{
    if (warp->slots[index].is_done)
        return warp->slots[index].sum;
    if (!enter_step(warp->lanes))
        return NULL;
    const Sum *sum = compute_sum(warp, index);
    leave_step(warp->lanes);
    if (!warp->slots[index].is_done || warp->slots[index].sum != sum)
        fill_slot(warp, index, (Slot){true, {sum}});
    return sum;
}

bool is_predicate(const Graph *graph, uint32_t definition)
{
    const Module *module = graph->module;
    uint32_t variable = module->registers.items[graph->definitions.items[definition].reg].variable;
    return variable_form(module, &module->variables.items[variable])->type.kind == KIND_PRED;
}

const Sum *sum_seen_from(Warp *warp, uint32_t block, uint32_t definition)
{
    if (definition == NONE || is_predicate(warp->graph, definition))
        return NULL;
    uint32_t origin = warp->graph->definitions.items[definition].block,
             loop = warp->graph->blocks.items[origin].loop;
    if (loop == NONE || origin == block || loop_holds(warp->graph, loop, block))
        return definition_sum(warp, definition);
    Warp *any_iteration = sampled_warp(warp->lanes, warp->index, ANY_ITERATION);
    const Sum *sum = definition_sum(any_iteration, definition);
    Divergence divergence = sum ? way_out(any_iteration, origin, block) : BY_DATA;
    return divergence == ALL_OR_NONE  ? sum
           : divergence == NEARLY_ALL ? as_typical(warp->algebra, sum)
                                      : NULL;
}

static const Sum *named_sum(Warp *warp, uint32_t statement, const Operand *operand)
{
    const Module *module = warp->lanes->module;
    switch (operand->kind) {
    case OPERAND_REGISTER:
        return operand->selector ? NULL
                                 : sum_seen_from(warp, block_index(warp->graph, statement),
                                                 definition_read(warp->graph, operand));
    case OPERAND_VARIABLE:
        return sum_of_symbol(
            warp->algebra,
            (Symbol){.key = hash_mix(OPERAND_VARIABLE, operand->id),
                     .flags = IS_INPUT,
                     .space = variable_form(module, &module->variables.items[operand->id])->space},
            VARIABLE_ALIGNMENT);
    case OPERAND_SYMBOL:
        if (*name_text(module, operand->id) == '%' ||
            equals(name_text(module, operand->id), "WARP_SZ"))
            return special_register(warp, name_text(module, operand->id));
        /* A fragment names parameters and variables that it does not declare. */
        return sum_of_symbol(
            warp->algebra,
            (Symbol){.key = hash_mix(OPERAND_SYMBOL, operand->id), .flags = IS_INPUT},
            VARIABLE_ALIGNMENT);
    default:
        return NULL;
    }
}

const Sum *operand_sum(Warp *warp, uint32_t statement, const Operand *operand)
{
    if (!operand || operand->flags & (IS_NOT | IS_NEGATED))
        return NULL;
    if (is_number(operand))
        return sum_of_number(warp->algebra, operand->value);
    if (operand->kind == OPERAND_VECTOR && operand->id == 1)
        return operand_sum(warp, statement, operand + 1);
    const Sum *sum = named_sum(warp, statement, operand);
    return sum && operand->value
               ? sum_add(warp->algebra, sum, sum_of_number(warp->algebra, operand->value))
               : sum;
}
