/* Which function of real numbers the code of a math routine computes. Its signature says which it
 * may be, but not with what signs, in what order, or what of the caller's the compiler has folded
 * in. So the term is evaluated at many points, and held against the C library. */
#include "analyze/results/concrete.h"
#include "analyze/results/prover.h"
#include "support/text.h"

#include <math.h>

enum { MOST_SITE_ARGUMENTS = 3, MOST_POINTS = 400, MOST_CONSTANTS_TRIED = 48, DEEPEST_ARM = 3 };

/* Beyond this the trigonometric routines go through a loop, which is not evaluated. */
static const double LARGEST_CHECKED = 1e5;

static const double POINTS[] = {0.37,  0.81, 1.43,   2.91,  -0.59, 7.3,   -1.77, 0.013,
                                -23.5, 61.7, -0.002, -4,    1e-9,  150.3, 88.2,  -95,
                                -120,  4097, 3e12,   -2e20, 7e30,  1e-41};

/* Routines treat these apart, so each is tried beside each. */
static const double SPECIAL_POINTS[] = {0,    1,   -1,   2,        3,         -3, 0.5,
                                        -0.4, 300, -301, INFINITY, -INFINITY, NAN};

typedef struct {
    double arguments[MOST_SITE_ARGUMENTS], result;
} IdentitySample;

typedef struct {
    Execution *execution;
    Arena arena;
    ValueTable numbers;
    Map known;               /* by id, in the sample at hand: the id of a number */
    Map arms;                /* by the id of a choice: a bit for each arm that a sample took */
    Values choices, pending; /* that the samples came to, and that the one at hand has */
    bool may_be_too_large, is_void;
    bool has_callers_test; /* no number of samples would show what that selects */
    IdentitySample *sample;
    const Value *arguments[MOST_SITE_ARGUMENTS];
    uint32_t argument_count;
    ARRAY(double) thresholds; /* that it tests for, so that they are among the points */
    ARRAY(double) constants;
    IdentitySample samples[MOST_POINTS];
    uint32_t sample_count;
} IdentityTrial;

/* sign * routine(operands) + addend */
typedef struct {
    const Value *argument; /* NULL for a constant */
    uint32_t index;
    double factor; /* 1 or -1, or the constant; 0 for no addend */
} Ingredient;

typedef struct {
    Routine routine;
    Ingredient operands[2], addend;
    int sign;
} Identity;

/* ---- Evaluation ---- */

static const Value *number_of(IdentityTrial *s, const Value *value);

static const Value *argument_number(IdentityTrial *s, const Value *value)
{
    uint32_t at = 0;
    while (at < s->argument_count && s->arguments[at] != value)
        at++;
    if (at == MOST_SITE_ARGUMENTS)
        return NULL;
    s->arguments[at] = value;
    s->argument_count = MAX(s->argument_count, at + 1);
    return constant(&s->numbers, value->type.bits,
                    (int64_t)bits_from_float(s->sample->arguments[at], value->type.bits));
}

/* libdevice keeps the coefficients of its doubles in tables. */
static const Value *table_entry(IdentityTrial *s, const Value *load, const Value *address)
{
    const Prover *prover = s->execution->prover;
    uint64_t index = unsigned_number(address) >> 32, offset = (uint32_t)address->number;
    const VariableSlot *slot =
        index && index <= prover->slots.count ? &prover->slots.items[index - 1] : NULL;
    if (!slot || !starts_with(slot->name, "__cudart_") ||
        variable_form(slot->module, slot->variable)->type.bits != 8)
        return NULL;
    Range bytes = slot->variable->initializer;
    uint64_t number = 0;
    for (uint64_t i = offset + load->type.bits / 8; i > offset; i--) /* a brace comes first */
        number =
            number << 8 |
            (i < bytes.count ? (uint8_t)slot->module->operands.items[bytes.first + i].value : 0);
    return constant(&s->numbers, load->type.bits, (int64_t)number);
}

static const Value *number_of_term(IdentityTrial *s, const Value *value, const Value *const *in)
{
    uint64_t inputs[MOST_CONCRETE_INPUTS] = {0}, result = 0;
    unsigned bits = value->type.bits;
    for (uint32_t i = 0; i < MIN(value->count, MOST_CONCRETE_INPUTS); i++)
        inputs[i] = unsigned_number(in[i]);
    if (is_term(value, TERM_NEGATION))
        result = inputs[0] ^ UINT64_C(1) << (bits - 1);
    else if (is_term(value, TERM_PACK))
        result = inputs[0] | inputs[1] << bits / 2;
    else if (!is_term(value, TERM_INSTRUCTION) ||
             !compute_concretely(mnemonic_of(s->execution->terms, value), inputs, &result))
        return NULL;
    return constant(&s->numbers, bits, (int64_t)result);
}

static void note_numbers(IdentityTrial *s, const Value *value, const Value *const *in)
{
    bool is_test = value->kind == VALUE_COMPARE && value->source.kind == KIND_FLOAT;
    for (uint32_t i = 0; i < value->count && !s->sample_count; i++) {
        if (in[i]->type.bits < 32)
            continue;
        bool is_number =
            is_constant(value->operands[i]) ||
            (value->operands[i]->count == 1 && is_constant(value->operands[i]->operands[0]));
        if (is_number && is_test)
            ARRAY_PUSH(&s->arena, &s->thresholds, float_of(in[i]));
        if (is_number && is_term(value, TERM_INSTRUCTION))
            ARRAY_PUSH(&s->arena, &s->constants, float_of(in[i]));
    }
}

static const Value *number_of_arm(IdentityTrial *s, const Value *selection, unsigned arm)
{
    if (is_choice(selection)) {
        *map_at(&s->arena, &s->arms, selection->id, 0) |= arm;
        ARRAY_PUSH(&s->arena, &s->pending, selection);
    }
    return number_of(s, selection->operands[arm]);
}

static const Value *work_out_number(IdentityTrial *s, const Value *value)
{
    const Value *in[2 * MOST_TERMS];
    if (is_constant(value))
        return constant(&s->numbers, value->type.bits, value->number);
    if (is_symbol(value, SYMBOL_VARIABLE) && value->space == SPACE_GLOBAL)
        return constant(&s->numbers, 64, (value->number + 1) << 32);
    bool is_float_argument =
        map_get(&s->execution->arguments, value->id) != NONE && !is_integer_arithmetic(value);
    if (is_float_argument)
        return argument_number(s, value);
    if (!value->count || value->count > COUNT_OF(in) || is_term(value, TERM_FINAL) ||
        is_term(value, TERM_CARRIED) || is_term(value, TERM_PART))
        return NULL;
    in[0] = number_of(s, value->operands[0]);
    if (value->kind == VALUE_SELECT)
        return number_of_arm(s, value, in[0]->number ? 1 : 2);
    if (is_term(value, TERM_LOAD))
        return table_entry(s, value, in[0]);
    for (uint32_t i = 1; i < value->count; i++)
        in[i] = number_of(s, value->operands[i]);
    note_numbers(s, value, in);
    s->has_callers_test |= value->kind == VALUE_COMPARE && !s->is_void &&
                           map_get(&s->execution->routine_tests, value->id) == NONE;
    if (value->kind == VALUE_COMPARE && value->source.kind == KIND_FLOAT && value->count == 2)
        return constant(&s->numbers, 1,
                        !!(value->operation & order_of_floats(float_of(in[0]), float_of(in[1]))));
    const Value *number = value->kind == VALUE_TERM  ? number_of_term(s, value, in)
                          : value->kind < VALUE_TERM ? rebuild(&s->numbers, value, in)
                                                     : NULL;
    return number && is_constant(number) ? number : NULL;
}

/* What depends on more than the arguments makes the sample void, and is taken as 0. */
static const Value *number_of(IdentityTrial *s, const Value *value)
{
    TermTable *terms = s->execution->terms;
    uint32_t id = map_get(&s->known, value->id);
    if (id != NONE || !enter_recursion(terms))
        return id == NONE ? constant(&s->numbers, value->type.bits, 0)
                          : s->numbers.values.items[id];
    terms->steps_left++; /* `take_sample` pays less for it */
    const Value *number = leave_recursion(terms, work_out_number(s, value));
    s->is_void |= !number;
    number = number ? number : constant(&s->numbers, value->type.bits, 0);
    map_put(&s->arena, &s->known, value->id, number->id);
    return number;
}

static bool take_sample(IdentityTrial *s, const Value *value,
                        const double arguments[MOST_SITE_ARGUMENTS])
{
    double largest = 0;
    if (s->sample_count == MOST_POINTS)
        return false;
    s->sample = &s->samples[s->sample_count];
    for (uint32_t i = 0; i < MOST_SITE_ARGUMENTS; i++) {
        s->sample->arguments[i] = value->type.bits == 32 ? (float)arguments[i] : arguments[i];
        largest = isnan(arguments[i]) ? INFINITY : fmax(largest, fabs(arguments[i]));
    }
    map_clear(&s->known);
    s->pending.count = 0;
    s->is_void = false;
    const Value *number = number_of(s, value);
    spend(s->execution->terms, s->known.count / 16);
    if (s->is_void || s->has_callers_test)
        return !s->has_callers_test && s->may_be_too_large && largest > LARGEST_CHECKED;
    s->samples[s->sample_count++].result = float_of(number);
    ARRAY_APPEND(&s->arena, &s->choices, &s->pending);
    return true;
}

/* With one argument at a point, and the others at ordinary ones. */
static bool sample_each_at(IdentityTrial *s, const Value *value, double point)
{
    for (uint32_t at = 0; at < MAX(s->argument_count, 1); at++) {
        double arguments[] = {POINTS[2], POINTS[3], POINTS[1]};
        arguments[at] = point;
        if (!take_sample(s, value, arguments))
            return false;
    }
    return true;
}

static bool take_samples(IdentityTrial *s, const Value *value)
{
    bool holds = true;
    for (size_t i = 0; i < COUNT_OF(POINTS) && holds; i++)
        holds = sample_each_at(s, value, POINTS[i]);
    for (size_t i = 0; i < COUNT_OF(SPECIAL_POINTS) && holds; i++)
        for (size_t j = 0; j < (s->argument_count > 1 ? COUNT_OF(SPECIAL_POINTS) : 1) && holds; j++)
            holds =
                take_sample(s, value, (double[]){SPECIAL_POINTS[i], SPECIAL_POINTS[j], POINTS[0]});
    for (uint32_t i = 0; i < s->thresholds.count && holds; i++)
        holds = sample_each_at(s, value, s->thresholds.items[i]) &&
                sample_each_at(s, value, s->thresholds.items[i] * 1.001);
    if (value->type.bits == 64)
        holds = holds && sample_each_at(s, value, 1e-310) && sample_each_at(s, value, -720);
    /* Of a constant base the compiler leaves only its logarithm, but the power of 1 gives it. */
    for (const IdentitySample *sample = s->samples; sample < s->samples + s->sample_count; sample++)
        if (fabs(sample->arguments[0]) == 1 && s->argument_count == 1)
            ARRAY_PUSH(&s->arena, &s->constants, sample->result);
    return holds;
}

/* An arm that no sample took may be the caller's own, and may give anything. */
static bool has_taken_every_arm(const IdentityTrial *s)
{
    FOR_EACH (const Value *, selection, &s->choices)
        if (map_get(&s->arms, (*selection)->id) != 3)
            return false;
    return true;
}

/* ---- Identities ---- */

static double true_value(Routine routine, double x, double y)
{
    static const struct {
        const char *name;
        double (*unary)(double);
        double (*binary)(double, double);
    } FUNCTIONS[] = {{"sin", sin, NULL},     {"cos", cos, NULL},     {"tan", tan, NULL},
                     {"asin", asin, NULL},   {"acos", acos, NULL},   {"atan", atan, NULL},
                     {"exp", exp, NULL},     {"exp2", exp2, NULL},   {"expm1", expm1, NULL},
                     {"log", log, NULL},     {"log2", log2, NULL},   {"log10", log10, NULL},
                     {"log1p", log1p, NULL}, {"cbrt", cbrt, NULL},   {"sinh", sinh, NULL},
                     {"cosh", cosh, NULL},   {"tanh", tanh, NULL},   {"asinh", asinh, NULL},
                     {"acosh", acosh, NULL}, {"atanh", atanh, NULL}, {"erf", erf, NULL},
                     {"erfc", erfc, NULL},   {"pow", NULL, pow},     {"atan2", NULL, atan2},
                     {"hypot", NULL, hypot}, {"fmod", NULL, fmod}};
    const char *name = routine_name(routine | 1);
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (equals(name, FUNCTIONS[i].name))
            return FUNCTIONS[i].unary ? FUNCTIONS[i].unary(x) : FUNCTIONS[i].binary(x, y);
    return equals(name, "exp10") ? pow(10, x) : NAN;
}

static double ingredient_in(const IdentitySample *sample, Ingredient ingredient)
{
    return ingredient.factor * (ingredient.argument ? sample->arguments[ingredient.index] : 1);
}

static bool fits(const IdentityTrial *s, const Identity *identity)
{
    bool is_double = is_double_routine(identity->routine), has_any_number = false;
    for (const IdentitySample *sample = s->samples; sample < s->samples + s->sample_count;
         sample++) {
        double own = true_value(identity->routine, ingredient_in(sample, identity->operands[0]),
                                ingredient_in(sample, identity->operands[1]));
        own = !is_double && isinf((float)own) ? (float)own : own;
        double addend = ingredient_in(sample, identity->addend);
        double expected = identity->sign * own + addend;
        double tolerance = (is_double ? 1e-9 : 2e-6) * (fabs(own) + fabs(addend)) + 1e-37;
        expected = is_double ? expected : (float)expected;
        if (isnan(expected)
                ? !isnan(sample->result)
                : expected != sample->result &&
                      !(isfinite(expected) && fabs(expected - sample->result) <= tolerance))
            return false;
        has_any_number |= isfinite(expected);
    }
    return has_any_number;
}

static bool uses_all_arguments(const IdentityTrial *s, const Identity *identity)
{
    const Ingredient parts[] = {identity->operands[0], identity->operands[1], identity->addend};
    uint64_t used = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        used |= parts[i].argument ? UINT64_C(1) << parts[i].index : 0;
    return used == mask_of(s->argument_count);
}

/* The first is nothing at all. */
static uint32_t list_ingredients(const IdentityTrial *s, Ingredient *all)
{
    uint32_t count = 1;
    all[0] = (Ingredient){0};
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (uint32_t i = 0; i < s->argument_count; i++)
            all[count++] = (Ingredient){s->arguments[i], i, sign};
        for (uint32_t i = 0; i < MIN(s->constants.count, MOST_CONSTANTS_TRIED); i++)
            all[count++] =
                (Ingredient){.factor = sign * s->constants.items[s->constants.count - 1 - i]};
    }
    return count;
}

static bool find_identity(const IdentityTrial *s, Identity *identity)
{
    Ingredient all[1 + 2 * (MOST_SITE_ARGUMENTS + MOST_CONSTANTS_TRIED)];
    uint32_t count = list_ingredients(s, all);
    bool is_binary = routine_arguments(identity->routine) == 2;
    for (uint32_t other = 0; other < count; other++) {
        for (uint32_t main = 1; main < count; main++) {
            for (int way = 0; way < 2 && all[main].argument; way++) {
                identity->operands[is_binary && way] = all[main];
                identity->operands[!(is_binary && way)] = all[is_binary ? other : 0];
                identity->addend = all[is_binary ? 0 : other];
                identity->sign = !is_binary && way ? -1 : 1;
                if (uses_all_arguments(s, identity) && fits(s, identity))
                    return true;
            }
        }
    }
    return false;
}

static uint64_t ingredient_residue(Execution *e, Ingredient ingredient, unsigned bits)
{
    const Value *value = ingredient.argument
                             ? ingredient.argument
                             : constant(&e->terms->table, bits,
                                        (int64_t)bits_from_float(fabs(ingredient.factor), bits));
    uint64_t residue =
        residue_of(&e->prover->reals, value, value->type.bits == 64 ? AS_DOUBLE : AS_FLOAT);
    return ingredient.factor < 0 ? residue_negation(residue) : residue;
}

static const Value *identity_term(const IdentityTrial *s, const Identity *identity, unsigned bits)
{
    Execution *e = s->execution;
    Reals *reals = &e->prover->reals;
    uint64_t first = ingredient_residue(e, identity->operands[0], bits);
    uint64_t residue =
        routine_residue(reals, identity->routine,
                        (uint64_t[]){first, ingredient_residue(e, identity->operands[1], bits)});
    residue = residue_sum(identity->sign < 0 ? residue_negation(residue) : residue,
                          ingredient_residue(e, identity->addend, bits));
    uint64_t shape = (uint64_t)identity->routine << 1 | (identity->sign < 0);
    const Ingredient parts[] = {identity->operands[0], identity->operands[1], identity->addend};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        shape = hash_mix(hash_mix(shape, parts[i].argument ? parts[i].index : NONE),
                         bits_from_float(parts[i].factor, 64));
    return representative(
        reals, residue, bits == 64 ? AS_DOUBLE : AS_FLOAT,
        term(e->terms, TERM_ROUTINE, bits, (int64_t)shape, s->arguments, s->argument_count));
}

/* NULL if it is none of the routines that the site may be. */
static const Value *identify_whole(Execution *e, const Site *site, const Value *value)
{
    Routine precision = is_double_routine(site->routine);
    bool is_circular = is_one_of(routine_name(site->routine | 1), "sin cos sincos");
    Routine routines[] = {is_circular ? find_routine("sinf") | precision : site->routine,
                          is_circular ? find_routine("cosf") | precision : site->or_else};
    IdentityTrial s = {e, .numbers.arena = &s.arena,
                       .may_be_too_large =
                           is_circular || equals(routine_name(site->routine | 1), "tan")};
    const Value *found = NULL;
    bool has_samples = take_samples(&s, value) && s.argument_count && has_taken_every_arm(&s);
    for (size_t i = 0; i < COUNT_OF(routines) && has_samples && !found; i++) {
        Identity identity = {.routine = routines[i]};
        if (routines[i] != NO_ROUTINE && find_identity(&s, &identity))
            found = identity_term(&s, &identity, value->type.bits);
    }
    arena_free(&s.arena);
    return found;
}

/* The caller may have put a choice of its own round the routine's. */
static const Value *identify_arms(Execution *e, const Site *site, const Value *value, int depth)
{
    const Value *found = term_at(e->terms, map_get(&e->identities, value->id));
    if (found || !value->count || map_get(&e->arguments, value->id) != NONE)
        return found ? found : value;
    found = identify_whole(e, site, value);
    if (!found && is_choice(value) && depth) {
        const Value *then = identify_arms(e, site, value->operands[1], depth - 1);
        found = choice(e->terms, value->operands[0], then,
                       identify_arms(e, site, value->operands[2], depth - 1));
    }
    found = found ? found : value;
    map_put(e->terms->arena, &e->identities, value->id, found->id);
    return found;
}

const Value *identified(Execution *e, const Site *site, const Value *value)
{
    return value->type.bits == (is_double_routine(site->routine) ? 64 : 32)
               ? identify_arms(e, site, value, DEEPEST_ARM)
               : value;
}
