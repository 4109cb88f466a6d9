/* Polynomials as a programmer writes them, and loads as elements of arrays. */
#include "analyze/values/algebra.h"
#include "analyze/values/alias.h"
#include "analyze/values/literal.h"
#include "analyze/values/phrase.h"
#include "support/sort.h"

#include <ctype.h>

typedef struct {
    Phrase factors[MOST_FACTORS];
    uint32_t count;
    int64_t coefficient;
} Summand;

typedef struct {
    Summand items[MOST_TERMS];
    uint32_t count;
    int64_t constant;
} Summands;

static uint32_t find_factor(const Summand *term, const char *text)
{
    for (uint32_t i = 0; i < term->count; i++)
        if (equals(term->factors[i].text, text))
            return i;
    return NONE;
}

static bool take_factor(Summand *term, const char *text)
{
    uint32_t at = find_factor(term, text);
    if (at != NONE)
        memmove(&term->factors[at], &term->factors[at + 1],
                (--term->count - at) * sizeof *term->factors);
    return at != NONE;
}

/* What differs from thread to thread comes before the sizes that it is multiplied by. */
static int rank_of(const Phrase *phrase)
{
    bool is_size = phrase->starts_with_parameter || starts_with(phrase->text, "blockDim") ||
                   starts_with(phrase->text, "gridDim");
    return is_size && !strchr(phrase->text, '[');
}

int in_writing_order(const void *left, const void *right)
{
    const Phrase *a = left, *b = right;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : strcmp(a->text, b->text);
}

static bool have_same_factors(const Summand *a, const Summand *b)
{
    bool are_same = a->count == b->count && a->coefficient == b->coefficient;
    for (uint32_t i = 0; are_same && i < a->count; i++)
        are_same = equals(a->factors[i].text, b->factors[i].text);
    return are_same;
}

static void drop_summand(Summands *sum, uint32_t index)
{
    memmove(&sum->items[index], &sum->items[index + 1],
            (--sum->count - index) * sizeof *sum->items);
}

static void contract_global_index(Summands *sum, const char *const names[4])
{
    for (uint32_t i = 0; i < sum->count; i++) {
        Summand block = sum->items[i];
        if (!take_factor(&block, names[0]) || !take_factor(&block, names[1]))
            continue;
        for (uint32_t j = 0; j < sum->count; j++) {
            Summand thread = sum->items[j];
            if (!take_factor(&thread, names[2]) || !have_same_factors(&block, &thread))
                continue;
            block.factors[block.count++] = atom(names[3]);
            stable_sort(block.factors, block.count, sizeof *block.factors, in_writing_order);
            sum->items[i] = block;
            drop_summand(sum, j);
            i = (uint32_t)-1;
            break;
        }
    }
}

static Phrase number_phrase(Notation *n, int64_t number)
{
    return atom(literal_text(n->arena,
                             &(Value){VALUE_CONSTANT,
                                      .type = {KIND_BITS, number == (int32_t)number ? 32 : 64},
                                      .number = number},
                             KIND_SIGNED));
}

static Phrase write_sum(Notation *n, Summands *sum);

/* (a + b) * w, where a compiler has a * w + b * w. */
static void factor_out(Notation *n, Summands *sum)
{
    for (uint32_t i = 0; i < sum->count; i++) {
        for (uint32_t f = sum->items[i].count; f-- > 0;) {
            Phrase common = sum->items[i].factors[f];
            Summands inner = {.count = 0};
            uint32_t sharers = 0;
            for (uint32_t j = i; j < sum->count; j++)
                sharers += find_factor(&sum->items[j], common.text) != NONE;
            if (sharers < 2 || strstr(common.text, "..."))
                continue;
            for (uint32_t j = sum->count; j-- > i;) {
                Summand term = sum->items[j];
                if (!take_factor(&term, common.text))
                    continue;
                if (term.count)
                    inner.items[inner.count++] = term;
                else
                    inner.constant += term.coefficient;
                if (j > i)
                    drop_summand(sum, j);
            }
            sum->items[i] = (Summand){{write_sum(n, &inner), common}, 2, 1};
            break;
        }
    }
}

static int in_reading_order(const void *left, const void *right)
{
    const Summand *a = left, *b = right;
    if ((a->coefficient < 0) != (b->coefficient < 0))
        return COMPARE(a->coefficient < 0, b->coefficient < 0);
    bool is_scaled[] = {a->count > 1 || llabs(a->coefficient) > 1,
                        b->count > 1 || llabs(b->coefficient) > 1};
    return is_scaled[0] != is_scaled[1] ? COMPARE(is_scaled[1], is_scaled[0])
                                        : in_writing_order(a->factors, b->factors);
}

static Phrase write_sum(Notation *n, Summands *sum)
{
    static const char *const GLOBAL[][4] = {
        {"blockIdx.x", "blockDim.x", "threadIdx.x", "globalIdx.x"},
        {"blockIdx.y", "blockDim.y", "threadIdx.y", "globalIdx.y"},
        {"blockIdx.z", "blockDim.z", "threadIdx.z", "globalIdx.z"}};
    Phrase whole = {NULL, ATOM, false};
    for (size_t axis = 0; axis < COUNT_OF(GLOBAL); axis++)
        contract_global_index(sum, GLOBAL[axis]);
    factor_out(n, sum);
    stable_sort(sum->items, sum->count, sizeof *sum->items, in_reading_order);
    if (sum->count && sum->items[0].coefficient < 0 && sum->constant > 0) {
        whole = number_phrase(n, sum->constant);
        sum->constant = 0;
    }
    for (const Summand *term = sum->items; term < sum->items + sum->count; term++) {
        Phrase own = term->factors[0];
        bool is_taken = term->coefficient < 0 && term->coefficient > -(1 << 28);
        int64_t size = is_taken ? -term->coefficient : term->coefficient;
        for (uint32_t i = 1; i < term->count; i++)
            own = infix(n, own, "*", term->factors[i], PRODUCT);
        own = size == 1 ? own : infix(n, own, "*", number_phrase(n, size), PRODUCT);
        whole = whole.text ? infix(n, whole, is_taken ? "-" : "+", own, SUM)
                : is_taken ? prefix(n, "-", own)
                           : own;
    }
    if (!whole.text)
        return number_phrase(n, sum->constant);
    return sum->constant ? infix(n, whole, "+", number_phrase(n, sum->constant), SUM) : whole;
}

/* All of a sum but the term that is `base`. */
static void read_summands(Notation *n, Summands *sum, const Value *value, const Value *base,
                          int depth)
{
    bool is_sum = value->kind == VALUE_POLYNOMIAL;
    sum->count = 0;
    sum->constant = is_sum || is_constant(value) ? value->number : 0;
    for (uint32_t i = 0; i < (is_sum ? value->count : !is_constant(value)); i += 2) {
        const Value *monomial = is_sum ? value->operands[i] : value;
        if (without_casts(monomial) == base)
            continue;
        monomial =
            without_casts(monomial)->kind == VALUE_PRODUCT ? without_casts(monomial) : monomial;
        Values factors = factors_of(&monomial);
        Summand *term = &sum->items[sum->count++];
        *term = (Summand){.coefficient = is_sum ? value->operands[i + 1]->number : 1};
        FOR_EACH (const Value *, factor, &factors)
            term->factors[term->count++] = phrase_of(n, *factor, depth - 1, KIND_SIGNED);
        stable_sort(term->factors, term->count, sizeof *term->factors, in_writing_order);
    }
}

/* The index is in elements of the size that is loaded, where the address allows that. */
Phrase element_phrase(Notation *n, const Value *load, int depth)
{
    const Value *address = load->operands[0], *base = address_base(address);
    int64_t size = MAX(load->type.bits / 8, 1);
    if (!base)
        return prefix(n, "*", phrase_of(n, address, depth - 1, KIND_SIGNED));
    const char *array = within(n, phrase_of(n, base, MAX(depth - 1, 1), KIND_SIGNED), ATOM);
    Summands index;
    read_summands(n, &index, address, base, depth);
    bool is_whole = index.constant % size == 0;
    for (uint32_t i = 0; i < index.count; i++)
        is_whole &= index.items[i].coefficient % size == 0;
    for (uint32_t i = 0; is_whole && i < index.count; i++)
        index.items[i].coefficient /= size;
    index.constant /= is_whole ? size : 1;
    if (depth <= 1 && index.count)
        return atom(arena_format(n->arena, "%s[...]", array));
    return atom(arena_format(n->arena, "%s[%s%s]", array, is_whole ? "" : "byte ",
                             write_sum(n, &index).text));
}

Phrase sum_phrase(Notation *n, const Value *sum, int depth)
{
    Summands summands;
    read_summands(n, &summands, sum, NULL, depth);
    return write_sum(n, &summands);
}
