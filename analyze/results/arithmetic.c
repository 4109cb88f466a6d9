/* The terms of instructions that have no effect. The rules for floats hold to the last bit, if all
 * NaNs count as one. */
#include "analyze/results/concrete.h"
#include "analyze/results/prover.h"
#include "analyze/values/logic.h"
#include "support/text.h"

enum { DEEPEST_FLAG = 3 };

typedef struct {
    SymbolicCall *call;
    Execution *execution;
    TermTable *terms;
    const Form *form;
    const Value *in[MOST_CONCRETE_INPUTS];
    uint32_t count, index;
    unsigned bits; /* of the register that takes the result */
} Computation;

/* ---- Mnemonics ---- */

/* A mnemonic with another opcode, and without the modifiers that are listed. */
static uint32_t respelled(TermTable *terms, const Form *form, const char *opcode,
                          const char *dropped)
{
    Text spelling = {.arena = terms->arena};
    text_add(&spelling, opcode);
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        const char *modifier = arena_copy(terms->arena, dot, 1 + strcspn(dot + 1, "."));
        if (!is_one_of(modifier + 1, dropped))
            text_add(&spelling, modifier);
    }
    return mnemonic_number(terms, text_string(&spelling));
}

static uint32_t canonical_mnemonic(TermTable *terms, const Form *form)
{
    bool is_float = form->type.kind == KIND_FLOAT;
    if (form->class == CLASS_ATOMIC)
        return respelled(terms, form, "atom", "global shared shared::cta relaxed gpu");
    if (form->opcode == OP_LD || form->opcode == OP_ST)
        return respelled(terms, form, opcode_spelling(form->opcode), "global shared shared::cta");
    if (is_float && (form->opcode == OP_ADD || form->opcode == OP_SUB))
        return respelled(terms, form,
                         form->opcode == OP_SUB && form->lanes == 1 && form->type.bits >= 32
                             ? "add"
                             : opcode_spelling(form->opcode),
                         "rn");
    if (form->opcode == OP_BAR || form->opcode == OP_BARRIER)
        return respelled(terms, form, "bar", "cta aligned");
    return mnemonic_number(terms, form->text);
}

static uint32_t current_mnemonic(Execution *e)
{
    uint32_t *mnemonic = &e->mnemonics[e->statement->id];
    if (*mnemonic != NONE)
        return *mnemonic;
    *mnemonic = canonical_mnemonic(e->terms, form_of(e->module, e->statement));
    Form form = e->terms->mnemonics.items[*mnemonic];
    if (assumes(e->prover, PREMISE_REAL_NUMBERS) &&
        (form.modifiers & MOD_FTZ || form.opcode == OP_MUL))
        *mnemonic = respelled(e->terms, &form, opcode_name(e->terms->arena, &form),
                              form.opcode == OP_MUL ? "ftz rn" : "ftz");
    return *mnemonic;
}

const Value *instruction_term(Execution *e, const Values *inputs, unsigned bits)
{
    return term(e->terms, TERM_INSTRUCTION, bits, current_mnemonic(e), inputs->items,
                inputs->count);
}

/* The term of a mnemonic, or the constant that it gives. */
static const Value *applied_to(TermTable *terms, uint32_t mnemonic, unsigned bits,
                               const Value *const *in, uint32_t count)
{
    uint64_t numbers[MOST_CONCRETE_INPUTS] = {0}, result;
    uint32_t known = 0;
    for (; known < count && is_constant(in[known]); known++)
        numbers[known] = unsigned_number(in[known]);
    if (known == count &&
        compute_concretely(&terms->mnemonics.items[mnemonic], numbers, &result) == CONCRETE_EXACT)
        return constant(&terms->table, bits, (int64_t)result);
    return term(terms, TERM_INSTRUCTION, bits, mnemonic, in, count);
}

static const Value *uninterpreted(const Computation *c)
{
    const Form *form = c->form;
    bool has_own_width = form->opcode == OP_CVT && form->lanes == 1 && form->type.bits &&
                         !holds_pairs(form) && !has_modifier(form, "pack") &&
                         !has_modifier(form, "tf32");
    const Value *value = applied_to(c->terms, current_mnemonic(c->execution),
                                    has_own_width ? form->type.bits : c->bits, c->in, c->count);
    return c->index ? term(c->terms, TERM_PART, c->bits, c->index, OPERANDS(value)) : value;
}

/* ---- Floats ---- */

static const Value *float_opposite(TermTable *terms, const Value *value)
{
    unsigned bits = value->type.bits;
    if (is_constant(value))
        return constant(&terms->table, bits,
                        (int64_t)(unsigned_number(value) ^ UINT64_C(1) << (bits - 1)));
    return is_term(value, TERM_NEGATION) ? value->operands[0]
                                         : term(terms, TERM_NEGATION, bits, 0, OPERANDS(value));
}

/* Takes the signs off the first two inputs, and returns whether their product had one. */
static bool take_signs(Computation *c)
{
    bool is_negative = false;
    for (int i = 0; i < 2; i++) {
        if (is_term(c->in[i], TERM_NEGATION) || (is_constant(c->in[i]) && c->in[i]->number < 0)) {
            c->in[i] = float_opposite(c->terms, c->in[i]);
            is_negative = !is_negative;
        }
    }
    return is_negative;
}

static bool flushes_subnormals(const Computation *c)
{
    return c->form->modifiers & MOD_FTZ && !assumes(c->execution->prover, PREMISE_REAL_NUMBERS);
}

/* The same modifiers on another opcode. */
static uint32_t mnemonic_for(const Computation *c, const char *opcode, bool states_rounding)
{
    static const char *const DROPPED[2][2] = {{"rn ftz", "rn"}, {"ftz", ""}};
    return respelled(c->terms, c->form, opcode, DROPPED[states_rounding][flushes_subnormals(c)]);
}

static const Value *float_number(const Computation *c, double number)
{
    unsigned bits = c->form->type.bits;
    return constant(&c->terms->table, bits, (int64_t)bits_from_float(number, bits));
}

static const Value *as_addend(const Computation *c, unsigned position, const Value *value)
{
    return c->form->modifiers & MOD_ROUNDED || assumes(c->execution->prover, PREMISE_REAL_NUMBERS)
               ? value
               : marked_if_fusable(c->call, position, value);
}

static const Value *float_sum(Computation *c, uint32_t mnemonic, bool is_nearest)
{
    const Value *twice = c->in[0];
    if (twice == c->in[1] && is_nearest && !is_fusable_product(c->terms, twice)) {
        bool is_negative = is_term(twice, TERM_NEGATION);
        uint32_t product =
            mnemonic_for(c, "mul", !assumes(c->execution->prover, PREMISE_REAL_NUMBERS));
        twice = applied_to(c->terms, product, c->bits,
                           OPERANDS(is_negative ? twice->operands[0] : twice, float_number(c, 2)));
        return is_negative ? float_opposite(c->terms, twice) : twice;
    }
    for (unsigned i = 0; i < 2 && c->form->opcode != OP_FMA; i++)
        c->in[i] = as_addend(c, i + 1, c->in[i]);
    /* Of two products only one is fused, and their order says which. */
    if (!is_term(c->in[0], TERM_FUSABLE) || !is_term(c->in[1], TERM_FUSABLE))
        sort_values(c->in, 2);
    return applied_to(c->terms, mnemonic, c->bits, c->in, 2);
}

static const Value *float_multiply_add(Computation *c)
{
    bool is_negative = take_signs(c);
    sort_values(c->in, 2);
    if (is_negative)
        c->in[0] = float_opposite(c->terms, c->in[0]);
    if (c->in[1] != float_number(c, 1) || is_fusable_product(c->terms, c->in[0]) ||
        is_fusable_product(c->terms, c->in[2]))
        return uninterpreted(c);
    c->in[1] = c->in[2];
    return float_sum(c, mnemonic_for(c, "add", false), true);
}

/* ptxas may make one instruction of a product and its scaling by 2, 4 or 8, up or down. */
static void mark_scaled_product(Computation *c)
{
    for (unsigned i = 0;
         i < 2 && c->bits == 32 && !assumes(c->execution->prover, PREMISE_REAL_NUMBERS); i++)
        for (int scale = 2; scale <= 8; scale *= 2)
            if (c->in[i ^ 1] == float_number(c, scale) ||
                c->in[i ^ 1] == float_number(c, 1.0 / scale))
                c->in[i] = marked_if_fusable(c->call, i + 1, c->in[i]);
}

static const Value *float_multiply_or_divide(Computation *c)
{
    bool is_negative = take_signs(c), is_product = c->form->opcode == OP_MUL;
    const Value *one = float_number(c, 1), *result;
    if (is_product) {
        mark_scaled_product(c);
        sort_values(c->in, 2);
    }
    if (c->in[1] == one && !is_fusable_product(c->terms, c->in[0]) && !flushes_subnormals(c) &&
        !(c->form->modifiers & (MOD_APPROX | MOD_FULL)))
        result = c->in[0];
    else if (!is_product && c->in[0] == one && c->form->modifiers & MOD_ROUNDED)
        result = applied_to(c->terms, mnemonic_for(c, "rcp", true), c->bits, c->in + 1, 1);
    else
        result = uninterpreted(c);
    return is_negative ? float_opposite(c->terms, result) : result;
}

static const Value *exact_float(Computation *c)
{
    const Form *form = c->form;
    bool is_plain = form->lanes == 1 && form->type.bits >= 32 && form->type.bits == c->bits;
    bool is_nearest = is_plain && !has_modifier(form, "sat") &&
                      (!(form->modifiers & MOD_ROUNDED) || has_modifier(form, "rn"));
    if (c->count == 2 && (form->opcode == OP_ADD || form->opcode == OP_SUB)) {
        if (form->opcode == OP_SUB && !is_plain) {
            for (unsigned i = 0; i < 2; i++)
                c->in[i] = as_addend(c, i + 1, c->in[i]);
            return uninterpreted(c);
        }
        c->in[1] = form->opcode == OP_SUB ? float_opposite(c->terms, c->in[1]) : c->in[1];
        return float_sum(c, current_mnemonic(c->execution), is_nearest);
    }
    if (is_nearest && c->count == 1 && form->opcode == OP_NEG && !flushes_subnormals(c))
        return float_opposite(c->terms, c->in[0]);
    if (is_nearest && c->count == 2 && (form->opcode == OP_MUL || form->opcode == OP_DIV))
        return float_multiply_or_divide(c);
    if (is_nearest && c->count == 3 && form->opcode == OP_FMA)
        return float_multiply_add(c);
    if (c->count >= 2 && (form->opcode == OP_MUL || form->opcode == OP_FMA ||
                          form->opcode == OP_MIN || form->opcode == OP_MAX))
        sort_values(c->in, 2);
    return uninterpreted(c);
}

static bool is_in_real_numbers(const Execution *e)
{
    return assumes(e->prover, PREMISE_REAL_NUMBERS) && !e->is_in_routine;
}

/* The second side has come to a number of the first by other operations. */
static void note_other_rounding(const Computation *c, const Value *leading)
{
    Execution *e = c->execution;
    Precision *precision = &e->prover->precision;
    int other = e->side ^ 1;
    uint32_t origin = map_get(&e->prover->origins[other], leading->id);
    const Value *bare = is_term(leading, TERM_NEGATION) ? leading->operands[0] : leading;
    if (precision->statement[e->side] == NONE) {
        precision->statement[e->side] = statement_index(e->module, e->statement);
        precision->statement[other] = origin;
    }
    if (!is_term(bare, TERM_INSTRUCTION) && !is_term(bare, TERM_ROUTINE))
        return;
    Inexactnesses own = inexactnesses_of(c->form), ways = inexactness_bit(INEXACT_FUSED) - 1;
    Inexactnesses others =
        is_term(bare, TERM_ROUTINE) ? 0 : inexactnesses_of(mnemonic_of(c->terms, bare));
    /* An operation that rounds nothing, such as a negation, may stand last on either side. */
    ways &= ~inexactness_bit(INEXACT_FTZ);
    precision->only[e->side] |= own & ~others & ways;
    precision->only[other] |= others & ~own & ways;
}

static const Value *float_result(Computation *c)
{
    Execution *e = c->execution;
    Prover *prover = e->prover;
    Computation given = *c;
    const Value *exact = exact_float(c);
    prover->survey->has_floats = true;
    if (!is_in_real_numbers(e))
        return exact;
    const Value *real =
        real_result(&prover->reals, c->form, &(Values){given.in, given.count, 0}, exact);
    if (real != exact && !is_constant(real) && !e->rehearsals && real->id < prover->leading_terms)
        note_other_rounding(c, real);
    return real;
}

/* A float is tested, or becomes an integer. */
static const Value *result_from_float(Computation *c)
{
    Execution *e = c->execution;
    FloatFormat format = input_format(c->form);
    e->prover->survey->has_floats = true;
    if (!is_in_real_numbers(e) || !format || c->count != 1 || c->form->opcode != OP_CVT)
        return uninterpreted(c);
    uint32_t bare = respelled(c->terms, c->form, "cvt", "ftz f16 bf16 f32 f64");
    const char *wide =
        arena_format(c->terms->arena, "%s.f64", c->terms->mnemonics.items[bare].text);
    return term(c->terms, TERM_INSTRUCTION, c->form->type.bits, mnemonic_number(c->terms, wide),
                OPERANDS(as_format(&e->prover->reals, c->in[0], format, AS_DOUBLE)));
}

/* ---- Tests ---- */

static const Value *adopted_atom(Execution *e, const Value *atom)
{
    uint64_t kind = (uint64_t)atom->source.bits << 8 | atom->source.kind;
    atom = adopted(e, ROLE_ATOM, kind, atom, e->path);
    if (e->is_in_routine)
        map_put(e->terms->arena, &e->routine_tests, atom->id, true);
    return decision_of(e->terms, atom);
}

static const Value *float_test(Computation *c)
{
    Execution *e = c->execution;
    FloatFormat format = input_format(c->form);
    bool is_real = is_in_real_numbers(e), flushes = flushes_subnormals(c);
    Relation relation = c->form->relation;
    if (is_constant(c->in[0]) && is_constant(c->in[1]) && format >= AS_FLOAT && !flushes)
        return truth(&c->terms->table,
                     relation & order_of_floats(float_of(c->in[0]), float_of(c->in[1])));
    e->prover->survey->has_floats = true;
    for (int i = 0; i < 2 && is_real; i++)
        c->in[i] = as_format(&e->prover->reals, c->in[i], format, AS_DOUBLE);
    bool is_turned = compare_values(c->in[0], c->in[1]) > 0, is_negated = relation & IS_UNORDERED;
    relation = is_negated ? ~relation & ANY_ORDER : relation;
    const Value *atom = adopted_atom(
        e, intern(&c->terms->table,
                  (Value){VALUE_COMPARE, .type = {KIND_PRED, 1},
                          .source = {KIND_FLOAT, c->in[0]->type.bits},
                          .operation = (uint16_t)(is_turned ? mirrored(relation) : relation),
                          .count = 2, .number = flushes | (format == AS_BFLOAT && !is_real) << 1,
                          .operands = (const Value *[]){c->in[is_turned], c->in[!is_turned]}}));
    return is_negated ? opposite(c->terms, atom) : atom;
}

static bool has_negative_part(const Value *value)
{
    for (uint32_t i = 1; value->kind == VALUE_POLYNOMIAL && i < value->count; i += 2)
        if (value->operands[i]->number < 0)
            return true;
    return (is_constant(value) || value->kind == VALUE_POLYNOMIAL) && value->number < 0;
}

/* `x >> 1 & 1` and `(short)x & 2` are 0 where `x & 2` is. */
static const Value *tested_bits(ValueTable *table, const Value *value)
{
    uint64_t mask = is_with_constant(value, OP_AND) ? value->operands[1]->highest : 0;
    const Value *whole = mask ? value->operands[0] : value;
    while (mask) {
        uint64_t places = is_with_constant(whole, OP_SHR) ? whole->operands[1]->highest : 0;
        bool is_within = is_cast(whole) ? mask <= mask_of(whole->source.bits)
                                        : places && places < whole->type.bits &&
                                              mask <= mask_of(whole->type.bits) >> places;
        if (!is_within)
            return integer_operation(table, OP_AND, KIND_BITS, whole,
                                     constant(table, whole->type.bits, (int64_t)mask));
        mask <<= places;
        whole = whole->operands[0];
    }
    return value;
}

const Value *integer_decision(Execution *e, Relation relation, TypeKind kind, const Value *a,
                              const Value *b)
{
    ValueTable *table = &e->terms->table;
    if (assumes(e->prover, PREMISE_NO_OVERFLOW) && a->type.bits >= 32 && !is_equality(relation)) {
        a = tidied(e->terms, resized(table, a, 64, KIND_SIGNED), true);
        b = tidied(e->terms, resized(table, b, 64, KIND_SIGNED), true);
        bool are_indices =
            !is_constant(a) && !is_constant(b) && !has_negative_part(a) && !has_negative_part(b);
        kind = are_indices ? KIND_UNSIGNED : kind;
    }
    if (is_equality(relation) && (a->kind == VALUE_POLYNOMIAL || b->kind == VALUE_POLYNOMIAL)) {
        a = minus(table, a, b);
        a = a->kind == VALUE_POLYNOMIAL && a->operands[1]->number < 0 ? scaled(table, a, -1) : a;
        b = constant(table, a->type.bits, 0);
    }
    const Value *test = comparison(table, relation, kind, a, b);
    if (compares_with_number(test) && is_equality(test->operation) && !test->operands[1]->number) {
        a = tested_bits(table, test->operands[0]);
        test = comparison(table, test->operation, kind, a, constant(table, a->type.bits, 0));
    }
    if (test->kind != VALUE_COMPARE)
        return decision_of(e->terms, test);
    const Value *positive = positive_form(table, test), *atom = adopted_atom(e, positive);
    return positive == test ? atom : opposite(e->terms, atom);
}

static const Value *joined_tests(TermTable *terms, Opcode opcode, const Value *a, const Value *b)
{
    return opcode == OP_AND  ? conjunction(terms, a, b)
           : opcode == OP_OR ? disjunction(terms, a, b)
                             : choice(terms, a, opposite(terms, b), b);
}

static const Value *test_result(Computation *c)
{
    const Form *form = c->form;
    if (c->count < 2 || c->count > 3 || form->lanes > 1 || !form->relation || c->bits != 1 ||
        !form->source_type.bits || c->in[0]->type.bits != c->in[1]->type.bits)
        return uninterpreted(c);
    const Value *test = form->source_type.kind == KIND_FLOAT
                            ? float_test(c)
                            : integer_decision(c->execution, form->relation, form->source_type.kind,
                                               c->in[0], c->in[1]);
    test = c->index ? opposite(c->terms, test) : test;
    return c->count == 2 ? test
                         : joined_tests(c->terms,
                                        has_modifier(form, "and")  ? OP_AND
                                        : has_modifier(form, "or") ? OP_OR
                                                                   : OP_XOR,
                                        test, c->in[2]);
}

/* ---- Moves ---- */

static const Value *move_result(const Computation *c)
{
    const Value *const *in = c->in;
    unsigned whole = c->form->type.bits;
    const Operand *target = operand_at(c->execution->module, c->execution->statement, 0);
    if (c->form->lanes > 1 || !c->count || c->count == 3 || c->count * in[0]->type.bits != whole)
        return uninterpreted(c);
    if (c->count > 1)
        return c->count == 2 ? packed(c->terms, in[0], in[1])
                             : packed(c->terms, packed(c->terms, in[0], in[1]),
                                      packed(c->terms, in[2], in[3]));
    if (!is_group(target))
        return in[0];
    return c->index < target->id && target->id * c->bits == whole
               ? bits_of_term(c->terms, in[0], c->index * c->bits, c->bits)
               : uninterpreted(c);
}

static const Value *permuted_bytes(const Computation *c)
{
    const Value *bytes[4];
    if (c->count != 3 || !is_constant(c->in[2]) || c->in[2]->number & 0x8888 ||
        !equals(c->form->text, "prmt.b32"))
        return uninterpreted(c);
    for (int i = 0; i < 4; i++) {
        unsigned source = (unsigned)(c->in[2]->number >> 4 * i & 7);
        bytes[i] = bits_of_term(c->terms, c->in[source / 4], source % 4 * 8, 8);
    }
    return packed(c->terms, packed(c->terms, bytes[0], bytes[1]),
                  packed(c->terms, bytes[2], bytes[3]));
}

/* A generic address is one of a space plus the start of that space's window. */
static const Value *address_conversion(const Computation *c)
{
    ValueTable *table = &c->terms->table;
    if (c->count != 1 || !c->form->space || strstr(c->form->text, "::cluster"))
        return uninterpreted(c);
    if (c->form->space == SPACE_GLOBAL)
        return c->in[0];
    const Value *window = resized(table, term(c->terms, TERM_WINDOW, 64, c->form->space, NULL, 0),
                                  c->in[0]->type.bits, KIND_UNSIGNED);
    return (has_modifier(c->form, "to") ? minus : plus)(table, c->in[0], window);
}

/* ---- All of them ---- */

static bool has_integer_rules(const Form *form)
{
    static const bool HAS_RULES[OP_UNKNOWN + 1] = {
        [OP_ADD] = true, [OP_SUB] = true, [OP_MUL] = true, [OP_MAD] = true, [OP_NEG] = true,
        [OP_NOT] = true, [OP_SHL] = true, [OP_SHR] = true, [OP_AND] = true, [OP_OR] = true,
        [OP_XOR] = true, [OP_MIN] = true, [OP_MAX] = true, [OP_DIV] = true, [OP_REM] = true,
        [OP_BFE] = true, [OP_CVT] = true};
    return HAS_RULES[form->opcode] && is_integer(form->type) && is_integer(form->source_type) &&
           !(form->modifiers & MOD_CC) && !holds_pairs(form) && !has_modifier(form, "pack");
}

static const Value *compute_by_kind(Computation *c)
{
    const Form *form = c->form;
    bool is_logic_on_tests = form->type.kind == KIND_PRED && form->class == CLASS_LOGIC;
    if (form->opcode == OP_MOV)
        return move_result(c);
    if (form->opcode == OP_SELP && c->count == 3 && form->type.bits && form->lanes == 1)
        return choice(c->terms, cofactor(c->terms, c->in[2], c->execution->path), c->in[0],
                      c->in[1]);
    if (form->opcode == OP_SETP)
        return test_result(c);
    if (form->opcode == OP_CVTA || form->opcode == OP_PRMT)
        return (form->opcode == OP_CVTA ? address_conversion : permuted_bytes)(c);
    if (is_logic_on_tests && form->opcode == OP_NOT && c->count == 1)
        return opposite(c->terms, c->in[0]);
    if (is_logic_on_tests && c->count == 2 &&
        (form->opcode == OP_AND || form->opcode == OP_OR || form->opcode == OP_XOR))
        return joined_tests(c->terms, form->opcode, c->in[0], c->in[1]);
    if (has_integer_rules(form) && c->count)
        return evaluate_on(&c->terms->table, form, (Values){c->in, c->count, 0}, c->index, c->bits);
    if (form->class == CLASS_COMPARE || !c->count || c->index)
        return uninterpreted(c);
    return form->type.kind == KIND_FLOAT          ? float_result(c)
           : form->source_type.kind == KIND_FLOAT ? result_from_float(c)
                                                  : uninterpreted(c);
}

static bool is_flag(const Value *value, int depth)
{
    return is_constant(value) ||
           (is_choice(value) && depth && is_flag(value->operands[1], depth - 1) &&
            is_flag(value->operands[2], depth - 1));
}

/* What is made of constants and one choice between constants is such a choice too. */
static const Value *compute_through_flag(const Computation *c)
{
    uint32_t flag = NONE, variables = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        variables += !is_constant(c->in[i]);
        flag = is_choice(c->in[i]) && is_flag(c->in[i], DEEPEST_FLAG) ? i : flag;
    }
    Computation arms[] = {*c, *c};
    if (flag == NONE || variables > 1)
        return compute_by_kind(arms);
    const Value *results[2];
    for (int i = 0; i < 2; i++) {
        arms[i].in[flag] = c->in[flag]->operands[1 + i];
        results[i] = compute_through_flag(&arms[i]);
        results[i] = results[i]->type.bits == 1 ? decision_of(c->terms, results[i]) : results[i];
    }
    return choice(c->terms, c->in[flag]->operands[0], results[0], results[1]);
}

/* ptxas would refuse a list in the place of a register, or a test that is none. */
static bool has_inputs_of_its_types(const Computation *c)
{
    const Execution *e = c->execution;
    FOR_EACH_OPERAND (operand, e->module, e->statement)
        if (is_group(operand) && c->form->opcode != OP_MOV)
            return false;
    bool ends_in_test = c->count == 3 && (c->form->opcode == OP_SETP || c->form->opcode == OP_SELP);
    return !ends_in_test || c->in[2]->type.bits == 1;
}

const Value *compute_term(SymbolicCall *call, Values inputs, uint32_t index, unsigned bits)
{
    Execution *e = call->execution;
    Computation c = {call,
                     e,
                     e->terms,
                     form_of(e->module, e->statement),
                     .count = inputs.count,
                     .index = index,
                     .bits = bits};
    if (inputs.count > MOST_CONCRETE_INPUTS)
        return term(e->terms, TERM_PART, bits, index, OPERANDS(instruction_term(e, &inputs, 0)));
    for (uint32_t i = 0; i < inputs.count; i++)
        c.in[i] = inputs.items[i];
    if (!has_inputs_of_its_types(&c))
        return uninterpreted(&c);
    return compute_through_flag(&c);
}
