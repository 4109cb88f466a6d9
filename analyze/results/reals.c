#include "analyze/results/reals.h"

#include "analyze/results/concrete.h"
#include "support/text.h"

#include <math.h>

/* It is far from any power of 2, or large powers of 2 would have the residues of small numbers. */
#define PRIME UINT64_C(0x6A09E667F3BCC91D)

enum { SIMPLEST_FRACTIONS = 1 << 17, MOST_RELATED_CONSTANTS = 96, FORMAT_BITS = 3 };

/* The factors in the fast forms of routines, as the compiler rounds them. */
static const float LOG2_OF_E = 0x1.715476p0F, LOG2_OF_10 = 0x1.a934f0p1F, LOG_OF_2 = 0x1.62e430p-1F,
                   LOG10_OF_2 = 0x1.344136p-2F;

/* ---- The field ---- */

uint64_t residue_sum(uint64_t a, uint64_t b)
{
    return (a + b) % PRIME;
}

uint64_t residue_negation(uint64_t a)
{
    return (PRIME - a) % PRIME;
}

static uint64_t product(uint64_t a, uint64_t b)
{
    return (uint64_t)((unsigned __int128)a * b % PRIME);
}

static uint64_t power(uint64_t base, uint64_t exponent)
{
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base = product(base, base))
        result = exponent & 1 ? product(result, base) : result;
    return result;
}

/* An uninterpreted function. */
static uint64_t applied(uint64_t function, uint64_t argument)
{
    return hash_mix(hash_mix(hash_mix(function, argument), function), argument >> 32) % PRIME;
}

static uint64_t inverse(uint64_t a)
{
    return a ? power(a, PRIME - 2) : applied(OP_RCP, 0);
}

static uint64_t blend(uint64_t weight, uint64_t then, uint64_t otherwise)
{
    return residue_sum(otherwise, product(weight, residue_sum(then, residue_negation(otherwise))));
}

/* ---- Constants ---- */

static bool rounds_to(double exact, const RealConstant *constant)
{
    return (constant->is_single ? (float)exact : exact) == constant->number;
}

/* The residue of the simple fraction that was rounded to it, as 1/10 to 0.1f; else 0. */
static uint64_t simple_fraction(const RealConstant *constant)
{
    double rest = constant->number, above[] = {0, 1}, below[] = {1, 0};
    while (rest < SIMPLEST_FRACTIONS) {
        double whole = floor(rest), p = whole * above[1] + above[0],
               q = whole * below[1] + below[0];
        if (MAX(p, 1) * q > SIMPLEST_FRACTIONS)
            break;
        if (rounds_to(p / q, constant))
            return product((uint64_t)p, inverse((uint64_t)q));
        above[0] = above[1], above[1] = p;
        below[0] = below[1], below[1] = q;
        rest = 1 / (rest - whole);
    }
    return 0;
}

static const RealConstant *end_of_leading(const Reals *reals)
{
    return reals->constants.items + MIN(reals->leading_constants, MOST_RELATED_CONSTANTS);
}

/* The compiler makes constants of others: it rounds one to another precision, takes the reciprocal
 * of a divisor, and multiplies factors. These look among the other side's, and give 0 for none. */
static uint64_t residue_from_one(const Reals *reals, const RealConstant *own)
{
    for (const RealConstant *other = reals->constants.items; other < end_of_leading(reals);
         other++) {
        if (rounds_to(other->number, own) || rounds_to(own->number, other))
            return other->residue;
        if (rounds_to(1 / other->number, own) || rounds_to(1 / own->number, other))
            return inverse(other->residue);
    }
    return 0;
}

static uint64_t residue_from_two(const Reals *reals, const RealConstant *own)
{
    const RealConstant *end = end_of_leading(reals);
    for (const RealConstant *a = reals->constants.items; a < end; a++) {
        for (const RealConstant *b = reals->constants.items; b < end; b++) {
            if (rounds_to(a->number * b->number, own))
                return product(a->residue, b->residue);
            if (rounds_to(a->number / b->number, own))
                return product(a->residue, inverse(b->residue));
        }
    }
    return 0;
}

static uint64_t exact_residue(double number)
{
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(number, &exponent), 53);
    exponent -= 53;
    return product(digits, power(exponent < 0 ? (PRIME + 1) / 2 : 2, (uint64_t)abs(exponent)));
}

static uint64_t constant_residue(Reals *reals, double number, bool is_single)
{
    if (number < 0)
        return residue_negation(constant_residue(reals, -number, is_single));
    if (!isfinite(number) || number == 0)
        return number == 0 ? 0 : applied(OP_MOV, isnan(number) != 0);
    spend(reals->terms, reals->constants.count / 16);
    FOR_EACH (const RealConstant, known, &reals->constants)
        if (known->number == number)
            return known->residue;
    RealConstant own = {number, .is_single = is_single};
    own.residue = number == floor(number) && number < 0x1p24 ? exact_residue(number) : 0;
    bool has_others = reals->leading_constants;
    own.residue = own.residue || !has_others ? own.residue : residue_from_one(reals, &own);
    own.residue = own.residue ? own.residue : simple_fraction(&own);
    own.residue = own.residue || !has_others ? own.residue : residue_from_two(reals, &own);
    own.residue = own.residue ? own.residue : exact_residue(number);
    ARRAY_PUSH(reals->terms->arena, &reals->constants, own);
    return own.residue;
}

static double constant_number(const Value *constant, FloatFormat format)
{
    uint64_t bits = unsigned_number(constant);
    if (format != AS_HALF)
        return format == AS_BFLOAT ? float_from_bits(bits << 16, 32) : float_of(constant);
    int exponent = (int)(bits >> 10 & 31);
    double digits = (double)(bits & 1023);
    double size = exponent == 31 ? (digits ? NAN : INFINITY)
                                 : ldexp(digits + (exponent ? 1024 : 0), MAX(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

/* ---- Terms ---- */

static FloatFormat format_named(const Form *form, Type type, bool is_result)
{
    if (type.kind != KIND_FLOAT || form->lanes > 1 || has_modifier(form, "tf32") ||
        holds_pairs(form))
        return NO_FORMAT;
    if (type.bits != 16)
        return type.bits == 32 ? AS_FLOAT : AS_DOUBLE;
    const char *half = strstr(form->text, ".f16"), *bfloat = strstr(form->text, ".bf16");
    return !half || (bfloat && (bfloat < half) == is_result) ? AS_BFLOAT : AS_HALF;
}

FloatFormat result_format(const Form *form)
{
    return format_named(form, form->type, true);
}

FloatFormat input_format(const Form *form)
{
    return format_named(form, form->source_type, false);
}

static unsigned format_bits(FloatFormat format)
{
    return format == AS_DOUBLE ? 64 : format == AS_FLOAT ? 32 : 16;
}

static uint64_t key_in_format(const Value *value, FloatFormat format)
{
    return (uint64_t)value->id << FORMAT_BITS | format;
}

static void set_residue(Reals *reals, const Value *value, FloatFormat format, uint64_t residue)
{
    Arena *arena = reals->terms->arena;
    map_at(arena, &reals->residue_index, key_in_format(value, format), reals->residues.count);
    ARRAY_PUSH(arena, &reals->residues, residue);
}

const Value *representative(Reals *reals, uint64_t residue, FloatFormat format, const Value *first)
{
    TermTable *terms = reals->terms;
    uint32_t id =
        *map_at(terms->arena, &reals->representatives, hash_mix(residue, format), first->id);
    if (id == first->id) {
        set_residue(reals, first, format, residue);
        map_put(terms->arena, &reals->formats, id, format);
        if (is_term(first, TERM_NEGATION))
            set_residue(reals, first->operands[0], format, residue_negation(residue));
    }
    return term_at(terms, id);
}

/* A choice is a blend of its arms, by a weight that is 0 or 1 wherever the atoms are. */
static uint64_t work_out_residue(Reals *reals, const Value *value, FloatFormat format)
{
    if (is_constant(value))
        return format ? constant_residue(reals, constant_number(value, format), format != AS_DOUBLE)
                      : unsigned_number(value);
    if (is_term(value, TERM_NEGATION) && format)
        return residue_negation(residue_of(reals, value->operands[0], format));
    if (value->kind != VALUE_SELECT)
        return applied(OP_UNKNOWN, key_in_format(value, format));
    uint64_t weight = residue_of(reals, value->operands[0], NO_FORMAT);
    uint64_t then = residue_of(reals, value->operands[1], format);
    return blend(weight, then, residue_of(reals, value->operands[2], format));
}

uint64_t residue_of(Reals *reals, const Value *value, FloatFormat format)
{
    uint32_t index = map_get(&reals->residue_index, key_in_format(value, format));
    if (index != NONE || !enter_recursion(reals->terms))
        return index == NONE ? 0 : reals->residues.items[index];
    uint64_t residue = work_out_residue(reals, value, format);
    leave_recursion(reals->terms, value);
    set_residue(reals, value, format, residue);
    if (format)
        map_at(reals->terms->arena, &reals->representatives, hash_mix(residue, format), value->id);
    return residue;
}

FloatFormat known_format(const Reals *reals, const Value *value)
{
    for (int depth = 0; depth < 4 && is_choice(value); depth++) {
        bool is_first = map_get(&reals->formats, value->operands[1]->id) != NONE ||
                        (is_choice(value->operands[1]) && !value->operands[2]->count);
        value = value->operands[is_first ? 1 : 2];
    }
    uint32_t format = map_get(&reals->formats, value->id);
    return format == NONE ? NO_FORMAT : (FloatFormat)format;
}

const Value *as_format(Reals *reals, const Value *value, FloatFormat from, FloatFormat to)
{
    static const char *const TYPES[] = {"", "f16", "bf16", "f32", "f64"};
    TermTable *terms = reals->terms;
    uint64_t residue = residue_of(reals, value, from);
    uint32_t known = map_get(&reals->representatives, hash_mix(residue, to));
    if (known != NONE)
        return term_at(terms, known);
    const char *spelling = arena_format(terms->arena, "cvt.%s.%s", TYPES[to], TYPES[from]);
    return representative(reals, residue, to,
                          term(terms, TERM_INSTRUCTION, format_bits(to),
                               mnemonic_number(terms, spelling), OPERANDS(value)));
}

/* ---- Instructions and routines ---- */

/* A hash of the modifiers that change more than the last bits; 0 if there are none. A rounding
 * towards one side counts, since code that asks for one relies on it. */
static uint64_t meaning_of_modifiers(const Form *form)
{
    uint64_t meaning = 0;
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        char word[16] = {0};
        memcpy(word, dot + 1, MIN(strcspn(dot + 1, "."), sizeof word - 1));
        if (!is_one_of(word, "ftz rn approx full f16 bf16 f32 f64 s8 s16 s32 s64 u8 u16 u32 u64"))
            meaning = hash_mix(meaning, hash_string(word));
    }
    return meaning;
}

static uint64_t unrounded(Opcode opcode, const uint64_t *in, uint32_t count)
{
    switch (opcode) {
    case OP_ADD:
        return residue_sum(in[0], in[1]);
    case OP_SUB:
        return residue_sum(in[0], residue_negation(in[1]));
    case OP_MUL:
        return product(in[0], in[1]);
    case OP_FMA:
    case OP_MAD:
        return residue_sum(product(in[0], in[1]), in[2]);
    case OP_DIV:
        return product(in[0], inverse(in[1]));
    case OP_RCP:
        return inverse(in[0]);
    case OP_NEG:
        return residue_negation(in[0]);
    case OP_CVT:
        return in[0];
    case OP_RSQRT:
        return inverse(applied(OP_SQRT, in[0]));
    case OP_ABS:
        return applied(OP_ABS, product(in[0], in[0]));
    case OP_MIN:
    case OP_MAX:
        return applied(applied(applied(opcode, MIN(in[0], in[1])), MAX(in[0], in[1])), in[2]);
    default:
        return count == 1 ? applied(opcode, in[0])
                          : applied(applied(applied(opcode, in[0]), in[1]), in[2]);
    }
}

static uint64_t residue_of_integer(Reals *reals, const Value *integer, TypeKind kind)
{
    const Value *wide = resized(&reals->terms->table, integer, 64, kind);
    if (is_constant(wide) && llabs(wide->number >> 1) < INT64_C(1) << 52 &&
        (kind == KIND_SIGNED || wide->number >= 0))
        return constant_residue(reals, (double)wide->number, false);
    return applied(OP_CVT,
                   (uint64_t)wide->id << 1 | (kind == KIND_SIGNED && !is_non_negative(wide)));
}

const Value *real_result(Reals *reals, const Form *form, const Values *inputs, const Value *exact)
{
    FloatFormat from = input_format(form), to = result_format(form);
    uint64_t in[3] = {0};
    if (!to || inputs->count > COUNT_OF(in) || (!from && !is_integer(form->source_type)))
        return exact;
    for (uint32_t i = 0; i < inputs->count; i++)
        in[i] = from ? residue_of(reals, inputs->items[i], from)
                     : residue_of_integer(reals, inputs->items[i], form->source_type.kind);
    uint64_t residue = unrounded(form->opcode, in, inputs->count);
    uint64_t meaning = meaning_of_modifiers(form);
    return representative(reals, meaning ? applied(meaning, residue) : residue, to, exact);
}

uint64_t routine_residue(Reals *reals, Routine routine, const uint64_t arguments[2])
{
    /* outer(inner_factor * x) * outer_factor */
    const struct {
        const char *name;
        Opcode opcode;
        double inner_factor, outer_factor;
    } FAST_FORMS[] = {
        {"sin", OP_SIN, 1, 1},  {"cos", OP_COS, 1, 1},         {"tanh", OP_TANH, 1, 1},
        {"exp2", OP_EX2, 1, 1}, {"exp", OP_EX2, LOG2_OF_E, 1}, {"exp10", OP_EX2, LOG2_OF_10, 1},
        {"log2", OP_LG2, 1, 1}, {"log", OP_LG2, 1, LOG_OF_2},  {"log10", OP_LG2, 1, LOG10_OF_2}};
    const char *name = routine_name(routine | 1);
    uint64_t x = arguments[0];
    for (size_t i = 0; i < COUNT_OF(FAST_FORMS); i++) {
        if (!equals(name, FAST_FORMS[i].name))
            continue;
        x = product(x, constant_residue(reals, FAST_FORMS[i].inner_factor, true));
        return product(applied(FAST_FORMS[i].opcode, x),
                       constant_residue(reals, FAST_FORMS[i].outer_factor, true));
    }
    if (equals(name, "tan"))
        return product(applied(OP_SIN, x), inverse(applied(OP_COS, x)));
    if (equals(name, "pow"))
        return applied(OP_EX2, product(arguments[1], applied(OP_LG2, x)));
    return applied(applied(hash_string(name), x), arguments[1]);
}
