/* Two values that apply one operation: their types, their rounding, and the constants of a routine.
 */
#include "analyze/changes/edit.h"
#include "analyze/routines/origins.h"
#include "support/text.h"

enum { MOST_SEARCHED = 64 };

/* A guard such as `k >= 0` lets the compiler drop the sign of k. */
static bool has_tested_sign(const Edit *e, int side, const Value *value)
{
    const Trace *trace = &e->al->traces[side];
    for (uint32_t i = 0; i < function_of(e->d, e->part, side)->statements.count; i++) {
        const Value *test = trace->results[i];
        if (test && test->kind == VALUE_COMPARE && test->source.kind == KIND_SIGNED &&
            test->operands[0]->shape == value->shape && is_constant(test->operands[1]))
            return true;
    }
    return false;
}

void report_types(Edit *e, const ValuePair *pair, Type a, Type b)
{
    Finding *finding = add_finding(e, pair, CHANGE_OF_TYPE, SAYS_TYPE);
    only_clause(finding)->types[SIDE_A] = a;
    only_clause(finding)->types[SIDE_B] = b;
    finding->is_weak = is_made_of_iterations(pair->values[SIDE_B]);
    if (a.bits != b.bits || MIN(a.kind, b.kind) != KIND_SIGNED ||
        MAX(a.kind, b.kind) != KIND_UNSIGNED)
        return;
    int side = a.kind == KIND_UNSIGNED ? SIDE_A : SIDE_B;
    const Value *value = pair->values[side], *first = value->count ? value->operands[0] : value;
    finding->is_weak |=
        e->findings.count < MOST_SEARCHED &&
        (has_tested_sign(e, side, first) || without_casts(first)->kind == VALUE_CARRIED);
}

/* The type that a programmer would give an operation. */
static Type type_of(const Value *value)
{
    bool goes_by_source = value->kind == VALUE_DIVIDE || value->kind == VALUE_REMAINDER ||
                          value->kind == VALUE_EXTEND ||
                          (is_operation(value, OP_CVT) && is_integer(value->source));
    Type type = goes_by_source ? value->source : value->type;
    type.kind =
        is_operation(value, OP_MOV) || value->kind == VALUE_SELECT || value->kind == VALUE_CARRIED
            ? KIND_BITS
            : type.kind;
    return type;
}

void compare_types(Edit *e, const ValuePair *pair, Type a, Type b)
{
    if (a.bits != b.bits || (a.kind != b.kind && a.kind != KIND_BITS && b.kind != KIND_BITS))
        report_types(e, pair, a, b);
}

/* The narrowest type that a value goes through on its way out of some casts, with the sign by which
 * it is extended from there. */
static Type narrowest_type(const Value *value)
{
    Type narrowest = {KIND_BITS, value->type.bits};
    for (; is_cast(value); value = value->operands[0]) {
        Type own = value->kind == VALUE_TRUNCATE ? value->type
                   : value->kind == VALUE_CONVERT && value->type.bits < value->source.bits
                       ? value->type
                       : value->source;
        own.bits = value->kind == VALUE_CONVERT && value->number && own.bits == 16 ? BFLOAT_BITS
                                                                                   : own.bits;
        narrowest = own.bits < narrowest.bits ? own : narrowest;
    }
    return narrowest;
}

/* The width of a thread's number or of a count of iterations is the compiler's choice. */
void compare_casts(Edit *e, const ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B], *core = without_casts(b);
    Type types[] = {narrowest_type(a), narrowest_type(b)};
    if (core->kind == VALUE_ITERATION ||
        (core->kind == VALUE_SYMBOL && core->operation != SYMBOL_PARAMETER) || is_constant(core) ||
        is_constant(without_casts(a)))
        return;
    if (core->highest <= mask_of(MIN(types[SIDE_A].bits, types[SIDE_B].bits)) >> 1 &&
        core->shape == a->shape)
        return;
    compare_types(e, pair, types[SIDE_A], types[SIDE_B]);
}

static void compare_rounding(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    unsigned differences = a->rounding ^ b->rounding;
    if (math_flags_differ(e->d) || compilers_differ(e->d))
        differences &= ROUNDING_UNFUSABLE;
    if (side_with_setting(e->d, SETTING_FMAD) != NO_SIDE || has_cause(e, CAUSE_NO_FMA) ||
        compilers_differ(e->d))
        differences &= ~(unsigned)(ROUNDING_UNFUSABLE | ROUNDING_FUSED);
    if (!differences || a->kind == VALUE_ROUTINE || a->type.bits != b->type.bits ||
        a->source.bits != b->source.bits || pair->origins[SIDE_A] == NONE ||
        pair->origins[SIDE_B] == NONE)
        return;
    Finding *finding = add_finding(e, pair, CHANGE_OF_ARITHMETIC, SAYS_ROUNDING);
    finding->is_weak = differences == ROUNDING_FUSED;
    for (int side = 0; side < SIDES; side++) {
        const Statement *origin = statement_at(module_on(e, side), pair->origins[side]);
        only_clause(finding)->names[side] =
            is_instruction(origin) ? form_of(module_on(e, side), origin)->text : "?";
        only_clause(finding)->values[side] = only_clause(finding)->contexts[side] = NULL;
    }
    finding->is_weak |=
        equals(only_clause(finding)->names[SIDE_A], only_clause(finding)->names[SIDE_B]);
}

static bool holds_shape(Values values, const Value *wanted)
{
    FOR_EACH (const Value *, value, &values)
        if ((*value)->shape == wanted->shape)
            return true;
    return false;
}

/* The constant exponent of a powf, or 0 if it does not show. To tell whether it is odd, the precise
 * routine truncates half of it. The fast form multiplies a logarithm by it, or doubles that. */
static double exponent_of_power(const Edit *e, int side, uint32_t statement)
{
    const Analysis *analysis = e->d->sides[side];
    const Module *module = &analysis->module;
    const Site *site = site_at(analysis, statement);
    bool is_fast = site && site->kind == SITE_FAST;
    for (uint32_t i = 0; site && i < site->statements.count; i++) {
        const Statement *step = statement_at(module, site->statements.items[i]);
        if (is_fast && has_opcode(module, step, OP_ADD))
            return 2;
        if (!has_opcode(module, step, is_fast ? OP_MUL : OP_CVT) ||
            !is_float(form_of(module, step)->type, 32) ||
            !(is_fast || has_modifier(form_of(module, step), "rzi")))
            continue;
        const Operand *literal = literal_behind(graph_of(&analysis->graphs, site->function),
                                                operand_at(module, step, 1 + is_fast));
        return literal ? (2 - is_fast) * float_of(constant(e->table, 32, literal->value)) : 0;
    }
    return is_fast;
}

static bool have_other_exponents(const Edit *e, const ValuePair *pair)
{
    double a = exponent_of_power(e, SIDE_A, pair->origins[SIDE_A]),
           b = exponent_of_power(e, SIDE_B, pair->origins[SIDE_B]);
    return a != 0 && b != 0 && a != b;
}

/* A constant argument is worked into a routine's own constants. */
static void compare_routine_constants(Edit *e, const ValuePair *pair, const Value *a,
                                      const Value *b)
{
    Values all[SIDES], own[SIDES] = {{0}, {0}};
    bool are_alike = a->rounding == b->rounding && a->operation == b->operation &&
                     !compilers_differ(e->d) && !math_flags_differ(e->d);
    if (!are_alike && !(starts_with(b->name, "pow") && b->count == 1))
        return;
    for (int side = 0; side < SIDES; side++)
        all[side] = routine_constants(e->table, e->d->sides[side], pair->origins[side]);
    for (int side = 0; side < SIDES; side++)
        FOR_EACH (const Value *, value, &all[side])
            if (!holds_shape(all[side ^ 1], *value) && !holds_shape(own[side], *value))
                ARRAY_PUSH(e->arena, &own[side], *value);
    ValuePair inner = *pair;
    inner.subject = OF_ROUTINE_CONSTANT;
    inner.name = b->name;
    inner.contexts[SIDE_A] = inner.contexts[SIDE_B] = NULL;
    if (!are_alike) { /* the fast form has no constant but its argument */
        if (own[a->rounding ? SIDE_A : SIDE_B].count || have_other_exponents(e, pair))
            add_unknown(e, kind_bit(CHANGE_OF_CONSTANT), SIDE_B, pair->origins[SIDE_B]);
    } else if (own[SIDE_A].count == 1 && own[SIDE_B].count == 1)
        report_difference(e, &inner, own[SIDE_A].items[0], own[SIDE_B].items[0]);
    else if (own[SIDE_A].count && own[SIDE_B].count)
        add_unknown(e, kind_bit(CHANGE_OF_CONSTANT) | kind_bit(CHANGE_OF_ARITHMETIC), SIDE_B,
                    pair->origins[SIDE_B]);
}

void compare_precision(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    compare_types(e, pair, type_of(a), type_of(b));
    if (is_operation(a, OP_CVT) && is_integer(a->type))
        compare_types(e, pair, a->type, b->type);
    compare_rounding(e, pair, a, b);
    if (a->kind == VALUE_ROUTINE)
        compare_routine_constants(e, pair, a, b);
}
