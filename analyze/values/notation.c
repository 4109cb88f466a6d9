#include "analyze/values/notation.h"

#include "analyze/values/literal.h"
#include "analyze/values/phrase.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum { MOST_ARGUMENTS = 4, DEEPEST_COUNTER = 5 };

Phrase call_phrase(Notation *n, const char *name, const Value *const *arguments, uint32_t count,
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

/* The `index`th of some letters, without those that name parameters. */
static const char *free_letter(const Notation *n, const char *letters, uint32_t index)
{
    while (letters[1] && (n->avoided >> (*letters - 'a') & 1 || index--))
        letters++;
    return arena_copy(n->arena, letters, 1);
}

const char *abridgement_name(const Notation *n, uint32_t index)
{
    return free_letter(n, "vwuzyxt", index);
}

const char *counter_name(const Notation *n, uint32_t depth)
{
    return free_letter(n, "ijklmpqrs", MIN(MAX(depth, 1), DEEPEST_COUNTER) - 1);
}

static const char *symbol_text(Notation *n, const Value *symbol)
{
    static const char *const NAMES[][2] = {{"%tid", "threadIdx"},
                                           {"%ntid", "blockDim"},
                                           {"%ctaid", "blockIdx"},
                                           {"%nctaid", "gridDim"},
                                           {"WARP_SZ", "warpSize"}};
    if (symbol->operation == SYMBOL_COUNTER) {
        n->counters |= 1U << MIN(symbol->number, DEEPEST_COUNTER);
        return counter_name(n, (uint32_t)symbol->number);
    }
    if (symbol->operation == SYMBOL_PARAMETER && symbol->name) {
        if (islower((unsigned char)symbol->name[0]) && !symbol->name[1])
            n->taken |= 1U << (symbol->name[0] - 'a');
        return symbol->name;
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
            return call_phrase(n, ROUNDINGS[i][1], value->operands, value->count, depth,
                               value->source.kind);
    if (value->count != 1 || (value->type.kind == KIND_FLOAT && value->source.kind == KIND_FLOAT))
        return call_phrase(n, strstr(value->name, ".rzi") ? "trunc" : without_types(n, value->name),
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
                          : in_writing_order(&a, &b) > 0);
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
                        .precedence = MAX(inner.precedence, PRODUCT)};
    }
    if (SIGNS[value->operation].sign && value->count == 2 && !value->number)
        return binary_phrase(n, value, SIGNS[value->operation].sign,
                             SIGNS[value->operation].precedence, depth);
    return call_phrase(n, without_types(n, value->name), value->operands, value->count, depth,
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
                    .precedence = CHOICE};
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
        return (Phrase){symbol_text(n, value), ATOM, value->operation == SYMBOL_PARAMETER};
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

Phrase phrase_of(Notation *n, const Value *value, int depth, TypeKind kind)
{
    while (value->kind == VALUE_EXTEND || value->kind == VALUE_TRUNCATE)
        value = value->operands[0];
    for (uint32_t i = 0; i < MOST_ABRIDGED; i++) {
        if (value->shape == n->abridged.shapes[i] && value->shape) {
            n->letters |= 1U << i;
            return atom(abridgement_name(n, i));
        }
    }
    if (depth <= 0 || value->kind == VALUE_CARRIED ||
        (!value->count && value->kind != VALUE_ROUTINE))
        return leaf_phrase(n, value, kind);
    switch (value->kind) {
    case VALUE_POLYNOMIAL:
    case VALUE_PRODUCT:
        return sum_phrase(n, value, depth);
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
                   ? call_phrase(n, value->name, value->operands, value->count, depth, KIND_FLOAT)
                   : atom(arena_format(n->arena, "%s(...)", value->name));
    case VALUE_LOAD:
        return element_phrase(n, value, depth);
    case VALUE_RESULT: /* a clock is read with a `mov` */
        return value->count == 2 && starts_with(value->name, "mov")
                   ? phrase_of(n, value->operands[1], depth, kind)
                   : call_phrase(n, without_types(n, value->name), value->operands + 1,
                                 value->count - 1U, depth, KIND_SIGNED);
    default:
        return operation_phrase(n, value, depth);
    }
}

const char *write_value(Notation *notation, const Value *value, int depth)
{
    notation->carried_count = 0;
    return phrase_of(notation, value, depth, KIND_NONE).text;
}
