/* Two values that a compiler has only spelled in other ways, beyond what the normal form undoes. */
#include "analyze/align/alignment.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum { SAMPLES = 24, MOST_INPUTS = 16, DEEPEST_COFACTOR = 5, WIDEST_COFACTOR = 8 };

typedef struct {
    const Alignment *al;
    int side;
    uint64_t seed;
    Values *inputs;
    bool has_bits; /* a shift, mask or division; without one, two polynomials simply differ */
} Sampling;

/* Every bit of what these are given shows in their results often enough for samples to find it. */
static bool is_sampled_through(const Value *part)
{
    if (is_sum(part) || part->kind == VALUE_EXTEND || part->kind == VALUE_TRUNCATE)
        return true;
    if (part->kind == VALUE_DIVIDE || part->kind == VALUE_REMAINDER)
        return is_constant(part->operands[1]) && part->operands[1]->number > 0 &&
               part->operands[1]->number <= UINT16_MAX;
    return is_with_constant(part, OP_AND) || is_with_constant(part, OP_OR) ||
           is_with_constant(part, OP_XOR) || is_with_constant(part, OP_SHR);
}

static const Value *sample_of(ValueTable *table, const Value *part, void *context)
{
    Sampling *s = context;
    if (is_constant(part) || is_sampled_through(part)) {
        s->has_bits |= !is_constant(part) && !is_sum(part) && !is_cast(part);
        return NULL;
    }
    uint64_t name = part->kind == VALUE_ITERATION ? loop_key(s->al, s->side, (uint32_t)part->number)
                                                  : part->shape;
    uint64_t highest = part->kind == VALUE_ITERATION ? UINT16_MAX : part->highest,
             number = hash_mix(hash_mix(name, s->seed), name);
    if (is_symbol(part, SYMBOL_SPECIAL) && part->highest == 1023)
        highest = s->al->most_threads - 1;
    bool is_known = false;
    FOR_EACH (const Value *, input, s->inputs)
        is_known |= *input == part;
    if (!is_known && s->inputs->count < s->inputs->capacity)
        s->inputs->items[s->inputs->count++] = part;
    return constant(table, part->type.bits,
                    (int64_t)(highest == UINT64_MAX ? number : number % (highest + 1)));
}

bool agree_on_samples(const Alignment *al, const Value *const values[SIDES], unsigned bits,
                      Values inputs[SIDES])
{
    if (!is_sampled_through(values[SIDE_A]) && !is_sampled_through(values[SIDE_B]))
        return false;
    for (int side = 0; side < SIDES; side++)
        inputs[side] = (Values){ARENA_NEW(al->arena, const Value *, MOST_INPUTS), 0, MOST_INPUTS};
    for (uint64_t seed = 0; seed < SAMPLES; seed++) {
        Sampling sides[] = {{al, SIDE_A, seed, &inputs[SIDE_A], false},
                            {al, SIDE_B, seed, &inputs[SIDE_B], false}};
        const Value *a = substitute(al->table, values[SIDE_A], sample_of, &sides[SIDE_A]);
        const Value *b =
            a ? substitute(al->table, values[SIDE_B], sample_of, &sides[SIDE_B]) : NULL;
        if (!b || !is_constant(a) || !is_constant(b) ||
            ((uint64_t)(a->number ^ b->number) & mask_of(bits)) ||
            !(sides[SIDE_A].has_bits || sides[SIDE_B].has_bits) ||
            MAX(inputs[SIDE_A].count, inputs[SIDE_B].count) == MOST_INPUTS)
            return false;
    }
    return true;
}

/* One comparison, which is taken to hold or to fail. */
typedef struct {
    ValueTable *table;
    uint64_t shape;
    bool holds;
    const Value *found;
} Assumption;

static const Value *cofactor(Assumption *given, const Value *value, int depth)
{
    const Value *operands[WIDEST_COFACTOR];
    bool differs = false;
    if (value->type.bits == 1 && !is_junction(value) && !is_constant(value)) {
        const Value *positive = positive_form(given->table, value);
        given->found = positive->shape == given->shape ? positive : given->found;
        if (positive->shape == given->shape)
            return truth(given->table, given->holds == (positive == value));
    }
    if (!depth || value->kind >= VALUE_ITERATION || value->count > WIDEST_COFACTOR)
        return value;
    for (uint32_t i = 0; i < value->count; i++) {
        operands[i] = cofactor(given, value->operands[i], depth - 1);
        differs |= operands[i] != value->operands[i];
    }
    return differs ? rebuild(given->table, value, operands) : value;
}

bool split_on_common_test(const Alignment *al, const Value *const values[SIDES],
                          const Value *cases[3][SIDES])
{
    for (int side = 0; side < SIDES; side++) {
        Atoms atoms = {0};
        if (values[side]->kind == VALUE_SELECT)
            collect_atoms(al->table, values[side]->operands[0], &atoms);
        for (uint32_t i = 0; i < atoms.count; i++) {
            for (int each = 0; each < 2 * SIDES; each++) {
                Assumption given = {al->table, atoms.items[i]->shape, each / SIDES, NULL};
                cases[given.holds][each % SIDES] =
                    cofactor(&given, values[each % SIDES], DEEPEST_COFACTOR);
                cases[2][each % SIDES] = given.found;
            }
            if (cases[2][SIDE_A] && cases[2][SIDE_B])
                return true;
        }
    }
    return false;
}
