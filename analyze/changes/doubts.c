/* The reasons to think that a difference between two values is not the source's. */
#include "analyze/changes/edit.h"
#include "analyze/facts/place.h"
#include "analyze/values/floats.h"
#include "support/text.h"

enum { DEEPEST_UNFOLDED = 3, FEWEST_MIXUPS = 3 };

/* A counter that the compiler has rewritten, in a loop whose course has a row. */
static bool follows_from_course(const Edit *e, const Value *const values[SIDES])
{
    for (int side = 0; side < SIDES; side++) {
        uint32_t loop = values[side] ? loop_counted_by(e->al, side, values[side]) : NONE;
        if (loop == NONE || !e->al->loops[side][loop].differs)
            return false;
    }
    return true;
}

/* What a trace could not follow, or what the compiler may have kept in memory on one side. */
static bool is_obscure(const Value *value)
{
    value = without_casts(value);
    bool is_piece_of_routine =
        value->kind == VALUE_ROUTINE
            ? value->count > 1 &&
                  !is_one_of(value->name, "pow powf atan2 atan2f hypot hypotf fmod fmodf")
            : is_operation(value, OP_MOV) && value->count == 2 && value->type.bits == 64;
    return value->kind == VALUE_OPAQUE || is_piece_of_routine ||
           (value->kind == VALUE_LOAD && value->space == SPACE_LOCAL) ||
           (is_symbol(value, SYMBOL_UNDEFINED) && !value->name);
}

/* The compiler lays local memory out anew after any edit. */
static bool is_in_frame(const Value *value)
{
    const Value *base = address_base(value);
    return base && is_symbol(base, SYMBOL_VARIABLE) && base->space == SPACE_LOCAL;
}

static bool has_term(const Value *sum, ValueKind kind)
{
    for (uint32_t i = 0; is_sum(sum) && i < sum->count; i++)
        if (has_term(without_casts(sum->operands[i]), kind))
            return true;
    return sum->kind == kind || (kind == VALUE_ITERATION && is_symbol(sum, SYMBOL_COUNTER));
}

/* One side's counter was read as a recurrence, and the other's was not. */
static bool counts_otherwise(const Value *own, const Value *other)
{
    return has_term(own, VALUE_CARRIED) && !has_term(other, VALUE_CARRIED) &&
           has_term(other, VALUE_ITERATION) && !has_term(own, VALUE_ITERATION);
}

/* Fast math rewrites divisions, roots and routines together with what stands round them. */
static bool is_rewritten_by_fast_math(const Value *value, int depth)
{
    value = without_casts(value);
    bool is_near = value->kind == VALUE_ROUTINE || is_float_operation(value, OP_DIV) ||
                   is_float_operation(value, OP_SQRT) ||
                   (value->kind == VALUE_OPERATION && value->rounding & ROUNDING_APPROXIMATE);
    for (uint32_t i = 0; depth && !is_near && value->kind < VALUE_ITERATION && i < value->count;
         i++)
        is_near = is_rewritten_by_fast_math(value->operands[i], depth - 1);
    return is_near;
}

/* A difference between partners that were guessed must also show in what the sides have of each.
 * For a name or a number, and where it is the only one that differs, what stands round it counts.
 */
static bool is_borne_out(Edit *e, const ValuePair *pair, const Finding *finding)
{
    const Clause *clause = only_clause(finding);
    if (clause->predicate == SAYS_TEST)
        return is_in_surplus(e->al, clause->side, clause->values[clause->side]);
    if (clause->predicate != SAYS_VALUE)
        return clause->predicate != SAYS_TYPE ||
               clause->types[SIDE_A].bits != clause->types[SIDE_B].bits;
    /* Carried integers that are multiplied out give terms that all look alike. */
    const Value *product =
        is_sum(pair->values[SIDE_A]) ? pair->values[SIDE_A] : pair->parents[SIDE_A];
    if (clause->values[SIDE_A]->shape == clause->values[SIDE_B]->shape ||
        (product && product->kind == VALUE_PRODUCT && has_term(product, VALUE_CARRIED)))
        return false;
    bool are_leaves =
        !without_casts(pair->values[SIDE_A])->count && !without_casts(pair->values[SIDE_B])->count;
    int sides_that_show = 0;
    for (int side = 0; side < SIDES; side++) {
        const Value *own = without_casts(pair->values[side]), *parent = pair->parents[side];
        bool is_wrapped = clause->shared[side]
                              ? finding->change.is_removal == (side == SIDE_B)
                              : !is_sum(own) && is_sum(without_casts(pair->values[side ^ 1]));
        if (own->kind == VALUE_ITERATION &&
            without_casts(pair->values[side ^ 1])->kind == VALUE_ITERATION)
            return false;
        /* What the other side still computes has not become something else. */
        if (!is_wrapped && side == SIDE_A && own->count && own->kind < VALUE_ITERATION &&
            is_computed_on(e->al, SIDE_B, own))
            return false;
        sides_that_show += is_wrapped || is_in_surplus(e->al, side, own) ||
                           (parent && (are_leaves || is_sum(own) || !pair->has_rivals) &&
                            is_in_surplus(e->al, side, parent));
    }
    return sides_that_show == SIDES &&
           !has_better_partner(e->al, without_casts(pair->values[SIDE_A]),
                               without_casts(pair->values[SIDE_B]));
}

static bool has_unfolded_constants(const Value *value, int depth)
{
    for (uint32_t i = 0; depth && value->leaves && i < MIN(value->count, 3); i++)
        if (has_unfolded_constants(value->operands[i], depth - 1))
            return true;
    return value->count && !value->leaves;
}

/* Work on constants alone is a routine's, or comes from a loop that the trace has unrolled. */
static bool is_unfolded(const Clause *clause)
{
    for (int side = 0; side < SIDES && clause->predicate <= SAYS_TEST; side++)
        if (clause->values[side] && has_unfolded_constants(clause->values[side], DEEPEST_UNFOLDED))
            return true;
    return false;
}

static bool has_obscure_operand(const Value *value)
{
    for (uint32_t i = 0; value && i < MIN(value->count, 3); i++)
        if (is_obscure(value->operands[i]))
            return true;
    return false;
}

static bool may_be_compilers(const Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    if (math_flags_differ(e->d) &&
        (is_rewritten_by_fast_math(a, 1) != is_rewritten_by_fast_math(b, 1) ||
         is_rewritten_by_fast_math(a, 0) != is_rewritten_by_fast_math(b, 0)))
        return true;
    return is_obscure(a) != is_obscure(b) || without_casts(a)->kind == VALUE_OPAQUE ||
           (pair->has_rivals && has_obscure_operand(pair->parents[SIDE_A]) !=
                                    has_obscure_operand(pair->parents[SIDE_B])) ||
           (pair->role != CHANGE_OF_ADDRESS && is_in_frame(pair->values[SIDE_A]) &&
            is_in_frame(pair->values[SIDE_B])) ||
           counts_otherwise(a, b) || counts_otherwise(b, a);
}

bool is_chance_pair(Edit *e, const ValuePair *pair)
{
    const Value *a = without_casts(pair->values[SIDE_A]), *b = without_casts(pair->values[SIDE_B]);
    if (!pair->is_guessed || a->count != 2 || a->kind >= VALUE_ITERATION || is_sum(a) ||
        b->count != 2)
        return false;
    for (int i = 0; i < 4; i++)
        if (a->operands[i / 2]->shape == b->operands[i % 2]->shape ||
            a->shape == b->operands[i % 2]->shape)
            return false;
    return is_computed_on(e->al, SIDE_B, a);
}

void weigh_finding(Edit *e, const ValuePair *pair, Finding *finding)
{
    const Clause *clause = only_clause(finding);
    if (clause->predicate == SAYS_VALUE && pair->role != CHANGE_OF_LOOP &&
        (follows_from_course(e, clause->values) || follows_from_course(e, clause->contexts))) {
        finding->is_weak = true;
    } else if (clause->predicate == SAYS_VALUE &&
               may_be_compilers(e, pair, clause->values[SIDE_A], clause->values[SIDE_B])) {
        finding->change.may_be |= kind_bit(CHANGE_OF_CONSTANT);
        finding->is_doubtful = true;
    }
    /* In an index that was rebuilt, the compiler extends other parts. */
    finding->is_doubtful |= clause->predicate == SAYS_TYPE &&
                            clause->types[SIDE_A].bits == clause->types[SIDE_B].bits &&
                            pair->role == CHANGE_OF_ADDRESS && clause->contexts[SIDE_A] &&
                            clause->contexts[SIDE_A]->shape != clause->contexts[SIDE_B]->shape;
    if (finding->is_doubtful || !is_beyond_compilers(e, &finding->change))
        return;
    bool lacks_evidence = pair->is_guessed && !is_borne_out(e, pair, finding);
    finding->is_weak |= lacks_evidence && pair->is_told;
    finding->is_doubtful = lacks_evidence || is_unfolded(clause);
}

void doubt_mixups(Edit *e)
{
    FOR_EACH (Finding, finding, &e->findings)
        finding->is_doubtful |= e->mixups >= FEWEST_MIXUPS &&
                                only_clause(finding)->predicate == SAYS_VALUE &&
                                finding->change.kind > CHANGE_OF_LOOP;
}

static bool is_on_edited_line(const Module *module, const Statement *statement)
{
    const Location *location = cited_location(module, statement);
    return location && location->is_edited && is_instruction(statement) &&
           form_of(module, statement)->space != SPACE_PARAM;
}

static bool has_edited_code(const Edit *e)
{
    for (int side = 0; side < SIDES; side++)
        FOR_EACH_STATEMENT (statement, module_on(e, side), function_of(e->d, e->part, side))
            if (is_on_edited_line(module_on(e, side), statement))
                return true;
    return false;
}

static bool has_edited_statement(const Edit *e, const Change *change)
{
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, index, &change->statements[side])
            if (is_on_edited_line(module_on(e, side), statement_at(module_on(e, side), *index)))
                return true;
    return false;
}

/* Two numbers are as certain on any line, since a constant may be defined elsewhere. Accesses are
 * counted on any line, since the compiler's choice of them is news. */
static bool needs_edited_line(const Change *change)
{
    const Clause *clause = change->clauses.items;
    const Value *a = clause->values[SIDE_A], *b = clause->values[SIDE_B];
    if (change->kind <= CHANGE_OF_WARP || (a && b && is_constant(a) && is_constant(b)))
        return false;
    return clause->predicate <= SAYS_TYPE || clause->predicate == SAYS_PLACE ||
           clause->predicate == SAYS_WIDTH_CENSUS ||
           (clause->predicate == SAYS_COUNT && change->kind == CHANGE_OF_CALL) ||
           (clause->predicate >= SAYS_LONE_LOOP && clause->predicate <= SAYS_COURSE);
}

/* A library's own pointers and counters are no change of the author's types. */
static bool is_inside_library(const Edit *e, const Change *change)
{
    for (int side = 0; side < SIDES; side++) {
        const Module *module = module_on(e, side);
        FOR_EACH (const uint32_t, index, &change->statements[side]) {
            uint32_t at = statement_at(module, *index)->location;
            const char *path =
                at == NONE ? NULL : source_path(module, module->locations.items[at].file);
            if (!path || !is_system_header(path))
                return false;
        }
    }
    return change->clauses.items->predicate == SAYS_WIDTH_CENSUS;
}

/* What is said to have moved stands on another line of the source, which nobody edited. */
static bool pairs_other_lines(const Edit *e, const Change *change)
{
    const Location *lines[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Indices *own = &change->statements[side];
        const Module *module = module_on(e, side);
        lines[side] = own->count ? own_location(module, statement_at(module, own->items[0])) : NULL;
        if (!lines[side] || lines[side]->is_edited)
            return false;
    }
    const Location *outer[] = {&module_on(e, SIDE_A)->locations.items[lines[SIDE_A]->outermost],
                               &module_on(e, SIDE_B)->locations.items[lines[SIDE_B]->outermost]};
    return change->clauses.items->predicate == SAYS_PLACE &&
           (lines[SIDE_A]->text_key != lines[SIDE_B]->text_key ||
            (outer[SIDE_A]->text_key != outer[SIDE_B]->text_key &&
             !(outer[SIDE_A]->is_edited && outer[SIDE_B]->is_edited)));
}

void doubt_unedited_lines(Edit *e)
{
    if (!e->d->sides[SIDE_B]->source.is_known || !has_edited_code(e))
        return;
    uint32_t kept = 0;
    FOR_EACH (const Change, change, &e->changes) {
        if ((!needs_edited_line(change) || has_edited_statement(e, change)) &&
            !pairs_other_lines(e, change) && !is_inside_library(e, change)) {
            e->changes.items[kept++] = *change;
            continue;
        }
        for (int side = 0; side < SIDES; side++) {
            add_unknown(e, kind_bit(change->kind) | change->may_be, side, NONE);
            ARRAY_APPEND(e->arena, &e->unknown[side], &change->statements[side]);
        }
    }
    e->changes.count = kept;
}
