#include "analyze/values/induction.h"

#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

/* How many definitions or blocks are looked at on the way round a loop, and how many of its exits.
 */
enum { MOST_COPIES = 64 }; /* of an unrolled loop's body */
enum { LONGEST_WAY_ROUND = 128, MOST_EXITS_TRIED = 8 };

/* Steps and bounds beyond this could wrap round, and give no trip count. */
#define LARGEST_COUNTED (INT64_C(1) << 31)

const Value *iteration_of(Frame *frame, uint32_t loop)
{
    const Loop *own = &frame->graph->loops.items[loop];
    if (!frame->iterations[loop])
        frame->iterations[loop] =
            intern(frame->table, (Value){VALUE_ITERATION, .type = {KIND_BITS, 64},
                                         .operation = (uint16_t)own->depth,
                                         .born = birth_in(frame, own->header), .number = loop});
    return frame->iterations[loop];
}

/* From what comes back to a phi, to the phi itself. */
typedef struct {
    Frame *frame;
    uint32_t phi, loop;
    int budget;
} WayRound;

/* What is added on the way from a phi to a definition, or NULL if that is not all that is done. */
static const Value *added_until(WayRound *way, uint32_t definition, unsigned bits);

static const Value *added_through(WayRound *way, const Operand *operand, unsigned bits)
{
    return operand && !operand->value && !operand->selector && !(operand->flags & IS_NEGATED)
               ? added_until(way, definition_read(way->frame->graph, operand), bits)
               : NULL;
}

static const Value *addend_at(const WayRound *way, const Statement *sum, unsigned position)
{
    const Module *module = way->frame->graph->module;
    const Operand *operand = operand_at(module, sum, position);
    return operand && !is_group(operand)
               ? operand_value(way->frame, operand, form_of(module, sum)->type)
               : NULL;
}

/* Only the operand that does not lead back is evaluated, so no value is left with the phi in it. */
static const Value *added_by_sum(WayRound *way, const Statement *sum, unsigned bits)
{
    const Module *module = way->frame->graph->module;
    ValueTable *table = way->frame->table;
    Opcode opcode = form_of(module, sum)->opcode;
    if (opcode != OP_ADD && opcode != OP_SUB && opcode != OP_MAD)
        return NULL;
    unsigned position = opcode == OP_MAD ? 3 : 1;
    const Value *before = added_through(way, operand_at(module, sum, position), bits);
    if (!before && opcode == OP_ADD)
        before = added_through(way, operand_at(module, sum, ++position), bits);
    const Value *more = before ? addend_at(way, sum, position == 2 ? 1 : 2) : NULL;
    const Value *factor = more && opcode == OP_MAD
                              ? addend_at(way, sum, 1)
                              : constant(table, bits, opcode == OP_SUB ? -1 : 1);
    return more && factor ? plus(table, before, times(table, more, factor)) : NULL;
}

static const Value *added_by_phi(WayRound *way, uint32_t phi, unsigned bits)
{
    IndexList inputs = inputs_of(way->frame->graph, phi);
    const Value *added = NULL;
    FOR_EACH (const uint32_t, input, &inputs) {
        const Value *own = added_until(way, *input, bits);
        if (!own || (added && own != added))
            return NULL;
        added = own;
    }
    return added;
}

static const Value *added_until(WayRound *way, uint32_t definition, unsigned bits)
{
    Frame *frame = way->frame;
    const Graph *graph = frame->graph;
    if (definition == way->phi)
        return constant(frame->table, bits, 0);
    if (definition == NONE || way->budget-- <= 0)
        return NULL;
    const Definition *own = &graph->definitions.items[definition];
    if (graph->blocks.items[own->block].loop != way->loop)
        return NULL;
    if (own->statement == NONE)
        return own->block == graph->loops.items[way->loop].header
                   ? NULL
                   : added_by_phi(way, definition, bits);
    const Statement *writer = statement_at(graph->module, own->statement);
    const Form *form = form_of(graph->module, writer);
    /* A counter may be widened and narrowed again on its way. */
    bool keeps_low_bits =
        form->opcode == OP_CVT && is_integer(form->type) && is_integer(form->source_type) &&
        MIN(form->type.bits, form->source_type.bits) >= bits && !has_modifier(form, "sat");
    if (own->inputs.count || (form->type.bits != bits && !keeps_low_bits))
        return NULL;
    if (keeps_low_bits || copied_operand(graph->module, writer))
        return added_through(way, operand_at(graph->module, writer, 1), bits);
    return is_integer(form->type) && !form->has_effect && form->lanes == 1 &&
                   !has_modifier(form, "sat") && !has_modifier(form, "wide") &&
                   !(form->modifiers & MOD_HI)
               ? added_by_sum(way, writer, bits)
               : NULL;
}

const Value *entry_value(Frame *frame, uint32_t phi)
{
    const Graph *graph = frame->graph;
    const Definition *own = &graph->definitions.items[phi];
    IndexList inputs = inputs_of(graph, phi), sources = predecessors_of(graph, own->block);
    const Value *entry = NULL;
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (graph->blocks.items[sources.items[i]].order >= graph->blocks.items[own->block].order)
            continue;
        const Value *value = register_value(frame, own->reg, inputs.items[i]);
        if (entry && value != entry)
            return NULL;
        entry = value;
    }
    return entry;
}

const Value *step_of_phi(Frame *frame, uint32_t phi)
{
    const Graph *graph = frame->graph;
    const Definition *own = &graph->definitions.items[phi];
    WayRound way = {frame, phi, graph->blocks.items[own->block].loop, LONGEST_WAY_ROUND};
    unsigned bits = register_bits(graph->module, own->reg);
    if (way.loop == NONE || graph->loops.items[way.loop].header != own->block ||
        graph->loops.items[way.loop].is_irreducible || bits > 64)
        return NULL;
    IndexList inputs = inputs_of(graph, phi), sources = predecessors_of(graph, own->block);
    const Value *step = NULL, *iteration = iteration_of(frame, way.loop);
    for (uint32_t i = 0; i < inputs.count; i++) {
        if (!loop_holds(graph, way.loop, sources.items[i]))
            continue;
        const Value *added = added_until(&way, inputs.items[i], bits);
        if (!added || (step && added != step) || !is_invariant_in(added, iteration))
            return NULL;
        step = added;
    }
    return step;
}

const Value *recurrence(ValueTable *table, const Value *start, const Value *step,
                        const Value *iteration)
{
    return equals_number(step, 0)
               ? start
               : plus(
                     table, start,
                     times(table, step, resized(table, iteration, step->type.bits, KIND_UNSIGNED)));
}

const Value *linear_step(ValueTable *table, const Value *value, const Value *iteration)
{
    const Value *step;
    const Value *rest = divide_terms(
        table, value, resized(table, iteration, value->type.bits, KIND_UNSIGNED), &step);
    return is_invariant_in(rest, iteration) && is_invariant_in(step, iteration) ? step : NULL;
}

const Value *edge_test(Frame *frame, uint32_t block, uint32_t successor)
{
    const Graph *graph = frame->graph;
    IndexList ways = successors_of(graph, block);
    const Statement *branch = block_end(graph, block);
    if (branch && has_opcode(graph->module, branch, OP_BRX))
        return NULL;
    if (!branch || !guard_of(graph->module, branch))
        return truth(frame->table, true);
    const Value *taken = guard_value(frame, branch);
    if (ways.count == 1)
        return has_opcode(graph->module, branch, OP_TRAP) ? negation(frame->table, taken)
                                                          : truth(frame->table, true);
    return successor == ways.items[0] ? taken : negation(frame->table, taken);
}

const Value *staying_test(Frame *frame, uint32_t loop, uint32_t branch)
{
    uint32_t block = block_index(frame->graph, branch);
    IndexList ways = successors_of(frame->graph, block);
    return edge_test(frame, block, ways.items[!loop_holds(frame->graph, loop, ways.items[0])]);
}

/* Whether nothing but jumps and moves lies between a block's end and the next iteration. */
static bool closes_loop(const Graph *graph, uint32_t loop, uint32_t block)
{
    IndexList ways = successors_of(graph, block);
    FOR_EACH (const uint32_t, way, &ways)
        if (*way == graph->loops.items[loop].header ||
            past_jump(graph, *way) == graph->loops.items[loop].header)
            return true;
    return false;
}

static uint64_t trips_of(const Course *course, bool runs_once_at_least)
{
    if (!is_constant(course->range) || !is_constant(course->step))
        return 0;
    int64_t range = course->range->number, step = course->step->number;
    if (range >= LARGEST_COUNTED || step >= LARGEST_COUNTED || step <= -LARGEST_COUNTED)
        return 0;
    step = llabs(step);
    if (range <= 0 || (course->tests_for_equality && range % step))
        return runs_once_at_least && !course->tests_for_equality;
    return (uint64_t)((range + step - 1) / step);
}

static __int128 number_as(TypeKind kind, const Value *constant)
{
    return kind == KIND_SIGNED ? (__int128)constant->number : unsigned_number(constant);
}

/* Whether a counter with a constant bound, or its range, may leave its type. Such a bound is tested
 * with < or >=. One that is not constant is taken to be harmless. */
static bool may_wrap(const Course *course, TypeKind kind, const Value *first, const Value *bound,
                     bool has_stepped)
{
    if (!is_constant(first) || !is_constant(bound) || !is_constant(course->step))
        return is_constant(bound);
    __int128 half = (__int128)1 << (MIN(bound->type.bits, 64) - 1),
             lowest = kind == KIND_SIGNED ? -half : 0;
    __int128 step = course->step->number, start = number_as(kind, first) - (has_stepped ? step : 0);
    __int128 end = number_as(kind, bound), last = end + step - !course->counts_down;
    return last < lowest || last >= lowest + 2 * half || MAX(end - start, start - end) >= half - 1;
}

static Course course_at(Frame *frame, uint32_t loop, uint32_t block)
{
    ValueTable *table = frame->table;
    Course course = {.test = range_end(frame->graph->blocks.items[block].statements) - 1};
    const Value *stays = staying_test(frame, loop, course.test), *k = iteration_of(frame, loop);
    if (!stays || stays->kind != VALUE_COMPARE || stays->source.kind == KIND_FLOAT)
        return course;
    bool is_second = is_invariant_in(stays->operands[0], k);
    Relation relation = is_second ? mirrored(stays->operation) : stays->operation;
    const Value *tested = assuming_no_overflow(table, stays->operands[is_second]);
    const Value *bound = assuming_no_overflow(table, stays->operands[!is_second]);
    const Value *step = is_invariant_in(bound, k) ? linear_step(table, tested, k) : NULL;
    bool is_unequal = relation == IS_UNEQUAL;
    bool counts_down = step && (is_unequal ? step->number < 0 : relation & IS_GREATER);
    if (!step || equals_number(step, 0) || relation == IS_EQUAL ||
        (is_constant(step) && counts_down != (step->number < 0)))
        return course;
    bool is_last = closes_loop(frame->graph, loop, block);
    const Value *first =
        minus(table, tested, recurrence(table, constant(table, step->type.bits, 0), step, k));
    course.start = is_last ? minus(table, first, step) : first;
    course.step = step;
    course.range =
        offset_by(table, scaled(table, minus(table, bound, course.start), counts_down ? -1 : 1),
                  (relation & IS_EQUAL) != 0);
    course.counts_down = counts_down;
    course.tests_for_equality = is_unequal;
    bool is_counted = is_unequal || !may_wrap(&course, stays->source.kind, first, bound, is_last);
    course.trips = is_counted ? trips_of(&course, is_last) : 0;
    return course;
}

/* Of the exits that every iteration passes, the last that counts is the loop's, and the others are
 * its `break`s. */
Course read_course(Frame *frame, uint32_t loop)
{
    const Graph *graph = frame->graph;
    const Loop *own = &graph->loops.items[loop];
    uint32_t block = own->test == NONE ? NONE : block_index(graph, own->test);
    for (int tried = 0, passed = 0; block != NONE && dominates(graph, own->header, block) &&
                                    tried < MOST_EXITS_TRIED && passed++ < LONGEST_WAY_ROUND;
         block = graph->blocks.items[block].dominator.parent) {
        if (graph->blocks.items[block].loop != loop || !is_loop_exit(graph, loop, block))
            continue;
        Course course = course_at(frame, loop, block);
        if (course.step)
            return course;
        tried++;
    }
    return (Course){.test = own->test};
}

const Course *course_of(const Graph *graph, uint32_t loop)
{
    GraphExtras *extras = graph->extras;
    if (!extras->courses)
        extras->courses = ARENA_NEW(extras->arena, const Course *, graph->loops.count);
    if (!extras->courses[loop]) {
        Course *course = ARENA_NEW(extras->arena, Course, 1);
        *course = read_course(frame_of(graph), loop);
        extras->courses[loop] = course;
    }
    return extras->courses[loop];
}

static int64_t modest_number(const Value *step)
{
    return step && is_constant(step) && step->number < LARGEST_COUNTED &&
                   step->number > -LARGEST_COUNTED
               ? step->number
               : 0;
}

uint64_t remainder_trips(const Graph *graph, uint32_t loop)
{
    const Course *course = course_of(graph, loop);
    if (!course->step || !is_constant(course->step) || course->trips || !course->tests_for_equality)
        return 0;
    uint64_t most = course->range->highest;
    return llabs(MAX(course->step->number, -INT64_MAX)) == 1 && most < MOST_COPIES ? most : 0;
}

int64_t constant_step(const Graph *graph, uint32_t loop)
{
    return modest_number(course_of(graph, loop)->step);
}

int64_t longest_step(const Graph *graph, uint32_t loop)
{
    IndexList phis = list_at(&graph->phis, graph->loops.items[loop].header);
    int64_t longest = 0;
    FOR_EACH (const uint32_t, phi, &phis) {
        const Value *value = definition_value(frame_of(graph), *phi);
        const Value *step =
            linear_step(frame_of(graph)->table, value, iteration_of(frame_of(graph), loop));
        longest = MAX(longest, llabs(modest_number(step)));
    }
    return longest;
}

bool is_invariant(const Graph *graph, uint32_t loop, const Operand *operand)
{
    Frame *frame = frame_of(graph);
    return (operand->kind != OPERAND_REGISTER || definition_read(graph, operand) != NONE) &&
           is_invariant_in(address_value(frame, operand), iteration_of(frame, loop));
}
