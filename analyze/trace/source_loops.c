/* What a traced loop was in the source: its range and step, the test for its first iteration, and
 * how many copies of the body the compiler has put in it. */
#include "analyze/trace/tracer.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { LONGEST_SHIFT = 30, MOST_CARRIED = 64, DEEPEST_COUNTER = 4 };

static bool has_counter(Activation *a, const TracedLoop *traced)
{
    ValueTable *table = a->frame.table;
    const Course *course = &traced->course;
    IndexList phis = list_at(&a->frame.graph->phis, traced->loop->header);
    FOR_EACH (const uint32_t, phi, &phis) {
        const Value *step = step_of_phi(&a->frame, *phi),
                    *start = step ? entry_value(&a->frame, *phi) : NULL;
        unsigned bits = start ? MIN(step->type.bits, course->step->type.bits) : 0;
        if (start &&
            resized(table, start, bits, KIND_BITS) ==
                resized(table, course->start, bits, KIND_BITS) &&
            resized(table, step, bits, KIND_BITS) == resized(table, course->step, bits, KIND_BITS))
            return true;
    }
    return false;
}

/* `i <= n / 8` has the trips of `i += 8`, so some index or pointer must bear the step out. A
 * pointer moves by whole elements. */
static bool bears_step_out(Activation *a, const TracedLoop *traced)
{
    ValueTable *table = a->frame.table;
    const Value *wanted = traced->course.step, *multiple;
    IndexList phis = list_at(&a->frame.graph->phis, traced->loop->header);
    uint32_t element = 0;
    FOR_EACH_INDEX (i, traced->events) {
        uint32_t bytes = (uint32_t)a->tracer->trace.events.items[i].span.bytes;
        element = element && bytes ? MIN(element, bytes) : MAX(element, bytes);
    }
    FOR_EACH (const uint32_t, phi, &phis) {
        const Value *step = step_of_phi(&a->frame, *phi);
        const Value *unit =
            step && step->type.bits == 64 ? scaled(table, wanted, MAX(element, 1)) : wanted;
        if (step && (is_constant(wanted)
                         ? equals_number(
                               divide_terms(table, resized(table, step, unit->type.bits, KIND_BITS),
                                            unit, &multiple),
                               0)
                         : !is_constant(step)))
            return true;
    }
    return false;
}

/* The compiler counts with max(bound, start + step), so that there is one iteration at least. */
static const Value *without_clamp(ValueTable *table, const Value *range, const Value *step)
{
    Polynomial sum;
    read_polynomial(&sum, range);
    for (const Addend *term = sum.terms; term < sum.terms + sum.count; term++) {
        const Value *clamp = term->monomial;
        if ((!is_operation(clamp, OP_MAX) && !is_operation(clamp, OP_MIN)) || clamp->count != 2)
            continue;
        const Value *rest = minus(table, range, scaled(table, clamp, term->factor));
        for (int i = 0; i < 2; i++) {
            const Value *least = plus(table, rest, scaled(table, clamp->operands[i], term->factor));
            if (least == step ||
                (is_constant(least) && least->number >= 1 && least->number <= step->number))
                return plus(table, rest, scaled(table, clamp->operands[!i], term->factor));
        }
    }
    return range;
}

/* With a step other than 1, the count is (range - 1) / step + 1. */
static void read_count(Activation *a, TracedLoop *traced, const Value *count)
{
    ValueTable *table = a->frame.table;
    Course *course = &traced->course;
    const Value *before = without_casts(offset_by(table, count, -1));
    bool is_shift =
        is_with_constant(before, OP_SHR) && before->operands[1]->number <= LONGEST_SHIFT;
    *course = (Course){.test = course->test};
    if (is_shift || before->kind == VALUE_DIVIDE) {
        course->step =
            is_shift ? constant(table, before->type.bits, INT64_C(1) << before->operands[1]->number)
                     : before->operands[1];
        course->range = offset_by(table, before->operands[0], 1);
    }
    if (!course->step || !bears_step_out(a, traced)) {
        course->step = constant(table, count->type.bits, 1);
        course->range = count;
    }
    course->range = without_clamp(table, assuming_no_overflow(table, course->range), course->step);
    course->start = constant(table, course->step->type.bits, 0);
}

/* The two sides of the test lie the range apart, or one less for <= in place of <. */
static bool is_entry_test(ValueTable *table, const Value *test, const Course *course)
{
    if (test->kind != VALUE_COMPARE || test->source.kind == KIND_FLOAT ||
        test->operation == IS_EQUAL)
        return false;
    unsigned bits = MIN(test->source.bits, course->range->type.bits);
    const Value *gap =
        resized(table, minus(table, test->operands[1], test->operands[0]), bits, KIND_BITS);
    const Value *range = resized(table, course->range, bits, KIND_BITS);
    const Value *multiple;
    /* The count of `i < 2 * n` is positive if n is. */
    if (equals_number(test->operands[1], 1) && test->operation & IS_GREATER &&
        range->kind == VALUE_POLYNOMIAL &&
        equals_number(divide_terms(table, range, resized(table, test->operands[0], bits, KIND_BITS),
                                   &multiple),
                      0) &&
        is_constant(multiple) && multiple->number > 0)
        return true;
    bool is_unequal = test->operation == (IS_LESS | IS_GREATER);
    int64_t slack = (test->operation & IS_EQUAL) != 0;
    return (test->operation & IS_LESS && equals_number(minus(table, range, gap), slack)) ||
           ((is_unequal || test->operation & IS_GREATER) &&
            equals_number(plus(table, range, gap), slack));
}

static void find_entry_test(ValueTable *table, TracedLoop *traced)
{
    const Value *guard = traced->guard;
    Values tests = conjuncts_of(&guard);
    FOR_EACH (const Value *, test, &tests)
        if (is_entry_test(table, *test, &traced->course))
            traced->entry_test = *test;
    if (!traced->entry_test)
        return;
    traced->guard = given(table, guard, traced->entry_test);
    const Value *const *ends = traced->entry_test->operands;
    bool is_unequal = traced->entry_test->operation == (IS_LESS | IS_GREATER);
    const Value *low =
        ends[is_unequal ? minus(table, ends[0], ends[1])->shape == traced->course.range->shape
                        : !(traced->entry_test->operation & IS_LESS)];
    if (!traced->has_stated_start && !is_constant(low) && !traced->course.counts_down) {
        traced->course.start = resized(table, low, traced->course.step->type.bits, KIND_SIGNED);
        traced->has_stated_start = true;
    }
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Whether each access that moves with the loop has others at even distances within one stride. */
static bool have_even_offsets(Tracer *t, const TracedLoop *traced, uint64_t copies)
{
    Map addresses = {0};
    bool has_stride = false;
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH_INDEX (i, traced->events) {
            const Value *address = t->trace.events.items[i].span.address, *part;
            const Value *stride =
                address && pass ? linear_step(t->table, address, traced->iteration) : NULL;
            if (address && !pass)
                map_put(t->arena, &addresses, address->shape, true);
            if (!stride || equals_number(stride, 0))
                continue;
            if (!equals_number(divide_terms(t->table, stride,
                                            constant(t->table, stride->type.bits, (int64_t)copies),
                                            &part),
                               0) ||
                (map_get(&addresses, plus(t->table, address, part)->shape) == NONE &&
                 map_get(&addresses, minus(t->table, address, part)->shape) == NONE))
                return false;
            has_stride = true;
        }
    }
    return has_stride;
}

/* A loop of known length has no remainder to give it away. It is taken for unrolled as often as
 * goes into its step, into the number of each kind of work in it, and into its strides. */
static uint32_t copies_of_work(Tracer *t, const TracedLoop *traced, uint32_t first_work)
{
    Map counts = {0};
    uint64_t most = (uint64_t)llabs(traced->course.step->number) * traced->factor;
    for (uint32_t i = first_work; i < t->work.count; i++)
        ++*map_at(t->arena, &counts, t->work.items[i].place, 0);
    for (uint32_t i = 0; i < counts.capacity; i++)
        most = counts.slots[i].used ? common_divisor(most, counts.slots[i].value) : most;
    for (uint64_t copies = counts.count ? MIN(most, MOST_UNROLLED) : 0; copies > traced->factor;
         copies--)
        if (most % copies == 0 && copies % traced->factor == 0 &&
            (!traced->events.count || have_even_offsets(t, traced, copies)))
            return (uint32_t)copies;
    return traced->factor;
}

/* Whether a value is made of invariants and of the loop's carried integers. Sets the last of those.
 */
static bool is_made_of_counters(const TracedLoop *traced, const Value *value, int depth,
                                const Value **phi)
{
    if (is_invariant_in(value, traced->iteration))
        return true;
    if (value->kind == VALUE_CARRIED)
        *phi = value;
    for (uint32_t i = 0; value->kind < VALUE_ITERATION && i < value->count; i++)
        if (!depth || !is_made_of_counters(traced, value->operands[i], depth - 1, phi))
            return false;
    return value->type.kind != KIND_FLOAT &&
           (value->kind == VALUE_CARRIED || value->kind < VALUE_ITERATION);
}

/* For `d > 32; d >>= 1` a compiler may carry the value before d, and test that against 131. */
static void find_counter(Tracer *t, TracedLoop *traced)
{
    const Value *stays = traced->stays, *phi = NULL, *unused;
    for (uint32_t i = t->trace.carried.count;
         i-- > 0 && t->trace.carried.items[i].loop >= traced->iteration->number;) {
        Carried *carried = &t->trace.carried.items[i];
        if (carried->loop == traced->iteration->number)
            carried->is_counter = carried->next && is_made_of_counters(traced, carried->next,
                                                                       DEEPEST_COUNTER, &unused);
    }
    if (stays->kind != VALUE_COMPARE ||
        !is_made_of_counters(traced, stays, DEEPEST_COUNTER, &phi) || !phi ||
        !t->trace.carried.items[phi->number].is_counter)
        return;
    const Value *next = t->trace.carried.items[phi->number].next, *start = phi->operands[0];
    traced->tests_old_value =
        stays->operands[0]->shape != next->shape && stays->operands[1]->shape != next->shape;
    traced->counter = traced->tests_old_value && stays->operands[0] == phi &&
                              is_with_constant(next, OP_SHR) &&
                              stays->operands[1]->highest > 1U << next->operands[1]->number * 2
                          ? next
                          : phi;
    const Value *guard = traced->guard;
    Values tests = conjuncts_of(&guard);
    FOR_EACH (const Value *, test, &tests) {
        for (int i = 0; (*test)->kind == VALUE_COMPARE && i < 2; i++) {
            const Value *tested = (*test)->operands[i];
            if (!is_constant(tested) &&
                (tested->shape == start->shape ||
                 (start->count && tested->shape == start->operands[0]->shape)))
                traced->entry_test = *test;
        }
    }
    traced->guard = traced->entry_test ? given(t->table, guard, traced->entry_test) : guard;
}

void describe_loop(Activation *a, uint32_t loop, TracedLoop *traced, uint32_t first_work)
{
    Tracer *t = a->tracer;
    const Graph *graph = a->frame.graph;
    const Split *split = &a->splits.of_loop[loop];
    Course *course = &traced->course;
    traced->statement = course->test != NONE
                            ? course->test
                            : graph->blocks.items[traced->loop->header].statements.first;
    traced->guard = traced->parent == NONE ? traced->reach
                                           : given(t->table, traced->reach,
                                                   t->trace.loops.items[traced->parent].reach);
    traced->is_split = split->count;
    traced->forbids_unrolling = !split->count && forbids_unrolling(graph, loop);
    traced->work = t->work.count - first_work;
    for (uint32_t i = first_work; i < t->work.count; i++)
        traced->kinds |= UINT64_C(1) << t->work.items[i].kind % 64;
    if (split->count) {
        read_count(a, traced,
                   scaled(t->table,
                          without_casts(operand_value(&a->frame, split->count, (Type){0})),
                          split->scale));
        traced->stays = NULL;
        traced->copies *= split->copies;
        traced->split_copies = split->most_copies;
    } else if (course->trips) {
        traced->copies = copies_of_work(t, traced, first_work);
    }
    if (traced->stays)
        find_counter(t, traced);
    if (!course->step)
        return;
    traced->has_stated_start =
        !split->count && !course->tests_for_equality && has_counter(a, traced);
    if (!traced->has_stated_start && (course->counts_down || !course->trips)) {
        course->start = constant(t->table, course->step->type.bits, 0);
        course->step = scaled(t->table, course->step, course->counts_down ? -1 : 1);
        course->counts_down = false;
    }
    find_entry_test(t->table, traced);
}

/* The constants that a loop's carried values have in one iteration. */
typedef struct {
    const Trace *trace;
    const TracedLoop *loop;
    const Value *phis[MOST_CARRIED], *values[MOST_CARRIED];
    uint32_t count, iteration;
} Simulation;

static const Value *simulated(ValueTable *table, const Value *part, void *context)
{
    Simulation *s = context;
    if (part == s->loop->iteration)
        return constant(table, 64, s->iteration);
    if (part->kind != VALUE_CARRIED ||
        &s->trace->loops.items[s->trace->carried.items[part->number].loop] != s->loop)
        return NULL;
    for (uint32_t i = 0; i < s->count; i++)
        if (s->phis[i] == part)
            return s->values[i];
    if (s->iteration || s->count == MOST_CARRIED)
        return NULL;
    s->phis[s->count] = part;
    return s->values[s->count++] = part->operands[0];
}

uint32_t known_trips(ValueTable *table, const Trace *trace, const TracedLoop *loop)
{
    Simulation s = {trace, loop, .count = 0};
    if (!loop->stays)
        return loop->course.trips <= MOST_UNROLLED ? (uint32_t)loop->course.trips : 0;
    for (; s.iteration < MOST_UNROLLED; s.iteration++) {
        const Value *stays = substitute(table, loop->stays, simulated, &s), *next[MOST_CARRIED];
        if (!stays || !is_true(stays))
            return stays && is_false(stays) ? s.iteration + 1 : 0;
        for (uint32_t i = 0; i < s.count; i++)
            if (!(next[i] = substitute(table, trace->carried.items[s.phis[i]->number].next,
                                       simulated, &s)))
                return 0;
        memcpy(s.values, next, s.count * sizeof *next);
    }
    return 0;
}
