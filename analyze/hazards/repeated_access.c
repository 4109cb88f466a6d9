/* A loop that goes to memory for the same address in every iteration, where a register would do. */
#include "analyze/hazards/rule.h"

#include "analyze/values/alias.h"
#include "analyze/values/induction.h"
#include "support/hash.h"

/* A load that is repeated comes from the L1 cache; a store goes through to L2 every time. */
enum { FAR_STORE_COST = 32, FAR_LOAD_COST = 2, SHARED_COST = 3, FEWEST_REPEATS = 4 };

enum { MOST_STORES = 64 }; /* a loop with more is taken to store everywhere */

enum {
    SYNCHRONISES = 1 << 0, /* so other threads may have reason to look, or have written meanwhile */
    IS_VOLATILE = 1 << 1,  /* which may be a way to do the same */
};

/* Those of its inner loops are included. */
typedef struct {
    unsigned effects;
    Indices stores;
} LoopEffects;

static unsigned effects_of(const WorkloadStep *step)
{
    const Form *form = step->form;
    if (form->class == CLASS_SYNC || form->class == CLASS_ATOMIC || form->opcode == OP_CALL ||
        form->opcode == OP_CP || form->opcode == OP_NANOSLEEP)
        return SYNCHRONISES;
    return form->modifiers & MOD_ORDERED ? IS_VOLATILE : 0;
}

static const LoopEffects *find_effects(const HazardSearch *search)
{
    const Graph *graph = search->own->graph;
    LoopEffects *loops = ARENA_NEW(search->arena, LoopEffects, graph->loops.count);
    FOR_EACH (const WorkloadStep, step, &search->own->steps) {
        unsigned effects = effects_of(step);
        bool stores = step->form->opcode == OP_ST && step->form->space != SPACE_PARAM &&
                      !has_trait(step, TRAIT_LOCAL_ACCESS);
        for (uint32_t loop = effects || stores ? block_of(graph, step->statement)->loop : NONE;
             loop != NONE; loop = graph->loops.items[loop].parent) {
            loops[loop].effects |= effects;
            if (stores && loops[loop].stores.count < MOST_STORES)
                ARRAY_PUSH(search->arena, &loops[loop].stores, step->statement);
        }
    }
    return loops;
}

static bool may_be_overwritten(const Graph *graph, uint32_t access, const Indices *stores)
{
    Frame *frame = frame_of(graph);
    MemorySpan span = span_of(frame, statement_at(graph->module, access));
    FOR_EACH (const uint32_t, store, stores)
        if (may_alias(frame->table, span, span_of(frame, statement_at(graph->module, *store))))
            return true;
    return stores->count == MOST_STORES;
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
    Frame *frame = frame_of(graph);
    const Operand *stored = store->form->opcode == OP_ST
                                ? operand_at(module, statement_at(module, store->statement), 1)
                                : NULL;
    const Statement *update = writer_of(graph, stored);
    if (!update)
        return false;
    Values sources = input_values(frame, update);
    FOR_EACH (const Value *, source, &sources) {
        const Statement *load = maker_of(frame, without_casts(*source));
        const Operand *from = load ? address_of(module, load) : NULL;
        if (from && address_value(frame, from) == address_value(frame, address))
            return true;
    }
    return false;
}

/* Without a store that might overlap it, the assembler takes a load out of the loop itself. */
static bool repeats_in_loop(const Graph *graph, const WorkloadStep *step, const Operand *address,
                            const LoopEffects *loops)
{
    uint32_t block = block_index(graph, step->statement), index = graph->blocks.items[block].loop;
    if (index == NONE || loops[index].effects || !loops[index].stores.count)
        return false;
    const Loop *loop = &graph->loops.items[index];
    uint64_t trips = course_of(graph, index)->trips;
    return (!trips || trips >= FEWEST_REPEATS) && is_invariant(graph, index, address) &&
           (runs_every_iteration(graph, loop, block) || updates_in_place(graph, step, address)) &&
           may_be_overwritten(graph, step->statement, &loops[index].stores);
}

/* A volatile flag is meant to be polled or set. A running total is not. */
static bool sums_through_volatile(const Graph *graph, const WorkloadStep *step,
                                  const LoopEffects *loops)
{
    if (step->form->opcode != OP_ST || step->form->space != SPACE_GLOBAL ||
        !(step->form->modifiers & MOD_ORDERED))
        return false;
    const Operand *address =
        address_of(graph->module, statement_at(graph->module, step->statement));
    uint32_t loop = block_of(graph, step->statement)->loop;
    return address && loop != NONE && !(loops[loop].effects & SYNCHRONISES) &&
           is_invariant(graph, loop, address) && updates_in_place(graph, step, address);
}

static double cost_of(const Form *form)
{
    return form->space == SPACE_SHARED ? SHARED_COST
           : form->opcode == OP_ST     ? FAR_STORE_COST
                                       : FAR_LOAD_COST;
}

/* A plain store, and the stretch of its block between two barriers that it stands in. */
typedef struct {
    const WorkloadStep *step;
    uint64_t stretch;
    uint64_t place; /* the stretch and the address; 0 if the stretch has too few stores to ask */
} StretchStore;

typedef ARRAY(StretchStore) StretchStores;

/* A loop that is unrolled in full leaves the same stores in one block. */
static void find_repeated_stores(HazardSearch *search, StretchStores stores)
{
    Frame *frame = frame_of(search->own->graph);
    Map in_stretch = {0}, at_place = {0};
    FOR_EACH (const StretchStore, store, &stores)
        ++*map_at(search->arena, &in_stretch, store->stretch, 0);
    FOR_EACH (StretchStore, store, &stores) {
        if (map_get(&in_stretch, store->stretch) < FEWEST_REPEATS)
            continue;
        store->place = hash_mix(store->stretch,
                                address_value(frame, plain_address(search->own, store->step))->id);
        ++*map_at(search->arena, &at_place, store->place, 0);
    }
    FOR_EACH (const StretchStore, store, &stores)
        if (store->place && map_get(&at_place, store->place) >= FEWEST_REPEATS)
            note_occurrence(search, store->step->statement, cost_of(store->step->form));
}

static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    const LoopEffects *loops = find_effects(search);
    StretchStores stores = {0};
    uint64_t phase = 0;
    FOR_EACH (const WorkloadStep, step, &own->steps) {
        const Operand *address = plain_address(own, step);
        phase += effects_of(step) != 0;
        if (address ? repeats_in_loop(own->graph, step, address, loops)
                    : sums_through_volatile(own->graph, step, loops))
            note_occurrence(search, step->statement, cost_of(step->form));
        else if (address && step->form->opcode == OP_ST)
            ARRAY_PUSH(
                search->arena, &stores,
                (StretchStore){step, hash_mix(block_index(own->graph, step->statement), phase), 0});
    }
    find_repeated_stores(search, stores);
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
                                     .pipe = PIPE_GLOBAL,
                                     .find = find,
                                     .describe = describe};
