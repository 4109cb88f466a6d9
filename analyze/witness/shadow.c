/* Finds two threads on one byte of shared memory. Each word remembers who last wrote and read it.
 * A read is entered only once a write comes near it, so most are never looked at thread by thread.
 */
#include "analyze/witness/block_run.h"

/* One thread's part in one event: 0 for none. */
typedef uint32_t Touch;

enum { THREAD_BITS = 10, WORD_BYTES = 4, READERS = 2, FIRST_CELLS = 256 };

typedef struct {
    Touch write, reads[READERS];
} ShadowCell;

typedef struct {
    int64_t least, end;
} ByteSpan;

typedef struct Shadow {
    ShadowCell *cells;
    uint32_t count, cell_bytes;
    uint32_t phase;
    ByteSpan written, read; /* in that phase; `read` covers only `pending` */
    Indices pending;
} Shadow;

static uint32_t touch_thread(Touch touch)
{
    return touch & ((1 << THREAD_BITS) - 1);
}

static const MemoryEvent *touch_event(const Run *run, Touch touch)
{
    return &run->events.items[(touch >> THREAD_BITS) - 1];
}

static bool is_current(const Run *run, Touch touch)
{
    return touch && touch_event(run, touch)->time >= run->ordering.phase_start;
}

static void widen(ByteSpan *span, const MemoryEvent *event)
{
    span->least = span->end ? MIN(span->least, event->least) : event->least;
    span->end = MAX(span->end, event->most + event->width);
}

static bool overlaps(ByteSpan span, const MemoryEvent *event)
{
    return event->least < span.end && span.least < event->most + event->width;
}

static const Contents *value_at(const MemoryEvent *event, uint32_t thread, int64_t offset)
{
    uint32_t into = (uint32_t)(offset - column_at(event->offsets, thread));
    return &event->values[into * event->value_count / event->width];
}

/* Only values that were followed, and were stored in like pieces, are known to differ. */
static bool may_write_alike(const Run *run, Touch a, Touch b, int64_t offset)
{
    const MemoryEvent *first = touch_event(run, a), *second = touch_event(run, b);
    if (!first->values || !second->values)
        return false;
    const Contents *x = value_at(first, touch_thread(a), offset),
                   *y = value_at(second, touch_thread(b), offset);
    bool is_reduced = x->flags & y->flags & FROM_BUTTERFLY &&
                      touch_thread(a) / WARP_SIZE == touch_thread(b) / WARP_SIZE;
    return is_reduced || !x->knowledge || !y->knowledge ||
           first->width / first->value_count != second->width / second->value_count ||
           column_at(x->column, touch_thread(a)) == column_at(y->column, touch_thread(b));
}

/* Whether a write leaves the word as it is: it stores what it had loaded, or what was stored. */
static bool is_silent(const Run *run, Touch write, Touch before, int64_t offset)
{
    const MemoryEvent *event = touch_event(run, write);
    uint32_t thread = touch_thread(write);
    if (!event->values)
        return false;
    const Contents *value = value_at(event, thread, offset);
    int64_t start = offset - offset % (event->width / event->value_count);
    if (!value->knowledge)
        return false;
    if ((uint64_t)column_at(value->column, thread) ==
        loaded_identity(run, event->allocation, start))
        return true;
    const MemoryEvent *earlier = before ? touch_event(run, before) : NULL;
    return earlier && earlier->values && earlier->deed == DOES_WRITE && event->deed == DOES_WRITE &&
           value_at(earlier, touch_thread(before), offset)->knowledge && is_current(run, before) &&
           may_write_alike(run, before, write, offset);
}

/* All threads may store one value and then read it. */
static bool has_written_too(const MemoryEvent *write, uint32_t thread, int64_t offset)
{
    return write->deed == DOES_WRITE && !write->is_conditional &&
           has_thread(write->threads, thread) &&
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

static bool is_excused(const Run *run, Touch a, Touch b, int64_t offset)
{
    const MemoryEvent *first = touch_event(run, a), *second = touch_event(run, b);
    bool is_same_warp = touch_thread(a) / WARP_SIZE == touch_thread(b) / WARP_SIZE;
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
    /* Lanes that load together have their data before one of them goes on to store. Libraries rely
     * on that in `s[t] += s[t + 16]; __syncwarp();`. */
    if (first->deed == DOES_READ)
        return is_same_warp && has_thread(first->threads, touch_thread(b));
    if (second->deed == DOES_READ)
        return has_written_too(first, touch_thread(b), offset) || is_silent(run, a, 0, offset);
    return may_write_alike(run, a, b, offset);
}

static bool is_in_next_iteration(const Run *run, const MemoryEvent *first)
{
    const Program *program = run->context->program;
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
static bool check_pair(Run *run, Touch a, Touch b, int64_t offset)
{
    const MemoryEvent *first = touch_event(run, a), *second = touch_event(run, b);
    uint32_t threads[] = {touch_thread(a), touch_thread(b)};
    uint32_t width = run->block.extent[0];
    run->has_duplicate_rows |= first == second && first->offsets.spread && width > 1 &&
                               threads[0] / width != threads[1] / width;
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

static bool may_conflict(const Run *run, Touch earlier, Touch touch)
{
    return is_current(run, earlier) && (touch_thread(earlier) != touch_thread(touch) ||
                                        touch_event(run, earlier)->time == NONE);
}

/* The cells of one event. */
typedef struct {
    const MemoryEvent *event;
    Touch stem;      /* its touch, without a thread */
    Touch oldest;    /* those before it are of earlier phases */
    uint32_t shift;  /* from bytes to cells */
    uint32_t count;  /* for each thread */
    uint32_t unused; /* a bit for each of those that is passed over */
    ThreadSet threads;
} CellSweep;

/* Of the readers of one address, the first two and the last stand for all. */
static ThreadSet few_readers(const ThreadSet *threads)
{
    ThreadSet few = {0}, left = *threads;
    for (int i = 0; i < 2 && first_thread(&left) != NONE; i++) {
        add_thread(&few, first_thread(&left));
        remove_threads(&left, &few);
    }
    for (uint32_t warp = MOST_WARPS; warp-- > 0;) {
        if (left.warps[warp]) {
            few.warps[warp] |= left.warps[warp] & (0 - left.warps[warp]);
            break;
        }
    }
    return few;
}

static CellSweep start_sweep(Run *run, const Shadow *shadow, uint32_t index)
{
    const MemoryEvent *event = &run->events.items[index];
    uint32_t shift = (uint32_t)__builtin_ctz(shadow->cell_bytes),
             element = MAX(event->step->form->type.bits / 8U, 1), count = 0;
    bool is_broadcast = event->deed == DOES_READ && !event->offsets.spread;
    CellSweep sweep = {.event = event,
                       .stem = (index + 1) << THREAD_BITS,
                       .oldest = (run->ordering.carried.count ? 1 : run->ordering.phase_start + 1)
                                 << THREAD_BITS,
                       .shift = shift,
                       .count = event->width >> shift,
                       .threads = is_broadcast ? few_readers(event->threads) : *event->threads};
    for (uint32_t i = 0; event->unused && i < MIN(sweep.count, 32); i++)
        sweep.unused |= (event->unused >> ((i << shift) / element) & 1) << i;
    for (uint32_t warp = 0; warp < run->store.warps; warp++)
        count += sweep.threads.warps[warp] ? WARP_SIZE : 0;
    run->store.work_left -= (int64_t)count * (1 + sweep.count);
    return sweep;
}

static bool is_passed_over(const CellSweep *sweep, uint32_t cell)
{
    return sweep->unused >> cell % 32 & 1;
}

static void check_reads(Run *run, Shadow *shadow, uint32_t index)
{
    const CellSweep sweep = start_sweep(run, shadow, index);
    const BlockColumn offsets = sweep.event->offsets;
    FOR_EACH_THREAD (thread, &sweep.threads) {
        int64_t first = column_at(offsets, thread) >> sweep.shift;
        for (uint32_t i = 0; i < sweep.count; i++) {
            Touch write = shadow->cells[first + i].write, touch = sweep.stem | thread;
            if (write >= sweep.oldest && !is_passed_over(&sweep, i) &&
                may_conflict(run, write, touch) &&
                check_pair(run, write, touch, (first + i) << sweep.shift))
                return;
        }
    }
}

/* Of all readers a cell keeps the first, and one that is as far from that as can be. */
static void enter_reads(Run *run, Shadow *shadow, uint32_t index)
{
    const CellSweep sweep = start_sweep(run, shadow, index);
    const BlockColumn offsets = sweep.event->offsets;
    Touch oldest = (run->ordering.phase_start + 1) << THREAD_BITS;
    FOR_EACH_THREAD (thread, &sweep.threads) {
        ShadowCell *cells = shadow->cells + (column_at(offsets, thread) >> sweep.shift);
        for (uint32_t i = 0; i < sweep.count; i++) {
            Touch *reads = cells[i].reads;
            uint32_t first = touch_thread(reads[0]), second = touch_thread(reads[1]);
            if (is_passed_over(&sweep, i))
                continue;
            if (reads[0] < oldest || first == thread)
                reads[0] = sweep.stem | thread;
            else if (reads[1] < oldest || second == thread ||
                     ((first ^ second) < WARP_SIZE && (first ^ thread) >= WARP_SIZE))
                reads[1] = sweep.stem | thread;
        }
    }
}

static bool check_write(Run *run, const ShadowCell *cell, Touch touch, int64_t offset)
{
    if (may_conflict(run, cell->write, touch) && check_pair(run, cell->write, touch, offset))
        return true;
    for (int i = 0; i < READERS; i++)
        if (may_conflict(run, cell->reads[i], touch) &&
            !is_silent(run, touch, cell->write, offset) &&
            check_pair(run, cell->reads[i], touch, offset))
            return true;
    return false;
}

static void enter_writes(Run *run, Shadow *shadow, uint32_t index)
{
    const CellSweep sweep = start_sweep(run, shadow, index);
    const BlockColumn offsets = sweep.event->offsets;
    bool has_raced = false;
    FOR_EACH_THREAD (thread, &sweep.threads) {
        int64_t first = column_at(offsets, thread) >> sweep.shift;
        for (uint32_t i = 0; i < sweep.count; i++) {
            ShadowCell *cell = &shadow->cells[first + i];
            if (!has_raced && (cell->write >= sweep.oldest || cell->reads[0] >= sweep.oldest))
                has_raced = check_write(run, cell, sweep.stem | thread, (first + i) << sweep.shift);
            cell->write = sweep.stem | thread;
        }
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
    ShadowCell *cells = ARENA_NEW(run->arena, ShadowCell, count);
    for (uint32_t i = 0; i < shadow->count * parts; i++)
        cells[i] = shadow->cells[i / parts];
    arena_release(run->arena, shadow->cells, shadow->count * sizeof(ShadowCell));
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
        shadow->written = shadow->read = (ByteSpan){0};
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
        enter_reads(run, shadow, *read);
    }
    shadow->pending.count = 0;
    shadow->read = (ByteSpan){0};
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
    (event->deed == DOES_READ ? check_reads : enter_writes)(run, shadow, index);
}
