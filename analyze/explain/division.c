#include "analyze/explain/division.h"

#include "analyze/explain/idioms.h"
#include "analyze/lanes/exact_rules.h"
#include "support/hash.h"

enum { LARGEST_DIVISOR = 1 << 20, MOST_SEARCHED = 24, SCATTERED_TRIES = 16 };

/* Some nodes, as a function of one number. */
typedef struct {
    const Code *code;
    Division division;
    Type type;        /* of the dividend */
    uint64_t largest; /* that the type holds */
} Trial;

bool may_be_division_step(const Code *code, uint32_t node)
{
    static const bool IS_USED[OP_UNKNOWN + 1] = {
        [OP_ADD] = true, [OP_SUB] = true, [OP_MUL] = true, [OP_MAD] = true, [OP_NEG] = true,
        [OP_SHL] = true, [OP_SHR] = true, [OP_AND] = true, [OP_CVT] = true};
    const Form *form = node == NONE ? NULL : node_form(code, node);
    return form && IS_USED[form->opcode] && is_integer(form->type) &&
           is_integer(form->source_type) && node_is(code, node, NODE_PURE) &&
           code->nodes[node].links < MOST_SOURCES && !has_modifier(form, "sat") &&
           !guard_of(code->body.module, node_statement(code, node));
}

static uint32_t place_in(const uint32_t *nodes, uint32_t count, uint32_t node)
{
    uint32_t place = 0;
    while (place < count && nodes[place] != node)
        place++;
    return place;
}

/* Inputs come before their users. False if the node needs more than the dividend and literals. */
static bool add_steps(const Code *code, Division *d, uint32_t node, uint32_t depth)
{
    if (node == dividend_of(code, d) || place_in(d->steps, d->step_count, node) < d->step_count)
        return true;
    if (depth == MOST_DIVISION_STEPS || !may_be_division_step(code, node))
        return false;
    for (uint32_t i = 0; i < code->nodes[node].links; i++)
        if (!literal_at(code, node, i) &&
            !add_steps(code, d, links_of(code, node)[i].source, depth + 1))
            return false;
    if (d->step_count == MOST_DIVISION_STEPS)
        return false;
    d->steps[d->step_count++] = node;
    return true;
}

static int64_t result_for(const Trial *t, int64_t dividend)
{
    const Division *d = &t->division;
    int64_t values[MOST_DIVISION_STEPS + 1] = {0}, result[WARP_SIZE] = {0};
    values[d->step_count] = dividend;
    for (uint32_t step = 0; step < d->step_count; step++) {
        uint32_t node = d->steps[step];
        LaneVector sources[MOST_SOURCES] = {0};
        for (uint32_t i = 0; i < t->code->nodes[node].links; i++) {
            const Operand *literal = literal_at(t->code, node, i);
            uint32_t place = place_in(d->steps, d->step_count, links_of(t->code, node)[i].source);
            sources[i].first = literal ? literal->value : values[place];
        }
        compute_exactly(node_form(t->code, node), sources, result);
        values[step] = result[0];
    }
    return result[0];
}

/* The first number whose quotient is not 0, or whose remainder is not the number itself. */
static int64_t find_divisor(const Trial *t)
{
    int64_t below = 1, divisor = (int64_t)MIN(t->largest, LARGEST_DIVISOR);
    while (below + 1 < divisor) {
        int64_t middle = (below + divisor) / 2;
        if (result_for(t, middle) == (t->division.is_remainder ? middle : 0))
            below = middle;
        else
            divisor = middle;
    }
    return divisor;
}

static bool divides(const Trial *t, uint64_t number)
{
    uint64_t divisor = (uint64_t)t->division.divisor;
    uint64_t expected = t->division.is_remainder ? number % divisor : number / divisor;
    return result_for(t, (int64_t)number) == (int64_t)expected &&
           (t->type.kind != KIND_SIGNED || result_for(t, -(int64_t)number) == -(int64_t)expected);
}

/* A factor that is slightly off first shows next to the last multiple of the divisor. */
static bool divides_all(const Trial *t)
{
    uint64_t divisor = (uint64_t)t->division.divisor, last = t->largest / divisor * divisor;
    const uint64_t edges[] = {0, divisor - 1, divisor, last - 1, last, t->largest};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        if (!divides(t, edges[i]))
            return false;
    for (uint64_t i = 0; i < SCATTERED_TRIES; i++)
        if (!divides(t, hash_mix(divisor, i) & t->largest))
            return false;
    return true;
}

static Division try_dividend(const Code *code, uint32_t end, uint32_t reader, Type type)
{
    Trial t = {
        code, {.node = reader}, type, UINT64_MAX >> (64 - type.bits + (type.kind == KIND_SIGNED))};
    if (dividend_of(code, &t.division) == NONE || !add_steps(code, &t.division, end, 0) ||
        !t.division.step_count)
        return (Division){0};
    t.division.is_remainder = result_for(&t, 1) == 1;
    t.division.divisor = find_divisor(&t);
    return divides_all(&t) ? t.division : (Division){0};
}

/* A division starts with the high half of a product, or with the sign of the dividend. */
static Division try_start(const Code *code, uint32_t end, uint32_t start)
{
    const Form *form = node_form(code, start);
    Type type = form->type;
    if (type.bits < 16 || type.bits > 64 || code->nodes[start].links < 2 ||
        !literal_at(code, start, 1))
        return (Division){0};
    if (takes_sign_bit(code, start)) {
        type.kind = KIND_SIGNED;
        return try_dividend(code, end, start, type);
    }
    if (!(form->modifiers & MOD_HI) && !has_modifier(form, "wide"))
        return (Division){0};
    Division division = try_dividend(code, end, start, type);
    /* An even divisor may be halved first: x / 14 is (x >> 1) / 7. */
    uint32_t before = links_of(code, start)->source;
    return division.divisor || !literal_of(code, before, OP_SHR)
               ? division
               : try_dividend(code, end, before, type);
}

Division division_of(const Code *code, uint32_t node)
{
    uint32_t queue[MOST_SEARCHED] = {node}, count = may_be_division_step(code, node);
    for (uint32_t i = 0; i < count; i++) {
        Division division = try_start(code, node, queue[i]);
        if (division.divisor)
            return division;
        for (uint32_t link = 0; link < code->nodes[queue[i]].links; link++) {
            uint32_t source = links_of(code, queue[i])[link].source;
            if (count < MOST_SEARCHED && may_be_division_step(code, source) &&
                place_in(queue, count, source) == count)
                queue[count++] = source;
        }
    }
    return (Division){0};
}
