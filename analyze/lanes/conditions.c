/* What predicates hold in each lane, and so which lanes come to a statement. */
#include "analyze/lanes/exact_rules.h"
#include "analyze/lanes/warp.h"

static const Condition UNKNOWN = {{ALL_LANES, BY_DATA}, {ALL_LANES, BY_DATA}};

static Condition decided(LaneMask holds)
{
    return (Condition){{holds, ALL_OR_NONE}, {~holds, ALL_OR_NONE}};
}

static Condition undecided(Divergence divergence)
{
    return (Condition){{ALL_LANES, divergence}, {ALL_LANES, divergence}};
}

static Condition negated(Condition condition)
{
    return (Condition){condition.fails, condition.holds};
}

static LaneSet intersection(LaneSet a, LaneSet b)
{
    return (LaneSet){a.lanes & b.lanes, MAX(a.divergence, b.divergence)};
}

/* Whichever of the two may cover the other says how sure that is. */
static LaneSet either(LaneSet a, LaneSet b)
{
    LaneMask lanes = a.lanes | b.lanes;
    if (a.lanes == lanes && b.lanes == lanes)
        return (LaneSet){lanes, MAX(MIN(a.divergence, b.divergence),
                                    MIN(MAX(a.divergence, b.divergence), BY_DATA))};
    if (!a.lanes || !b.lanes)
        return a.lanes ? a : b;
    return (LaneSet){lanes, MAX(a.divergence, b.divergence)};
}

static Condition both(Condition a, Condition b)
{
    return (Condition){intersection(a.holds, b.holds), either(a.fails, b.fails)};
}

static Condition combined(Opcode opcode, Condition a, Condition b)
{
    Condition any = negated(both(negated(a), negated(b)));
    return opcode == OP_AND ? both(a, b) : opcode == OP_OR ? any : both(any, negated(both(a, b)));
}

Divergence agreement(const Warp *warp, Condition condition)
{
    LaneMask holds = condition.holds.lanes & warp->present,
             fails = condition.fails.lanes & warp->present;
    if (!holds || !fails)
        return ALL_OR_NONE;
    Divergence worst = MAX(condition.holds.divergence, condition.fails.divergence);
    return holds != fails || worst >= BY_DATA ? BY_DATA : MIN(worst, NEARLY_ALL);
}

static Relation order_of(int64_t a, int64_t b)
{
    return a < b ? IS_LESS : a == b ? IS_EQUAL : IS_GREATER;
}

/* What a difference may be beyond its constant: IS_LESS if its terms only take away, and so on. */
static Relation reach_of_terms(const Algebra *algebra, const Sum *difference)
{
    Relation reach = flags_of_sum(algebra, difference) & MAY_BE_NEGATIVE ? IS_UNEQUAL : 0;
    for (const SumTerm *term = difference->items; term < difference->items + difference->count;
         term++)
        reach |= term->factor.spread ? IS_UNEQUAL : order_of(term->factor.first, 0);
    return reach;
}

static Divergence divergence_for(const Algebra *algebra, const Sum *difference, Relation relation)
{
    Relation rising =
        order_of(row_at(difference->constant, WARP_SIZE - 1), difference->constant.first);
    if (relation == IS_EQUAL)
        return HARDLY_ANY;
    return (relation & ~IS_EQUAL) == rising && flags_of_sum(algebra, difference) & IS_INPUT
               ? PAST_A_BOUND
               : NEARLY_ALL;
}

static Condition compare_difference(const Algebra *algebra, const Sum *difference,
                                    Relation relation)
{
    Relation reach = reach_of_terms(algebra, difference);
    Condition condition = {0};
    FOR_EACH_LANE (lane) {
        Relation start = order_of(row_at(difference->constant, lane), 0),
                 may = start | reach | (start != IS_EQUAL && reach & ~start ? IS_EQUAL : 0);
        condition.holds.lanes |= (LaneMask)((may & relation) != 0) << lane;
        condition.fails.lanes |= (LaneMask)((may & ~relation) != 0) << lane;
    }
    if (is_uniform(difference) || !reach)
        return condition;
    condition.holds.divergence = divergence_for(algebra, difference, relation);
    condition.fails.divergence = divergence_for(algebra, difference, ~relation & ANY_ORDER);
    return condition;
}

static Condition comparison(Warp *warp, uint32_t index)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Form *form = form_of(module, statement);
    const Sum *a = operand_sum(warp, index, operand_at(module, statement, 1)),
              *b = a ? operand_sum(warp, index, operand_at(module, statement, 2)) : NULL;
    Relation relation = b && is_integer(form->type) ? form->relation : 0;
    if (!relation)
        return is_uniform(a) && is_uniform(b) ? undecided(ALL_OR_NONE) : UNKNOWN;
    if (is_known(a) && is_known(b)) {
        /* 64 bits without a sign are ordered as they would be with the top bit flipped. */
        int64_t flip = form->type.kind != KIND_SIGNED ? INT64_MIN : 0;
        LaneMask holds = 0;
        FOR_EACH_LANE (lane)
            holds |= (LaneMask)((order_of(read_as(form->type, row_at(a->constant, lane)) ^ flip,
                                          read_as(form->type, row_at(b->constant, lane)) ^ flip) &
                                 relation) != 0)
                     << lane;
        return decided(holds);
    }
    const Sum *difference = sum_subtract(warp->algebra, a, b);
    if (!difference)
        return UNKNOWN;
    /* Without a sign, `i - 1 < n` also tests the lower bound: no lane is decided by the constant.
     */
    if (form->type.kind == KIND_UNSIGNED && !is_equality(relation) &&
        (a->constant.first < 0 || b->constant.first < 0))
        return undecided(is_uniform(a) && is_uniform(b) ? ALL_OR_NONE : NEARLY_ALL);
    return compare_difference(warp->algebra, difference, relation);
}

/* `setp.lt.and p|q, a, b, c` gives q the opposite comparison, and joins each with c. */
static Condition compared(Warp *warp, uint32_t index, uint32_t reg)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Form *form = form_of(module, statement);
    const Operand *first = operand_at(module, statement, 0),
                  *extra = operand_at(module, statement, 3);
    Condition condition = comparison(warp, index);
    if (first->kind != OPERAND_REGISTER || first->id != reg)
        condition = negated(condition);
    if (!extra)
        return condition;
    Opcode joint = has_modifier(form, "and") ? OP_AND : has_modifier(form, "or") ? OP_OR : OP_XOR;
    return combined(joint, condition, operand_condition(warp, index, extra));
}

static Condition instruction_condition(Warp *warp, uint32_t index, uint32_t reg)
{
    const Module *module = warp->lanes->module;
    const Statement *statement = statement_at(module, index);
    const Operand *first = operand_at(module, statement, 1);
    Opcode opcode = form_of(module, statement)->opcode;
    switch (opcode) {
    case OP_SETP:
        return compared(warp, index, reg);
    case OP_MOV:
        return operand_condition(warp, index, first);
    case OP_NOT:
        return negated(operand_condition(warp, index, first));
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return combined(opcode, operand_condition(warp, index, first),
                        operand_condition(warp, index, operand_at(module, statement, 2)));
    case OP_ELECT:
        return (Condition){{ALL_LANES, HARDLY_ANY}, {ALL_LANES, NEARLY_ALL}};
    case OP_VOTE:
    case OP_BAR:
    case OP_BARRIER:
    case OP_MBARRIER:
        return undecided(ALL_OR_NONE);
    default:
        return UNKNOWN;
    }
}

static Condition phi_condition(Warp *warp, uint32_t index)
{
    const Graph *graph = warp->graph;
    uint32_t block = graph->definitions.items[index].block, loop = graph->blocks.items[block].loop;
    if (loop != NONE &&
        (graph->loops.items[loop].header == block || graph->loops.items[loop].is_irreducible))
        return UNKNOWN;
    Divergence way = way_to(warp, block);
    Condition any = {{0, way}, {0, way}};
    IndexList inputs = inputs_of(graph, index);
    for (uint32_t i = 0; i < inputs.count && way != BY_DATA; i++) {
        if (inputs.items[i] == NONE)
            continue;
        Condition one = condition_seen_from(warp, block, inputs.items[i]);
        any.holds = (LaneSet){any.holds.lanes | one.holds.lanes,
                              MAX(any.holds.divergence, one.holds.divergence)};
        any.fails = (LaneSet){any.fails.lanes | one.fails.lanes,
                              MAX(any.fails.divergence, one.fails.divergence)};
    }
    return (any.holds.lanes | any.fails.lanes) == ALL_LANES ? any : UNKNOWN;
}

static Condition definition_condition(Warp *warp, uint32_t index)
{
    const Definition *definition = &warp->graph->definitions.items[index];
    if (warp->slots[index].is_done)
        return *warp->slots[index].condition;
    if (!enter_step(warp->lanes))
        return UNKNOWN;
    Condition *condition = ARENA_NEW(warp->lanes->arena, Condition, 1);
    *condition = definition->statement == NONE ? phi_condition(warp, index)
                 : definition->inputs.count
                     ? UNKNOWN
                     : instruction_condition(warp, definition->statement, definition->reg);
    leave_step(warp->lanes);
    fill_slot(warp, index, (Slot){true, {.condition = condition}});
    return *condition;
}

Condition condition_seen_from(Warp *warp, uint32_t block, uint32_t definition)
{
    if (definition == NONE || !is_predicate(warp->graph, definition))
        return UNKNOWN;
    uint32_t origin = warp->graph->definitions.items[definition].block,
             loop = warp->graph->blocks.items[origin].loop;
    if (loop == NONE || loop_holds(warp->graph, loop, block))
        return definition_condition(warp, definition);
    Warp *any_iteration = sampled_warp(warp->lanes, warp->index, ANY_ITERATION);
    return way_out(any_iteration, origin, block) == BY_DATA
               ? UNKNOWN
               : definition_condition(any_iteration, definition);
}

Condition operand_condition(Warp *warp, uint32_t statement, const Operand *operand)
{
    if (operand && operand->kind == OPERAND_INTEGER)
        return decided(operand->value ? ALL_LANES : 0);
    Condition condition = condition_seen_from(warp, block_index(warp->graph, statement),
                                              definition_read(warp->graph, operand));
    return operand && operand->flags & IS_NOT ? negated(condition) : condition;
}

Condition guard_condition(Warp *warp, uint32_t statement)
{
    const Operand *guard =
        guard_of(warp->lanes->module, statement_at(warp->lanes->module, statement));
    return guard ? operand_condition(warp, statement, guard) : decided(ALL_LANES);
}

static LaneSet lanes_in_block(Warp *warp, uint32_t block);

static LaneSet lanes_on_edge(Warp *warp, uint32_t from, uint32_t to)
{
    const Statement *branch = block_end(warp->graph, from);
    IndexList ways = successors_of(warp->graph, from);
    LaneSet lanes = lanes_in_block(warp, from);
    if (ways.count < 2)
        return lanes;
    if (has_opcode(warp->lanes->module, branch, OP_BRX))
        return intersection(lanes, UNKNOWN.holds);
    Condition taken = guard_condition(warp, statement_index(warp->lanes->module, branch));
    return intersection(lanes, ways.items[0] == to ? taken.holds : taken.fails);
}

static LaneSet lanes_in_block(Warp *warp, uint32_t block)
{
    const Graph *graph = warp->graph;
    uint32_t guard = graph->blocks.items[block].guard;
    if (guard == NONE)
        return (LaneSet){graph->blocks.items[block].order == NONE ? 0 : warp->present, ALL_OR_NONE};
    if (warp->under[guard])
        return *warp->under[guard];
    if (!enter_step(warp->lanes))
        return (LaneSet){warp->present, HARDLY_ANY};
    LaneSet *lanes = ARENA_NEW(warp->lanes->arena, LaneSet, 1);
    uint32_t first = graph->guards.items[guard].block;
    IndexList sources = predecessors_of(graph, first);
    FOR_EACH (const uint32_t, source, &sources)
        if (graph->blocks.items[*source].order < graph->blocks.items[first].order)
            *lanes = either(*lanes, lanes_on_edge(warp, *source, first));
    leave_step(warp->lanes);
    return *(warp->under[guard] = lanes);
}

LaneSet reaching_lanes(Warp *warp, uint32_t statement)
{
    return lanes_in_block(warp, block_index(warp->graph, statement));
}

LaneSet active_lanes(Warp *warp, uint32_t statement)
{
    return intersection(reaching_lanes(warp, statement), guard_condition(warp, statement).holds);
}
