/* Two values that a compiler has only spelled in other ways, beyond what the normal form undoes. */
#include "analyze/align/alignment.h"
#include "analyze/values/algebra.h"
#include "analyze/values/logic.h"

enum {
    SAMPLES = 24,
    MOST_INPUTS = 16,
    DEEPEST_COFACTOR = 5,
    WIDEST_COFACTOR = 8,
    MOST_VISITED = 4096,
    MOST_EFFORT = 1 << 20,
    FEWEST_CASES = 3,
    MOST_CASES = 64,
    FARTHEST_STORE = 64
};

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

/* One comparison, which is taken to hold or to fail; or one integer, which is taken to be a number.
 */
typedef struct {
    ValueTable *table;
    uint64_t shape;
    int64_t number;
    const Value *found;
    int visited;
} Assumption;

/* NULL unless the assumption decides the test. */
static const Value *decide(Assumption *given, const Value *test)
{
    const Value *positive = positive_form(given->table, test);
    if (positive->shape == given->shape) {
        given->found = positive;
        return truth(given->table, given->number == (positive == test));
    }
    if (!compares_with_number(test) || test->operands[0]->shape != given->shape)
        return NULL;
    given->found = test->operands[0];
    return rebuild(given->table, test,
                   (const Value *[]){constant(given->table, given->found->type.bits, given->number),
                                     test->operands[1]});
}

static const Value *cofactor(Assumption *given, const Value *value, int depth)
{
    const Value *operands[WIDEST_COFACTOR],
        *decided = value->type.bits == 1 && !is_junction(value) && !is_constant(value)
                       ? decide(given, value)
                       : NULL;
    bool differs = false, only_chooses = value->kind == VALUE_SELECT || is_junction(value);
    if (decided || !depth || value->kind >= VALUE_ITERATION || value->count > WIDEST_COFACTOR ||
        given->visited++ > MOST_VISITED)
        return decided ? decided : value;
    for (uint32_t i = 0; i < value->count; i++) {
        operands[i] = cofactor(given, value->operands[i], depth - !only_chooses);
        if (value->kind == VALUE_SELECT && is_constant(operands[0]))
            return cofactor(given, value->operands[is_true(operands[0]) ? 1 : 2], depth);
        differs |= operands[i] != value->operands[i];
    }
    return differs ? rebuild(given->table, value, operands) : value;
}

bool split_on_common_test(Alignment *al, const Value *const values[SIDES],
                          const Value *cases[3][SIDES])
{
    for (int side = 0; side < SIDES; side++) {
        Atoms atoms = {0};
        if (values[side]->kind == VALUE_SELECT)
            collect_atoms(al->table, values[side]->operands[0], &atoms);
        for (uint32_t i = 0; i < atoms.count && al->effort < MOST_EFFORT; i++) {
            for (int each = 0; each < 2 * SIDES; each++) {
                Assumption given = {al->table, atoms.items[i]->shape, each / SIDES, NULL, 0};
                cases[given.number][each % SIDES] =
                    cofactor(&given, values[each % SIDES], DEEPEST_COFACTOR);
                cases[2][each % SIDES] = given.found;
                al->effort += (uint32_t)given.visited + 1;
            }
            if (cases[2][SIDE_A] && cases[2][SIDE_B])
                return true;
        }
    }
    return false;
}

typedef struct {
    const Value *subject;
    int64_t numbers[MOST_CASES];
    uint32_t count, visited;
    uint32_t equalities; /* a ladder of bounds is no switch */
} CaseSearch;

static void add_number(CaseSearch *search, int64_t number)
{
    for (uint32_t i = 0; i < search->count; i++)
        if (search->numbers[i] == number)
            return;
    if (search->count < MOST_CASES)
        search->numbers[search->count++] = number;
}

/* The subject is the first integer that a choice compares with a number. */
static void find_numbers(CaseSearch *search, const Value *value)
{
    if (compares_with_number(value)) {
        search->subject = search->subject ? search->subject : value->operands[0];
        uint32_t known = search->count;
        if (value->operands[0]->shape == search->subject->shape)
            add_number(search, value->operands[1]->number);
        search->equalities +=
            search->count > known && value->operation == mirrored(value->operation);
    }
    for (uint32_t i = 0; (value->kind == VALUE_SELECT || is_junction(value)) && i < value->count &&
                         search->visited++ < MOST_VISITED;
         i++)
        find_numbers(search, without_casts(value->operands[i]));
}

SwitchCases split_into_cases(Alignment *al, const Value *const values[SIDES],
                             const Value *subjects[SIDES])
{
    SwitchCases cases = {0};
    CaseSearch search = {0};
    bool are_tests = values[SIDE_A]->type.bits == 1 && values[SIDE_B]->type.bits == 1 &&
                     (is_junction(values[SIDE_A]) || is_junction(values[SIDE_B]));
    bool are_choices = values[SIDE_A]->kind == VALUE_SELECT && values[SIDE_B]->kind == VALUE_SELECT;
    for (int side = 0; side < SIDES && (are_tests || are_choices) && al->effort < MOST_EFFORT;
         side++)
        find_numbers(&search, values[side]);
    al->effort += search.visited;
    uint32_t named = search.count + are_tests < FEWEST_CASES || 2 * search.equalities < search.count
                         ? 0
                         : search.count;
    for (uint32_t i = 0; i < 2 * named; i++) /* the neighbours stand for all other numbers */
        add_number(&search, (int64_t)((uint64_t)search.numbers[i / 2] + (i % 2 ? UINT64_MAX : 1)));
    add_number(&search, -1); /* for the sign of a comparison */
    for (uint32_t i = 0; named && search.count < MOST_CASES && i < search.count; i++) {
        SwitchCase own = {
            comparison(al->table, IS_EQUAL, KIND_BITS, search.subject,
                       constant(al->table, search.subject->type.bits, search.numbers[i])),
            {0},
            i < named};
        for (int side = 0; side < SIDES; side++) {
            Assumption given = {al->table, search.subject->shape, search.numbers[i], NULL, 0};
            own.values[side] = cofactor(&given, values[side], DEEPEST_COFACTOR);
            al->effort += (uint32_t)given.visited;
            if (!(subjects[side] = given.found) || own.values[side] == values[side])
                return (SwitchCases){0};
        }
        ARRAY_PUSH(al->arena, &cases, own);
    }
    return cases;
}

static bool holds(const Value *whole, const Value *part, int *budget)
{
    for (uint32_t i = 0; whole->height > part->height && i < whole->count && (*budget)-- > 0; i++)
        if (holds(whole->operands[i], part, budget))
            return true;
    return whole == part;
}

bool is_in_other_case(const SwitchCases *cases, const SwitchCase *own, const Value *value)
{
    int budget = MOST_VISITED;
    FOR_EACH (const SwitchCase, other, cases)
        if (other != own && other->values[SIDE_A]->shape != other->values[SIDE_B]->shape &&
            holds(other->values[SIDE_B], value, &budget))
            return true;
    return budget < 0;
}

const Value *as_forwarded(const Alignment *al, int side, const Value *load, const Value *other)
{
    if (load->kind != VALUE_LOAD || load->shape == other->shape)
        return load;
    const Event *own = event_at(al, side, (uint32_t)load->number);
    for (const Event *at = own;
         at-- > own - MIN(load->number, FARTHEST_STORE) && at->loop == own->loop;) {
        if (at->sort != EVENT_STORE || at->span.address != own->span.address ||
            at->span.bytes != own->span.bytes || !at->inputs.count)
            continue;
        const Value *stored = at->inputs.items[0];
        bool is_alike = stored->shape == other->shape ||
                        (other->kind != VALUE_LOAD &&
                         apply_one_operation(without_casts(stored), other) && stored->count);
        return is_alike ? stored : load;
    }
    return load;
}
