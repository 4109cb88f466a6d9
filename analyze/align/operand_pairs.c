/* Which parts of two values that differ go together. */
#include "analyze/align/alignment.h"
#include "analyze/values/floats.h"
#include "analyze/values/logic.h"
#include "support/text.h"

enum {
    LOOKAHEAD = 3,
    MOST_SEARCHED = 64,
    LONGEST_CHAIN = 64,
    MOST_PAIRED = 32,
    NEAR_BITS = 14,
    LEAF_SCALE = 16,
    LEAF_WEIGHT = 8
};

/* The fast form of sincosf is a sinf and a cosf. */
static bool are_one_routine(const Value *a, const Value *b)
{
    bool is_joint[] = {starts_with(a->name, "sincos"), starts_with(b->name, "sincos")};
    const char *other = is_joint[SIDE_A] ? b->name : a->name;
    return is_joint[SIDE_A] != is_joint[SIDE_B]
               ? is_one_of(other, "sinf cosf sin cos")
               : (a->operation | 1) == (b->operation | 1) && a->number == b->number;
}

bool apply_one_operation(const Value *a, const Value *b)
{
    if (a->kind != b->kind || a->kind == VALUE_OPAQUE)
        return false;
    if (a->kind == VALUE_ROUTINE)
        return are_one_routine(a, b) && a->count == b->count;
    if (is_sum(a) || is_junction(a) || a->kind == VALUE_COMPARE || a->kind == VALUE_ITERATION)
        return true;
    if (a->kind == VALUE_RESULT)
        return a->count == b->count && a->operands[0] == b->operands[0];
    return a->count == b->count && a->operation == b->operation &&
           (a->kind >= VALUE_ITERATION || a->number == b->number) &&
           (is_constant(a) || a->kind != VALUE_OPERATION ||
            (a->type.kind == KIND_FLOAT) == (b->type.kind == KIND_FLOAT));
}

bool keeps_order(const Value *value)
{
    return !commutes(value) && !is_sum(value) && !is_junction(value) &&
           value->kind != VALUE_COMPARE;
}

/* Sums that start alike differ only in what each iteration adds. */
static uint64_t deep_shape(const Alignment *al, int side, const Value *value, int depth)
{
    const Value *next =
        value->kind == VALUE_CARRIED ? al->traces[side].carried.items[value->number].next : NULL;
    uint64_t shape = next                             ? next->shape
                     : value->kind == VALUE_ITERATION ? loop_key(al, side, (uint32_t)value->number)
                                                      : 0;
    for (uint32_t i = 0; depth && value->born && !next && i < MIN(value->count, 4); i++)
        shape += deep_shape(al, side, without_casts(value->operands[i]), depth - 1);
    return hash_mix(value->shape, shape);
}

static uint32_t likeness_within(const Alignment *al, const Value *a, const Value *b, int depth);

static uint32_t likeness_of_loads(const Alignment *al, const Value *a, const Value *b, int depth)
{
    const Value *bases[] = {address_base(a->operands[0]), address_base(b->operands[0])};
    bool has_one_array =
        bases[SIDE_A] && bases[SIDE_B] && bases[SIDE_A]->shape == bases[SIDE_B]->shape;
    uint32_t of_addresses =
        depth ? likeness_within(al, a->operands[0], b->operands[0], depth - 1) : 0;
    return (has_one_array ? MUCH_ALIKE : SAME_OPERATION) + of_addresses / 5;
}

static uint32_t likeness_within(const Alignment *al, const Value *a, const Value *b, int depth)
{
    a = without_casts(a);
    b = without_casts(b);
    if (is_float_operation(a, OP_NEG) || is_float_operation(b, OP_NEG)) {
        bool are_both = is_float_operation(a, OP_NEG) && is_float_operation(b, OP_NEG);
        uint32_t inner = likeness_within(al, is_float_operation(a, OP_NEG) ? a->operands[0] : a,
                                         is_float_operation(b, OP_NEG) ? b->operands[0] : b, depth);
        return inner - (!are_both && inner);
    }
    if (a->shape == b->shape)
        return is_constant(a) ? SAME_OPERATION
                              : SAME_SHAPE + 2 * MIN(a->height, SAME_SHAPE) +
                                    (deep_shape(al, SIDE_A, a, 2) == deep_shape(al, SIDE_B, b, 2));
    if (a->kind == VALUE_LOAD && b->kind == VALUE_LOAD)
        return likeness_of_loads(al, a, b, depth);
    if (!apply_one_operation(a, b) || !depth)
        return a->kind == b->kind;
    uint32_t sum = 0, stride = a->kind == VALUE_POLYNOMIAL ? 2 : 1;
    for (uint32_t i = 0; i < MIN(a->count, 4 * stride); i += stride) {
        uint32_t best = 0;
        for (uint32_t j = keeps_order(a) ? i : 0;
             j < (keeps_order(a) ? i + 1 : MIN(b->count, 4 * stride)); j += stride)
            best = MAX(best, likeness_within(al, a->operands[i], b->operands[j],
                                             a->count > 3 ? 0 : depth - 1));
        sum += best;
    }
    return SAME_OPERATION + MIN(sum * 3 / 4, SAME_SHAPE);
}

uint32_t likeness(const Alignment *al, const Value *a, const Value *b)
{
    return likeness_within(al, a, b, LOOKAHEAD);
}

/* The copies of an unrolled loop differ in their offsets alone, as do neighbours in an array. */
static uint32_t same_numbers(const Value *a, const Value *b)
{
    a = without_casts(a);
    b = without_casts(b);
    if (a->kind == VALUE_LOAD && b->kind == VALUE_LOAD) {
        uint64_t gap = (uint64_t)MAX(offset_of_load(a), offset_of_load(b)) -
                       (uint64_t)MIN(offset_of_load(a), offset_of_load(b));
        return gap >> NEAR_BITS ? 0 : (uint32_t)__builtin_clzll(2 * gap + 1) - (63 - NEAR_BITS);
    }
    uint32_t count = is_sum(a) && a->number == b->number;
    for (uint32_t i = 0; a->kind == VALUE_COMPARE && b->kind == VALUE_COMPARE && i < 4; i++)
        count += same_numbers(a->operands[i / 2], b->operands[i % 2]);
    return count;
}

uint32_t affinity(const Alignment *al, const Value *a, const Value *b)
{
    int in_either = __builtin_popcountll(a->leaves | b->leaves),
        in_both = __builtin_popcountll(a->leaves & b->leaves);
    return LEAF_SCALE * likeness(al, a, b) + same_numbers(a, b) +
           (uint32_t)(in_either ? LEAF_WEIGHT * LEAF_SCALE * in_both / in_either : 0);
}

bool are_crossed(const Alignment *al, const Value *const *a, const Value *const *b)
{
    return affinity(al, a[0], b[1]) + affinity(al, a[1], b[0]) >
           affinity(al, a[0], b[0]) + affinity(al, a[1], b[1]);
}

typedef struct {
    uint32_t a, b, score;
} OperandOffer;

static int best_operands_first(const void *left, const void *right)
{
    return COMPARE(((const OperandOffer *)right)->score, ((const OperandOffer *)left)->score);
}

uint32_t *pair_operands(const Alignment *al, Values a, Values b, uint32_t least_likeness)
{
    uint32_t *partners = new_indices(al->arena, a.count);
    bool *is_taken = ARENA_NEW(al->arena, bool, b.count);
    for (int by_shape = 1; by_shape >= (least_likeness == UINT32_MAX); by_shape--) {
        ARRAY(OperandOffer) offers = {0};
        for (uint32_t i = 0; i < a.count; i++)
            for (uint32_t j = 0; j < b.count && partners[i] == NONE; j++)
                if (!is_taken[j] &&
                    (by_shape ? a.items[i]->shape == b.items[j]->shape
                              : likeness(al, a.items[i], b.items[j]) >= least_likeness))
                    ARRAY_PUSH(al->arena, &offers,
                               (OperandOffer){i, j, affinity(al, a.items[i], b.items[j])});
        ARRAY_SORT(&offers, best_operands_first);
        FOR_EACH (const OperandOffer, offer, &offers)
            if (partners[offer->a] == NONE && !is_taken[offer->b])
                is_taken[partners[offer->a] = offer->b] = true;
    }
    return partners;
}

/* The part of `whole` that has the shape of `part`, not far below its top; or NULL. */
static const Value *find_within(const Value *whole, const Value *part)
{
    const Value *queue[MOST_SEARCHED] = {whole};
    uint32_t count = 1;
    for (uint32_t next = 0; next < count && !is_constant(part); next++) {
        const Value *at = queue[next];
        if (next && at->shape == part->shape)
            return at;
        bool passes_on = at->kind != VALUE_LOAD && at->kind != VALUE_CARRIED;
        for (uint32_t i = at->kind == VALUE_SELECT;
             passes_on && i < at->count && count < MOST_SEARCHED; i++)
            if (at->operands[i]->height + LOOKAHEAD >= part->height &&
                !is_constant(at->operands[i]) && (part->count || !next))
                queue[count++] = at->operands[i];
    }
    return NULL;
}

static bool share_an_operand(const Value *a, const Value *b)
{
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            if (a->operands[i]->shape == b->operands[j]->shape && !is_constant(a->operands[i]))
                return true;
    return false;
}

/* In a chain such as a long sum, the link of `longer` that goes with the last of `shorter`. */
static const Value *find_in_chain(const Value *longer, const Value *shorter)
{
    if (!commutes(longer) || !apply_one_operation(longer, shorter) ||
        share_an_operand(longer, shorter) ||
        longer->operands[1]->shape == shorter->operands[1]->shape)
        return NULL;
    for (int i = 0; i < LONGEST_CHAIN && longer->height > shorter->height; i++) {
        longer = longer->operands[longer->operands[1]->height > longer->operands[0]->height];
        if (!apply_one_operation(longer, shorter))
            return NULL;
        if (share_an_operand(longer, shorter))
            return is_constant(longer->operands[1]) == is_constant(shorter->operands[1]) ? longer
                                                                                         : NULL;
    }
    return NULL;
}

/* The operand of `outer` that looks much more like `other` than `outer` itself does; or NULL. */
static const Value *find_wrapped(const Alignment *al, int side, const Value *outer,
                                 const Value *other)
{
    const Value *best = NULL;
    uint32_t most = apply_one_operation(outer, other) ? UINT32_MAX : MUCH_ALIKE - 1;
    for (uint32_t i = outer->kind == VALUE_SELECT;
         outer->kind < VALUE_ITERATION && i < MIN(outer->count, MOST_PAIRED); i++) {
        uint32_t own = side == SIDE_A ? likeness(al, outer->operands[i], other)
                                      : likeness(al, other, outer->operands[i]);
        best = own > most ? outer->operands[i] : best;
        most = MAX(most, own);
    }
    return best;
}

WrappedValue find_wrapping(const Alignment *al, const Value *const values[SIDES])
{
    for (int way = 0; way < 3 * SIDES; way++) {
        int side = (way & 1) ^ (values[SIDE_B]->height > values[SIDE_A]->height);
        const Value *outer = values[side], *other = values[side ^ 1];
        if (is_sum(outer)) /* its terms are compared one by one */
            continue;
        const Value *inner = way < SIDES       ? find_within(outer, other)
                             : way < 2 * SIDES ? find_in_chain(outer, other)
                                               : find_wrapped(al, side, outer, other);
        if (inner)
            return (WrappedValue){side, inner, way >= 2 * SIDES};
    }
    return (WrappedValue){.side = NO_SIDE};
}
