#include "analyze/witness/columns.h"

#include "support/hash.h"

/* Products of two such numbers, and sums of a few of those, fit in 64 bits. */
#define MODEST (INT64_C(1) << 30)
#define HUGE_BASE (INT64_C(1) << 61)

static bool is_modest(int64_t number)
{
    return number > -MODEST && number < MODEST;
}

Spread *new_spread(ColumnStore *store)
{
    size_t count = (size_t)store->warps * WARP_SIZE;
    store->work_left -= (int64_t)count;
    return arena_grow(store->arena, NULL, 0, sizeof(Spread) + count * sizeof(int64_t));
}

BlockColumn seal_spread(ColumnStore *store, Spread *spread, const ThreadSet *threads)
{
    int64_t first = spread->of[first_thread(threads)], least = first, most = first;
    uint64_t bits = 0;
    for (uint32_t warp = 0; warp < store->warps; warp++) {
        int64_t *numbers = spread->of + (size_t)warp * WARP_SIZE;
        LaneMask lanes = threads->warps[warp];
        for (int lane = 0; lanes != ALL_LANES && lane < WARP_SIZE; lane++)
            numbers[lane] = lanes >> lane & 1 ? numbers[lane] : first;
        for (int lane = 0; lanes && lane < WARP_SIZE; lane++) {
            least = MIN(least, numbers[lane]);
            most = MAX(most, numbers[lane]);
            bits |= (uint64_t)numbers[lane];
        }
    }
    spread->bits = bits;
    spread->least = least;
    spread->most = most;
    return least == most ? same_column(first) : (BlockColumn){0, 1, spread};
}

bool column_range(BlockColumn column, int64_t *least, int64_t *most)
{
    *least = *most = column.base;
    if (!column.spread)
        return true;
    if (!is_modest(column.scale) || column.spread->least < INT32_MIN ||
        column.spread->most > INT32_MAX || column.base < -HUGE_BASE || column.base > HUGE_BASE)
        return false;
    int64_t a = column.scale * column.spread->least, b = column.scale * column.spread->most;
    *least += MIN(a, b);
    *most += MAX(a, b);
    return true;
}

/* Whether reading it as that type changes none of its numbers. */
static bool fits_type(BlockColumn column, Type type)
{
    int64_t least, most;
    if (type.bits >= 64)
        return true;
    return column_range(column, &least, &most) && read_as(type, least) == least &&
           read_as(type, most) == most;
}

bool agree_on(ColumnStore *store, BlockColumn column, const ThreadSet *threads)
{
    if (!column.spread)
        return true;
    int64_t first = column.spread->of[first_thread(threads)];
    FOR_EACH_THREAD (thread, threads)
        if (column.spread->of[thread] != first)
            return false;
    store->work_left -= store->warps * WARP_SIZE;
    return true;
}

ThreadSet nonzero_threads(ColumnStore *store, BlockColumn column, const ThreadSet *threads)
{
    ThreadSet set = {0};
    if (!column.spread)
        return column.base ? *threads : set;
    for (uint32_t warp = 0; warp < store->warps; warp++) {
        LaneMask lanes = 0;
        for (uint32_t lane = 0; threads->warps[warp] && lane < WARP_SIZE; lane++)
            lanes |= (LaneMask)(column_at(column, warp * WARP_SIZE + lane) != 0) << lane;
        set.warps[warp] = lanes & threads->warps[warp];
    }
    store->work_left -= store->warps * WARP_SIZE;
    return set;
}

BlockColumn blend_columns(ColumnStore *store, const ThreadSet *threads, BlockColumn inside,
                          BlockColumn outside)
{
    if (are_same_columns(inside, outside))
        return inside;
    Spread *spread = new_spread(store);
    ThreadSet all = {0};
    for (uint32_t warp = 0; warp < store->warps; warp++)
        all.warps[warp] = ALL_LANES;
    for (uint32_t thread = 0; thread < store->warps * WARP_SIZE; thread++)
        spread->of[thread] =
            has_thread(threads, thread) ? column_at(inside, thread) : column_at(outside, thread);
    return seal_spread(store, spread, &all);
}

static BlockColumn scaled(BlockColumn column, uint64_t factor)
{
    int64_t scale = (int64_t)((uint64_t)column.scale * factor);
    return (BlockColumn){(int64_t)((uint64_t)column.base * factor), scale,
                         scale ? column.spread : NULL};
}

static bool add_at_once(BlockColumn a, BlockColumn b, BlockColumn *sum)
{
    int64_t scale =
        (int64_t)((a.spread ? (uint64_t)a.scale : 0) + (b.spread ? (uint64_t)b.scale : 0));
    const Spread *spread = a.spread ? a.spread : b.spread;
    *sum =
        (BlockColumn){(int64_t)((uint64_t)a.base + (uint64_t)b.base), scale, scale ? spread : NULL};
    return !a.spread || !b.spread || a.spread == b.spread;
}

static bool multiply_at_once(const Form *form, const BlockColumn *in, BlockColumn *product)
{
    *product =
        in[0].spread ? scaled(in[0], (uint64_t)in[1].base) : scaled(in[1], (uint64_t)in[0].base);
    return !(in[0].spread && in[1].spread) && !(form->modifiers & MOD_HI) &&
           fits_type(in[0], form->type) && fits_type(in[1], form->type);
}

/* Compilers add with `or` where the bits of one number lie above those of the other. */
static bool lies_below(BlockColumn column, BlockColumn bits)
{
    int64_t least, most;
    return !bits.spread && bits.base >= 0 && column_range(column, &least, &most) && least >= 0 &&
           (!bits.base || most < (bits.base & -bits.base));
}

/* Without a look at each thread, but also without wrapping round. */
static bool compute_at_once(const Form *form, const BlockColumn *in, BlockColumn *result)
{
    switch (form->opcode) {
    case OP_CVT:
        *result = in[0];
        return fits_type(in[0], form->source_type);
    case OP_ADD:
        return add_at_once(in[0], in[1], result);
    case OP_OR:
        return lies_below(in[0], in[1]) && add_at_once(in[0], in[1], result);
    case OP_SUB:
        return add_at_once(in[0], scaled(in[1], UINT64_MAX), result);
    case OP_MUL:
        return multiply_at_once(form, in, result);
    case OP_MAD:
        return multiply_at_once(form, in, result) && add_at_once(*result, in[2], result);
    case OP_SHL:
        *result = scaled(in[0], UINT64_C(1) << (in[1].base & 63));
        return !in[1].spread && in[1].base >= 0 && in[1].base < 64;
    default:
        return false;
    }
}

static LaneVector lanes_of(BlockColumn column, uint32_t warp, int64_t room[WARP_SIZE])
{
    if (!column.spread)
        return (LaneVector){column.base, NULL};
    const int64_t *numbers = column.spread->of + (size_t)warp * WARP_SIZE;
    if (column.scale == 1)
        return (LaneVector){column.base, numbers};
    FOR_EACH_LANE (lane)
        room[lane] = (int64_t)((uint64_t)column.scale * (uint64_t)numbers[lane]);
    return (LaneVector){column.base, room};
}

bool compute_column(ColumnStore *store, const Form *form, const BlockColumn sources[MOST_SOURCES],
                    const ThreadSet *threads, BlockColumn *result)
{
    int64_t room[MOST_SOURCES][WARP_SIZE], numbers[MOST_SOURCES];
    bool varies = false;
    for (int i = 0; i < MOST_SOURCES; i++) {
        varies |= sources[i].spread != NULL;
        numbers[i] = sources[i].base;
    }
    *result = same_column(0);
    if (!varies)
        return compute_number(form, numbers, &result->base);
    if (compute_at_once(form, sources, result) &&
        fits_type(*result, (Type){KIND_SIGNED, (uint8_t)result_bits(form)}))
        return true;
    Spread *spread = new_spread(store);
    for (uint32_t warp = 0; warp < store->warps; warp++) {
        LaneVector rows[MOST_SOURCES];
        if (!threads->warps[warp])
            continue;
        for (int i = 0; i < MOST_SOURCES; i++)
            rows[i] = lanes_of(sources[i], warp, room[i]);
        if (!compute_exactly(form, rows, spread->of + (size_t)warp * WARP_SIZE))
            return false;
        store->work_left -= WARP_SIZE;
    }
    *result = seal_spread(store, spread, threads);
    return true;
}

static Relation order_of(Type type, int64_t a, int64_t b)
{
    a = read_as(type, a);
    b = read_as(type, b);
    bool is_less = type.kind == KIND_SIGNED ? a < b : (uint64_t)a < (uint64_t)b;
    return a == b ? IS_EQUAL : is_less ? IS_LESS : IS_GREATER;
}

/* The orders in which two columns may stand, by their ranges. */
static Relation possible_orders(Type type, BlockColumn a, BlockColumn b)
{
    int64_t least[2], most[2];
    if (!a.spread && !b.spread)
        return order_of(type, a.base, b.base);
    if (!column_range(a, &least[0], &most[0]) || !column_range(b, &least[1], &most[1]) ||
        !fits_type(a, type) || !fits_type(b, type) ||
        (type.kind != KIND_SIGNED && MIN(least[0], least[1]) < 0))
        return ANY_ORDER;
    return (least[0] < most[1] ? IS_LESS : 0) | (most[0] > least[1] ? IS_GREATER : 0) |
           (least[0] <= most[1] && least[1] <= most[0] ? IS_EQUAL : 0);
}

BlockColumn compare_columns(ColumnStore *store, const Form *form, BlockColumn a, BlockColumn b,
                            const ThreadSet *threads)
{
    Type type = form->source_type;
    Relation possible = possible_orders(type, a, b);
    if (!(possible & form->relation) || !(possible & ~(Relation)form->relation))
        return same_column((possible & form->relation) != 0);
    Spread *spread = new_spread(store);
    FOR_EACH_THREAD (thread, threads)
        spread->of[thread] =
            (order_of(type, column_at(a, thread), column_at(b, thread)) & form->relation) != 0;
    return seal_spread(store, spread, threads);
}

BlockColumn column_as(ColumnStore *store, Type type, BlockColumn column, const ThreadSet *threads)
{
    if (!column.spread)
        return same_column(read_as(type, column.base));
    if (fits_type(column, type))
        return column;
    Spread *spread = new_spread(store);
    FOR_EACH_THREAD (thread, threads)
        spread->of[thread] = read_as(type, column_at(column, thread));
    return seal_spread(store, spread, threads);
}

static int64_t hash_at(uint64_t seed, const BlockColumn *sources, uint32_t count, bool commutes,
                       uint32_t thread)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash += hash_mix(commutes && i < 2 ? 0 : i + 1, (uint64_t)column_at(sources[i], thread));
    return (int64_t)hash_mix(seed, hash);
}

BlockColumn hash_columns(ColumnStore *store, uint64_t seed, const BlockColumn *sources,
                         uint32_t count, bool commutes, const ThreadSet *threads)
{
    bool varies = false;
    for (uint32_t i = 0; i < count; i++)
        varies |= sources[i].spread != NULL;
    if (!varies)
        return same_column(hash_at(seed, sources, count, commutes, 0));
    Spread *spread = new_spread(store);
    FOR_EACH_THREAD (thread, threads)
        spread->of[thread] = hash_at(seed, sources, count, commutes, thread);
    store->work_left -= (int64_t)count * store->warps * WARP_SIZE / 2;
    return seal_spread(store, spread, threads);
}
