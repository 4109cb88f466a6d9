#include "analyze/lanes/neighbours.h"

#include "analyze/values/induction.h"
#include "support/hash.h"

enum { LONGEST_RUN = 256 }; /* bytes */

typedef struct {
    uint64_t family; /* equal for those at known distances from each other */
    int64_t start;
    Access *access;
} PlacedAccess;

typedef struct {
    const PlacedAccess *items;
    uint32_t count;
} AccessRun;

static int compare_members(const void *left, const void *right)
{
    const PlacedAccess *a = left, *b = right;
    if (a->family != b->family)
        return COMPARE(a->family, b->family);
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->access, b->access);
}

static bool can_merge(const Graph *graph, const Access *access)
{
    const Form *form = form_of(graph->module, statement_at(graph->module, access->statement));
    return (form->opcode == OP_LD || form->opcode == OP_ST) && !(form->modifiers & MOD_ORDERED) &&
           form->space == SPACE_SHARED && access->iteration == ANY_ITERATION &&
           access->width < WIDEST_SHARED_ACCESS && access->width >= BANK_BYTES;
}

static bool may_have_neighbours(const Graph *graph, const Access *access)
{
    if (access->certainty == PATTERN_UNKNOWN)
        return false;
    return access->space == SPACE_SHARED ? can_merge(graph, access) : is_wasteful(access);
}

/* The assembler merges within a block; the cache works throughout a loop. */
static uint64_t family_of(const Graph *graph, const Access *access)
{
    uint32_t scope = access->space == SPACE_SHARED ? block_index(graph, access->statement)
                                                   : block_of(graph, access->statement)->loop;
    uint64_t shape = hash_mix(hash_mix(access->space << 8 | access->kind, access->width), scope);
    return hash_mix(hash_mix(shape, access->active), pattern_hash(access->sum));
}

static uint64_t bytes_of(AccessRun run)
{
    return (uint64_t)run.items[run.count - 1].start - (uint64_t)run.items[0].start +
           run.items[0].access->width;
}

static void merge_run(AccessRun run)
{
    uint64_t first = (uint64_t)run.items[0].start, bytes = bytes_of(run);
    const Sum *sum = run.items[0].access->sum;
    int zeros = zeros_of_sum(&(Sum){.constant = {0, sum->constant.spread}}),
        aligned_to = MIN(zeros, zeros_of_terms(sum));
    FOR_EACH (const PlacedAccess, member, &run) {
        Access *access = member->access;
        for (uint32_t width = WIDEST_SHARED_ACCESS; width > access->width; width /= 2) {
            uint64_t chunk = ((uint64_t)member->start & -(uint64_t)width) - first;
            if (__builtin_ctz(width) > aligned_to || chunk > bytes || chunk + width > bytes)
                continue;
            access->pieces = width / access->width;
            access->width = width;
            measure_access(access);
        }
    }
}

/* A loop of known length that moves on by the whole run each time makes it that much longer. */
static void fill_gaps(const Lanes *lanes, AccessRun run)
{
    Access whole = *run.items[0].access;
    WarpRequest request = request_of(&whole);
    const Graph *graph = lanes_graph(lanes);
    uint32_t loop = block_of(graph, whole.statement)->loop;
    uint64_t bytes = MIN(bytes_of(run), LONGEST_RUN);
    if (loop != NONE && step_per_iteration(lanes, whole.sum, loop) == (int64_t)bytes)
        bytes *= MAX(MIN(course_of(graph, loop)->trips, LONGEST_RUN), 1);
    request.width = (uint32_t)MIN(bytes, LONGEST_RUN);
    Traffic traffic = count_sectors(&request);
    FOR_EACH (const PlacedAccess, member, &run)
        member->access->is_part_of_whole = 2 * traffic.used < 3 * traffic.needed;
}

static bool follows(const PlacedAccess *last, const PlacedAccess *next)
{
    return last->family == next->family &&
           (uint64_t)next->start - (uint64_t)last->start <= last->access->width;
}

void join_neighbours(Arena *arena, const Lanes *lanes, Accesses *accesses)
{
    const Graph *graph = lanes_graph(lanes);
    ARRAY(PlacedAccess) members = {0};
    FOR_EACH (Access, access, accesses)
        if (may_have_neighbours(graph, access))
            ARRAY_PUSH(
                arena, &members,
                (PlacedAccess){family_of(graph, access), access->sum->constant.first, access});
    ARRAY_SORT(&members, compare_members);
    for (uint32_t first = 0, end; first < members.count; first = end) {
        for (end = first + 1;
             end < members.count && follows(&members.items[end - 1], &members.items[end]);)
            end++;
        AccessRun run = {&members.items[first], end - first};
        if (run.items->access->space == SPACE_GLOBAL)
            fill_gaps(lanes, run);
        else if (run.count > 1)
            merge_run(run);
    }
}
