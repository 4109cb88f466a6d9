/* Vector accesses, or asynchronous copies, that have become one access for each element. */
#include "analyze/hazards/rule.h"

#include "analyze/values/alias.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

/* A load in place of an asynchronous copy also has to be waited for, and stored. */
enum { SPLIT_COST = 6, LOST_COPY_COST = 24, MOST_ELEMENTS = 16, VECTOR_BITS = 4 };

typedef enum { FAR_LOADS, FAR_STORES, SHARED_LOADS, SHARED_STORES, STREAM_COUNT } AccessStream;

typedef struct {
    int64_t wide, copies, narrow;
    int64_t neighbours; /* narrow ones at a fixed distance from an earlier one */
} Widths;

static bool is_asynchronous_copy(const WorkloadStep *step)
{
    return step->form->opcode == OP_CP && step->form->space == SPACE_SHARED &&
           has_modifier(step->form, "global") && !has_modifier(step->form, "prefetch");
}

static AccessStream stream_of(const WorkloadStep *step)
{
    return (step->form->space == SPACE_SHARED ? SHARED_LOADS : FAR_LOADS) +
           (step->form->opcode == OP_ST);
}

/* Constants are read as operands, whatever their width. */
static bool is_narrow(const WorkloadStep *step)
{
    return has_trait(step, TRAIT_SCALAR_ACCESS) && !(step->form->modifiers & MOD_ORDERED) &&
           step->form->space != SPACE_CONST;
}

/* The same within 16 bytes: for `[%rd1]`, `[%rd1+4]`, and for `[%rd2]` after `add %rd2, %rd1, 4`.
 */
static uint64_t base_key(const Workload *workload, const WorkloadStep *step)
{
    int64_t offset;
    const Operand *address =
        address_of(workload->module, statement_at(workload->module, step->statement));
    if (!address)
        return step->statement;
    const Value *stem = address_stem(frame_of(workload->graph), address, &offset);
    return hash_mix(hash_mix(stem->id, stream_of(step)), (uint64_t)(offset >> VECTOR_BITS));
}

static void count_widths(const Workload *workload, Widths *widths)
{
    FOR_EACH (const WorkloadStep, step, &workload->steps) {
        widths[FAR_LOADS].copies += is_asynchronous_copy(step);
        widths[stream_of(step)].wide += has_trait(step, TRAIT_VECTOR_ACCESS);
        widths[stream_of(step)].narrow += is_narrow(step);
    }
}

static void count_neighbours(Arena *arena, const Workload *workload, Widths *widths, Map *bases)
{
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        if (is_narrow(step))
            widths[stream_of(step)].neighbours +=
                ++*map_at(arena, bases, base_key(workload, step), 0) > 1;
}

/* Only accesses at fixed distances from one base could have been one: a gather could not. Triton
 * works each address out anew, once it may not assume alignment. */
static bool is_split(Widths own, Widths other, bool needs_neighbours)
{
    int64_t lost = other.wide + other.copies - own.wide - own.copies,
            gained = own.narrow - other.narrow;
    if (lost <= 0 || gained < 2 || gained > 2 * MOST_ELEMENTS * lost)
        return false;
    /* The other side may be unrolled further, so with no wide access left, any number will do. */
    int64_t least = own.wide + own.copies ? lost : 1;
    return 2 * gained >= 3 * least && (!needs_neighbours || own.copies < other.copies ||
                                       own.neighbours - other.neighbours >= least);
}

static bool may_be_split(const Widths *own, const Widths *other)
{
    for (AccessStream stream = 0; stream < STREAM_COUNT; stream++)
        if (is_split(own[stream], other[stream], false))
            return true;
    return false;
}

/* Each piece touches all the sectors that the whole did. Loads find them in the first-level cache.
 */
static double gaps_left(const Workload *workload, const WorkloadStep *step)
{
    const Access *access = access_at(workload, step->statement, SPACE_GLOBAL);
    double cost = step->form->opcode == OP_ST ? SECTOR_COST / 2.0 : SECTOR_COST / 4.0;
    return access && access->is_part_of_whole ? cost * (access->used - access->needed) : 0;
}

static void find(HazardSearch *search)
{
    Widths own[STREAM_COUNT] = {0}, other[STREAM_COUNT] = {0};
    Map bases = {0}, other_bases = {0};
    count_widths(search->own, own);
    count_widths(search->other, other);
    if (!may_be_split(own, other))
        return;
    count_neighbours(search->arena, search->own, own, &bases);
    count_neighbours(search->arena, search->other, other, &other_bases);
    bool is_triton = is_tile_language(search->own->analysis->build.producer);
    FOR_EACH (const WorkloadStep, step, &search->own->steps) {
        AccessStream stream = stream_of(step);
        bool needs_neighbours = !is_triton || stream >= SHARED_LOADS;
        if (is_narrow(step) && is_split(own[stream], other[stream], needs_neighbours) &&
            (!needs_neighbours || own[stream].copies < other[stream].copies ||
             map_get(&bases, base_key(search->own, step)) > 1))
            note_occurrence(
                search, step->statement,
                (own[stream].copies < other[stream].copies ? LOST_COPY_COST : SPLIT_COST) +
                    gaps_left(search->own, step));
    }
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    int64_t copies = count_steps(other->own, is_asynchronous_copy) -
                     count_steps(search->own, is_asynchronous_copy),
            vectors = (int64_t)other->own->tally->count[TRAIT_VECTOR_ACCESS] -
                      search->own->tally->count[TRAIT_VECTOR_ACCESS];
    Text wide = {.arena = arena};
    if (copies > 0)
        text_format(&wide, "%s cp.async", with_commas(arena, copies));
    if (vectors > 0 || copies <= 0) {
        text_separate(&wide, " and ");
        text_add(&wide, vectors > 1
                            ? arena_format(arena, "%s vector accesses", with_commas(arena, vectors))
                        : vectors == 1 ? "1 vector access"
                                       : "vector accesses");
    }
    const Module *module = search->own->module;
    return (Remark){
        .text = arena_format(arena, "%s such as %s, where %s has %s",
                             contrast_occurrences(search, NULL, "narrow access"),
                             form_of(module, statement_at(module, occurrence->statement))->text,
                             search->other_name, text_string(&wide))};
}

const Hazard SCALAR_ACCESS_RULE = {.cause = CAUSE_SCALAR_ACCESS,
                                   .flags = COMES_WITH_DEBUG | IS_A_LOSS,
                                   .find = find,
                                   .describe = describe};
