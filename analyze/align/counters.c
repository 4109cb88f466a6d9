/* Values in terms of a loop's counter, as the source has them. With another start or step every
 * index in a loop takes other values, and yet none of them was edited. */
#include "analyze/align/alignment.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { DEEPEST_COUNTER = 3, DEEPEST_SHOWN = 6, MOST_SHOWN = 48, MOST_LOOPS_ASKED = 256 };

static const Value *widened_to(ValueTable *table, const Value *value, unsigned bits, TypeKind kind)
{
    return assuming_no_overflow(table, resized(table, value, bits, kind));
}

static const Value *with_counter(const Alignment *al, int side, const Value *sum,
                                 const Value *iteration)
{
    static const TypeKind SIGNS[] = {KIND_SIGNED, KIND_UNSIGNED};
    ValueTable *table = al->table;
    uint32_t loop = (uint32_t)without_casts(iteration)->number;
    if (loop >= al->traces[side].loops.count) /* the trace never entered it */
        return sum;
    const LoopMatch *match = &al->loops[side][loop];
    const Value *stride, *multiple;
    const Value *rest = divide_terms(table, sum, iteration, &stride);
    for (size_t i = 0; match->step && i < COUNT_OF(SIGNS); i++) {
        if (!equals_number(divide_terms(table, stride,
                                        widened_to(table, match->step, sum->type.bits, SIGNS[i]),
                                        &multiple),
                           0))
            continue;
        uint32_t depth = side == SIDE_A && match->partner != NONE
                             ? depth_of(al, SIDE_B, match->partner)
                             : depth_of(al, side, loop);
        const Value *counter = symbol(table, SYMBOL_COUNTER, sum->type.bits, depth, NULL),
                    *best = NULL;
        for (size_t sign = 0; sign < COUNT_OF(SIGNS); sign++) {
            const Value *start = widened_to(table, match->start, sum->type.bits, SIGNS[sign]);
            const Value *counted =
                plus(table, rest, times(table, multiple, minus(table, counter, start)));
            best = !best || counted->count < best->count ? counted : best;
        }
        return best;
    }
    return sum;
}

const Value *in_counters(const Alignment *al, int side, const Value *sum)
{
    Polynomial terms;
    if (!sum->born || sum->type.bits > 64)
        return sum;
    read_polynomial(&terms, sum);
    for (const Addend *term = terms.terms; term < terms.terms + terms.count; term++) {
        Values factors = factors_of(&term->monomial);
        FOR_EACH (const Value *, factor, &factors)
            if (without_casts(*factor)->kind == VALUE_ITERATION)
                sum = with_counter(al, side, sum, *factor);
    }
    return sum;
}

static bool only_counts(const Trace *trace, const Value *value, int depth, uint32_t *loop)
{
    if (value->kind == VALUE_CARRIED) {
        *loop = trace->carried.items[value->number].loop;
        return trace->carried.items[value->number].is_counter;
    }
    for (uint32_t i = 0; depth && value->kind < VALUE_ITERATION && i < value->count; i++)
        if (!only_counts(trace, value->operands[i], depth - 1, loop))
            return false;
    return is_constant(value) || (depth && value->count && value->kind < VALUE_ITERATION);
}

uint32_t loop_counted_by(const Alignment *al, int side, const Value *value)
{
    uint32_t loop = NONE;
    return only_counts(&al->traces[side], value, DEEPEST_COUNTER, &loop) ? loop : NONE;
}

/* The loop whose counter the source would call a value, though it is no induction variable. */
static uint32_t loop_shown_as(const Alignment *al, int side, const Value *value)
{
    uint32_t loop = loop_counted_by(al, side, value);
    return loop != NONE && loop_at(al, side, loop)->counter == value ? loop : NONE;
}

static const Value *shown_within(const Alignment *al, int side, const Value *value, int depth,
                                 int *budget)
{
    if (is_sum(value) || without_casts(value)->kind == VALUE_ITERATION)
        value = in_counters(al, side, value);
    uint32_t loop = value->born ? loop_shown_as(al, side, value) : NONE;
    if (loop != NONE)
        return symbol(al->table, SYMBOL_COUNTER, value->type.bits, depth_of(al, side, loop), NULL);
    if (!value->born || !value->count || !depth || (*budget)-- <= 0 || value->kind == VALUE_CARRIED)
        return value;
    Value *shown = ARENA_NEW(al->arena, Value, 1);
    const Value **operands = ARENA_NEW(al->arena, const Value *, value->count);
    for (uint32_t i = 0; i < value->count; i++)
        operands[i] = is_sum(value) && without_casts(value->operands[i])->kind == VALUE_ITERATION
                          ? value->operands[i]
                          : shown_within(al, side, value->operands[i], depth - 1, budget);
    *shown = *value;
    shown->operands = operands;
    return shown;
}

const Value *as_shown(const Alignment *al, int side, const Value *value)
{
    int budget = MOST_SHOWN;
    return value ? shown_within(al, side, value, DEEPEST_SHOWN, &budget) : NULL;
}

uint32_t loop_entered_by(const Alignment *al, int side, const Value *test)
{
    for (uint32_t i = 0;
         test->kind == VALUE_COMPARE && i < MIN(al->traces[side].loops.count, MOST_LOOPS_ASKED);
         i++) {
        const Value *entry = loop_at(al, side, i)->entry_test;
        if (entry &&
            (entry->shape == test->shape || entry->shape == negation(al->table, test)->shape))
            return i;
    }
    return NONE;
}
