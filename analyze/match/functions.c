/* Each stage pairs what the stages before it left over, from the surest evidence to the weakest. */
#include "analyze/match/functions.h"

#include "analyze/facts/symbols.h"
#include "analyze/match/families.h"
#include "analyze/match/lookalikes.h"
#include "analyze/match/siblings.h"
#include "analyze/match/templated.h"
#include "support/hash.h"
#include "support/text.h"

enum { LEAST_MOVED_LIKENESS = 600 }; /* in thousandths */

static uint64_t operand_hash(const Module *module, const Function *function, const Operand *operand)
{
    uint64_t hash = hash_mix((uint64_t)operand->value, operand->kind << 8 | operand->flags);
    if (operand->kind == OPERAND_REGISTER) /* they are numbered in order of first use */
        return hash_mix(hash, operand->id - function->registers.first);
    return operand->kind == OPERAND_SYMBOL
               ? hash_mix(hash, module->names.entries.items[operand->id].hash)
               : hash;
}

/* Equal for bodies that differ only in the names of registers, labels and symbols. */
static uint64_t body_hash(const Module *module, uint32_t index)
{
    const Function *function = &module->functions.items[index];
    uint64_t hash = function->is_kernel;
    FOR_EACH_STATEMENT (statement, module, function) {
        if (!is_instruction(statement))
            continue;
        hash = hash_mix(hash, form_of(module, statement)->hash);
        FOR_EACH_OPERAND (operand, module, statement)
            hash = hash_mix(hash, operand_hash(module, function, operand));
    }
    return hash;
}

uint64_t function_identity(Arena *arena, const Module *module, uint32_t index)
{
    const Function *function = &module->functions.items[index];
    if (is_from_libdevice(module, function))
        return 0;
    const char *name = without_path_hashes(arena, name_text(module, function->name));
    return hash_mix(hash_mix(hash_string(name), hash_string(module->target)),
                    body_hash(module, index));
}

static uint64_t exact_name(Matcher *m, Single *single)
{
    (void)m;
    return hash_string(single_name(single));
}

static uint64_t readable_name(Matcher *m, Single *single)
{
    return hash_mix(hash_string(single_demangled(m, single)), single->function->is_kernel);
}

static uint64_t quiet_name(Matcher *m, Single *single)
{
    return hash_string(without_noise(&m->scratch, single_name(single)));
}

/* Only the parameters changed, as when an index goes from int to long. */
static uint64_t same_instance(Matcher *m, Single *single)
{
    const char *instance = instance_name(&m->scratch, single_demangled(m, single));
    return is_own_function(single) ? hash_mix(hash_string(instance), single->function->is_kernel)
                                   : 0;
}

static uint64_t same_body(Matcher *m, Single *single)
{
    (void)m;
    return is_own_function(single) ? body_hash(&single->analysis->module, single->index) : 0;
}

/* Many a class has a `run`, and many a namespace a `kernel`. So a function that changed its scope
 * must have only gained or lost outer ones, or else have much the same body. */
static bool has_moved(Matcher *m, const Offer *offer)
{
    const char *names[SIDES];
    for (int side = 0; side < SIDES; side++)
        names[side] = arena_format(&m->scratch, "::%s",
                                   base_name(&m->scratch, offer->singles[side]->demangled));
    return ends_with(names[SIDE_A], names[SIDE_B]) || ends_with(names[SIDE_B], names[SIDE_A]) ||
           offer->body_likeness >= LEAST_MOVED_LIKENESS;
}

static void run_stages(Matcher *m)
{
    static KeyFunction *const KEYS[] = {exact_name, readable_name, quiet_name, same_instance,
                                        same_body};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        pair_by_key(m, KEYS[i]);
    pair_with_instances(m);
    pair_in_families(m, base_name, NULL);
    pair_in_families(m, unqualified_name, has_moved);
    pair_lookalikes(m);
}

static uint64_t any_kernel(Matcher *m, Single *single)
{
    (void)m;
    return single->function->is_kernel;
}

static bool has_lone_kernel(const Analysis *analysis)
{
    uint32_t kernels = 0;
    FOR_EACH (const Function, function, &analysis->module.functions)
        kernels += function->is_kernel && function->has_body;
    return kernels == 1 && !analysis->is_one_of_many;
}

static void add_single(Matcher *m, int side, const Analysis *analysis, uint32_t index)
{
    const Function *function = &analysis->module.functions.items[index];
    if (function->has_body)
        ARRAY_PUSH(&m->scratch, &m->singles[side],
                   (Single){.analysis = analysis, .function = function, .index = index});
}

static void add_singles(Matcher *m, const Analysis *const sides[SIDES], bool are_elsewhere)
{
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < sides[side]->module.functions.count; i++)
            if (sides[side]->functions[i].is_elsewhere == are_elsewhere)
                add_single(m, side, sides[side], i);
}

static void leave_unpaired(Matcher *m)
{
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const Single, single, &m->singles[side]) {
            FunctionPair lone = {.function = {NONE, NONE}};
            lone.function[side] = single->index;
            ARRAY_PUSH(m->arena, &m->pairs, lone);
        }
        m->singles[side].count = 0;
    }
}

static FunctionPairs leave_rest_unpaired(Matcher *m)
{
    leave_unpaired(m);
    arena_free(&m->scratch);
    return m->pairs;
}

FunctionPairs match_functions(Arena *arena, const Analysis *const sides[SIDES])
{
    Matcher m = {.arena = arena};
    /* What is compared elsewhere gets a partner only so that calls to it compare equal. */
    add_singles(&m, sides, true);
    pair_by_key(&m, exact_name);
    leave_unpaired(&m);
    add_singles(&m, sides, false);
    run_stages(&m);
    pair_renamed_instances(&m, sides);
    /* Whoever compares two files of one kernel each means to compare those kernels. */
    if (has_lone_kernel(sides[SIDE_A]) && has_lone_kernel(sides[SIDE_B]))
        pair_by_key(&m, any_kernel);
    FunctionPairs pairs = leave_rest_unpaired(&m);
    find_siblings(arena, sides, &pairs);
    return pairs;
}

FunctionPairs match_named_functions(Arena *arena, const Analysis *const sides[SIDES],
                                    const Function *const named[SIDES])
{
    Matcher m = {.arena = arena};
    Single two[SIDES];
    bool *is_used[SIDES];
    for (int side = 0; side < SIDES; side++) {
        uint32_t count = sides[side]->module.functions.count, root = named[side]->definition;
        two[side] = (Single){.analysis = sides[side], .function = named[side], .index = root};
        is_used[side] = ARENA_NEW(&m.scratch, bool, count);
        is_used[side][root] = true;
        spread_reach(sides[side], is_used[side]);
        for (uint32_t i = 0; i < count; i++)
            if (is_used[side][i] && i != root)
                add_single(&m, side, sides[side], i);
    }
    pair_singles(&m, &two[SIDE_A], &two[SIDE_B]);
    run_stages(&m);
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < sides[side]->module.functions.count; i++)
            if (!is_used[side][i])
                add_single(&m, side, sides[side], i);
    return leave_rest_unpaired(&m);
}

void release_graphs(const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    for (int side = 0; pair && side < SIDES; side++)
        if (pair->function[side] != NONE)
            graph_release(&sides[side]->graphs, pair->function[side]);
}
