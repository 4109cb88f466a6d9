/* Events that changed places with one that they must not pass: an access with a barrier, or with
 * another access to memory that may be the same. */
#include "analyze/changes/edit.h"
#include "analyze/values/logic.h"

enum { FARTHEST = 256, MOST_CROSSINGS = 64, MOST_PHASES = 32 };

typedef enum { ARE_INDEPENDENT, MAY_CONFLICT, CONFLICT } Dependence;

static bool orders_memory(const Event *event)
{
    return event->sort == EVENT_BARRIER || event->callee_sorts >> EVENT_BARRIER & 1;
}

/* Read-only data may be loaded early, but not before the grid that writes it has ended. */
static bool is_ordered_by(const Event *event, const Event *barrier)
{
    if (event->sort == EVENT_WARP || event->sort == EVENT_RETURN ||
        event->span.space == SPACE_LOCAL || event->span.space == SPACE_CONST ||
        event->span.space == SPACE_PARAM)
        return false;
    if (event->form->opcode == OP_MMA || event->form->opcode == OP_TEX)
        return false;
    return !(event->form->modifiers & MOD_NC) || barrier->form->opcode == OP_GRIDDEPCONTROL;
}

static bool is_access(const Event *event)
{
    return event->sort == EVENT_LOAD || is_write(event);
}

/* With __restrict__ the compiler itself reorders accesses through two pointers. */
static Dependence conflict_between(Edit *e, const Event *x, const Event *y)
{
    if (orders_memory(x) || orders_memory(y))
        return (orders_memory(x) ? is_ordered_by(y, x) && (x->key != y->key || x->guard != y->guard)
                                 : is_ordered_by(x, y))
                   ? CONFLICT
                   : ARE_INDEPENDENT;
    if ((x->sort == EVENT_LOAD && y->sort == EVENT_LOAD) ||
        (x->form->modifiers | y->form->modifiers) & MOD_NC || x->sort == EVENT_WARP ||
        y->sort == EVENT_WARP || x->form->opcode == OP_MMA || y->form->opcode == OP_MMA ||
        !may_alias(e->table, x->span, y->span))
        return ARE_INDEPENDENT;
    return is_access(x) && is_access(y) && x->span.address && y->span.address &&
                   address_base(x->span.address) == address_base(y->span.address)
               ? CONFLICT
               : MAY_CONFLICT;
}

static Dependence dependence_of(Edit *e, const Event *x, const Event *y)
{
    Dependence dependence = conflict_between(e, x, y);
    return dependence && exclude_each_other(e->table, x->reach, y->reach) ? ARE_INDEPENDENT
                                                                          : dependence;
}

/* `first` and `second` are in A's order. */
static void try_crossing(Edit *e, ListEntry first, ListEntry second)
{
    const Event *of_a[] = {event_at(e->al, SIDE_A, first.key), event_at(e->al, SIDE_A, second.key)};
    const Event *of_b[] = {event_at(e->al, SIDE_B, first.item),
                           event_at(e->al, SIDE_B, second.item)};
    if (first.key == second.key || (of_a[0]->sort == EVENT_LOAD && of_a[1]->sort == EVENT_LOAD))
        return;
    Dependence dependence = dependence_of(e, of_a[0], of_a[1]);
    dependence = dependence ? MIN(dependence, dependence_of(e, of_b[0], of_b[1])) : dependence;
    if (!dependence ||
        loop_key(e->al, SIDE_A, of_a[0]->loop) != loop_key(e->al, SIDE_B, of_b[0]->loop) ||
        loop_key(e->al, SIDE_A, of_a[1]->loop) != loop_key(e->al, SIDE_B, of_b[1]->loop))
        return;
    int cited = orders_memory(of_b[0]) ? 0 : 1;
    ValuePair pair = {.origins = {of_a[cited]->statement, of_b[cited]->statement}, .loop = NONE};
    Finding *finding = add_finding(
        e, &pair, orders_memory(of_b[cited]) ? CHANGE_OF_BARRIER : CHANGE_OF_PLACE, SAYS_CROSSING);
    finding->change.may_be =
        kind_bit(CHANGE_OF_PLACE) |
        (of_b[0]->sort == EVENT_ATOMIC || of_b[1]->sort == EVENT_ATOMIC ? kind_bit(CHANGE_OF_ATOMIC)
                                                                        : 0);
    finding->is_doubtful = compilers_differ(e->d) || (is_in_doubt(e->al, SIDE_B, of_b[0]->loop) &&
                                                      !orders_memory(of_b[cited]));
    finding->is_weak = dependence == MAY_CONFLICT;
    only_clause(finding)->articles[SIDE_A] = article_of(e, SIDE_B, of_b[0]);
    only_clause(finding)->articles[SIDE_B] = article_of(e, SIDE_B, of_b[1]);
}

/* The stretches between the barriers of both sides in which an array is read, or written. */
typedef struct {
    uint32_t phases[SIDES];
    const Event *accesses[SIDES][MOST_PHASES];
} Timetable;

typedef ARRAY(Timetable) Timetables;

/* False unless each barrier has a partner. */
static bool read_phases(Edit *e, int side, Map *by_array, Timetables *tables,
                        const Event **barriers)
{
    uint32_t phase = 0;
    for (uint32_t i = 0; i < e->al->traces[side].events.count; i++) {
        const Event *event = event_at(e->al, side, i);
        const Value *base =
            is_access(event) && event->span.address ? address_base(event->span.address) : NULL;
        if (orders_memory(event) && (e->al->partners[side][i] == NONE || phase + 1 == MOST_PHASES))
            return false;
        if (orders_memory(event))
            barriers[phase++] = event;
        if (!base || (event->span.space != SPACE_SHARED && event->sort == EVENT_LOAD) ||
            event->span.space == SPACE_LOCAL)
            continue;
        uint32_t index =
            *map_at(e->arena, by_array, base->shape + (event->sort == EVENT_LOAD), tables->count);
        if (index >= tables->count)
            ARRAY_PUSH(e->arena, tables, (Timetable){.phases = {0}});
        tables->items[index].phases[side] |= 1U << phase;
        tables->items[index].accesses[side][phase] = event;
    }
    return phase;
}

/* An access that has passed a barrier may have no partner, as when it is now in a loop. */
static void compare_phases(Edit *e)
{
    Map by_array = {0};
    Timetables tables = {0};
    const Event *barriers[SIDES][MOST_PHASES];
    if (!read_phases(e, SIDE_A, &by_array, &tables, barriers[SIDE_A]) ||
        !read_phases(e, SIDE_B, &by_array, &tables, barriers[SIDE_B]))
        return;
    FOR_EACH (const Timetable, table, &tables) {
        uint32_t left = table->phases[SIDE_A] & ~table->phases[SIDE_B],
                 entered = table->phases[SIDE_B] & ~table->phases[SIDE_A];
        if (!left || !entered)
            continue;
        int was = __builtin_ctz(left), is = __builtin_ctz(entered), passed = MIN(was, is);
        ValuePair pair = {
            .origins = {barriers[SIDE_A][passed]->statement, barriers[SIDE_B][passed]->statement},
            .loop = NONE,
            .is_doubtful = compilers_differ(e->d)};
        Clause *clause = only_clause(add_finding(e, &pair, CHANGE_OF_BARRIER, SAYS_CROSSING));
        clause->articles[is < was] = article_of(e, SIDE_B, table->accesses[SIDE_B][is]);
        clause->articles[is > was] = article_of(e, SIDE_B, barriers[SIDE_B][passed]);
    }
}

static int by_old_order(const void *left, const void *right)
{
    return COMPARE(((const ListEntry *)left)->key, ((const ListEntry *)right)->key);
}

void find_crossings(Edit *e)
{
    ListEntries *pairs = &e->load_pairs;
    uint32_t known = e->findings.count;
    for (uint32_t i = 0; i < e->al->traces[SIDE_A].events.count; i++)
        if (e->al->partners[SIDE_A][i] != NONE && event_at(e->al, SIDE_A, i)->sort != EVENT_LOAD)
            ARRAY_PUSH(e->arena, pairs, (ListEntry){i, e->al->partners[SIDE_A][i]});
    ARRAY_SORT(pairs, by_old_order);
    uint32_t *highest = new_indices(e->arena, pairs->count); /* of B's places up to each pair */
    for (uint32_t i = 0; i < pairs->count &&
                         !(compilers_differ(e->d) && e->findings.count > known + MOST_CROSSINGS);
         i++) {
        ListEntry second = pairs->items[i];
        uint32_t before = e->findings.count;
        highest[i] = MAX(second.item, i ? highest[i - 1] : 0);
        for (uint32_t j = i;
             j-- > i - MIN(i, FARTHEST) && highest[j] > second.item && e->findings.count == before;)
            if (pairs->items[j].item > second.item)
                try_crossing(e, pairs->items[j], second);
        if (e->findings.count > known + MOST_CROSSINGS && ARRAY_LAST(&e->findings)->is_weak)
            e->findings.count = before;
    }
    bool has_barrier_row = false;
    for (uint32_t i = known; i < e->findings.count; i++)
        has_barrier_row |= e->findings.items[i].change.kind == CHANGE_OF_BARRIER;
    if (!has_barrier_row)
        compare_phases(e);
}
