/* Finds two threads on one byte of shared memory. Each word remembers who last wrote and read it.
 * A read is entered only once a write comes near it, so most are never looked at thread by thread.
 */
#include "analyze/witness/block_run.h"

/* One thread's part in one event: 0 for none. */
typedef uint32_t Visit;

enum { THREAD_BITS = 10, WORD_BYTES = 4, READERS = 2, FIRST_CELLS = 256 };

typedef struct {
    Visit write, reads[READERS];
} Cell;

typedef struct {
    int64_t least, end;
} Span;

typedef struct Shadow {
    Cell *cells;
    uint32_t count, cell_bytes;
    uint32_t phase;
    Span written, read; /* in that phase; `read` covers only `pending` */
    Indices pending;
} Shadow;

static uint32_t visit_thread(Visit visit)
{
    return visit & ((1 << THREAD_BITS) - 1);
}

static const MemoryEvent *visit_event(const Run *run, Visit visit)
{
    return &run->events.items[(visit >> THREAD_BITS) - 1];
}

static bool is_current(const Run *run, Visit visit)
{
    return visit && visit_event(run, visit)->time >= run->ordering.phase_start;
}

static void widen(Span *span, const MemoryEvent *event)
{
    span->least = span->end ? MIN(span->least, event->least) : event->least;
    span->end = MAX(span->end, event->most + event->width);
}

static bool overlaps(Span span, const MemoryEvent *event)
{
    return event->least < span.end && span.least < event->most + event->width;
}

static const Contents *value_at(const MemoryEvent *event, uint32_t thread, int64_t offset)
{
    uint32_t into = (uint32_t)(offset - column_at(event->offsets, thread));
    return &event->values[into * event->value_count / event->width];
}

/* Only values that were followed, and were stored in like pieces, are known to differ. */
static bool may_write_alike(const Run *run, Visit a, Visit b, int64_t offset)
{
    const MemoryEvent *first = visit_event(run, a), *second = visit_event(run, b);
    if (!first->values || !second->values)
        return false;
    const Contents *x = value_at(first, visit_thread(a), offset),
                   *y = value_at(second, visit_thread(b), offset);
    return !x->knowledge || !y->knowledge ||
           first->width / first->value_count != second->width / second->value_count ||
           column_at(x->column, visit_thread(a)) == column_at(y->column, visit_thread(b));
}

/* Whether a write leaves the word as it is: it stores what it had loaded, or what was stored. */
static bool is_silent(const Run *run, Visit write, Visit before, int64_t offset)
{
    const MemoryEvent *event = visit_event(run, write);
    uint32_t thread = visit_thread(write);
    if (!event->values)
        return false;
    const Contents *value = value_at(event, thread, offset);
    int64_t start = offset - offset % (event->width / event->value_count);
    if (!value->knowledge)
        return false;
    if ((uint64_t)column_at(value->column, thread) ==
        loaded_identity(run, event->allocation, start))
        return true;
    const MemoryEvent *earlier = before ? visit_event(run, before) : NULL;
    return earlier && earlier->values && earlier->deed == DOES_WRITE && event->deed == DOES_WRITE &&
           value_at(earlier, visit_thread(before), offset)->knowledge && is_current(run, before) &&
           may_write_alike(run, before, write, offset);
}

/* All threads may store one value and then read it. */
static bool has_written_too(const MemoryEvent *write, uint32_t thread, int64_t offset)
{
    return write->deed == DOES_WRITE && has_thread(write->threads, thread) &&
           (uint64_t)(offset - column_at(write->offsets, thread)) < write->width;
}

static bool is_strong(const MemoryEvent *event)
{
    return event->deed == DOES_UPDATE || event->step->form->modifiers & MOD_ORDERED ||
           has_modifier(event->step->form, "release");
}

/* A lane stands for a row of its warp's matrix, which it does not own. */
static bool is_by_warp(const MemoryEvent *event)
{
    return event->step->form->class == CLASS_MATRIX;
}

/* A warp that loads together has its data before it stores in the same basic block, since it parts
 * only at a branch. Libraries rely on that in `s[t] += s[t + 16]; __syncwarp();`. */
static bool follows_at_once(const Run *run, const MemoryEvent *load, const MemoryEvent *store)
{
    const Graph *graph = run->activation->program->graph;
    uint32_t first = load->step->statement, second = store->step->statement;
    return first < second && range_holds(block_of(graph, second)->statements, first);
}

static bool is_excused(const Run *run, Visit a, Visit b, int64_t offset)
{
    const MemoryEvent *first = visit_event(run, a), *second = visit_event(run, b);
    bool is_same_warp = visit_thread(a) / WARP_SIZE == visit_thread(b) / WARP_SIZE;
    if (is_strong(first) && is_strong(second) &&
        (first->deed == DOES_UPDATE || second->deed == DOES_UPDATE ||
         !has_modifier(first->step->form, "volatile") ||
         !has_modifier(second->step->form, "volatile")))
        return true;
    if (is_same_warp && first->time != NONE && (is_by_warp(first) || is_by_warp(second)))
        return true;
    if (first->is_conditional && second->is_conditional)
        return true;
    if (run->has_assumed_stay && !first->offsets.spread && !second->offsets.spread)
        return true;
    if (first->deed == DOES_READ)
        return is_same_warp && has_thread(first->threads, visit_thread(b)) &&
               follows_at_once(run, first, second);
    if (second->deed == DOES_READ)
        return has_written_too(first, visit_thread(b), offset) || is_silent(run, a, 0, offset);
    return may_write_alike(run, a, b, offset);
}

static bool is_in_next_iteration(const Run *run, const MemoryEvent *first)
{
    const Program *program = run->activation->program;
    const Graph *graph = program->graph;
    if (!range_holds(graph->function->statements, first->step->statement))
        return false;
    uint32_t block = block_index(graph, first->step->statement),
             time = (uint32_t)(first - run->events.items);
    for (uint32_t loop = block_of(graph, ARRAY_LAST(&run->events)->step->statement)->loop;
         loop != NONE; loop = graph->loops.items[loop].parent)
        if (loop_holds(graph, loop, block) &&
            time < run->programs.items[program->index].loops[loop].started)
            return true;
    return false;
}

/* `b` is the later. Returns whether they race. */
static bool check_pair(Run *run, Visit a, Visit b, int64_t offset)
{
    const MemoryEvent *first = visit_event(run, a), *second = visit_event(run, b);
    uint32_t threads[] = {visit_thread(a), visit_thread(b)};
    /* Lockstep orders two instructions, and not the lanes of one. */
    bool is_at_once = first == second && run->ordering.has_lockstep;
    if ((!is_at_once && is_ordered(run, first, threads[0], threads[1])) ||
        is_excused(run, a, b, offset))
        return false;
    add_witness(run,
                (Witness){.kind = WITNESS_RACE,
                          .parties = {{first->step->statement, threads[0], first->deed},
                                      {second->step->statement, threads[1], second->deed}},
                          .variable = run->allocations.items[first->allocation].variable,
                          .space = SPACE_SHARED,
                          .offset = MAX(column_at(first->offsets, threads[0]),
                                        column_at(second->offsets, threads[1])),
                          .width = MIN(first->width, second->width),
                          .barrier_before = run->ordering.last_barrier,
                          .barrier_after = NONE,
                          .is_at_once = first == second,
                          .is_in_next_iteration = is_in_next_iteration(run, first),
                          .is_in_flight = first->time == NONE && first != second,
                          .is_volatile = is_strong(first) && is_strong(second),
                          .depends_on_data = first->is_conditional || second->is_conditional},
                first->inputs | second->inputs);
    return true;
}

static bool may_conflict(const Run *run, Visit earlier, Visit visit)
{
    return is_current(run, earlier) && (visit_thread(earlier) != visit_thread(visit) ||
                                        visit_event(run, earlier)->time == NONE);
}

/* Of all readers it keeps the first, and one that is as far from that as can be. */
static void enter_read(const Run *run, Cell *cell, Visit visit)
{
    uint32_t thread = visit_thread(visit), first = visit_thread(cell->reads[0]);
    if (!is_current(run, cell->reads[0]) || first == thread)
        cell->reads[0] = visit;
    else if (!is_current(run, cell->reads[1]) || visit_thread(cell->reads[1]) == thread ||
             (visit_thread(cell->reads[1]) / WARP_SIZE == first / WARP_SIZE &&
              thread / WARP_SIZE != first / WARP_SIZE))
        cell->reads[1] = visit;
}

static bool enter_write(Run *run, Cell *cell, Visit visit, int64_t offset, bool looks)
{
    bool races = looks && may_conflict(run, cell->write, visit) &&
                 check_pair(run, cell->write, visit, offset);
    for (int i = 0; i < READERS && looks && !races; i++)
        races = may_conflict(run, cell->reads[i], visit) &&
                !is_silent(run, visit, cell->write, offset) &&
                check_pair(run, cell->reads[i], visit, offset);
    cell->write = visit;
    return races;
}

typedef enum { CHECK_READ, ENTER_READ, ENTER_WRITE } Pass;

static void visit_cells(Run *run, Shadow *shadow, uint32_t index, Pass pass)
{
    const MemoryEvent *event = &run->events.items[index];
    uint32_t size = shadow->cell_bytes, shift = (uint32_t)__builtin_ctz(size),
             element = MAX(event->step->form->type.bits / 8U, 1);
    bool looks = true;
    FOR_EACH_THREAD (thread, event->threads) {
        Visit visit = (index + 1) << THREAD_BITS | thread;
        int64_t start = column_at(event->offsets, thread);
        for (uint32_t into = 0; into < event->width; into += size) {
            Cell *cell = &shadow->cells[(start + into) >> shift];
            if (event->unused && event->unused >> (into / element) & 1)
                continue;
            if (pass == ENTER_READ)
                enter_read(run, cell, visit);
            else if (pass == ENTER_WRITE)
                looks &= !enter_write(run, cell, visit, start + into, looks);
            else if (may_conflict(run, cell->write, visit) &&
                     check_pair(run, cell->write, visit, start + into))
                return;
        }
        run->store.work_left -= 1 + (event->width >> shift);
    }
}

/* Makes room for the event, in cells no wider than it is. */
static void fit_cells(Run *run, Shadow *shadow, const MemoryEvent *event)
{
    uint32_t size = MIN(shadow->cell_bytes, event->step->form->class == CLASS_MATRIX
                                                ? MAX(event->step->form->type.bits / 8U, 1)
                                                : event->width),
             parts = shadow->cell_bytes / size,
             needed = (uint32_t)(event->most + event->width + size - 1) / size;
    if (parts == 1 && needed <= shadow->count)
        return;
    uint32_t count = MAX(shadow->count * parts, FIRST_CELLS);
    while (count < needed)
        count *= 2;
    Cell *cells = ARENA_NEW(run->arena, Cell, count);
    for (uint32_t i = 0; i < shadow->count * parts; i++)
        cells[i] = shadow->cells[i / parts];
    arena_release(run->arena, shadow->cells, shadow->count * sizeof(Cell));
    run->store.work_left -= count;
    shadow->cells = cells;
    shadow->count = count;
    shadow->cell_bytes = size;
}

static Shadow *current_shadow(Run *run, uint32_t allocation)
{
    Shadow **place = &run->allocations.items[allocation].shadow;
    if (!*place)
        *(*place = ARENA_NEW(run->arena, Shadow, 1)) =
            (Shadow){.cell_bytes = WORD_BYTES, .phase = NONE};
    Shadow *shadow = *place;
    if (shadow->phase != run->ordering.phase) {
        shadow->phase = run->ordering.phase;
        shadow->written = shadow->read = (Span){0};
        shadow->pending.count = 0;
        FOR_EACH (const uint32_t, copy, &run->ordering.carried)
            if (run->events.items[*copy].allocation == allocation)
                widen(&shadow->written, &run->events.items[*copy]);
    }
    return shadow;
}

static void enter_pending_reads(Run *run, Shadow *shadow)
{
    FOR_EACH (const uint32_t, read, &shadow->pending) {
        if (run->store.work_left < 0)
            break;
        fit_cells(run, shadow, &run->events.items[*read]);
        visit_cells(run, shadow, *read, ENTER_READ);
    }
    shadow->pending.count = 0;
    shadow->read = (Span){0};
}

void look_for_race(Run *run, uint32_t index)
{
    const MemoryEvent *event = &run->events.items[index];
    if (run->ordering.is_unknown)
        return;
    Shadow *shadow = current_shadow(run, event->allocation);
    if (event->deed == DOES_READ) {
        widen(&shadow->read, event);
        ARRAY_PUSH(run->arena, &shadow->pending, index);
        if (!overlaps(shadow->written, event))
            return;
    } else {
        widen(&shadow->written, event);
        if (overlaps(shadow->read, event))
            enter_pending_reads(run, shadow);
    }
    fit_cells(run, shadow, event);
    visit_cells(run, shadow, index, event->deed == DOES_READ ? CHECK_READ : ENTER_WRITE);
}
