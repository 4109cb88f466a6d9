/* Each loop's test, the counter that it compares, and from constants the number of iterations. */
#include "analyze/graph/passes.h"
#include "analyze/graph/values.h"

/* Counters, steps and bounds beyond this could wrap round, and are left unknown. */
#define LARGEST ((int64_t)1 << 31)

/* The orders between counter and bound in which a comparison holds. */
enum { BELOW = 1, EQUAL = 2, ABOVE = 4, ANY_ORDER = BELOW | EQUAL | ABOVE };

static unsigned orders_of(const Form *form)
{
    static const struct {
        const char *modifier;
        unsigned orders;
    } COMPARISONS[] = {
        {"lt", BELOW}, {"le", BELOW | EQUAL}, {"gt", ABOVE}, {"ge", ABOVE | EQUAL},
        {"lo", BELOW}, {"ls", BELOW | EQUAL}, {"hi", ABOVE}, {"hs", ABOVE | EQUAL},
        {"eq", EQUAL}, {"ne", BELOW | ABOVE},
    };
    for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++)
        if (has_modifier(form, COMPARISONS[i].modifier))
            return COMPARISONS[i].orders;
    return 0;
}

static unsigned mirrored(unsigned orders)
{
    return (orders & EQUAL) | (orders & BELOW ? ABOVE : 0) | (orders & ABOVE ? BELOW : 0);
}

/* The same as base_of, for the value that an instruction writes. */
static const Operand *base_of_definition(const Graph *graph, uint32_t definition, int64_t *offset)
{
    uint32_t index = definition == NONE ? NONE : graph->definitions.items[definition].statement;
    const Statement *writer = index == NONE ? NULL : statement_at(graph->module, index);
    if (!writer || guard_of(graph->module, writer))
        return NULL;
    return base_of(graph, step_back(graph, writer, offset), offset);
}

typedef struct {
    int64_t start, step;
    bool has_start;
} Induction;

/* A step of 0 if the phi does not move by one constant on every way round. */
static Induction read_counter(const Graph *graph, uint32_t loop, uint32_t phi, unsigned bits)
{
    Induction counter = {0};
    IndexList inputs = inputs_of(graph, phi),
              sources = predecessors_of(graph, graph->loops.items[loop].header);
    for (uint32_t i = 0, entrances = 0; i < inputs.count; i++) {
        int64_t offset = 0;
        const Operand *base = base_of_definition(graph, inputs.items[i], &offset);
        offset = as_signed(offset, bits);
        if (!loop_holds(graph, loop, sources.items[i])) {
            counter.has_start = !entrances++ && base && base->kind == OPERAND_INTEGER && !offset;
            counter.start = counter.has_start ? as_signed(base->value, bits) : 0;
        } else if (definition_read(graph, base) != phi || !offset ||
                   (counter.step && offset != counter.step)) {
            return (Induction){0};
        } else {
            counter.step = offset;
        }
    }
    return counter;
}

static bool is_modest(int64_t value)
{
    return value > -LARGEST && value < LARGEST;
}

/* How many tests pass, when the first sees `first` and the loop goes on in `orders`. -1 if that is
 * not known. */
static int64_t tests_passed(int64_t first, int64_t step, int64_t bound, unsigned orders)
{
    if (step < 0)
        return tests_passed(-first, -step, -bound, mirrored(orders));
    if (!(orders & (first < bound ? BELOW : first == bound ? EQUAL : ABOVE)))
        return 0;
    if (orders & ABOVE)
        return orders == (BELOW | ABOVE) && first < bound && (bound - first) % step == 0
                   ? (bound - first) / step
                   : -1;
    return (bound - first - !(orders & EQUAL)) / step + 1;
}

bool stays_when_true(const Graph *graph, uint32_t loop)
{
    const Statement *branch = statement_at(graph->module, graph->loops.items[loop].test);
    uint32_t block = block_index(graph, graph->loops.items[loop].test);
    bool stays_if_taken = loop_holds(graph, loop, successors_of(graph, block).items[0]);
    return stays_if_taken == !(guard_of(graph->module, branch)->flags & IS_NOT);
}

static bool closes_loop(const Graph *graph, const Loop *loop)
{
    IndexList ways = successors_of(graph, block_index(graph, loop->test));
    FOR_EACH (const uint32_t, way, &ways)
        if (*way == loop->header || past_jump(graph, *way) == loop->header)
            return true;
    return false;
}

/* Tries the operand at `position` of a comparison as the counter, and the other as the bound. */
static void try_counter(Graph *graph, uint32_t index, const Statement *compare, unsigned position)
{
    const Module *module = graph->module;
    const Form *form = form_of(module, compare);
    Loop *loop = &graph->loops.items[index];
    int64_t lead = 0;
    uint32_t phi =
        definition_read(graph, base_of(graph, operand_at(module, compare, position), &lead));
    if (phi == NONE || graph->definitions.items[phi].statement != NONE ||
        graph->definitions.items[phi].block != loop->header)
        return;
    Induction counter = read_counter(graph, index, phi, form->type.bits);
    if (!counter.step || !is_modest(counter.step))
        return;
    loop->induction = phi;
    loop->step = counter.step;
    const Operand *limit = constant_value(graph, operand_at(module, compare, 3 - position));
    int64_t bound = limit ? as_signed(limit->value, form->type.bits) : LARGEST;
    unsigned orders = position == 1 ? orders_of(form) : mirrored(orders_of(form));
    lead = as_signed(lead, form->type.bits);
    if (!counter.has_start || !orders || !is_modest(bound) || !is_modest(counter.start) ||
        !is_modest(lead))
        return;
    if (!stays_when_true(graph, index))
        orders ^= ANY_ORDER;
    int64_t first = counter.start + lead, passed = tests_passed(first, counter.step, bound, orders);
    bool may_wrap = form->type.kind == KIND_UNSIGNED && orders != (BELOW | ABOVE) &&
                    (first < 0 || bound < 0 || first + passed * counter.step < 0);
    if (passed >= 0 && !may_wrap)
        loop->trips = (uint64_t)passed + closes_loop(graph, loop);
}

static bool is_passed_on_every_iteration(const Graph *graph, uint32_t loop, uint32_t block)
{
    IndexList sources = predecessors_of(graph, graph->loops.items[loop].header);
    FOR_EACH (const uint32_t, source, &sources)
        if (loop_holds(graph, loop, *source) && !dominates(graph, block, *source))
            return false;
    return true;
}

static bool is_test(const Graph *graph, uint32_t loop, uint32_t block)
{
    IndexList ways = successors_of(graph, block);
    if (ways.count != 2 || !guard_of(graph->module, block_end(graph, block)))
        return false;
    bool stays[] = {loop_holds(graph, loop, ways.items[0]), loop_holds(graph, loop, ways.items[1])};
    return stays[0] != stays[1] && !graph->blocks.items[ways.items[stays[0]]].gives_up &&
           is_passed_on_every_iteration(graph, loop, block);
}

static void find_strides(Graph *graph)
{
    for (uint32_t phi = graph->definitions.count;
         phi-- > 0 && graph->definitions.items[phi].statement == NONE;) {
        uint32_t block = graph->definitions.items[phi].block,
                 index = graph->blocks.items[block].loop;
        if (index == NONE || graph->loops.items[index].header != block ||
            graph->loops.items[index].induction == NONE)
            continue;
        int64_t step = read_counter(graph, index, phi, 32).step;
        graph->loops.items[index].stride = MAX(graph->loops.items[index].stride, llabs(step));
    }
}

/* Of several tests, the last with a counter is the loop's, and the others are its `break`s. */
void count_trips(Graph *graph)
{
    const Module *module = graph->module;
    for (uint32_t i = graph->order.count; i-- > 0;) {
        uint32_t block = graph->order.items[i], index = graph->blocks.items[block].loop;
        if (index == NONE || graph->loops.items[index].induction != NONE ||
            graph->loops.items[index].is_irreducible || !is_test(graph, index, block))
            continue;
        Loop *loop = &graph->loops.items[index];
        const Statement *branch = block_end(graph, block),
                        *compare = writer_of(graph, guard_of(module, branch));
        bool is_plain = compare && has_opcode(module, compare, OP_SETP) &&
                        compare->operands.count == 3 && is_integer(form_of(module, compare)->type);
        loop->test = statement_index(module, branch);
        for (unsigned position = 1; is_plain && position <= 2 && loop->induction == NONE;
             position++)
            try_counter(graph, index, compare, position);
    }
    find_strides(graph);
}
