/* Arithmetic wraps round in 64 bits, so it is done without a sign. */
#include "analyze/lanes/sums.h"

#include "analyze/values/algebra.h"
#include "support/hash.h"

enum { MOST_SYMBOLS = 12 };

#define HASH_FACTOR UINT64_C(0x9E3779B97F4A7C15)

/* A hash of the spread follows its last lane. */
static LaneVector row_of(Algebra *algebra, const int64_t numbers[WARP_SIZE])
{
    uint64_t spread[WARP_SIZE + 1], any = 0, hash = 0;
    FOR_EACH_LANE (lane) {
        any |= spread[lane] = (uint64_t)numbers[lane] - (uint64_t)numbers[0];
        hash = hash * HASH_FACTOR + spread[lane];
    }
    if (!any)
        return (LaneVector){numbers[0], NULL};
    spread[WARP_SIZE] = hash;
    return (LaneVector){numbers[0],
                        memcpy(arena_alloc(algebra->arena, sizeof spread), spread, sizeof spread)};
}

/* a + multiple * b */
static LaneVector row_add(Algebra *algebra, LaneVector a, LaneVector b, int64_t multiple)
{
    int64_t first = (int64_t)((uint64_t)a.first + (uint64_t)multiple * (uint64_t)b.first),
            numbers[WARP_SIZE];
    if (!b.spread || (!a.spread && multiple == 1))
        return (LaneVector){first, b.spread ? b.spread : a.spread};
    FOR_EACH_LANE (lane)
        numbers[lane] =
            (int64_t)((uint64_t)row_at(a, lane) + (uint64_t)multiple * (uint64_t)row_at(b, lane));
    return row_of(algebra, numbers);
}

static LaneVector row_multiply(Algebra *algebra, LaneVector a, LaneVector b)
{
    int64_t numbers[WARP_SIZE];
    if (!a.spread || !b.spread)
        return row_add(algebra, (LaneVector){0}, a.spread ? a : b, a.spread ? b.first : a.first);
    FOR_EACH_LANE (lane)
        numbers[lane] = (int64_t)((uint64_t)row_at(a, lane) * (uint64_t)row_at(b, lane));
    return row_of(algebra, numbers);
}

static LaneVector row_shift_right(Algebra *algebra, LaneVector row, int bits)
{
    int64_t numbers[WARP_SIZE];
    FOR_EACH_LANE (lane)
        numbers[lane] = row_at(row, lane) >> bits;
    return row_of(algebra, numbers);
}

static int row_zeros(LaneVector row)
{
    uint64_t bits = (uint64_t)row.first | UINT64_C(1) << MOST_ZEROS;
    for (int lane = 0; row.spread && lane < WARP_SIZE; lane++)
        bits |= (uint64_t)row.spread[lane];
    return __builtin_ctzll(bits);
}

static uint64_t spread_hash(LaneVector row)
{
    return row.spread ? (uint64_t)row.spread[WARP_SIZE] : 0;
}

/* A sum while it is being put together. */
typedef struct {
    LaneVector constant;
    bool is_typical, has_overflowed;
    uint32_t count;
    SumTerm items[2 * MOST_SYMBOLS];
} Draft;

static void start_draft(Draft *draft, LaneVector constant, bool is_typical)
{
    draft->constant = constant;
    draft->is_typical = is_typical;
    draft->has_overflowed = false;
    draft->count = 0;
}

static void add_to_draft(Algebra *algebra, Draft *draft, uint32_t symbol, LaneVector factor,
                         int64_t multiple)
{
    uint32_t at = draft->count;
    if (!factor.first && !factor.spread)
        return;
    while (at && draft->items[at - 1].symbol >= symbol)
        at--;
    if (at == draft->count || draft->items[at].symbol != symbol) {
        if ((draft->has_overflowed |= draft->count == COUNT_OF(draft->items)))
            return;
        memmove(&draft->items[at + 1], &draft->items[at], (draft->count++ - at) * sizeof(SumTerm));
        draft->items[at] = (SumTerm){symbol, {0}};
    }
    LaneVector *sum = &draft->items[at].factor;
    *sum = row_add(algebra, *sum, factor, multiple);
    if (!sum->first && !sum->spread)
        memmove(&draft->items[at], &draft->items[at + 1], (--draft->count - at) * sizeof(SumTerm));
}

static uint32_t symbol_index(Algebra *algebra, Symbol symbol)
{
    uint32_t index =
        *map_at(algebra->arena, &algebra->symbol_of_key, symbol.key, algebra->symbols.count);
    if (index == algebra->symbols.count)
        ARRAY_PUSH(algebra->arena, &algebra->symbols, symbol);
    return index;
}

/* Only what differs between the lanes, and the base, must be kept apart: the rest becomes one. */
static void fold_uniform_terms(Algebra *algebra, Draft *draft)
{
    Symbol folded = {.scale = 1};
    uint32_t kept = 0;
    int zeros = MOST_ZEROS;
    FOR_EACH (const SumTerm, term, draft) {
        const Symbol *symbol = &algebra->symbols.items[term->symbol];
        if (term->factor.spread || symbol->space != SPACE_GENERIC) {
            draft->items[kept++] = *term;
            continue;
        }
        folded.key = hash_mix(hash_mix(folded.key, symbol->key), (uint64_t)term->factor.first);
        folded.flags |= symbol->flags | MAY_BE_NEGATIVE;
        zeros = MIN(zeros, row_zeros(term->factor));
    }
    if (kept == draft->count)
        return;
    draft->count = kept;
    add_to_draft(algebra, draft, symbol_index(algebra, folded),
                 (LaneVector){INT64_C(1) << zeros, NULL}, 1);
}

static const Sum *finish(Algebra *algebra, Draft *draft)
{
    if (draft->count > MOST_SYMBOLS)
        fold_uniform_terms(algebra, draft);
    if (draft->has_overflowed || draft->count > MOST_SYMBOLS)
        return NULL;
    Sum *sum = arena_alloc(algebra->arena, sizeof(Sum) + draft->count * sizeof(SumTerm));
    *sum = (Sum){draft->constant, draft->is_typical, draft->count};
    memcpy(sum->items, draft->items, draft->count * sizeof(SumTerm));
    return sum;
}

static Sum *copy_sum(Algebra *algebra, const Sum *sum)
{
    size_t size = sizeof(Sum) + sum->count * sizeof(SumTerm);
    return memcpy(arena_alloc(algebra->arena, size), sum, size);
}

bool has_uniform_terms(const Sum *sum)
{
    for (uint32_t i = 0; sum && i < sum->count; i++)
        if (sum->items[i].factor.spread)
            return false;
    return sum;
}

const Sum *sum_of_number(Algebra *algebra, int64_t number)
{
    return copy_sum(algebra, &(Sum){.constant = {number, NULL}});
}

const Sum *sum_of_lanes(Algebra *algebra, const int64_t numbers[WARP_SIZE])
{
    return copy_sum(algebra, &(Sum){.constant = row_of(algebra, numbers)});
}

const Sum *sum_of_symbol(Algebra *algebra, Symbol symbol, int64_t factor)
{
    Draft draft;
    symbol.scale = MAX(symbol.scale, 1);
    start_draft(&draft, (LaneVector){0}, false);
    add_to_draft(algebra, &draft, symbol_index(algebra, symbol), (LaneVector){factor, NULL}, 1);
    return finish(algebra, &draft);
}

const Sum *sum_derived(Algebra *algebra, uint64_t key, const Sum *a, const Sum *b, int zeros)
{
    const Sum *sources[] = {a, b};
    Symbol symbol = {.key = key, .flags = MAY_BE_NEGATIVE};
    bool is_typical = false;
    for (size_t i = 0; i < COUNT_OF(sources) && sources[i]; i++) {
        symbol.key = hash_mix(hash_mix(symbol.key, pattern_hash(sources[i])),
                              (uint64_t)sources[i]->constant.first);
        symbol.flags |= flags_of_sum(algebra, sources[i]);
        is_typical |= sources[i]->is_typical;
    }
    const Sum *sum = sum_of_symbol(algebra, symbol, INT64_C(1) << MIN(zeros, MOST_ZEROS));
    return is_typical ? as_typical(algebra, sum) : sum;
}

static const Sum *add_times(Algebra *algebra, const Sum *a, const Sum *b, int64_t multiple)
{
    Draft draft;
    if (!a || !b)
        return NULL;
    start_draft(&draft, row_add(algebra, a->constant, b->constant, multiple),
                a->is_typical || b->is_typical);
    memcpy(draft.items, a->items, (draft.count = a->count) * sizeof(SumTerm));
    for (uint32_t i = 0; i < b->count; i++)
        add_to_draft(algebra, &draft, b->items[i].symbol, b->items[i].factor, multiple);
    return finish(algebra, &draft);
}

const Sum *sum_add(Algebra *algebra, const Sum *a, const Sum *b)
{
    return add_times(algebra, a, b, 1);
}

const Sum *sum_subtract(Algebra *algebra, const Sum *a, const Sum *b)
{
    return add_times(algebra, a, b, -1);
}

/* Keys multiply, so a product has the same one in whichever order it was formed. */
static uint32_t product_symbol(Algebra *algebra, uint32_t left, uint32_t right)
{
    Symbol a = algebra->symbols.items[left], b = algebra->symbols.items[right];
    Symbol product = {.key = (a.key | 1) * (b.key | 1), .scale = 1, .flags = a.flags | b.flags};
    uint32_t known = map_get(&algebra->symbol_of_key, product.key);
    if (known != NONE)
        return known;
    if (a.value && b.value && a.scale * b.scale <= INT32_MAX) {
        product.value = times(algebra->table, a.value, b.value);
        product.scale = a.scale * b.scale;
    }
    return symbol_index(algebra, product);
}

const Sum *sum_multiply(Algebra *algebra, const Sum *a, const Sum *b)
{
    Draft draft;
    if (!a || !b)
        return NULL;
    start_draft(&draft, row_multiply(algebra, a->constant, b->constant),
                a->is_typical || b->is_typical);
    for (const SumTerm *y = b->items; y < b->items + b->count; y++)
        add_to_draft(algebra, &draft, y->symbol, row_multiply(algebra, a->constant, y->factor), 1);
    for (const SumTerm *x = a->items; x < a->items + a->count; x++) {
        add_to_draft(algebra, &draft, x->symbol, row_multiply(algebra, x->factor, b->constant), 1);
        for (const SumTerm *y = b->items; y < b->items + b->count; y++) {
            if (draft.count == COUNT_OF(draft.items))
                fold_uniform_terms(algebra, &draft);
            add_to_draft(algebra, &draft, product_symbol(algebra, x->symbol, y->symbol),
                         row_multiply(algebra, x->factor, y->factor), 1);
        }
    }
    return finish(algebra, &draft);
}

const Sum *with_constant(Algebra *algebra, const Sum *sum, const int64_t numbers[WARP_SIZE])
{
    Sum *changed = copy_sum(algebra, sum);
    changed->constant = row_of(algebra, numbers);
    return changed;
}

const Sum *sum_shift_right(Algebra *algebra, const Sum *sum, int bits)
{
    Sum *shifted = copy_sum(algebra, sum);
    shifted->constant = row_shift_right(algebra, sum->constant, bits);
    for (uint32_t i = 0; i < sum->count; i++)
        shifted->items[i].factor = row_shift_right(algebra, sum->items[i].factor, bits);
    return shifted;
}

const Sum *as_typical(Algebra *algebra, const Sum *sum)
{
    if (!sum || sum->is_typical)
        return sum;
    Sum *typical = copy_sum(algebra, sum);
    typical->is_typical = true;
    return typical;
}

int zeros_of_terms(const Sum *sum)
{
    int zeros = MOST_ZEROS;
    for (uint32_t i = 0; i < sum->count; i++) {
        int own = row_zeros(sum->items[i].factor);
        zeros = MIN(zeros, own);
    }
    return zeros;
}

int zeros_of_sum(const Sum *sum)
{
    int of_terms = zeros_of_terms(sum), of_constant = row_zeros(sum->constant);
    return MIN(of_terms, of_constant);
}

unsigned flags_of_sum(const Algebra *algebra, const Sum *sum)
{
    unsigned flags = 0;
    for (uint32_t i = 0; i < sum->count; i++)
        flags |= algebra->symbols.items[sum->items[i].symbol].flags;
    return flags;
}

Space space_of_sum(const Algebra *algebra, const Sum *sum)
{
    for (uint32_t i = 0; i < sum->count; i++)
        if (algebra->symbols.items[sum->items[i].symbol].space != SPACE_GENERIC)
            return algebra->symbols.items[sum->items[i].symbol].space;
    return SPACE_GENERIC;
}

uint64_t pattern_hash(const Sum *sum)
{
    uint64_t hash = spread_hash(sum->constant);
    for (const SumTerm *term = sum->items; term < sum->items + sum->count; term++)
        hash = hash_mix(hash_mix(hash, term->symbol),
                        (uint64_t)term->factor.first + spread_hash(term->factor));
    return hash;
}
