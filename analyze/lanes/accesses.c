#include "analyze/lanes/accesses.h"

#include "analyze/lanes/neighbours.h"
#include "analyze/lanes/warp.h"
#include "analyze/values/induction.h"

enum {
    ROW_BYTES = BANKS * BANK_BYTES,
    MATRIX_ROW_BYTES = 16,
    TILE_ROWS = 16,
    USUAL_SIZE = 1024,
    SIZE_RATIO = 257, /* between two sizes in one address, so that they never cancel */
    WIDEST_ACCESS = 32,
    LARGEST_SMALL_STEP = 64, /* in elements */
    FEWEST_WASTED_SECTORS = 4,
    /* On an H100, three floats a thread were stored 1.2 times slower, and four 1.7 times. */
    MOST_PARTS_LOADED = 4,
    MOST_PARTS_STORED = 3,
};

#define FARTHEST (INT64_C(1) << 60)

typedef struct {
    Lanes *lanes;
    Access last[SAMPLED_WARPS]; /* that was measured in each */
} Sampler;

static const Operand *address_at(const Module *module, const Statement *statement, unsigned skip)
{
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand->kind == OPERAND_ADDRESS && !skip--)
            return operand->id == 1 ? operand + 1 : NULL;
    return NULL;
}

static LaneMask matrix_rows(const Form *form)
{
    return has_modifier(form, "x1") ? 0xFF : has_modifier(form, "x2") ? 0xFFFF : ALL_LANES;
}

static void list_access(Arena *arena, Accesses *accesses, Access access)
{
    bool is_near_or_far = access.space == SPACE_GENERIC || access.space == SPACE_GLOBAL ||
                          access.space == SPACE_SHARED;
    uint32_t widest = access.space == SPACE_GLOBAL ? WIDEST_ACCESS : WIDEST_SHARED_ACCESS;
    access.pieces = 1;
    access.takes_part = access.takes_part ? access.takes_part : ALL_LANES;
    if (access.address && is_near_or_far && access.width && access.width <= widest &&
        !(access.width & (access.width - 1)))
        ARRAY_PUSH(arena, accesses, access);
}

/* The assembler loads a square tile of 16-bit floats as ldmatrix.x4 would. 0 for any other. */
static uint32_t tile_pitch(const Graph *graph, const Statement *statement)
{
    const Form *form = form_of(graph->module, statement);
    const Operand *stride = operand_at(graph->module, statement, 2);
    if (!stride || is_group(stride) || form->space != SPACE_SHARED || !is_float(form->type, 16) ||
        !has_modifier(form, "m16n16k16") || !(has_modifier(form, "a") || has_modifier(form, "b")))
        return 0;
    const Value *elements = operand_value(frame_of(graph), stride, (Type){0});
    return is_constant(elements) ? 2U * (uint16_t)elements->number : 0;
}

static void list_accesses(Arena *arena, Accesses *accesses, const Graph *graph, uint32_t index)
{
    const Module *module = graph->module;
    const Statement *statement = statement_at(module, index);
    const Form *form = form_of(module, statement);
    Opcode opcode = form->opcode;
    if (form->space == SPACE_PARAM ||
        (form->class != CLASS_MEMORY && form->class != CLASS_ATOMIC && form->class != CLASS_MATRIX))
        return;
    Access access = {index, address_at(module, statement, 0), .space = form->space,
                     .width = form->type.bits / 8 * form->lanes};
    if (opcode == OP_LD || opcode == OP_LDU || opcode == OP_ST || form->class == CLASS_ATOMIC) {
        access.kind = form->class == CLASS_ATOMIC ? ACCESS_ATOMIC
                      : opcode == OP_ST           ? ACCESS_STORE
                                                  : ACCESS_LOAD;
        list_access(arena, accesses, access);
    } else if (opcode == OP_LDMATRIX || opcode == OP_STMATRIX) {
        list_access(arena, accesses,
                    (Access){index, access.address,
                             opcode == OP_STMATRIX ? ACCESS_STORE : ACCESS_LOAD, SPACE_SHARED,
                             MATRIX_ROW_BYTES, .takes_part = matrix_rows(form)});
    } else if (opcode == OP_WMMA && tile_pitch(graph, statement)) {
        list_access(arena, accesses,
                    (Access){index, access.address, ACCESS_LOAD, SPACE_SHARED, MATRIX_ROW_BYTES,
                             .pitch = tile_pitch(graph, statement)});
    } else if (opcode == OP_CP && (has_modifier(form, "ca") || has_modifier(form, "cg"))) {
        const Operand *size = operand_at(module, statement, 2);
        uint32_t width = size && size->kind == OPERAND_INTEGER ? (uint32_t)size->value : 0;
        list_access(arena, accesses,
                    (Access){index, address_at(module, statement, 1), ACCESS_LOAD, SPACE_GLOBAL,
                             .width = width});
        list_access(arena, accesses,
                    (Access){index, access.address, ACCESS_STORE, SPACE_SHARED, .width = width});
    }
}

WarpRequest request_of(const Access *access)
{
    const Sum *sum = access->sum;
    WarpRequest request = {.active = access->active, .width = access->width};
    uint64_t size = USUAL_SIZE;
    int64_t start = sum->constant.first & (ROW_BYTES - 1) & -(int64_t)access->width;
    FOR_EACH_LANE (lane)
        request.offsets[lane] = row_at((LaneVector){start, sum->constant.spread}, lane);
    for (const SumTerm *term = sum->items; term < sum->items + sum->count; term++) {
        if (!term->factor.spread)
            continue;
        FOR_EACH_LANE (lane)
            request.offsets[lane] = (int64_t)((uint64_t)request.offsets[lane] +
                                              size * (uint64_t)term->factor.spread[lane]);
        size *= SIZE_RATIO;
    }
    FOR_EACH_LANE (lane)
        request.offsets[lane] = MAX(-FARTHEST, MIN(request.offsets[lane], FARTHEST));
    return request;
}

/* The lanes' distances in one term, all in one word: 0 if they agree. */
static uint64_t distances(const SumTerm *term, LaneMask active)
{
    uint64_t bits = 0;
    int first = __builtin_ctz(active);
    for (int lane = first; term->factor.spread && lane < WARP_SIZE; lane++)
        if (has_lane(active, lane))
            bits |= (uint64_t)term->factor.spread[lane] - (uint64_t)term->factor.spread[first];
    return bits;
}

/* In `a[row * n + column]`, n is the length of a row, and so is large. In `x[i * step]` it may
 * be 1. What tells them apart is a column: something else that counts in single elements. */
static Certainty certainty_of(const Algebra *algebra, const Access *access)
{
    const Sum *sum = access->sum;
    bool has_column = false, is_apart_by_input = false;
    for (const SumTerm *term = sum->items; term < sum->items + sum->count; term++) {
        unsigned flags = algebra->symbols.items[term->symbol].flags;
        uint64_t apart = distances(term, access->active);
        int64_t limit = LARGEST_SMALL_STEP * (int64_t)access->width;
        if (apart % ROW_BYTES && access->space == SPACE_SHARED)
            return PATTERN_UNKNOWN;
        is_apart_by_input |= apart && (flags & (IS_INPUT | COUNTS) || apart % SECTOR_BYTES);
        has_column |= !apart && (flags & (COUNTS | IS_INPUT)) == COUNTS &&
                      term->factor.first >= -limit && term->factor.first <= limit;
    }
    has_column |= distances(&(SumTerm){0, sum->constant}, access->active) != 0;
    return is_apart_by_input && !has_column && access->space != SPACE_SHARED ? PATTERN_IF_FAR
                                                                             : PATTERN_KNOWN;
}

/* Unrolled code has long runs of accesses that differ only in where they start. */
static bool has_same_traffic(const Access *a, const Access *b)
{
    int64_t unit = a->space == SPACE_SHARED ? BANK_BYTES : SECTOR_BYTES;
    return b->certainty != PATTERN_UNKNOWN && a->sum->constant.spread == b->sum->constant.spread &&
           !((a->sum->constant.first ^ b->sum->constant.first) & (unit - 1)) &&
           a->space == b->space && a->width == b->width && a->active == b->active &&
           has_uniform_terms(a->sum) && has_uniform_terms(b->sum);
}

static const Sum *with_rows(Warp *warp, const Sum *start, uint32_t pitch)
{
    int64_t offsets[WARP_SIZE];
    FOR_EACH_LANE (lane)
        offsets[lane] =
            (int64_t)(lane % TILE_ROWS) * pitch + (int64_t)(lane / TILE_ROWS) * MATRIX_ROW_BYTES;
    return sum_add(warp->algebra, start, sum_of_lanes(warp->algebra, offsets));
}

/* False if no lane of that warp comes here. */
static bool take_sample(Sampler *sampler, Access *access, unsigned index, unsigned iteration)
{
    Lanes *lanes = sampler->lanes;
    Warp *warp = sampled_warp(lanes, index, iteration);
    const Sum *sum = operand_sum(warp, access->statement, access->address);
    sum = access->pitch ? with_rows(warp, sum, access->pitch) : sum;
    access->certainty = PATTERN_UNKNOWN;
    if (!sum)
        return true;
    LaneSet active = active_lanes(warp, access->statement);
    if (!(active.lanes &= access->takes_part))
        return false;
    Space space = space_of_sum(lanes_algebra(lanes), sum);
    if (access->space == SPACE_GENERIC)
        access->space = space == SPACE_GENERIC ? SPACE_GLOBAL : space;
    access->sum = sum;
    access->warp = (uint8_t)index;
    access->iteration = (uint8_t)iteration;
    access->divergence = active.divergence;
    access->active = active.divergence == HARDLY_ANY ? active.lanes & -active.lanes : active.lanes;
    if (access->space == SPACE_GLOBAL || access->space == SPACE_SHARED)
        access->certainty = certainty_of(lanes_algebra(lanes), access);
    Access *last = &sampler->last[index];
    if (has_same_traffic(access, last)) {
        access->used = last->used;
        access->needed = last->needed;
    } else {
        measure_access(access);
        *last = *access;
    }
    return true;
}

/* Where one iteration differs from the next, as in a reduction, the first few stand for all. */
static bool sample_iterations(Sampler *sampler, Access *access, unsigned index)
{
    const Graph *graph = lanes_graph(sampler->lanes);
    uint32_t loop = block_of(graph, access->statement)->loop, count = 0;
    uint64_t trips = loop == NONE ? 1 : course_of(graph, loop)->trips;
    double used = 0, needed = 0;
    Access worst = *access;
    for (unsigned iteration = 0;
         iteration < (trips ? MIN(trips, SAMPLED_ITERATIONS) : SAMPLED_ITERATIONS); iteration++) {
        Access sample = *access;
        if (!take_sample(sampler, &sample, index, iteration))
            continue;
        if (sample.certainty != PATTERN_KNOWN)
            return true;
        used += sample.used;
        needed += sample.needed;
        if (!count++ || sample.used * worst.needed > worst.used * sample.needed)
            worst = sample;
    }
    *access = worst;
    access->used = used / MAX(count, 1);
    access->needed = needed / MAX(count, 1);
    return count;
}

static bool sample_warp(Sampler *sampler, Access *access, unsigned index)
{
    return take_sample(sampler, access, index, ANY_ITERATION) &&
           (access->certainty != PATTERN_UNKNOWN || sample_iterations(sampler, access, index));
}

/* One warp may be the odd one, so waste counts only as far as the next one has it too. */
static void resolve_access(Sampler *sampler, Access *access)
{
    const Access blank = *access;
    bool has_sample = false;
    for (unsigned index = 0; sampled_warp(sampler->lanes, index, ANY_ITERATION); index++) {
        Access sample = blank;
        if (!sample_warp(sampler, &sample, index))
            continue;
        if (!has_sample || !is_wasteful(&sample))
            *access = sample;
        if (has_sample || !is_wasteful(&sample))
            return;
        has_sample = true;
    }
}

Accesses find_accesses(Arena *arena, Lanes *lanes)
{
    const Graph *graph = lanes_graph(lanes);
    Accesses accesses = {0};
    Sampler sampler = {.lanes = lanes};
    FOR_EACH_INDEX (i, graph->function->statements)
        if (is_instruction(statement_at(graph->module, i)))
            list_accesses(arena, &accesses, graph, i);
    FOR_EACH (Access, access, &accesses)
        resolve_access(&sampler, access);
    join_neighbours(arena, lanes, &accesses);
    return accesses;
}

void measure_access(Access *access)
{
    if (access->certainty == PATTERN_UNKNOWN)
        return;
    WarpRequest request = request_of(access);
    Traffic traffic = (access->space == SPACE_SHARED ? count_passes : count_sectors)(&request);
    access->used = traffic.used;
    access->needed = traffic.needed;
}

/* The cache hides the gaps between the members of a small struct that is moved whole. */
bool is_wasteful(const Access *access)
{
    int most_parts = access->kind == ACCESS_LOAD ? MOST_PARTS_LOADED : MOST_PARTS_STORED;
    if (access->certainty == PATTERN_UNKNOWN || access->used < 2 * access->needed)
        return false;
    return access->space == SPACE_SHARED ||
           (access->used - access->needed >= FEWEST_WASTED_SECTORS &&
            !(access->is_part_of_whole && access->used <= most_parts * access->needed + 1));
}
