/* PTX numbers parameters and does not name them. So unless the source is at hand they are known by
 * their size, and by what the function does with them. */
#include "analyze/match/parameters.h"

#include "analyze/graph/operands.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_ALIGNED = 256, DEEPEST_USE = 5, MOST_READERS = 4, MOST_STEPS = 64 };

typedef struct {
    uint64_t type;
    uint64_t uses; /* a bit for each kind of instruction that its value soon reaches */
} ParameterUse;

typedef struct {
    const Graph *graph;
    const FormKeys *keys;
    uint64_t *uses;
    unsigned steps;
} UseWalk;

static void trace_results(UseWalk *t, const Statement *writer, int depth)
{
    const Module *module = t->graph->module;
    FOR_EACH_OPERAND (result, module, writer) {
        IndexList readers =
            result->flags & IS_WRITTEN ? readers_of(t->graph, result->id) : (IndexList){0};
        for (uint32_t i = 0; i < MIN(readers.count, MOST_READERS) && t->steps < MOST_STEPS;
             i++, t->steps++) {
            const Statement *reader = statement_at(module, readers.items[i]);
            if (!is_instruction(reader))
                continue;
            *t->uses |= (uint64_t)1
                        << hash_mix(t->keys[reader->id].operation, (uint64_t)depth) % 64;
            if (depth < DEEPEST_USE)
                trace_results(t, reader, depth + 1);
        }
    }
}

static ParameterUse *read_types(Arena *arena, const Module *module, Range parameters)
{
    ParameterUse *traces = ARENA_NEW(arena, ParameterUse, parameters.count);
    FOR_EACH_INDEX (i, parameters) {
        const Variable *variable = &module->variables.items[i];
        traces[i - parameters.first].type =
            variable_size(module, variable) << 2 | (variable->dimensions.count > 0) << 1 |
            (variable_form(module, variable)->type.kind == KIND_FLOAT);
    }
    return traces;
}

static void read_uses(const MapBasis *basis, int side, uint32_t function, ParameterUse *traces)
{
    const Graph *graph = graph_of(&basis->sides[side]->graphs, function);
    Range parameters = graph->function->parameters;
    FOR_EACH_STATEMENT (statement, graph->module, graph->function) {
        const Operand *address = address_of(graph->module, statement);
        if (address && address->kind == OPERAND_VARIABLE && range_holds(parameters, address->id))
            trace_results(&(UseWalk){graph, basis->outlines[side].form_keys,
                                     &traces[address->id - parameters.first].uses, 0},
                          statement, 0);
    }
}

/* Any two are better paired than not, unless that keeps a likelier pair apart. */
static int likeness(ParameterUse a, ParameterUse b)
{
    int either = __builtin_popcountll(a.uses | b.uses);
    return 1 + 40 * (a.type == b.type) +
           (either ? 100 * __builtin_popcountll(a.uses & b.uses) / either : 50);
}

static void align(Arena *arena, ParameterUse *const traces[SIDES], const uint32_t counts[SIDES],
                  uint32_t *const partners[SIDES])
{
    uint32_t width = counts[1] + 1;
    int *best = ARENA_NEW(arena, int, (counts[0] + 1) * width);
    for (uint32_t a = counts[0]; a-- > 0;)
        for (uint32_t b = counts[1]; b-- > 0;)
            best[a * width + b] =
                MAX(MAX(best[(a + 1) * width + b], best[a * width + b + 1]),
                    best[(a + 1) * width + b + 1] + likeness(traces[0][a], traces[1][b]));
    for (uint32_t a = 0, b = 0; a < counts[0] && b < counts[1];) {
        if (best[a * width + b] ==
            best[(a + 1) * width + b + 1] + likeness(traces[0][a], traces[1][b])) {
            partners[0][a] = b;
            partners[1][b++] = a++;
        } else if (best[a * width + b] == best[(a + 1) * width + b]) {
            a++;
        } else {
            b++;
        }
    }
}

/* Which list comes first in an order that does not depend on the sides. */
static int compare_types(ParameterUse *const traces[SIDES], const uint32_t counts[SIDES])
{
    int order = COMPARE(counts[0], counts[1]);
    for (uint32_t i = 0; !order && i < counts[0]; i++)
        order = COMPARE(traces[0][i].type, traces[1][i].type);
    return order;
}

static uint32_t count_unpaired(const uint32_t *partners, uint32_t first, uint32_t count)
{
    uint32_t end = first;
    while (end < count && partners[end] == NONE)
        end++;
    return end - first;
}

/* Between two that keep their names, as many of the same types as before were only renamed. */
static void pair_renamed(ParameterUse *const traces[SIDES], const uint32_t counts[SIDES],
                         uint32_t *const partners[SIDES])
{
    for (uint32_t a = 0, run; a < counts[0]; a += run + 1) {
        uint32_t b = a ? partners[0][a - 1] + 1 : 0;
        run = count_unpaired(partners[0], a, counts[0]);
        bool is_alike = run == count_unpaired(partners[1], b, counts[1]);
        for (uint32_t i = 0; is_alike && i < run; i++) {
            if (traces[0][a + i].type == traces[1][b + i].type) {
                partners[0][a + i] = b + i;
                partners[1][b + i] = a + i;
            }
        }
    }
}

static void pair_namesakes(const Function *a, const Function *b, uint32_t *const partners[SIDES])
{
    for (uint32_t i = 0; i < a->parameters.count; i++) {
        for (uint32_t j = 0; j < b->parameters.count && partners[0][i] == NONE; j++) {
            if (a->declared[i].name && b->declared[j].name && partners[1][j] == NONE &&
                equals(a->declared[i].name, b->declared[j].name)) {
                partners[0][i] = j;
                partners[1][j] = i;
            }
        }
    }
}

void pair_parameters(Arena *arena, const MapBasis *basis, const FunctionPair *pair, ChangeMap *map)
{
    Arena scratch = {0};
    const Function *functions[SIDES];
    ParameterUse *traces[SIDES];
    uint32_t counts[SIDES], *partners[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Module *module = &basis->sides[side]->module;
        functions[side] = &module->functions.items[pair->function[side]];
        Range parameters = functions[side]->parameters;
        counts[side] = parameters.count;
        traces[side] = read_types(&scratch, module, parameters);
        partners[side] = map->sides[side].parameters = new_indices(arena, parameters.count);
    }
    int order = compare_types(traces, counts), first = order > 0;
    if (functions[SIDE_A]->declared && functions[SIDE_B]->declared) {
        pair_namesakes(functions[SIDE_A], functions[SIDE_B], partners);
        pair_renamed(traces, counts, partners);
    } else if (!order || MAX(counts[0], counts[1]) > MOST_ALIGNED) {
        for (uint32_t i = 0; i < MIN(counts[0], counts[1]); i++)
            partners[0][i] = partners[1][i] = i;
    } else {
        for (int side = 0; side < SIDES; side++)
            read_uses(basis, side, pair->function[side], traces[side]);
        align(&scratch, (ParameterUse *const[]){traces[first], traces[!first]},
              (const uint32_t[]){counts[first], counts[!first]},
              (uint32_t *const[]){partners[first], partners[!first]});
    }
    arena_free(&scratch);
}

bool parameters_cross(const uint32_t *partners, uint32_t count)
{
    for (uint32_t i = 0, least = 0; i < count; i++) {
        if (partners[i] < least)
            return true;
        least = partners[i] == NONE ? least : partners[i];
    }
    return false;
}

/* Only pairs that were found by name can cross. Other keys do not depend on which side is which. */
const uint64_t *parameter_keys(Arena *arena, const ChangeMap *map, int side, uint32_t count)
{
    uint64_t *keys = ARENA_NEW(arena, uint64_t, count);
    bool crosses = parameters_cross(map->sides[side].parameters, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t partner = map->sides[side].parameters[i];
        keys[i] = partner == NONE ? hash_mix(count, i)
                  : crosses       ? hash_mix(NONE, side == SIDE_B ? i : partner)
                                  : hash_mix(NONE, i + partner);
    }
    return keys;
}
