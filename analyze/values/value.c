/* The table of values, and what is worked out once for each: its shape and its range. */
#include "analyze/values/algebra.h"
#include "analyze/values/floats.h"
#include "analyze/values/logic.h"
#include "support/text.h"

enum { MOST_SUBSTITUTED = 256, MOST_COPIED = 96, DEEPEST_COPY = 10, LIKELY_EXPONENT = 40 };

static uint64_t identity_of(const Value *v)
{
    uint64_t types = (uint64_t)v->type.kind << 24 | (uint64_t)v->type.bits << 16 |
                     (uint64_t)v->source.kind << 8 | v->source.bits;
    uint64_t hash =
        hash_mix(types << 32 | (uint64_t)v->operation << 16 | v->rounding << 8 | v->kind,
                 (uint64_t)v->number);
    for (uint32_t i = 0; i < v->count; i++)
        hash = hash_mix(hash, v->operands[i]->id);
    return hash;
}

static bool are_identical(const Value *a, const Value *b)
{
    return a->kind == b->kind && a->operation == b->operation && a->number == b->number &&
           a->rounding == b->rounding && a->count == b->count &&
           !memcmp(&a->type, &b->type, sizeof a->type) &&
           !memcmp(&a->source, &b->source, sizeof a->source) &&
           (!a->count || !memcmp(a->operands, b->operands, a->count * sizeof *a->operands));
}

double float_of(const Value *constant)
{
    uint32_t low = (uint32_t)constant->number;
    float single;
    double wide;
    memcpy(&single, &low, sizeof single);
    memcpy(&wide, &constant->number, sizeof wide);
    return constant->type.bits == 64 ? wide : single;
}

bool is_likely_float(uint64_t number, unsigned bits)
{
    int exponent =
        bits == 32 ? (int)(number >> 23 & 0xFF) - 127 : (int)(number >> 52 & 0x7FF) - 1023;
    return (bits == 32 || bits == 64) && abs(exponent) < LIKELY_EXPONENT;
}

/* 0.1 and 0.1f have one shape. */
static uint64_t shape_of_constant(const Value *v)
{
    if (!is_float(v->type, 64))
        return hash_mix(VALUE_CONSTANT, (uint64_t)v->number);
    float single = (float)float_of(v);
    int32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return hash_mix(VALUE_CONSTANT, (uint64_t)(int64_t)bits);
}

static uint64_t shape_of(const Value *v)
{
    if (is_constant(v))
        return shape_of_constant(v);
    if (is_cast(v))
        return v->operands[0]->shape;
    bool is_unique = v->kind >= VALUE_ITERATION;
    unsigned detail = v->kind == VALUE_ITERATION ? 0
                      : v->kind == VALUE_ROUTINE ? v->operation | 1
                                                 : v->operation;
    uint64_t shape = hash_mix((uint64_t)detail << 8 | v->kind, is_unique ? 0 : (uint64_t)v->number);
    for (uint32_t i = 0; i < v->count; i++)
        shape = hash_mix(shape, v->operands[i]->shape);
    return shape;
}

static uint64_t highest_of_special(const char *name)
{
    static const struct {
        const char *prefix;
        uint64_t highest;
    } LIMITS[] = {{"%tid", 1023},         {"%ntid", 1024},
                  {"%laneid", 31},        {"%ctaid", INT32_MAX - 1},
                  {"%nctaid", INT32_MAX}, {"WARP_SZ", 32}};
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++)
        if (starts_with(name, LIMITS[i].prefix))
            return LIMITS[i].highest;
    return UINT64_MAX;
}

static uint64_t saturated_product(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static uint64_t highest_of_polynomial(const Value *v)
{
    uint64_t sum = (uint64_t)v->number & mask_of(v->type.bits);
    for (uint32_t i = 0; i < v->count; i += 2) {
        uint64_t term = saturated_product(v->operands[i]->highest, v->operands[i + 1]->highest);
        if (__builtin_add_overflow(sum, term, &sum))
            return UINT64_MAX;
    }
    return sum;
}

static uint64_t highest_of_operation(const Value *v)
{
    if (v->count != 2 || v->number || !is_integer(v->type))
        return UINT64_MAX;
    const Value *a = v->operands[0], *b = v->operands[1];
    bool is_unsigned = v->type.kind != KIND_SIGNED;
    uint64_t either = a->highest | b->highest;
    switch (v->operation) {
    case OP_AND:
        return MIN(a->highest, b->highest);
    case OP_OR:
    case OP_XOR:
        return either ? UINT64_MAX >> __builtin_clzll(either) : 0;
    case OP_SHR:
        return is_unsigned ? a->highest >> (is_constant(b) ? b->number & 63 : 0) : UINT64_MAX;
    case OP_MIN:
        return is_unsigned ? MIN(a->highest, b->highest) : UINT64_MAX;
    case OP_MAX:
        return is_non_negative(a) || is_non_negative(b)
                   ? MIN(MAX(a->highest, b->highest), mask_of(v->type.bits) >> !is_unsigned)
                   : UINT64_MAX;
    default:
        return UINT64_MAX;
    }
}

static uint64_t highest_of(const Value *v)
{
    bool is_unsigned = v->source.kind != KIND_SIGNED;
    uint64_t product = 1;
    switch (v->kind) {
    case VALUE_CONSTANT:
        return unsigned_number(v);
    case VALUE_SYMBOL:
        return v->operation == SYMBOL_SPECIAL ? highest_of_special(v->name) : UINT64_MAX;
    case VALUE_POLYNOMIAL:
        return highest_of_polynomial(v);
    case VALUE_PRODUCT:
        for (uint32_t i = 0; i < v->count; i++)
            product = saturated_product(product, v->operands[i]->highest);
        return product;
    case VALUE_EXTEND:
    case VALUE_TRUNCATE:
        return is_unsigned ? v->operands[0]->highest : UINT64_MAX;
    case VALUE_DIVIDE:
        return is_unsigned && is_constant(v->operands[1]) && v->operands[1]->number
                   ? v->operands[0]->highest / v->operands[1]->highest
                   : UINT64_MAX;
    case VALUE_REMAINDER:
        return is_unsigned && is_constant(v->operands[1]) ? v->operands[1]->highest - 1
                                                          : UINT64_MAX;
    case VALUE_SELECT:
        return MAX(v->operands[1]->highest, v->operands[2]->highest);
    case VALUE_OPERATION:
        return highest_of_operation(v);
    default:
        return UINT64_MAX;
    }
}

static unsigned zeros_of(const Value *v)
{
    if (v->kind == VALUE_SYMBOL) /* its maker may know its alignment */
        return v->zeros;
    if (v->kind == VALUE_EXTEND || v->kind == VALUE_TRUNCATE)
        return v->operands[0]->zeros;
    if (is_operation(v, OP_AND) && v->count == 2)
        return MAX(v->operands[0]->zeros, v->operands[1]->zeros);
    if (!is_constant(v) && v->kind != VALUE_POLYNOMIAL)
        return 0;
    unsigned zeros = v->number ? (unsigned)__builtin_ctzll((uint64_t)v->number) : 64;
    for (uint32_t i = 0; i < v->count; i += 2)
        zeros = MIN(zeros, (unsigned)v->operands[i]->zeros + v->operands[i + 1]->zeros);
    return zeros;
}

/* The lowest bits are kept for what is loaded or carried, for the loops by their depth, and for the
 * thread. */
static uint64_t own_leaf(const Value *v)
{
    enum { KEPT_BITS = 2 + LOOP_LEAVES };
    bool is_thread = is_symbol(v, SYMBOL_SPECIAL) && v->name &&
                     (starts_with(v->name, "%tid") || starts_with(v->name, "%lane"));
    if (v->kind == VALUE_SYMBOL)
        return UINT64_C(1) << (KEPT_BITS + v->shape % (64 - KEPT_BITS)) |
               (is_thread ? THREAD_LEAF : 0);
    if (v->kind == VALUE_LOAD &&
        v->operands[0]->kind == VALUE_POLYNOMIAL) /* as a field of a struct */
        return 1 | UINT64_C(1) << (KEPT_BITS + hash_mix((uint64_t)v->operands[0]->number, 1) %
                                                   (64 - KEPT_BITS));
    return v->kind == VALUE_ITERATION ? UINT64_C(2) << v->operation % LOOP_LEAVES
                                      : v->kind > VALUE_ITERATION;
}

static const Value *add_value(ValueTable *table, const Value *pattern)
{
    Value *v = arena_alloc(table->arena, sizeof *v + pattern->count * sizeof(const Value *));
    const Value **operands = (const Value **)(v + 1);
    *v = *pattern;
    v->id = table->values.count;
    v->operands = operands;
    v->negation = NULL;
    v->height = 0;
    v->leaves = 0;
    v->born = v->kind >= VALUE_ITERATION ? v->born : 0;
    for (uint32_t i = 0; i < v->count; i++) {
        operands[i] = pattern->operands[i];
        v->height = MAX(v->height, operands[i]->height + 1);
        v->born = MAX(v->born, operands[i]->born);
        v->leaves |= operands[i]->leaves;
    }
    v->shape = shape_of(v);
    v->leaves |= own_leaf(v);
    v->highest = MIN(highest_of(v), mask_of(v->type.bits));
    v->zeros = (uint8_t)MIN(zeros_of(v), v->type.bits);
    ARRAY_PUSH(table->arena, &table->values, v);
    return v;
}

const Value *intern(ValueTable *table, Value pattern)
{
    if (pattern.kind >= VALUE_ITERATION)
        return add_value(table, &pattern);
    for (uint64_t key = identity_of(&pattern);; key++) {
        uint32_t id = *map_at(table->arena, &table->by_hash, key, table->values.count);
        if (id == table->values.count)
            return add_value(table, &pattern);
        if (are_identical(table->values.items[id], &pattern))
            return table->values.items[id];
    }
}

const Value *constant(ValueTable *table, unsigned bits, int64_t number)
{
    number = sign_extended((uint64_t)number, bits);
    const Value **recent =
        &table->recent_constants[hash_mix(bits, (uint64_t)number) % RECENT_CONSTANTS];
    if (!*recent || (*recent)->number != number || (*recent)->type.bits != bits)
        *recent = intern(table, (Value){VALUE_CONSTANT,
                                        .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                                        .number = number});
    return *recent;
}

const Value *symbol(ValueTable *table, SymbolKind kind, unsigned bits, int64_t number,
                    const char *name)
{
    return intern(table,
                  (Value){VALUE_SYMBOL, .type = {bits == 1 ? KIND_PRED : KIND_BITS, (uint8_t)bits},
                          .operation = kind, .number = number, .name = name});
}

int compare_values(const Value *a, const Value *b)
{
    if (is_constant(a) != is_constant(b))
        return COMPARE(is_constant(a), is_constant(b));
    return a->shape != b->shape ? COMPARE(a->shape, b->shape) : COMPARE(a->id, b->id);
}

void sort_values(const Value **values, uint32_t count)
{
    for (uint32_t sorted = 1; sorted < count; sorted++) {
        const Value *next = values[sorted];
        uint32_t at = sorted;
        for (; at && compare_values(values[at - 1], next) > 0; at--)
            values[at] = values[at - 1];
        values[at] = next;
    }
}

bool commutes(const Value *v)
{
    static const bool COMMUTES[OP_UNKNOWN + 1] = {
        [OP_ADD] = true, [OP_MUL] = true, [OP_MAD] = true, [OP_AND] = true,   [OP_OR] = true,
        [OP_XOR] = true, [OP_MIN] = true, [OP_MAX] = true, [OP_MUL24] = true, [OP_MAD24] = true};
    return v->kind == VALUE_OPERATION && v->count >= 2 && COMMUTES[v->operation];
}

const Value *operation(ValueTable *table, Opcode opcode, Type type, const Value *first,
                       const Value *second)
{
    const Value *operands[] = {first, second};
    Value pattern = {VALUE_OPERATION,
                     .type = type,
                     .operation = opcode,
                     .count = second ? 2 : 1,
                     .name = opcode_spelling(opcode),
                     .operands = operands};
    if (commutes(&pattern))
        sort_values(operands, 2);
    return intern(table, pattern);
}

static const Value *rebuild_sum(ValueTable *table, const Value *old, const Value *const *operands)
{
    const Value *sum = constant(table, old->type.bits, old->number);
    for (uint32_t i = 0; i < old->count; i += 2)
        sum = plus(table, sum, times(table, operands[i], operands[i + 1]));
    return sum;
}

static const Value *fold(ValueTable *table, const Value *const *operands, uint32_t count,
                         const Value *(*join)(ValueTable *, const Value *, const Value *))
{
    const Value *result = operands[0];
    for (uint32_t i = 1; i < count; i++)
        result = join(table, result, operands[i]);
    return result;
}

const Value *rebuild(ValueTable *table, const Value *old, const Value *const *operands)
{
    Value pattern = *old;
    switch (old->kind) {
    case VALUE_POLYNOMIAL:
        return rebuild_sum(table, old, operands);
    case VALUE_PRODUCT:
        return fold(table, operands, old->count, times);
    case VALUE_EXTEND:
    case VALUE_TRUNCATE:
        return resized(table, operands[0], old->type.bits, old->source.kind);
    case VALUE_DIVIDE:
    case VALUE_REMAINDER:
        return integer_operation(table, old->kind == VALUE_DIVIDE ? OP_DIV : OP_REM,
                                 old->source.kind, operands[0], operands[1]);
    case VALUE_COMPARE:
        return comparison(table, old->operation, old->source.kind, operands[0], operands[1]);
    case VALUE_ALL:
    case VALUE_ANY:
        return fold(table, operands, old->count, old->kind == VALUE_ALL ? both : either);
    case VALUE_NOT:
        return negation(table, operands[0]);
    case VALUE_SELECT:
        return selection(table, operands[0], operands[1], operands[2]);
    default:
        if (old->kind == VALUE_OPERATION && old->count == 2 && !old->number &&
            is_integer(old->type))
            return integer_operation(table, old->operation, old->type.kind, operands[0],
                                     operands[1]);
        if (is_operation(old, OP_CVT) && is_integer(old->source) && old->type.kind == KIND_FLOAT &&
            old->type.bits >= 32 && is_constant(operands[0]) && operands[0]->highest <= INT8_MAX)
            return float_constant(table, old->type, (double)operands[0]->number);
        pattern.operands = operands;
        return intern(table, pattern);
    }
}

typedef struct {
    ValueTable *table;
    Replacer *replace;
    void *context;
    int budget;
} Substitution;

static const Value *substitute_within(Substitution *s, const Value *value)
{
    const Value *replaced = s->replace(s->table, value, s->context), *operands[2 * MOST_TERMS];
    bool differs = false;
    if (replaced || !value->count || value->kind >= VALUE_ITERATION)
        return replaced ? replaced : value;
    if (s->budget-- <= 0 || value->count > COUNT_OF(operands))
        return NULL;
    operands[1] = operands[2] = value; /* for the analyzer, which cannot tie a kind to its count */
    for (uint32_t i = 0; i < value->count; i++) {
        if (!(operands[i] = substitute_within(s, value->operands[i])))
            return NULL;
        differs |= operands[i] != value->operands[i];
    }
    return differs ? rebuild(s->table, value, operands) : value;
}

const Value *substitute(ValueTable *table, const Value *value, Replacer *replace, void *context)
{
    return substitute_within(&(Substitution){table, replace, context, MOST_SUBSTITUTED}, value);
}

static Value *copy_node(Arena *arena, const Value *value)
{
    Value *copy = ARENA_NEW(arena, Value, 1);
    *copy = *value;
    copy->name = value->name ? arena_string(arena, value->name) : NULL;
    copy->negation = NULL;
    return copy;
}

/* Breadth first, so that what is left out lies deep. */
const Value *copy_value(Arena *arena, const Value *value)
{
    Value *queue[MOST_COPIED];
    uint8_t depths[MOST_COPIED] = {0};
    uint32_t count = 0;
    if (!value)
        return NULL;
    queue[count++] = copy_node(arena, value);
    for (uint32_t next = 0; next < count; next++) {
        Value *node = queue[next];
        if (node->count && (count + node->count > MOST_COPIED || depths[next] == DEEPEST_COPY))
            *node = (Value){VALUE_OPAQUE, .type = node->type, .shape = node->shape};
        const Value **operands = ARENA_NEW(arena, const Value *, node->count);
        for (uint32_t i = 0; i < node->count; i++, count++) {
            operands[i] = queue[count] = copy_node(arena, node->operands[i]);
            depths[count] = depths[next] + 1;
        }
        node->operands = operands;
    }
    return queue[0];
}
