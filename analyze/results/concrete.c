#include "analyze/results/concrete.h"

#include "analyze/values/value.h"

#include <float.h>
#include <math.h>

double float_from_bits(uint64_t bits, unsigned width)
{
    return float_of(&(Value){.type.bits = (uint8_t)width, .number = (int64_t)bits});
}

uint64_t bits_from_float(double number, unsigned width)
{
    float single = (float)number;
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &number, sizeof wide);
    return width == 32 ? narrow : wide;
}

Relation order_of_floats(double a, double b)
{
    return a < b ? IS_LESS : a > b ? IS_GREATER : a == b ? IS_EQUAL : IS_UNORDERED;
}

static bool is_plain_float(Type type)
{
    return is_float(type, 32) || is_float(type, 64);
}

static double round_to_integer(const Form *form, double number)
{
    static const struct {
        const char *modifier;
        double (*round)(double);
    } ROUNDINGS[] = {{"rni", nearbyint}, {"rzi", trunc}, {"rmi", floor}, {"rpi", ceil}};
    for (size_t i = 0; i < COUNT_OF(ROUNDINGS); i++)
        if (has_modifier(form, ROUNDINGS[i].modifier))
            return ROUNDINGS[i].round(number);
    return number;
}

/* False for an opcode that it does not know. */
static bool compute_float(const Form *form, const double *in, double *out)
{
    static double (*const FUNCTIONS[OP_UNKNOWN + 1])(double) = {
        [OP_ABS] = fabs, [OP_SQRT] = sqrt, [OP_EX2] = exp2, [OP_LG2] = log2,
        [OP_SIN] = sin,  [OP_COS] = cos,   [OP_TANH] = tanh};
    switch (form->opcode) {
    case OP_ADD:
        return *out = in[0] + in[1], true;
    case OP_MUL:
        return *out = in[0] * in[1], true;
    case OP_FMA:
        return *out = fma(in[0], in[1], in[2]), true;
    case OP_DIV:
        return *out = in[0] / in[1], true;
    case OP_RCP:
        return *out = 1 / in[0], true;
    case OP_RSQRT:
        return *out = 1 / sqrt(in[0]), true;
    case OP_NEG:
        return *out = -in[0], true;
    case OP_MIN:
    case OP_MAX:
        return *out = (form->opcode == OP_MIN ? fmin : fmax)(in[0], in[1]), true;
    case OP_COPYSIGN:
        return *out = copysign(in[1], in[0]), true;
    case OP_CVT:
        return *out = round_to_integer(form, in[0]), true;
    default:
        *out = FUNCTIONS[form->opcode] ? FUNCTIONS[form->opcode](in[0]) : 0;
        return FUNCTIONS[form->opcode];
    }
}

/* The mnemonics whose results C computes to the last bit on every system. A float's sum, product,
 * quotient or root may be rounded to a double first, which changes nothing. */
static bool is_computed_exactly(const Form *form)
{
    static const char *const EXACT[] = {"add",     "mul",     "div.rn",  "rcp.rn",
                                        "sqrt.rn", "abs",     "cvt",     "cvt.rn",
                                        "cvt.rni", "cvt.rzi", "cvt.rmi", "cvt.rpi"};
    size_t length = 0;
    for (const char *dot = strchr(form->text, '.'); dot && !length; dot = strchr(dot + 1, '.'))
        if ((strchr("fsu", dot[1]) && dot[1] && strchr("1368", dot[2])) || !strncmp(dot, ".ftz", 4))
            length = (size_t)(dot - form->text);
    for (size_t i = 0; i < COUNT_OF(EXACT); i++)
        if (strlen(EXACT[i]) == length && !strncmp(form->text, EXACT[i], length))
            return !has_modifier(form, "sat");
    return false;
}

static bool is_ordinary(double number)
{
    return number == 0 || (fabs(number) >= FLT_MIN && fabs(number) <= FLT_MAX);
}

static double directed(const Form *form, double number)
{
    float single = (float)number;
    bool goes_down = has_modifier(form, "rm") || (has_modifier(form, "rz") && number > 0);
    bool goes_up = has_modifier(form, "rp") || (has_modifier(form, "rz") && number < 0);
    if (form->type.bits != 32 || !((goes_down && single > number) || (goes_up && single < number)))
        return number;
    return nextafterf(single, goes_down ? -INFINITY : INFINITY);
}

static Concreteness to_integer(const Form *form, double number, uint64_t *result)
{
    unsigned bits = form->type.bits;
    bool is_signed = form->type.kind == KIND_SIGNED;
    double limit = ldexp(1, (int)bits - is_signed);
    *result = number >= limit                        ? mask_of(bits - is_signed)
              : !(number > (is_signed ? -limit : 0)) ? (uint64_t)is_signed << (bits - 1)
              : is_signed                            ? (uint64_t)(int64_t)number & mask_of(bits)
                                                     : (uint64_t)number;
    return isnan(number) || !is_computed_exactly(form) ? CONCRETE_NEAR : CONCRETE_EXACT;
}

static double read_input(Type type, uint64_t bits)
{
    return type.kind == KIND_FLOAT    ? float_from_bits(bits, type.bits)
           : type.kind == KIND_SIGNED ? (double)sign_extended(bits, type.bits)
                                      : (double)bits;
}

static Concreteness compute_on_bits(const Form *form, const uint64_t *in, uint64_t *result)
{
    int64_t number = sign_extended(in[0], form->type.bits);
    switch (form->opcode) {
    case OP_ABS:
        *result = number < 0 ? -(uint64_t)number : (uint64_t)number;
        return form->type.kind == KIND_SIGNED ? CONCRETE_EXACT : CONCRETE_UNKNOWN;
    case OP_POPC:
        *result = (uint64_t)__builtin_popcountll(in[0]);
        return CONCRETE_EXACT;
    case OP_CLZ:
        *result = form->type.bits - (in[0] ? 64U - (unsigned)__builtin_clzll(in[0]) : 0);
        return CONCRETE_EXACT;
    default:
        return CONCRETE_UNKNOWN;
    }
}

Concreteness compute_concretely(const Form *form, const uint64_t inputs[MOST_CONCRETE_INPUTS],
                                uint64_t *result)
{
    Type to = form->type, from = form->source_type;
    if (form->lanes > 1 || !to.bits || MAX(to.bits, from.bits) > 64)
        return CONCRETE_UNKNOWN;
    if (is_integer(to) && is_integer(from))
        return compute_on_bits(form, inputs, result);
    if (!(is_plain_float(to) || is_integer(to)) || !(is_plain_float(from) || is_integer(from)))
        return CONCRETE_UNKNOWN;
    double in[MOST_CONCRETE_INPUTS], out;
    bool is_exact = is_computed_exactly(form);
    for (int i = 0; i < MOST_CONCRETE_INPUTS; i++) {
        in[i] = read_input(from, inputs[i]);
        is_exact &= is_integer(from) ? fabs(in[i]) < 0x1p53 : is_ordinary(in[i]);
    }
    if (!compute_float(form, in, &out))
        return CONCRETE_UNKNOWN;
    if (is_integer(to))
        return MIN(to_integer(form, out, result), is_exact ? CONCRETE_EXACT : CONCRETE_NEAR);
    out = has_modifier(form, "sat") ? fmin(fmax(out, 0), 1) : directed(form, out);
    *result = bits_from_float(out, to.bits);
    return is_exact && is_ordinary(out) ? CONCRETE_EXACT : CONCRETE_NEAR;
}
