#include "analyze/hazards/lane_words.h"

#include "analyze/values/algebra.h"
#include "analyze/values/notation.h"
#include "support/hash.h"
#include "support/text.h"

enum { WORST_WASTE = WARP_SIZE - 1, VECTOR_BYTES = 16 };

/* The pieces of what the other side moves as a vector are the business of scalar-access. */
static bool is_split_vector(const HazardSearch *search, const Access *access)
{
    return access->is_part_of_whole && search->other &&
           trait_surplus(search, TRAIT_VECTOR_ACCESS) < 0 &&
           access->used * access->width <= VECTOR_BYTES * access->needed + access->width &&
           form_of(search->own->module, statement_at(search->own->module, access->statement))
                   ->lanes == 1;
}

/* Where the distance may be 1 after all, only a change is worth telling. Waste that is too slight
 * to tell still counts against that of the other side, which may be just past the limit. */
void note_waste(HazardSearch *search, Space space, double cost)
{
    FOR_EACH (const Access, access, &search->own->accesses) {
        if (access->space != space && access->space != SPACE_GENERIC)
            continue;
        double waste = (access->used - access->needed) / access->pieces;
        if (access->certainty == PATTERN_UNKNOWN)
            note_doubt(search, access->statement, cost * WORST_WASTE);
        else if (is_wasteful(access) && !is_split_vector(search, access) &&
                 (access->certainty == PATTERN_KNOWN || search->other))
            note_occurrence(search, access->statement, cost * waste);
        else if (access->is_part_of_whole)
            note_doubt(search, access->statement, cost * waste);
    }
}

/* The parameter that an address starts from, as a key that both sides share; or 0. */
static uint64_t pointer_shape(const Workload *workload, const Access *access)
{
    const Algebra *algebra = lanes_algebra(workload->lanes);
    for (uint32_t i = 0; i < access->sum->count; i++) {
        const SumTerm *term = &access->sum->items[i];
        const Symbol *symbol = &algebra->symbols.items[term->symbol];
        if (symbol->value && symbol->flags & IS_INPUT && term->factor.first == 1 &&
            !term->factor.spread)
            return symbol->value->name ? hash_string(symbol->value->name) : symbol->value->shape;
    }
    return 0;
}

static uint32_t count_before(const Workload *workload, const Access *access)
{
    uint32_t count = 0;
    for (const Access *earlier = workload->accesses.items; earlier < access; earlier++)
        count += earlier->space == access->space && earlier->kind == access->kind;
    return count;
}

const Access *counterpart(const HazardSearch *search, const Access *access)
{
    const Access *best = NULL;
    int best_likeness = -1;
    if (!search->other)
        return NULL;
    uint64_t pointer = pointer_shape(search->own, access);
    uint32_t depth = loop_depth(search->own->graph, access->statement),
             place = count_before(search->own, access), seen = 0;
    FOR_EACH (const Access, other, &search->other->accesses) {
        if (other->space != access->space || other->kind != access->kind)
            continue;
        bool is_in_same_place = seen++ == place;
        if (other->certainty == PATTERN_UNKNOWN || pointer != pointer_shape(search->other, other))
            continue;
        int likeness =
            2 * (loop_depth(search->other->graph, other->statement) == depth) + is_in_same_place;
        if (likeness > best_likeness) {
            best = other;
            best_likeness = likeness;
        }
    }
    return best;
}

static int64_t row_gap(LaneVector row, int from, int to)
{
    return (int64_t)((uint64_t)row_at(row, to) - (uint64_t)row_at(row, from));
}

/* "128", "param_3 * 4" or "param_3 * 4 + 4", without its sign. */
static const char *gap_text(const HazardSearch *search, const Sum *sum, int from, int to)
{
    const Algebra *algebra = lanes_algebra(search->own->lanes);
    ValueTable *table = algebra->table;
    const Value *gap = constant(table, 64, row_gap(sum->constant, from, to));
    bool is_backwards = true;
    for (const SumTerm *term = sum->items; term < sum->items + sum->count; term++) {
        const Symbol *symbol = &algebra->symbols.items[term->symbol];
        int64_t factor = row_gap(term->factor, from, to);
        if (!factor)
            continue;
        if (!symbol->value || factor % symbol->scale)
            return "a run-time number of";
        gap = plus(table, gap, scaled(table, symbol->value, factor / symbol->scale));
        is_backwards &= factor < 0;
    }
    if (is_constant(gap))
        return with_commas(search->arena, llabs(MAX(gap->number, -INT64_MAX)));
    return write_value(&(Notation){.arena = search->arena},
                       scaled(table, gap, is_backwards ? -1 : 1), FULL_DEPTH);
}

/* The distance between nearly all neighbours, of which `from` is one, if that leaves gaps; else 0.
 */
static int64_t usual_step(const WarpRequest *request, int *from)
{
    LaneMask pairs = request->active & request->active >> 1;
    int alike = 0;
    if (!pairs)
        return 0;
    *from = __builtin_ctz(pairs);
    int64_t step = request->offsets[*from + 1] - request->offsets[*from];
    for (int lane = *from; lane < WARP_SIZE - 1; lane++)
        alike +=
            has_lane(pairs, lane) && request->offsets[lane + 1] - request->offsets[lane] == step;
    return llabs(step) > request->width && 10 * alike >= 9 * count_lanes(pairs) ? step : 0;
}

const char *describe_distance(const HazardSearch *search, const Access *access)
{
    static const char *const VERBS[] = {
        [ACCESS_LOAD] = "load", [ACCESS_STORE] = "store", [ACCESS_ATOMIC] = "update"};
    WarpRequest request = request_of(access);
    int from = 0, last = __builtin_ctz(request.active);
    int64_t step = usual_step(&request, &from);
    bool is_regular = step;
    int to = from + 1;
    for (int lane = last + 1; lane < WARP_SIZE; lane++) {
        if (!has_lane(request.active, lane))
            continue;
        int64_t gap = request.offsets[lane] - request.offsets[last];
        if (llabs(gap) > MAX(llabs(step), access->width) && !is_regular) {
            from = last;
            to = lane;
            step = gap;
        }
        last = lane;
    }
    if (!step)
        return arena_format(search->arena, "the threads of a warp %s at scattered addresses",
                            VERBS[access->kind]);
    const char *who = is_regular ? "neighbouring threads"
                                 : arena_format(search->arena, "lanes %d and %d", from, to);
    return arena_format(search->arena, "%s %s %s bytes apart", who, VERBS[access->kind],
                        gap_text(search, access->sum, from, to));
}

static LanePicture picture_of(const Workload *workload, const Access *access)
{
    return (LanePicture){request_of(access), access->space,
                         statement_at(workload->module, access->statement)->line};
}

Remark remark_on_access(const HazardSearch *search, const char *text, const Access *own,
                        const Access *other)
{
    return (Remark){.text = text,
                    .assumed_width = assumed_width(search->own->lanes),
                    .own_lanes = picture_of(search->own, own),
                    .other_lanes =
                        other ? picture_of(search->other, other) : (LanePicture){.line = 0}};
}

uint32_t crowd_at(const Access *access)
{
    if (access->certainty == PATTERN_UNKNOWN || access->iteration != ANY_ITERATION)
        return 0;
    WarpRequest request = request_of(access);
    return largest_crowd(&request);
}
