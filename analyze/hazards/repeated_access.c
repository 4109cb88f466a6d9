/* A loop that goes to memory for the same address in every iteration, where a register would do. */
#include "analyze/hazards/rule.h"

#include "analyze/values/induction.h"
#include "support/hash.h"

/* A load that is repeated comes from the L1 cache; a store goes through to L2 every time. */
enum { FAR_STORE_COST = 32, FAR_LOAD_COST = 2, SHARED_COST = 3, FEWEST_REPEATS = 4 };

enum {
    SYNCHRONISES = 1 << 0, /* so other threads may have reason to look, or have written meanwhile */
    STORES_FAR = 1 << 1,
    STORES_SHARED = 1 << 2,
    IS_VOLATILE = 1 << 3, /* which may be a way to do the same */
};

static unsigned effects_of(const WorkloadStep *step)
{
    const Form *form = step->form;
    if (form->class == CLASS_SYNC || form->class == CLASS_ATOMIC || form->opcode == OP_CALL ||
        form->opcode == OP_CP || form->opcode == OP_NANOSLEEP)
        return SYNCHRONISES;
    if (form->modifiers & MOD_ORDERED)
        return IS_VOLATILE;
    if (form->opcode != OP_ST || form->space == SPACE_PARAM || has_trait(step, TRAIT_LOCAL_ACCESS))
        return 0;
    return form->space == SPACE_SHARED   ? STORES_SHARED
           : form->space == SPACE_GLOBAL ? STORES_FAR
                                         : STORES_FAR | STORES_SHARED;
}

/* By loop, its inner ones included. */
static const unsigned *find_effects(const HazardSearch *search)
{
    const Graph *graph = search->own->graph;
    unsigned *effects = ARENA_NEW(search->arena, unsigned, graph->loops.count + 1);
    FOR_EACH (const WorkloadStep, step, &search->own->steps)
        effects[loop_slot(graph, step->statement)] |= effects_of(step);
    for (uint32_t loop = 0; loop < graph->loops.count; loop++)
        if (graph->loops.items[loop].parent != NONE)
            effects[graph->loops.items[loop].parent] |= effects[loop];
    return effects;
}

/* NULL for all but plain loads and stores of global and shared memory. */
static const Operand *plain_address(const Workload *workload, const WorkloadStep *step)
{
    Space space = step->form->space;
    const Statement *statement = statement_at(workload->module, step->statement);
    bool is_plain =
        (has_trait(step, TRAIT_SCALAR_ACCESS) || has_trait(step, TRAIT_VECTOR_ACCESS)) &&
        space != SPACE_CONST && !(step->form->modifiers & (MOD_ORDERED | MOD_NC));
    return is_plain && !guard_of(workload->module, statement)
               ? address_of(workload->module, statement)
               : NULL;
}

static bool runs_every_iteration(const Graph *graph, const Loop *loop, uint32_t block)
{
    IndexList sources = predecessors_of(graph, loop->header);
    FOR_EACH (const uint32_t, source, &sources)
        if (dominates(graph, loop->header, *source) && !dominates(graph, block, *source))
            return false;
    return !loop->is_irreducible;
}

/* `sum[i] += x` under a condition: unlike a result that is stored once it is found, it recurs. */
static bool updates_in_place(const Graph *graph, const WorkloadStep *store, const Operand *address)
{
    const Module *module = graph->module;
    const Statement *statement = statement_at(module, store->statement),
                    *update = store->form->opcode == OP_ST
                                  ? writer_of(graph, operand_at(module, statement, 1))
                                  : NULL;
    if (!update)
        return false;
    FOR_EACH_OPERAND (source, module, update) {
        const Statement *load = source->flags & IS_WRITTEN ? NULL : writer_of(graph, source);
        const Operand *from = load ? address_of(module, load) : NULL;
        if (from && from->kind == address->kind && from->id == address->id &&
            from->value == address->value)
            return true;
    }
    return false;
}

/* Without a store that might overlap it, the assembler takes a load out of the loop itself. */
static bool repeats_in_loop(const Graph *graph, const WorkloadStep *step, const Operand *address,
                            const unsigned *effects)
{
    uint32_t block = block_index(graph, step->statement), index = graph->blocks.items[block].loop;
    if (index == NONE || effects[index] & (SYNCHRONISES | IS_VOLATILE) ||
        !(effects[index] & (step->form->space == SPACE_SHARED ? STORES_SHARED : STORES_FAR)))
        return false;
    const Loop *loop = &graph->loops.items[index];
    uint64_t trips = course_of(graph, index)->trips;
    return (!trips || trips >= FEWEST_REPEATS) && is_invariant(graph, index, address) &&
           (runs_every_iteration(graph, loop, block) || updates_in_place(graph, step, address));
}

/* A volatile flag is meant to be polled or set. A running total is not. */
static bool sums_through_volatile(const Graph *graph, const WorkloadStep *step,
                                  const unsigned *effects)
{
    if (step->form->opcode != OP_ST || step->form->space != SPACE_GLOBAL ||
        !(step->form->modifiers & MOD_ORDERED))
        return false;
    const Operand *address =
        address_of(graph->module, statement_at(graph->module, step->statement));
    uint32_t loop = block_of(graph, step->statement)->loop;
    return address && loop != NONE && !(effects[loop] & SYNCHRONISES) &&
           is_invariant(graph, loop, address) && updates_in_place(graph, step, address);
}

static uint64_t place_key(const Graph *graph, const WorkloadStep *step, const Operand *address)
{
    uint32_t base =
        address->kind == OPERAND_REGISTER ? definition_read(graph, address) : address->id;
    uint64_t key = hash_mix(hash_mix(address->kind, base), (uint64_t)address->value);
    return base == NONE ? step->statement : hash_mix(key, block_index(graph, step->statement));
}

static double cost_of(const Form *form)
{
    return form->space == SPACE_SHARED ? SHARED_COST
           : form->opcode == OP_ST     ? FAR_STORE_COST
                                       : FAR_LOAD_COST;
}

/* A loop that is unrolled in full leaves the same stores in one block. */
static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    const unsigned *effects = find_effects(search);
    uint64_t *keys = ARENA_NEW(search->arena, uint64_t, own->steps.count), phase = 0;
    Map counts = {0};
    for (uint32_t i = 0; i < own->steps.count; i++) {
        const WorkloadStep *step = &own->steps.items[i];
        const Operand *address = plain_address(own, step);
        phase += (effects_of(step) & (SYNCHRONISES | IS_VOLATILE)) != 0;
        if (address ? repeats_in_loop(own->graph, step, address, effects)
                    : sums_through_volatile(own->graph, step, effects))
            note_occurrence(search, step->statement, cost_of(step->form));
        else if (address && step->form->opcode == OP_ST)
            ++*map_at(search->arena, &counts,
                      keys[i] = hash_mix(place_key(own->graph, step, address), phase), 0);
    }
    for (uint32_t i = 0; i < own->steps.count; i++)
        if (keys[i] && map_get(&counts, keys[i]) >= FEWEST_REPEATS)
            note_occurrence(search, own->steps.items[i].statement,
                            cost_of(own->steps.items[i].form));
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    const Workload *own = search->own;
    const Statement *statement = statement_at(own->module, occurrence->statement);
    const Form *form = form_of(own->module, statement);
    uint32_t loop = block_of(own->graph, occurrence->statement)->loop;
    bool is_each_iteration =
        loop != NONE && is_invariant(own->graph, loop, address_of(own->module, statement));
    const char *text = arena_format(search->arena, "%s %s the same address %s", form->text,
                                    form->opcode == OP_ST ? "writes" : "reads",
                                    is_each_iteration ? "in every iteration" : "again and again");
    if (other && !other->occurrences.count)
        text =
            arena_format(search->arena, "%s, which nothing in %s does", text, search->other_name);
    return (Remark){.text = text};
}

static const Wording WORDING = {
    "repeated-access",
    "Repeated access",
    "A loop loads or stores one address each time round. The compiler may not keep the value in a "
    "register, because another pointer might lead to the same place.",
    "Keep the value in a local variable: load it before the loop, and store it once after. Or mark "
    "the pointers __restrict__.",
    "The result changes if the arrays do overlap.",
    .fix_for = NO_FLAG_FOR_IT("Keep the value in a local variable: load it before the loop, and "
                              "store it once after.")};

const Hazard REPEATED_ACCESS_RULE = {.wording = &WORDING,
                                     .flags = COMES_WITH_DEBUG | VARIES | TELLS_EACH_OCCURRENCE,
                                     .find = find,
                                     .describe = describe};
