#include "analyze/values/notation.h"

#include "analyze/values/algebra.h"
#include "analyze/values/alias.h"
#include "analyze/values/floats.h"
#include "analyze/values/literal.h"
#include "analyze/values/logic.h"
#include "support/sort.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { MOST_ARGUMENTS = 4 };

/* How tightly an expression holds together. */
typedef enum { CHOICE, LOGIC, RELATION, BITS, SUM, PRODUCT, ATOM } Precedence;

typedef struct {
    const char *text;
    Precedence precedence;
} Phrase;

static Phrase phrase_of(Notation *n, const Value *value, int depth, TypeKind kind);

static Phrase atom(const char *text)
{
    return (Phrase){text, ATOM};
}

static const char *within(Notation *n, Phrase phrase, Precedence least)
{
    return phrase.precedence < least ? arena_format(n->arena, "(%s)", phrase.text) : phrase.text;
}

static Phrase prefix(Notation *n, const char *sign, Phrase phrase)
{
    return atom(arena_format(n->arena, "%s%s", sign, within(n, phrase, ATOM)));
}

static Phrase infix(Notation *n, Phrase left, const char *sign, Phrase right, Precedence precedence)
{
    if (equals(sign, "+") && right.precedence >= PRODUCT && right.text[0] == '-') {
        sign = "-";
        right.text++;
    }
    /* C reads `a & 1 == 0` as `a & (1 == 0)`, and few readers know the order of the others. */
    Precedence least = precedence == LOGIC      ? RELATION
                       : precedence == RELATION ? SUM
                       : precedence == BITS     ? PRODUCT
                                                : precedence;
    return (Phrase){arena_format(n->arena, "%s %s %s", within(n, left, least), sign,
                                 within(n, right, MAX(least, precedence + 1))),
                    precedence};
}

static Phrase call(Notation *n, const char *name, const Value *const *arguments, uint32_t count,
                   int depth, TypeKind kind)
{
    Text list = {.arena = n->arena};
    for (uint32_t i = 0; i < MIN(count, MOST_ARGUMENTS); i++) {
        text_separate(&list, ", ");
        text_add(&list, is_constant(arguments[i]) && strstr(name, "f16")
                            ? half_text(n->arena, arguments[i], strstr(name, "bf16"))
                            : phrase_of(n, arguments[i], depth - 1, kind).text);
    }
    return atom(arena_format(n->arena, "%s(%s%s)", name, text_string(&list),
                             count > MOST_ARGUMENTS ? ", ..." : ""));
}

const char *abridgement_name(uint32_t index)
{
    static const char *const NAMES[MOST_ABRIDGED] = {"v", "w", "u"};
    return NAMES[index];
}

const char *counter_name(uint32_t depth)
{
    static const char *const NAMES[] = {"i", "j", "k", "l", "m"};
    return NAMES[MIN(MAX(depth, 1), COUNT_OF(NAMES)) - 1];
}

static const char *symbol_text(Notation *n, const Value *symbol)
{
    static const char *const NAMES[][2] = {{"%tid", "threadIdx"},
                                           {"%ntid", "blockDim"},
                                           {"%ctaid", "blockIdx"},
                                           {"%nctaid", "gridDim"},
                                           {"WARP_SZ", "warpSize"}};
    if (symbol->operation == SYMBOL_COUNTER) {
        n->counters |= 1U << MIN(symbol->number, 5);
        return counter_name((uint32_t)symbol->number);
    }
    if (symbol->operation == SYMBOL_PARAMETER) {
        uint32_t position = parameter_position(symbol), offset = (uint32_t)symbol->number;
        const char *name =
            arena_format(n->arena, "%sparam_%u", position & OLD_PARAMETER ? "old_" : "",
                         position & ~(uint32_t)OLD_PARAMETER);
        return offset ? arena_format(n->arena, "%s@%u", name, offset) : name;
    }
    for (size_t i = 0; symbol->name && i < COUNT_OF(NAMES); i++)
        if (starts_with(symbol->name, NAMES[i][0]))
            return arena_format(n->arena, "%s%s", NAMES[i][1], symbol->name + strlen(NAMES[i][0]));
    return symbol->name ? symbol->name : "undefined";
}

/* ---- Sums ---- */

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
static int rank_of_text(const char *text)
{
    bool is_size = starts_with(text, "param_") || starts_with(text, "blockDim") ||
                   starts_with(text, "gridDim");
    return is_size && !strchr(text, '[');
}

static int by_rank(const void *left, const void *right)
{
    const char *a = ((const Phrase *)left)->text, *b = ((const Phrase *)right)->text;
    return rank_of_text(a) != rank_of_text(b) ? rank_of_text(a) - rank_of_text(b) : strcmp(a, b);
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
            stable_sort(block.factors, block.count, sizeof *block.factors, by_rank);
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
                                        : by_rank(a->factors, b->factors);
}

static Phrase write_sum(Notation *n, Summands *sum)
{
    static const char *const GLOBAL[][4] = {
        {"blockIdx.x", "blockDim.x", "threadIdx.x", "globalIdx.x"},
        {"blockIdx.y", "blockDim.y", "threadIdx.y", "globalIdx.y"},
        {"blockIdx.z", "blockDim.z", "threadIdx.z", "globalIdx.z"}};
    Phrase whole = {NULL, ATOM};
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
        stable_sort(term->factors, term->count, sizeof *term->factors, by_rank);
    }
}

/* The index is in elements of the size that is loaded, where the address allows that. */
static Phrase element_phrase(Notation *n, const Value *load, int depth)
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

/* ---- Tests ---- */

static bool is_round(int64_t number)
{
    return number % 8 == 0 || number % 10 == 0;
}

/* `x > 63` and `x >= 64` are one value. The rounder bound is shown. */
static Phrase bounded(Notation *n, Phrase left, bool is_below, Value bound, TypeKind kind)
{
    bool shifts = !is_round(bound.number) && is_round((int64_t)((uint64_t)bound.number - 1));
    bound.number -= shifts;
    return infix(n, left,
                 is_below ? (shifts ? "<=" : "<")
                 : shifts ? ">"
                          : ">=",
                 atom(literal_text(n->arena, &bound, kind)), RELATION);
}

/* `x >= 3 && x < 10` is compiled to an unsigned `x - 3 < 7`. */
static Phrase bound_phrase(Notation *n, const Value *test, int depth)
{
    Value left = *test->operands[0], bound = *test->operands[1];
    bool is_below = test->operation == IS_LESS;
    if (test->source.kind != KIND_UNSIGNED || left.kind != VALUE_POLYNOMIAL || left.number >= 0 ||
        left.number < -INT16_MAX || bound.highest > INT16_MAX)
        return bounded(n, phrase_of(n, test->operands[0], depth - 1, KIND_SIGNED), is_below, bound,
                       test->source.kind);
    int64_t low = -left.number;
    bound.number += low;
    left.number = 0;
    left.shape = 0;
    Phrase range = {
        arena_format(
            n->arena, "%" PRId64 " <= %s", low,
            bounded(n, phrase_of(n, &left, depth - 1, KIND_SIGNED), true, bound, KIND_SIGNED).text),
        RELATION};
    return is_below ? range : prefix(n, "!", range);
}

/* `isnan(x)` and its like compare x with itself, or |x| with infinity. NULL text for the rest. */
static Phrase classification(Notation *n, const Value *test, int depth)
{
    static const struct {
        Relation relation;
        const char *name;
    } CLASSES[] = {{IS_UNORDERED, "isnan"}, {IS_LESS | IS_EQUAL, "!isnan"},
                   {IS_EQUAL, "isinf"},     {IS_LESS | IS_UNORDERED, "!isinf"},
                   {IS_LESS, "isfinite"},   {IS_EQUAL | IS_UNORDERED, "!isfinite"}};
    const Value *a = test->operands[0], *b = test->operands[1];
    bool is_with_infinity =
        is_operation(a, OP_ABS) && is_constant(b) && isinf(float_of(b)) && float_of(b) > 0;
    if (a->shape == b->shape && a->id == b->id &&
        (test->operation & (IS_EQUAL | IS_UNORDERED)) != (IS_EQUAL | IS_UNORDERED))
        return call(n, test->operation & IS_UNORDERED ? "isnan" : "!isnan", &a, 1, depth,
                    KIND_FLOAT);
    for (size_t i = 0; is_with_infinity && i < COUNT_OF(CLASSES); i++)
        if (CLASSES[i].relation == (test->operation & ~(Relation)IS_GREATER))
            return call(n, CLASSES[i].name, a->operands, 1, depth, KIND_FLOAT);
    return atom(NULL);
}

/* The side that depends on the thread or on a loop is the one that a programmer puts first. */
static int variety_of(const Value *value, int depth)
{
    if (value->kind == VALUE_SYMBOL)
        return value->operation == SYMBOL_COUNTER ? 2
               : value->name &&
                       (starts_with(value->name, "%tid") || starts_with(value->name, "%ctaid"))
                   ? 3
                   : 0;
    int variety = value->kind >= VALUE_ITERATION ? 1 + (value->kind == VALUE_ITERATION) : 0;
    for (uint32_t i = 0; depth && value->kind < VALUE_ITERATION && i < value->count; i++)
        variety = MAX(variety, variety_of(value->operands[i], depth - 1));
    return variety;
}

static Phrase comparison_phrase(Notation *n, const Value *test, int depth)
{
    static const char *const SIGNS[] = {
        "is never", "<", "==", "<=", ">", "!=", ">=", "is ordered with"};
    bool is_float = test->source.kind == KIND_FLOAT;
    Phrase named = is_float ? classification(n, test, depth) : atom(NULL);
    if (named.text)
        return named;
    if (!is_float && is_constant(test->operands[1]) && test->source.kind != KIND_BITS)
        return bound_phrase(n, test, depth);
    Phrase sides[] = {
        phrase_of(n, test->operands[0], depth - 1, is_float ? KIND_FLOAT : KIND_SIGNED),
        phrase_of(n, test->operands[1], depth - 1, is_float ? KIND_FLOAT : KIND_SIGNED)};
    int order = variety_of(test->operands[1], 4) - variety_of(test->operands[0], 4);
    bool is_turned = !is_constant(test->operands[1]) &&
                     (order ? order > 0 : strcmp(sides[0].text, sides[1].text) > 0);
    Relation relation = is_turned ? mirrored(test->operation) : test->operation;
    /* A test that holds for NaN is the negation of one that the source can have. */
    bool is_negated = relation & IS_UNORDERED && relation != (IS_UNORDERED | IS_LESS | IS_GREATER);
    Phrase plain = infix(n, sides[is_turned], SIGNS[(is_negated ? ~relation : relation) & 7],
                         sides[!is_turned], RELATION);
    return is_negated ? prefix(n, "!", plain) : plain;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const Phrase *)left)->text, ((const Phrase *)right)->text);
}

static Phrase junction_phrase(Notation *n, const Value *test, int depth)
{
    Phrase *members = ARENA_NEW(n->arena, Phrase, test->count);
    for (uint32_t i = 0; i < test->count; i++)
        members[i] = phrase_of(n, test->operands[i], depth, KIND_PRED);
    stable_sort(members, test->count, sizeof *members, by_text);
    Text text = {.arena = n->arena};
    for (uint32_t i = 0; i < test->count; i++) {
        text_separate(&text, test->kind == VALUE_ALL ? " && " : " || ");
        text_add(&text, within(n, members[i], RELATION));
    }
    return (Phrase){text_string(&text), LOGIC};
}

/* ---- Operations ---- */

/* "add.rz" for "add.rz.f32". */
static const char *without_types(Notation *n, const char *mnemonic)
{
    Strings words = split_at(n->arena, mnemonic, '.');
    Text text = {.arena = n->arena};
    FOR_EACH (const char *, word, &words) {
        if (!text.length ||
            !((*word)[0] && strchr("bsuf", (*word)[0]) && isdigit((unsigned char)(*word)[1]))) {
            if (is_one_of(*word, "rn ftz approx sync aligned global"))
                continue;
            text_separate(&text, ".");
            text_add(&text, *word);
        }
    }
    return text_string(&text);
}

static Phrase conversion_phrase(Notation *n, const Value *value, int depth)
{
    static const char *const ROUNDINGS[][2] = {
        {".rmi", "floor"}, {".rpi", "ceil"}, {".rni", "rint"}, {".sat", "saturate"}};
    for (size_t i = 0; i < COUNT_OF(ROUNDINGS); i++)
        if (strstr(value->name, ROUNDINGS[i][0]))
            return call(n, ROUNDINGS[i][1], value->operands, value->count, depth,
                        value->source.kind);
    if (value->count != 1 || (value->type.kind == KIND_FLOAT && value->source.kind == KIND_FLOAT))
        return call(n, strstr(value->name, ".rzi") ? "trunc" : without_types(n, value->name),
                    value->operands, value->count, depth, value->source.kind);
    const char *type = value->type.kind != KIND_FLOAT
                           ? (value->type.kind == KIND_UNSIGNED ? "(unsigned)" : "(int)")
                       : value->type.bits == 64      ? "(double)"
                       : value->type.bits == 32      ? "(float)"
                       : strstr(value->name, "bf16") ? "(bfloat16)"
                                                     : "(half)";
    return prefix(n, type, phrase_of(n, value->operands[0], depth - 1, value->source.kind));
}

/* The operands of a sum or a product are in an order that does not depend on their shapes. */
static Phrase binary_phrase(Notation *n, const Value *value, const char *sign,
                            Precedence precedence, int depth)
{
    TypeKind kind = is_operation(value, OP_SHR) || is_operation(value, OP_SHL) ? KIND_SIGNED
                    : value->kind == VALUE_OPERATION                           ? value->type.kind
                                                                               : KIND_SIGNED;
    Phrase a = phrase_of(n, value->operands[0], depth - 1, kind),
           b = phrase_of(n, value->operands[1], depth - 1, kind);
    bool is_turned = commutes(value) && !is_constant(value->operands[1]) &&
                     ((a.text[0] == '-') != (b.text[0] == '-') ? a.text[0] == '-'
                      : value->operands[0]->height != value->operands[1]->height &&
                              (a.precedence == precedence || b.precedence == precedence)
                          ? a.precedence != precedence
                          : by_rank(&a, &b) > 0);
    return infix(n, is_turned ? b : a, sign, is_turned ? a : b, precedence);
}

static Phrase operation_phrase(Notation *n, const Value *value, int depth)
{
    static const struct {
        const char *sign;
        Precedence precedence;
    } SIGNS[OP_UNKNOWN + 1] = {
        [OP_ADD] = {"+", SUM},     [OP_SUB] = {"-", SUM},   [OP_MUL] = {"*", PRODUCT},
        [OP_DIV] = {"/", PRODUCT}, [OP_AND] = {"&", BITS},  [OP_OR] = {"|", BITS},
        [OP_XOR] = {"^", BITS},    [OP_SHL] = {"<<", BITS}, [OP_SHR] = {">>", BITS}};
    if (is_result_part(value) || is_operation(value, OP_WGMMA) || is_operation(value, OP_CVTA) ||
        (is_operation(value, OP_MOV) && value->type.bits == 1))
        return value->count ? phrase_of(n, value->operands[0], depth, KIND_NONE) : atom("...");
    if (is_operation(value, OP_CVT) && value->count)
        return conversion_phrase(n, value, depth);
    if (is_operation(value, OP_NEG) && value->count == 1) {
        Phrase inner = phrase_of(n, value->operands[0], depth, value->type.kind);
        return (Phrase){arena_format(n->arena, "-%s", within(n, inner, PRODUCT)),
                        MAX(inner.precedence, PRODUCT)};
    }
    if (SIGNS[value->operation].sign && value->count == 2 && !value->number)
        return binary_phrase(n, value, SIGNS[value->operation].sign,
                             SIGNS[value->operation].precedence, depth);
    return call(n, without_types(n, value->name), value->operands, value->count, depth,
                is_integer(value->type) ? KIND_SIGNED : value->type.kind);
}

static Phrase selection_phrase(Notation *n, const Value *value, int depth, TypeKind kind)
{
    const Value *test = value->operands[0];
    /* `x != 0 ? 1 : 0` is kept as `x == 0 ? 0 : 1`. */
    bool is_turned = test->kind == VALUE_COMPARE && test->operation == IS_EQUAL &&
                     equals_number(value->operands[1], 0);
    Value opposite = *test;
    opposite.operation =
        IS_LESS | IS_GREATER | (test->source.kind == KIND_FLOAT ? IS_UNORDERED : 0);
    Phrase asked = phrase_of(n, is_turned ? &opposite : test, depth - 1, KIND_PRED);
    Phrase then = phrase_of(n, value->operands[1 + is_turned], depth - 1, kind),
           otherwise = phrase_of(n, value->operands[2 - is_turned], depth - 1, kind);
    return (Phrase){arena_format(n->arena, "%s ? %s : %s", within(n, asked, LOGIC),
                                 within(n, then, LOGIC), otherwise.text),
                    CHOICE};
}

/* "previous", "previous2" and so on, in the order in which one expression names them. */
static const char *carried_name(Notation *n, const Value *value)
{
    uint32_t place = 0;
    while (place < n->carried_count && n->carried[place] != value->number)
        place++;
    if (place == COUNT_OF(n->carried))
        return "...";
    n->carried[place] = value->number;
    n->carried_count = MAX(n->carried_count, place + 1);
    n->most_carried = MAX(n->most_carried, n->carried_count);
    return place ? arena_format(n->arena, "previous%u", place + 1) : "previous";
}

static Phrase leaf_phrase(Notation *n, const Value *value, TypeKind kind)
{
    switch (value->kind) {
    case VALUE_CONSTANT:
        return atom(literal_text(n->arena, value, kind));
    case VALUE_SYMBOL:
        return atom(symbol_text(n, value));
    case VALUE_ITERATION:
        n->has_iteration = true;
        return atom(value->operation > 1 ? "inner_iteration" : "iteration");
    case VALUE_CARRIED:
        return atom(carried_name(n, value));
    default:
        return atom("...");
    }
}

/* A routine that was found in pieces has one of those among its arguments. */
static bool has_known_arguments(const Value *routine)
{
    for (uint32_t i = 0; i < routine->count; i++)
        if (without_casts(routine->operands[i])->kind == VALUE_ROUTINE &&
            without_casts(routine->operands[i])->operation == routine->operation)
            return false;
    return routine->count;
}

static Phrase phrase_of(Notation *n, const Value *value, int depth, TypeKind kind)
{
    Summands sum;
    while (value->kind == VALUE_EXTEND || value->kind == VALUE_TRUNCATE)
        value = value->operands[0];
    for (uint32_t i = 0; i < MOST_ABRIDGED; i++) {
        if (value->shape == n->abridged.shapes[i] && value->shape) {
            n->letters |= 1U << i;
            return atom(abridgement_name(i));
        }
    }
    if (depth <= 0 || value->kind == VALUE_CARRIED ||
        (!value->count && value->kind != VALUE_ROUTINE))
        return leaf_phrase(n, value, kind);
    switch (value->kind) {
    case VALUE_POLYNOMIAL:
    case VALUE_PRODUCT:
        read_summands(n, &sum, value, NULL, depth);
        return write_sum(n, &sum);
    case VALUE_DIVIDE:
    case VALUE_REMAINDER:
        return binary_phrase(n, value, value->kind == VALUE_DIVIDE ? "/" : "%", PRODUCT, depth);
    case VALUE_COMPARE:
        return comparison_phrase(n, value, depth);
    case VALUE_ALL:
    case VALUE_ANY:
        return junction_phrase(n, value, depth);
    case VALUE_NOT:
        return prefix(n, "!", phrase_of(n, value->operands[0], depth, kind));
    case VALUE_SELECT:
        return selection_phrase(n, value, depth, kind);
    case VALUE_CONVERT:
        return prefix(n, arena_format(n->arena, "(%s)", value->name),
                      phrase_of(n, value->operands[0], depth, KIND_FLOAT));
    case VALUE_ROUTINE:
        return has_known_arguments(value)
                   ? call(n, value->name, value->operands, value->count, depth, KIND_FLOAT)
                   : atom(arena_format(n->arena, "%s(...)", value->name));
    case VALUE_LOAD:
        return element_phrase(n, value, depth);
    case VALUE_RESULT: /* a clock is read with a `mov` */
        return value->count == 2 && starts_with(value->name, "mov")
                   ? phrase_of(n, value->operands[1], depth, kind)
                   : call(n, without_types(n, value->name), value->operands + 1, value->count - 1U,
                          depth, KIND_SIGNED);
    default:
        return operation_phrase(n, value, depth);
    }
}

const char *write_value(Notation *notation, const Value *value, int depth)
{
    notation->carried_count = 0;
    return phrase_of(notation, value, depth, KIND_NONE).text;
}
