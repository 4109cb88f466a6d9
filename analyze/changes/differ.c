/* Follows two values down for as long as they apply the same operations, and reports where that
 * ends. So "X became Y" is said only of two operands that stand in one place of one expression. */
#include "analyze/changes/edit.h"
#include "analyze/values/algebra.h"
#include "analyze/values/floats.h"
#include "analyze/values/logic.h"
#include "support/text.h"

enum {
    LOOKAHEAD = 3,
    SAME_SHAPE = 16,
    SAME_OPERATION = 2,
    LARGEST_CONTEXT = 12,
    MOST_SEARCHED = 64,
    LONGEST_CHAIN = 16,
    MOST_PAIRED = 32
};

static bool is_sum(const Value *value)
{
    return value->kind == VALUE_POLYNOMIAL || value->kind == VALUE_PRODUCT;
}

static bool is_test(const Value *value)
{
    return value->type.bits == 1;
}

/* The fast form of sincosf is a sinf and a cosf. */
static bool are_one_routine(const Value *a, const Value *b)
{
    bool is_joint[] = {starts_with(a->name, "sincos"), starts_with(b->name, "sincos")};
    const char *other = is_joint[SIDE_A] ? b->name : a->name;
    return is_joint[SIDE_A] != is_joint[SIDE_B]
               ? is_one_of(other, "sinf cosf sin cos")
               : (a->operation | 1) == (b->operation | 1) && a->number == b->number;
}

static bool apply_one_operation(const Value *a, const Value *b)
{
    if (a->kind != b->kind || a->kind == VALUE_OPAQUE)
        return false;
    if (a->kind == VALUE_ROUTINE)
        return are_one_routine(a, b) && a->count == b->count;
    if (is_sum(a) || is_junction(a) || a->kind == VALUE_COMPARE || a->kind == VALUE_ITERATION)
        return true;
    if (a->kind == VALUE_RESULT)
        return a->count == b->count && a->operands[0] == b->operands[0];
    return a->count == b->count && a->operation == b->operation &&
           (a->kind >= VALUE_ITERATION || a->number == b->number) &&
           (is_constant(a) || a->kind != VALUE_OPERATION ||
            (a->type.kind == KIND_FLOAT) == (b->type.kind == KIND_FLOAT));
}

/* Sums that start alike differ only in what each iteration adds. */
static uint64_t deep_shape(const Edit *e, int side, const Value *value, int depth)
{
    const Value *next =
        value->kind == VALUE_CARRIED ? e->traces[side].carried.items[value->number].next : NULL;
    uint64_t shape = next                             ? next->shape
                     : value->kind == VALUE_ITERATION ? loop_key(e, side, (uint32_t)value->number)
                                                      : 0;
    for (uint32_t i = 0; depth && value->born && !next && i < MIN(value->count, 4); i++)
        shape += deep_shape(e, side, without_casts(value->operands[i]), depth - 1);
    return hash_mix(value->shape, shape);
}

static uint32_t likeness_within(const Edit *e, const Value *a, const Value *b, int depth)
{
    a = without_casts(a);
    b = without_casts(b);
    if (a->shape == b->shape)
        return is_constant(a) ? SAME_OPERATION
                              : SAME_SHAPE + 2 * MIN(a->height, SAME_SHAPE) +
                                    (deep_shape(e, SIDE_A, a, 2) == deep_shape(e, SIDE_B, b, 2));
    if (!apply_one_operation(a, b) || !depth)
        return a->kind == b->kind;
    bool keeps_order = !commutes(a) && !is_sum(a) && !is_junction(a) && a->kind != VALUE_COMPARE;
    uint32_t sum = 0, stride = a->kind == VALUE_POLYNOMIAL ? 2 : 1;
    for (uint32_t i = 0; i < MIN(a->count, 4 * stride); i += stride) {
        uint32_t best = 0;
        for (uint32_t j = keeps_order ? i : 0;
             j < (keeps_order ? i + 1 : MIN(b->count, 4 * stride)); j += stride)
            best = MAX(best, likeness_within(e, a->operands[i], b->operands[j],
                                             a->count > 3 ? 0 : depth - 1));
        sum += best;
    }
    return SAME_OPERATION + MIN(sum * 3 / 4, SAME_SHAPE);
}

uint32_t likeness(const Edit *e, const Value *a, const Value *b)
{
    return likeness_within(e, a, b, LOOKAHEAD);
}

uint32_t *pair_operands(Edit *e, Values a, Values b, uint32_t least_likeness)
{
    uint32_t *partners = new_indices(e->arena, a.count);
    bool *is_taken = ARENA_NEW(e->arena, bool, b.count);
    for (int by_likeness = 0; by_likeness <= 1; by_likeness++) {
        for (uint32_t i = 0; i < a.count; i++) {
            uint32_t best = by_likeness ? least_likeness - 1 : 0, chosen = NONE;
            for (uint32_t j = 0; j < b.count && partners[i] == NONE; j++) {
                bool is_candidate =
                    !is_taken[j] && (by_likeness || a.items[i]->shape == b.items[j]->shape);
                uint32_t own = is_candidate ? likeness(e, a.items[i], b.items[j]) : 0;
                chosen = own > best ? j : chosen;
                best = MAX(best, own);
            }
            if (chosen != NONE)
                is_taken[partners[i] = chosen] = true;
        }
    }
    return partners;
}

static int size_within(const Value *value, int most)
{
    int size = !is_cast(value) && !is_constant(value);
    for (uint32_t i = 0; i < value->count && size <= most && value->kind != VALUE_CARRIED; i++)
        size += size_within(value->operands[i], most - size);
    return size;
}

bool is_small(const Value *const values[SIDES])
{
    return values[SIDE_A] && values[SIDE_A]->height <= LARGEST_CONTEXT &&
           values[SIDE_B]->height <= LARGEST_CONTEXT &&
           MAX(size_within(values[SIDE_A], LARGEST_CONTEXT),
               size_within(values[SIDE_B], LARGEST_CONTEXT)) <= LARGEST_CONTEXT;
}

/* A difference is shown in the largest expression round it that is still small. */
void descend(Edit *e, const ValuePair *parent, const Value *a, const Value *b)
{
    if (a == b)
        return;
    ValuePair pair = *parent;
    if (a->shape != b->shape && !is_small(parent->contexts))
        memcpy(pair.contexts, parent->values, sizeof pair.contexts);
    pair.values[SIDE_A] = a;
    pair.values[SIDE_B] = b;
    ARRAY_PUSH(e->arena, &e->pending, pair);
}

/* The same for operands that play another part. */
static void descend_as(Edit *e, ValuePair pair, ChangeKind role, Subject subject, const Value *a,
                       const Value *b)
{
    pair.role = role;
    pair.subject = subject;
    pair.is_told = false;
    pair.values[SIDE_A] = a;
    pair.values[SIDE_B] = b;
    if (role != CHANGE_OF_ADDRESS)
        pair.contexts[SIDE_A] = pair.contexts[SIDE_B] = NULL;
    if (a != b)
        ARRAY_PUSH(e->arena, &e->pending, pair);
}

Finding *add_finding(Edit *e, const ValuePair *pair, ChangeKind kind, Predicate predicate)
{
    Finding finding = {{kind, .uses = 1},
                       {pair->origins[SIDE_A], pair->origins[SIDE_B]},
                       pair->loop,
                       pair->is_told && kind == CHANGE_OF_LOOP};
    Clause *clause = add_clause(e, &finding.change, predicate);
    clause->subject = pair->subject;
    clause->name = pair->name;
    clause->array = pair->array;
    for (int side = 0; side < SIDES; side++) {
        clause->values[side] = pair->values[side];
        clause->contexts[side] = pair->contexts[side];
    }
    ARRAY_PUSH(e->arena, &e->findings, finding);
    return ARRAY_LAST(&e->findings);
}

/* Whether a value is made of constants and the counters of loops whose course has a row. */
static bool only_counts(const Edit *e, int side, const Value *value, int depth, bool *has_counter)
{
    if (value->kind == VALUE_CARRIED) {
        *has_counter = true;
        return map_get(&e->seen[side], value->id) == CHANGE_OF_LOOP &&
               e->loops[side][e->traces[side].carried.items[value->number].loop].differs;
    }
    for (uint32_t i = 0; depth && value->kind < VALUE_ITERATION && i < value->count; i++)
        if (!only_counts(e, side, value->operands[i], depth - 1, has_counter))
            return false;
    return is_constant(value) || (depth && value->count && value->kind < VALUE_ITERATION);
}

static bool follows_from_course(const Edit *e, const Value *const values[SIDES])
{
    bool has_counter[SIDES] = {false, false};
    return values[SIDE_A] &&
           only_counts(e, SIDE_A, values[SIDE_A], LOOKAHEAD, &has_counter[SIDE_A]) &&
           only_counts(e, SIDE_B, values[SIDE_B], LOOKAHEAD, &has_counter[SIDE_B]) &&
           has_counter[SIDE_A] && has_counter[SIDE_B];
}

/* What a trace could not follow, or what the compiler may have kept in memory on one side. */
static bool is_obscure(const Value *value)
{
    value = without_casts(value);
    return value->kind == VALUE_OPAQUE ||
           (value->kind == VALUE_LOAD && value->space == SPACE_LOCAL) ||
           (is_symbol(value, SYMBOL_UNDEFINED) && !value->name);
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

Finding *report_difference(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    bool is_number = is_constant(without_casts(a)) && is_constant(without_casts(b));
    Finding *finding = add_finding(
        e, pair, is_number && pair->role == CHANGE_OF_ARITHMETIC ? CHANGE_OF_CONSTANT : pair->role,
        SAYS_VALUE);
    Clause *clause = only_clause(finding);
    clause->values[SIDE_A] = a;
    clause->values[SIDE_B] = b;
    if (pair->role != CHANGE_OF_LOOP &&
        (follows_from_course(e, clause->values) || follows_from_course(e, pair->contexts))) {
        finding->is_weak = true;
    } else if ((is_obscure(a) != is_obscure(b) || without_casts(a)->kind == VALUE_OPAQUE) ||
               (math_flags_differ(e->d) &&
                (is_rewritten_by_fast_math(a, 1) != is_rewritten_by_fast_math(b, 1) ||
                 is_rewritten_by_fast_math(a, 0) != is_rewritten_by_fast_math(b, 0)))) {
        finding->change.may_be = kind_bit(finding->change.kind) | kind_bit(CHANGE_OF_CONSTANT);
        finding->change.kind = CHANGE_UNKNOWN;
    }
    return finding;
}

/* A guard such as `k >= 0` lets the compiler drop the sign of k. */
static bool has_tested_sign(const Edit *e, int side, const Value *value)
{
    const Trace *trace = &e->traces[side];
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
    if (a.bits != b.bits || MIN(a.kind, b.kind) != KIND_SIGNED ||
        MAX(a.kind, b.kind) != KIND_UNSIGNED)
        return;
    int side = a.kind == KIND_UNSIGNED ? SIDE_A : SIDE_B;
    const Value *value = pair->values[side], *first = value->count ? value->operands[0] : value;
    finding->is_weak =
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

static void compare_types(Edit *e, const ValuePair *pair, Type a, Type b)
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
static void compare_casts(Edit *e, const ValuePair *pair)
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
    if (!differences || a->kind == VALUE_ROUTINE || pair->origins[SIDE_A] == NONE ||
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
}

static const Value *offset_in(Edit *e, const Value *address, int64_t scale)
{
    const Value *base = address_base(address);
    base = base ? resized(e->table, base, address->type.bits, KIND_BITS) : NULL;
    return base ? plus(e->table, base, scaled(e->table, minus(e->table, address, base), scale))
                : address;
}

/* With elements of another size, the indices count and not the bytes. */
static void compare_addresses(Edit *e, ValuePair pair, const MemorySpan spans[SIDES],
                              Subject subject)
{
    const Value *addresses[SIDES];
    if (spans[SIDE_A].address == spans[SIDE_B].address)
        return;
    bool is_rescaled = spans[SIDE_A].bytes != spans[SIDE_B].bytes &&
                       spans[SIDE_A].address->shape != spans[SIDE_B].address->shape;
    for (int side = 0; side < SIDES; side++) {
        addresses[side] = is_rescaled ? offset_in(e, spans[side].address, spans[side ^ 1].bytes)
                                      : spans[side].address;
        pair.contexts[side] =
            intern(e->table, (Value){VALUE_LOAD,
                                     .type = {KIND_BITS, (uint8_t)MIN(8 * spans[side].bytes, 128)},
                                     .count = 1, .born = 1, .operands = &spans[side].address});
    }
    pair.array = address_base(spans[SIDE_B].address);
    descend_as(e, pair, CHANGE_OF_ADDRESS, subject, addresses[SIDE_A], addresses[SIDE_B]);
}

static void pair_events(Edit *e, const Value *a, const Value *b)
{
    uint32_t *of_a = &e->partners[SIDE_A][a->number], *of_b = &e->partners[SIDE_B][b->number];
    if (*of_a == NONE && *of_b == NONE) {
        *of_a = (uint32_t)b->number;
        *of_b = (uint32_t)a->number;
    }
}

static void compare_loads(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    MemorySpan spans[] = {event_at(e, SIDE_A, (uint32_t)a->number)->span,
                          event_at(e, SIDE_B, (uint32_t)b->number)->span};
    if (a->shape == b->shape)
        ARRAY_PUSH(e->arena, &e->load_pairs, (ListEntry){(uint32_t)a->number, (uint32_t)b->number});
    pair_events(e, a, b);
    compare_addresses(e, *pair, spans, OF_LOAD_ADDRESS);
}

void compare_inputs_of(Edit *e, ValuePair pair, const Event *a, const Event *b)
{
    bool is_access = b->sort == EVENT_STORE || b->sort == EVENT_ATOMIC;
    pair.origins[SIDE_A] = a->statement;
    pair.origins[SIDE_B] = b->statement;
    pair.name = b->callee ? b->callee : b->form->text;
    pair.array = b->span.address ? address_base(b->span.address) : NULL;
    if (a->span.address && b->span.address)
        compare_addresses(e, pair, (MemorySpan[]){a->span, b->span},
                          b->sort == EVENT_LOAD ? OF_LOAD_ADDRESS : OF_STORE_ADDRESS);
    if (a->inputs.count != b->inputs.count && a->key == b->key)
        add_unknown(e, kind_bit(kind_of_event(b)) | kind_bit(CHANGE_OF_ARITHMETIC), SIDE_B,
                    b->statement);
    for (uint32_t i = 0; a->inputs.count == b->inputs.count && i < b->inputs.count; i++) {
        bool is_mask = i + 1 == b->inputs.count && has_modifier(b->form, "sync") &&
                       (b->sort == EVENT_WARP || has_modifier(b->form, "warp"));
        bool is_data = !is_mask && b->sort != EVENT_BARRIER && (b->sort != EVENT_WARP || !i);
        Subject subject = is_mask                   ? OF_LANE_MASK
                          : is_access               ? OF_STORED_VALUE
                          : b->sort == EVENT_RETURN ? OF_RESULT
                          : b->callee               ? OF_ARGUMENT
                                                    : OF_OPERAND;
        descend_as(e, pair, is_data ? CHANGE_OF_ARITHMETIC : kind_of_event(b), subject,
                   a->inputs.items[i], b->inputs.items[i]);
    }
}

static bool are_partner_loops(const Edit *e, uint32_t a, uint32_t b)
{
    return e->loops[SIDE_A][a].partner == b;
}

static void compare_carried(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    const Carried *of_a = &e->traces[SIDE_A].carried.items[a->number],
                  *of_b = &e->traces[SIDE_B].carried.items[b->number];
    pair->contexts[SIDE_A] = pair->contexts[SIDE_B] = NULL;
    pair->values[SIDE_A] = pair->values[SIDE_B] = NULL;
    descend(e, pair, a->operands[0], b->operands[0]);
    if (of_a->next && of_b->next)
        descend(e, pair, of_a->next, of_b->next);
}

/* Which arm is which is the compiler's choice, and it turns the test to suit. */
static void compare_selections(Edit *e, const ValuePair *pair, const Value *a, const Value *b)
{
    const Value *test = a->operands[0], *other = b->operands[0];
    uint32_t straight =
        likeness(e, a->operands[1], b->operands[1]) + likeness(e, a->operands[2], b->operands[2]);
    uint32_t crossed =
        likeness(e, a->operands[1], b->operands[2]) + likeness(e, a->operands[2], b->operands[1]);
    bool is_crossed =
        crossed != straight ? crossed > straight : negation(e->table, other)->shape == test->shape;
    descend(e, pair, a->operands[1], b->operands[1 + is_crossed]);
    descend(e, pair, a->operands[2], b->operands[2 - is_crossed]);
    descend_as(e, *pair, pair->role == CHANGE_OF_LOOP ? CHANGE_OF_LOOP : CHANGE_OF_CONDITION,
               OF_NOTHING, test, is_crossed ? negation(e->table, other) : other);
    if (pair->is_told && test != other && e->pending.count)
        ARRAY_LAST(&e->pending)->is_told = true;
}

static bool holds_shape(Values values, const Value *wanted)
{
    FOR_EACH (const Value *, value, &values)
        if ((*value)->shape == wanted->shape)
            return true;
    return false;
}

/* A constant argument is worked into a routine's own constants. */
static void compare_routine_constants(Edit *e, const ValuePair *pair, const Value *a,
                                      const Value *b)
{
    Values all[SIDES], own[SIDES] = {{0}, {0}};
    if (a->rounding != b->rounding || a->operation != b->operation || compilers_differ(e->d) ||
        e->d->toolchain_differs || math_flags_differ(e->d))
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
    if (own[SIDE_A].count == 1 && own[SIDE_B].count == 1)
        report_difference(e, &inner, own[SIDE_A].items[0], own[SIDE_B].items[0]);
    else if (own[SIDE_A].count && own[SIDE_B].count)
        add_unknown(e, kind_bit(CHANGE_OF_CONSTANT) | kind_bit(CHANGE_OF_ARITHMETIC), SIDE_B,
                    pair->origins[SIDE_B]);
}

static void compare_operands(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    bool is_crossed = commutes(a) && likeness(e, a->operands[0], b->operands[1]) +
                                             likeness(e, a->operands[1], b->operands[0]) >
                                         likeness(e, a->operands[0], b->operands[0]) +
                                             likeness(e, a->operands[1], b->operands[1]);
    if (a->count == 2 && a->operands[0]->shape != b->operands[0]->shape && !commutes(a) &&
        a->operands[0]->shape == b->operands[1]->shape &&
        a->operands[1]->shape == b->operands[0]->shape) {
        report_difference(e, pair, a, b);
        is_crossed = true;
    }
    if (a->kind == VALUE_ROUTINE && pair->role == CHANGE_OF_ARITHMETIC) {
        pair->subject = OF_ARGUMENT;
        pair->name = b->name;
    }
    for (uint32_t i = 0; i < a->count; i++)
        descend(e, pair, a->operands[i], b->operands[i < 2 ? i ^ is_crossed : i]);
}

static void compare_alike(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    if (a->kind == VALUE_OPERATION || a->kind == VALUE_ROUTINE || a->kind == VALUE_DIVIDE ||
        a->kind == VALUE_REMAINDER) {
        compare_types(e, pair, type_of(a), type_of(b));
        compare_rounding(e, pair, a, b);
    }
    if (is_operation(a, OP_CVT) && is_integer(a->type))
        compare_types(e, pair, a->type, b->type);
    switch (a->kind) {
    case VALUE_ITERATION:
        if (!are_partner_loops(e, (uint32_t)a->number, (uint32_t)b->number))
            report_difference(e, pair, a, b)->is_weak |=
                e->loops[SIDE_A][a->number].partner == NONE ||
                e->loops[SIDE_B][b->number].partner == NONE;
        break;
    case VALUE_CARRIED:
        compare_carried(e, pair, a, b);
        break;
    case VALUE_LOAD:
        compare_loads(e, pair, a, b);
        break;
    case VALUE_RESULT:
        pair_events(e, a, b);
        compare_inputs_of(e, *pair, event_at(e, SIDE_A, (uint32_t)a->number),
                          event_at(e, SIDE_B, (uint32_t)b->number));
        break;
    case VALUE_SELECT:
        compare_selections(e, pair, a, b);
        break;
    default:
        if (a->kind == VALUE_ROUTINE)
            compare_routine_constants(e, pair, a, b);
        compare_operands(e, pair, a, b);
    }
}

/* The part of `whole` that has the shape of `part`, not far below its top; or NULL. */
static const Value *find_within(const Value *whole, const Value *part)
{
    const Value *queue[MOST_SEARCHED] = {whole};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count && !is_constant(part); next++) {
        const Value *at = queue[next];
        if (next && at->shape == part->shape)
            return at;
        bool passes_on = at->kind != VALUE_LOAD && at->kind != VALUE_CARRIED;
        for (uint32_t i = at->kind == VALUE_SELECT;
             passes_on && i < at->count && count < MOST_SEARCHED; i++)
            if (at->operands[i]->height + LOOKAHEAD >= part->height &&
                !is_constant(at->operands[i]))
                queue[count++] = at->operands[i];
    }
    return NULL;
}

static bool share_an_operand(const Value *a, const Value *b)
{
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            if (a->operands[i]->shape == b->operands[j]->shape && !is_constant(a->operands[i]))
                return true;
    return false;
}

/* In a chain such as a long sum, the link of `longer` that goes with the last of `shorter`. */
static const Value *find_in_chain(const Value *longer, const Value *shorter)
{
    if (!commutes(longer) || !apply_one_operation(longer, shorter) ||
        share_an_operand(longer, shorter))
        return NULL;
    for (int i = 0; i < LONGEST_CHAIN && longer->height > shorter->height; i++) {
        longer = longer->operands[longer->operands[1]->height > longer->operands[0]->height];
        if (!apply_one_operation(longer, shorter))
            return NULL;
        if (share_an_operand(longer, shorter))
            return longer;
    }
    return NULL;
}

/* The operand of `outer` that looks much more like `other` than `outer` itself does; or NULL. */
static const Value *find_wrapped(const Edit *e, int side, const Value *outer, const Value *other)
{
    const Value *best = NULL;
    uint32_t most = apply_one_operation(outer, other) ? UINT32_MAX : SAME_OPERATION + 1;
    for (uint32_t i = outer->kind == VALUE_SELECT;
         outer->kind < VALUE_ITERATION && i < MIN(outer->count, MOST_PAIRED); i++) {
        uint32_t own = side == SIDE_A ? likeness(e, outer->operands[i], other)
                                      : likeness(e, other, outer->operands[i]);
        best = own > most ? outer->operands[i] : best;
        most = MAX(most, own);
    }
    return best;
}

/* One side does more to a value than the other. */
static bool compare_wrapped(Edit *e, ValuePair *pair, const Value *const cores[SIDES])
{
    for (int way = 0; way < 3 * SIDES; way++) {
        int side = (way & 1) ^ (cores[SIDE_B]->height > cores[SIDE_A]->height);
        const Value *outer = cores[side], *other = cores[side ^ 1];
        bool may_be_inside = other->count || !apply_one_operation(outer, other);
        const Value *inner = way < SIDES       ? (may_be_inside && !(is_sum(outer) && is_sum(other))
                                                      ? find_within(outer, other)
                                                      : NULL)
                             : way < 2 * SIDES ? find_in_chain(outer, other)
                             : is_sum(outer) || is_sum(other) ? NULL
                                                              : find_wrapped(e, side, outer, other);
        if (!inner || (is_sum(outer) && way < SIDES))
            continue;
        Finding *finding = report_difference(e, pair, cores[SIDE_A], cores[SIDE_B]);
        finding->change.is_removal = side == SIDE_A;
        only_clause(finding)->side = side;
        if (outer->kind == VALUE_SELECT)
            finding->change.may_be |= kind_bit(CHANGE_OF_CONDITION);
        pair->contexts[SIDE_A] = pair->contexts[SIDE_B] = pair->values[SIDE_A] =
            pair->values[SIDE_B] = NULL;
        descend(e, pair, side == SIDE_A ? inner : other, side == SIDE_B ? inner : other);
        return true;
    }
    return false;
}

/* Two variables or registers, of which each side has only one, are one with a new name. */
static bool is_renaming(Edit *e, const Value *a, const Value *b)
{
    bool are_names =
        (is_symbol(a, SYMBOL_VARIABLE) && is_symbol(b, SYMBOL_VARIABLE) && a->space == b->space) ||
        (is_symbol(a, SYMBOL_UNDEFINED) && is_symbol(b, SYMBOL_UNDEFINED) &&
         !module_on(e, SIDE_A)->is_fragment);
    if (!are_names || map_get(&e->shapes[SIDE_B], a->shape) != NONE ||
        map_get(&e->shapes[SIDE_A], b->shape) != NONE)
        return false;
    return *map_at(e->arena, &e->renamed[SIDE_A], a->id, b->id) == b->id &&
           *map_at(e->arena, &e->renamed[SIDE_B], b->id, a->id) == a->id;
}

static bool are_one_number(const Value *a, const Value *b)
{
    if (a->type.bits == b->type.bits || (a->type.kind != KIND_FLOAT && b->type.kind != KIND_FLOAT))
        return a->number == b->number;
    return (float)float_of(a) == (float)float_of(b);
}

/* Operations that differ may still have operands in common, which may hold edits of their own. */
static void compare_unlike(Edit *e, ValuePair *pair, const Value *a, const Value *b)
{
    bool is_replaced_effect = a->kind == VALUE_RESULT && b->kind == VALUE_RESULT;
    if (is_replaced_effect) { /* the inventory tells that */
        pair_events(e, a, b);
        compare_inputs_of(e, *pair, event_at(e, SIDE_A, (uint32_t)a->number),
                          event_at(e, SIDE_B, (uint32_t)b->number));
        return;
    }
    report_difference(e, pair, a, b);
    if (a->kind >= VALUE_ITERATION || b->kind >= VALUE_ITERATION)
        return;
    Values lists[] = {{(const Value **)a->operands, MIN(a->count, MOST_PAIRED), 0},
                      {(const Value **)b->operands, MIN(b->count, MOST_PAIRED), 0}};
    const uint32_t *partners = pair_operands(e, lists[SIDE_A], lists[SIDE_B], SAME_SHAPE / 2);
    pair->contexts[SIDE_A] = pair->contexts[SIDE_B] = pair->values[SIDE_A] = pair->values[SIDE_B] =
        NULL;
    for (uint32_t i = 0; i < lists[SIDE_A].count; i++)
        if (partners[i] != NONE && !is_constant(a->operands[i]))
            descend(e, pair, a->operands[i], b->operands[partners[i]]);
}

/* After a loop that may not run, a value is chosen between its start and its last. */
static const Value *past_entry_test(Edit *e, int side, const Value *value)
{
    uint32_t loop =
        value->kind == VALUE_SELECT ? loop_entered_by(e, side, value->operands[0]) : NONE;
    if (loop == NONE)
        return value;
    const TracedLoop *own = loop_at(e, side, loop);
    int arm = own->entry_test == value->operands[0] ? 1 : 2;
    const Value *inside = value->operands[arm], *start = value->operands[3 - arm];
    FOR_EACH (const Carried, carried, &e->traces[side].carried)
        if (carried->next == inside && carried->phi->operands[0] == start)
            return inside;
    return value;
}

/* What the compiler was free to spell in either way, beside a flag for fast math. */
static const Value *as_division(Edit *e, const Value *value, const Value *other)
{
    if (!math_flags_differ(e->d) || !is_float_operation(value, OP_MUL) ||
        !is_float_operation(other, OP_DIV))
        return value;
    for (int i = 0; i < 2; i++) {
        const Value *factor = value->operands[i], *divisor = NULL;
        if (is_float_operation(factor, OP_DIV) && is_constant(factor->operands[0]) &&
            float_of(factor->operands[0]) == 1)
            divisor = factor->operands[1];
        if (is_constant(factor) && is_constant(other->operands[1]) &&
            float_constant(e->table, value->type, 1 / float_of(other->operands[1]))->shape ==
                factor->shape)
            divisor = other->operands[1];
        if (divisor)
            return float_operation(e->table, value->type, OP_DIV, other->rounding,
                                   value->operands[!i], divisor);
    }
    return value;
}

static bool is_new_pair(Edit *e, ValuePair *pair)
{
    const Value *a = pair->values[SIDE_A], *b = pair->values[SIDE_B];
    for (int side = 0; side < SIDES; side++) {
        uint32_t origin = map_get(&e->traces[side].origins, pair->values[side]->id);
        pair->origins[side] = origin == NONE ? pair->origins[side] : origin;
        map_at(e->arena, &e->seen[side], pair->values[side]->id, pair->role);
    }
    /* One constant for another in two places is two edits. */
    return (!a->count && !b->count) ||
           !(*map_at(e->arena, &e->compared, (uint64_t)a->id << 32 | b->id, 0))++;
}

static void compare_step(Edit *e, ValuePair *pair)
{
    for (int side = 0; side < SIDES; side++)
        pair->values[side] = past_entry_test(e, side, pair->values[side]);
    if (pair->values[SIDE_A] == pair->values[SIDE_B] || !is_new_pair(e, pair))
        return;
    const Value *a = without_casts(pair->values[SIDE_A]), *b = without_casts(pair->values[SIDE_B]);
    if (is_cast(pair->values[SIDE_A]) || is_cast(pair->values[SIDE_B])) {
        if (likeness(e, a, b) > 1)
            compare_casts(e, pair);
        memcpy(pair->values, (const Value *[]){a, b}, sizeof pair->values);
        compare_step(e, pair);
        return;
    }
    a = as_division(e, a, b);
    b = as_division(e, b, a);
    if (is_awaited(a) != is_awaited(b)) {
        only_clause(add_finding(e, pair, CHANGE_OF_BARRIER, SAYS_AWAITED))->side = is_awaited(b);
        descend(e, pair, is_awaited(a) ? a->operands[0] : a, is_awaited(b) ? b->operands[0] : b);
    } else if (is_test(a) && is_test(b) && (is_logic(a) || is_logic(b))) {
        compare_tests(e, pair);
    } else if (is_constant(a) && is_constant(b)) {
        if (!are_one_number(a, b))
            report_difference(e, pair, a, b);
    } else if (a->kind == VALUE_SYMBOL && b->kind == VALUE_SYMBOL) {
        if (a->shape == b->shape && a->operation == SYMBOL_PARAMETER)
            compare_types(e, pair, a->type, b->type);
        else if (a->shape != b->shape && !is_renaming(e, a, b))
            report_difference(e, pair, a, b);
    } else if (a->shape != b->shape && compare_wrapped(e, pair, (const Value *[]){a, b})) {
        return;
    } else if ((is_sum(a) || is_sum(b)) && a->type.kind != KIND_FLOAT &&
               b->type.kind != KIND_FLOAT) {
        compare_sums(e, pair);
    } else if (apply_one_operation(a, b)) {
        compare_alike(e, pair, a, b);
    } else {
        compare_unlike(e, pair, a, b);
    }
}

void follow_pending(Edit *e)
{
    while (e->pending.count) {
        ValuePair next = e->pending.items[--e->pending.count];
        compare_step(e, &next);
    }
}

void compare_value_pair(Edit *e, ValuePair pair)
{
    ARRAY_PUSH(e->arena, &e->pending, pair);
    follow_pending(e);
}
