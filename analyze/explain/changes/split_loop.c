#include "analyze/explain/changes/split_loop.h"

#include "analyze/explain/division.h"
#include "analyze/explain/idioms.h"
#include "analyze/graph/values.h"

enum { MOST_COPIES = 64, MOST_MASKS_TRIED = 8, LONGEST_SHIFT = 30 };

/* The number of copies that a mask stands for, or 0. Of an even count, the lowest bit is left out.
 */
static int64_t copies_of_mask(const Code *code, uint32_t node)
{
    int64_t mask = literal_of(code, node, OP_AND), filled = mask | 1;
    return mask > 0 && mask < MOST_COPIES && !(filled & (filled + 1)) ? filled + 1 : 0;
}

uint32_t comparison_of_guard(const Code *code, uint32_t guard)
{
    uint32_t node = test_of(code, code->graph->guards.items[guard].branch - code->first_statement);
    return has_operation(code, node, OP_SETP) ? node : NONE;
}

/* With a step other than 1, the turns are (range - 1) / step + 1. */
static void read_course(const Code *code, SplitLoop *split)
{
    Linear turns = split->turns;
    bool is_next_to_one = turns.count == 1 && turns.addends[0].factor == 1 && turns.constant == 1;
    uint32_t node = is_next_to_one ? link_of_addend(code, turns.addends[0]).source : NONE;
    int64_t places = literal_of(code, node, OP_SHR);
    Division division = division_of(code, node);
    count_by_turns(split);
    if (has_operation(code, node, OP_DIV))
        split->step = linear_of_link(code, node, 1);
    else if (division.divisor && !division.is_remainder)
        split->step.constant = division.divisor;
    else if (places > 0 && places <= LONGEST_SHIFT)
        split->step.constant = (int64_t)1 << places;
    else
        return;
    split->range = add_linear(code, (Linear){.constant = 1}, 1,
                              linear_of_link(code, division.divisor ? division.node : node, 0));
}

/* Compilers spell the gate as `turns < 4`, as `turns - 1 < 3`, or as `range - 1 < 3 * step`, and
 * for two copies as `turns == 1`. Each asks whether the turns are fewer than the copies. */
static bool is_gate(const Code *code, const SplitLoop *split, int64_t copies)
{
    const Form *form = node_form(code, split->gate);
    bool is_equality = copies == 2 && has_modifier(form, "eq");
    if (!is_equality && (form->type.kind != KIND_UNSIGNED || !has_modifier(form, "lt")))
        return false;
    Linear surplus = add_linear(code, linear_of_link(code, split->gate, 0), -1,
                                linear_of_link(code, split->gate, 1));
    Linear of_turns = add_linear(code, surplus, -1, split->turns);
    Linear of_range =
        add_linear(code, add_linear(code, surplus, -1, split->range), copies - 1, split->step);
    return (is_constant(of_turns) && of_turns.constant == is_equality - copies) ||
           (is_constant(of_range) && of_range.constant == is_equality - 1);
}

/* The compiler counts with max(bound, start + step), so that there is one turn at least. */
static Linear without_clamp(const Code *code, const SplitLoop *split)
{
    for (uint32_t i = 0; i < split->range.count; i++) {
        Addend addend = split->range.addends[i];
        uint32_t node = link_of_addend(code, addend).source;
        if (!has_operation(code, node, OP_MAX) && !has_operation(code, node, OP_MIN))
            continue;
        Linear rest = split->range;
        rest.addends[i] = rest.addends[--rest.count];
        for (uint32_t link = 0; link < 2; link++) {
            Linear least = add_linear(code, rest, addend.factor, linear_of_link(code, node, link));
            if (is_constant(least) && least.constant >= 1 && least.constant <= split->step.constant)
                return add_linear(code, rest, addend.factor, linear_of_link(code, node, link ^ 1));
        }
    }
    return split->range;
}

/* `i <= n / 8` has the turns of `i += 8`, so some index or pointer must bear the step out. */
static bool shows_step(const SplitLoop *split, int64_t copies)
{
    int64_t stride = split->loop->stride, step = split->step.constant;
    return is_constant(split->step) ? stride && step > 0 && stride % (copies * step) == 0
                                    : stride <= copies;
}

/* `scale` is 2 where the compiler masks n in place of a count of 2 * n. */
static bool try_mask(const Code *code, SplitLoop *split, int64_t scale)
{
    int64_t copies = scale * copies_of_mask(code, split->mask);
    split->turns = add_linear(code, (Linear){0}, scale, linear_of_link(code, split->mask, 0));
    read_course(code, split);
    /* A loop over n / 4 vectors has such a gate and mask too, but takes single steps. */
    if (!copies || split->loop->step % copies || !is_gate(code, split, copies))
        return false;
    if (!shows_step(split, copies))
        count_by_turns(split);
    split->range = without_clamp(code, split);
    return !split->range.is_unknown && !split->step.is_unknown;
}

static bool read_split_loop(const Code *code, IndexList masks, SplitLoop *split)
{
    uint32_t guard = code->graph->blocks.items[split->loop->header].guard;
    split->gate = guard == NONE ? NONE : comparison_of_guard(code, guard);
    if (split->gate == NONE || code->site[split->gate] != NONE)
        return false;
    IndexList near = nearest(masks, split->gate, MOST_MASKS_TRIED);
    FOR_EACH (const uint32_t, mask, &near) {
        split->mask = *mask;
        if (try_mask(code, split, 1) || try_mask(code, split, 2))
            return true;
    }
    return false;
}

SplitLoops find_split_loops(Arena *arena, const Code *code)
{
    SplitLoops splits = {0};
    Indices masks = {0};
    for (uint32_t node = 0; node < code->statement_count && code->graph->loops.count; node++)
        if (node_is(code, node, NODE_PRESENT) && copies_of_mask(code, node))
            ARRAY_PUSH(arena, &masks, node);
    for (uint32_t i = 0; i < code->graph->loops.count && masks.count; i++) {
        SplitLoop split = {.loop = &code->graph->loops.items[i]};
        if (read_split_loop(code, (IndexList){masks.items, masks.count}, &split))
            ARRAY_PUSH(arena, &splits, split);
    }
    return splits;
}

/* Its two sides lie the range apart, or one off for <= in place of <. */
bool is_entry_test(const Code *code, const SplitLoop *split, uint32_t comparison)
{
    Linear gap = add_linear(code, linear_of_link(code, comparison, 0), -1,
                            linear_of_link(code, comparison, 1));
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        Linear rest = add_linear(code, split->range, sign, gap);
        if (is_constant(rest) && (rest.constant == 0 || rest.constant == 1))
            return true;
    }
    return false;
}
