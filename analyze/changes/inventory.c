/* What came, went or was replaced among the events. Each is counted for one iteration of the
 * source's loop, and as the instruction that it is: a vector access is one. */
#include "analyze/changes/edit.h"
#include "analyze/facts/owners.h"
#include "analyze/facts/symbols.h"
#include "analyze/values/logic.h"

ChangeKind kind_of_event(const Event *event)
{
    static const ChangeKind KINDS[] = {
        [EVENT_BARRIER] = CHANGE_OF_BARRIER, [EVENT_ATOMIC] = CHANGE_OF_ATOMIC,
        [EVENT_WARP] = CHANGE_OF_WARP,       [EVENT_TENSOR] = CHANGE_OF_TENSOR,
        [EVENT_CALL] = CHANGE_OF_CALL,       [EVENT_ROUTINE] = CHANGE_OF_CALL,
        [EVENT_FOLLOWED] = CHANGE_OF_CALL,   [EVENT_RETURN] = CHANGE_OF_ARITHMETIC,
        [EVENT_UNKNOWN] = CHANGE_UNKNOWN};
    if (event->sort != EVENT_LOAD && event->sort != EVENT_STORE && event->sort != EVENT_TRANSFER)
        return KINDS[event->sort];
    return event->span.space == SPACE_SHARED ? CHANGE_OF_SHARED_MEMORY : CHANGE_OF_GLOBAL_MEMORY;
}

ChangeKinds synchronising_kinds_in(const Edit *e, int side, Range events)
{
    ChangeKinds kinds = 0;
    FOR_EACH_INDEX (i, events) {
        const Event *event = event_at(e->al, side, i);
        for (EventSort sort = 0; synchronises(sort); sort++)
            if (event->sort == sort || event->callee_sorts >> sort & 1)
                kinds |= kind_bit(kind_of_event(&(Event){.sort = sort}));
    }
    return kinds;
}

Article article_of(const Edit *e, int side, const Event *event)
{
    Article article = {event->sort == EVENT_FOLLOWED ? EVENT_CALL : event->sort, event->span.space,
                       .mnemonic = event->form->text};
    const Sites *sites = &e->d->sides[side]->sites;
    if (event->sort == EVENT_ROUTINE) {
        article.is_fast = sites->items[sites->of_statement[event->statement]].kind == SITE_FAST;
        article.callee = event->callee;
    } else if (event->callee) {
        Owner owner = owner_of_call(event->callee);
        article.callee =
            owner == OWNER_PRINTF ? "printf"
            : owner == OWNER_ASSERT
                ? "assert"
                : base_name(e->arena, demangle(e->arena, without_noise(e->arena, event->callee)));
    }
    article.array = event->span.address && event->sort != EVENT_RETURN
                        ? address_base(event->span.address)
                        : NULL;
    return article;
}

const Value *full_guard(Edit *e, int side, const Event *event)
{
    const Value *guard = event->guard;
    for (uint32_t loop = event->loop; loop != NONE; loop = loop_at(e->al, side, loop)->parent)
        guard = both(e->table, guard, loop_at(e->al, side, loop)->guard);
    return guard;
}

Whereabouts whereabouts_of(Edit *e, int side, const Event *event)
{
    const Value *guard = synchronises(event->sort) || event->callee_sorts
                             ? full_guard(e, side, event)
                             : truth(e->table, true);
    return (Whereabouts){depth_of(e->al, side, event->loop), false, is_true(guard) ? NULL : guard};
}

/* All events of one article. */
typedef struct {
    ChangeKind kind;
    int64_t totals[SIDES];
    Indices events[SIDES]; /* those that nothing on the other side cancels */
} EventStock;

typedef ARRAY(EventStock) EventStocks;

/* The width and cache hints of an access count here, but not the type that its bits are called. */
static uint64_t article_key(const Edit *e, int side, const Event *event)
{
    const Form *form = event->form;
    if (event->sort == EVENT_ROUTINE)
        return hash_mix(event->key, !math_flags_differ(e->d) && !compilers_differ(e->d) &&
                                        article_of(e, side, event).is_fast);
    if ((event->sort != EVENT_LOAD && event->sort != EVENT_STORE) || compilers_differ(e->d))
        return event->key;
    uint64_t key = hash_mix(event->key, (uint64_t)form->type.bits * form->lanes << 8 | form->space);
    for (const char *dot = strchr(form->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = strcspn(dot + 1, ".");
        if (is_access_qualifier(dot + 1, length))
            key = hash_mix(key, hash_bytes(dot + 1, length));
    }
    return key;
}

/* Another compiler and an optimiser both keep what else is counted. */
static bool is_counted(const Edit *e, int side, const Event *event)
{
    CauseId cause = e->d->causes[side][event->statement];
    if (event->sort == EVENT_MERGED || (event->element && !compilers_differ(e->d)))
        return false;
    if (event->sort == EVENT_FOLLOWED)
        return !compilers_differ(e->d) && !has_cause(e, CAUSE_INLINING);
    if (event->sort == EVENT_LOAD)
        return !compilers_differ(e->d);
    return event->sort != EVENT_ROUTINE || cause != CAUSE_PRECISE_MATH ||
           !is_from_build(e->d, cause);
}

static bool has_partner_alike(const Edit *e, int side, uint32_t index)
{
    uint32_t partner = e->al->partners[side][index];
    return partner != NONE && is_counted(e, side ^ 1, event_at(e->al, side ^ 1, partner)) &&
           article_key(e, side ^ 1, event_at(e->al, side ^ 1, partner)) ==
               article_key(e, side, event_at(e->al, side, index));
}

/* A barrier that left an unrolled loop has one copy there for its partner, and its row. */
static bool is_copy_of_moved(const Edit *e, int side, const Event *event)
{
    if (!synchronises(event->sort) || event->loop == NONE ||
        loop_at(e->al, side, event->loop)->copies == 1)
        return false;
    const TracedLoop *loop = loop_at(e->al, side, event->loop);
    uint32_t alike = 0, moved = 0;
    FOR_EACH_INDEX (i, loop->events) {
        uint32_t partner = e->al->partners[side][i];
        alike += event_at(e->al, side, i)->key == event->key;
        moved += event_at(e->al, side, i)->key == event->key && partner != NONE &&
                 depth_of(e->al, side ^ 1, event_at(e->al, side ^ 1, partner)->loop) != loop->depth;
    }
    return moved * loop->copies == alike;
}

static EventStocks take_stock(Edit *e)
{
    EventStocks stocks = {0};
    Map stock_of = {0};
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < e->al->traces[side].events.count; i++) {
            const Event *event = event_at(e->al, side, i);
            if (!is_counted(e, side, event))
                continue;
            uint32_t index =
                *map_at(e->arena, &stock_of,
                        hash_mix(article_key(e, side, event), kind_of_event(event)), stocks.count);
            if (index >= stocks.count)
                ARRAY_PUSH(e->arena, &stocks, (EventStock){.kind = kind_of_event(event)});
            stocks.items[index].totals[side]++;
            if (!has_partner_alike(e, side, i) &&
                (e->al->partners[side][i] != NONE || !is_copy_of_moved(e, side, event)))
                ARRAY_PUSH(e->arena, &stocks.items[index].events[side], i);
        }
    }
    return stocks;
}

/* A load or a routine shows where its value is used, so for those only the number is news. Any
 * other event that found no partner is told, though another of its like came or went. */
static void cancel_alike(const Edit *e, EventStock *stock)
{
    uint32_t common = MIN(stock->events[SIDE_A].count, stock->events[SIDE_B].count);
    if (!common || event_at(e->al, SIDE_B, stock->events[SIDE_B].items[0])->sort < EVENT_LOAD)
        return;
    for (int side = 0; side < SIDES; side++) {
        Indices *events = &stock->events[side];
        uint32_t kept = 0, spare = events->count - common;
        FOR_EACH (const uint32_t, index, events) /* those whose shape the other side has go first */
            if (kept < spare && (e->al->partners[side][*index] == NONE ||
                                 (uint32_t)(events->items + events->count - index) <= spare - kept))
                events->items[kept++] = *index;
        events->count = kept;
    }
}

static uint32_t copies_round(const Edit *e, int side, uint32_t loop)
{
    uint32_t copies = 1;
    for (; loop != NONE && copies <= MOST_UNROLLED; loop = loop_at(e->al, side, loop)->parent)
        copies *= loop_at(e->al, side, loop)->copies;
    return copies;
}

/* The places in the source of the barriers and the like that have partners. */
static Map kept_positions(Edit *e, int side)
{
    Map kept = {0};
    for (uint32_t i = 0; i < e->al->traces[side].events.count; i++)
        if (synchronises(event_at(e->al, side, i)->sort) && has_partner_alike(e, side, i))
            map_put(e->arena, &kept,
                    source_position(module_on(e, side), event_at(e->al, side, i)->statement), true);
    return kept;
}

/* How many the source has: the copies of one statement, or of one new place in the source, are one.
 */
static int64_t count_in_source(Edit *e, int side, const Indices *events, bool *is_unrolled)
{
    Map places = {0}, loops = {0}, kept = kept_positions(e, side);
    int64_t count = 0;
    FOR_EACH (const uint32_t, index, events) {
        const Event *event = event_at(e->al, side, *index);
        uint64_t position =
            synchronises(event->sort) ? source_position(module_on(e, side), event->statement) : 0;
        position = map_get(&kept, position) == NONE ? position : 0;
        bool is_own = range_holds(function_of(e->d, e->part, side)->statements, event->statement);
        uint32_t *rank = map_at(e->arena, &loops, event->loop, 0);
        bool is_new = position && is_own ? !(*map_at(e->arena, &places, position, 0))++
                      : event->loop != NONE && copies_round(e, side, event->loop) > 1
                          ? (*rank)++ % copies_round(e, side, event->loop) == 0
                          : !is_own || !(*map_at(e->arena, &places, event->statement, 0))++;
        count += is_new;
        *is_unrolled |= !is_new && event->loop == NONE;
    }
    return count;
}

static void describe_side(Edit *e, Clause *clause, int side, const EventStock *stock)
{
    const Indices *events = &stock->events[side];
    bool is_unrolled = false;
    clause->numbers[side] = count_in_source(e, side, events, &is_unrolled);
    clause->articles[side] = article_of(e, side, event_at(e->al, side, events->items[0]));
    Whereabouts *place = &clause->places[side];
    *place = whereabouts_of(e, side, event_at(e->al, side, events->items[0]));
    FOR_EACH (const uint32_t, index, events) {
        const Event *event = event_at(e->al, side, *index);
        Whereabouts own = whereabouts_of(e, side, event);
        place->is_mixed |= own.depth != place->depth;
        place->guard = own.guard && place->guard && own.guard->shape == place->guard->shape
                           ? place->guard
                           : NULL;
        if (!event->span.address ||
            address_base(event->span.address) != clause->articles[side].array)
            clause->articles[side].array = NULL;
    }
    place->depth += is_unrolled;
}

/* Whether each event of one stock has its partner in another. */
static bool gave_way_to(const Edit *e, const EventStock *old, const EventStock *new)
{
    if (!old->events[SIDE_A].count || !new->events[SIDE_B].count || old->kind != new->kind)
        return false;
    const Event *first[] = {event_at(e->al, SIDE_A, old->events[SIDE_A].items[0]),
                            event_at(e->al, SIDE_B, new->events[SIDE_B].items[0])};
    if (first[SIDE_A]->sort == EVENT_ROUTINE)
        return first[SIDE_A]->key == first[SIDE_B]->key &&
               old->events[SIDE_A].count == new->events[SIDE_B].count;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, index, &(side ? new : old)->events[side]) {
            uint32_t partner = e->al->partners[side][*index];
            if (partner == NONE || article_key(e, side ^ 1, event_at(e->al, side ^ 1, partner)) !=
                                       article_key(e, side ^ 1, first[side ^ 1]))
                return false;
        }
    }
    return true;
}

static void take_events(Edit *e, Change *change, EventStock *stock, int side)
{
    FOR_EACH (const uint32_t, index, &stock->events[side])
        point_to(e, change, side, event_at(e->al, side, *index)->statement);
    stock->events[side].count = 0;
}

static void tell_replacements(Edit *e, Change *change, EventStocks *stocks, EventStock *stock)
{
    for (uint32_t i = 0; stock->events[SIDE_A].count && i < stocks->count; i++) {
        if (!gave_way_to(e, stock, &stocks->items[i]))
            continue;
        Clause *clause = add_clause(e, change, SAYS_REPLACEMENT);
        describe_side(e, clause, SIDE_A, stock);
        describe_side(e, clause, SIDE_B, &stocks->items[i]);
        take_events(e, change, stock, SIDE_A);
        take_events(e, change, &stocks->items[i], SIDE_B);
    }
}

static void tell_counts(Edit *e, Change *change, EventStock *stock)
{
    for (int side = SIDES; side-- > 0;) {
        if (!stock->events[side].count)
            continue;
        Clause *clause = add_clause(e, change, SAYS_COUNT);
        describe_side(e, clause, side, stock);
        clause->side = side;
        /* "More" and "fewer" are said only where the total bears them out. */
        clause->count = stock->totals[side ^ 1] && stock->totals[side] - stock->totals[side ^ 1] ==
                                                       (int64_t)stock->events[side].count;
        take_events(e, change, stock, side);
    }
}

/* What only one side has is news, however few there are. */
static int most_changed_first(const void *left, const void *right)
{
    const EventStock *a = left, *b = right;
    bool is_news[] = {!a->totals[SIDE_A] || !a->totals[SIDE_B],
                      !b->totals[SIDE_A] || !b->totals[SIDE_B]};
    return is_news[0] != is_news[1] ? COMPARE(is_news[1], is_news[0])
                                    : COMPARE(b->events[SIDE_A].count + b->events[SIDE_B].count,
                                              a->events[SIDE_A].count + a->events[SIDE_B].count);
}

/* Whether the two sides were counted for the same stretch of the source. */
static bool is_certain(Edit *e, const EventStock *stock)
{
    bool is_restructured = compilers_differ(e->d) || has_cause(e, CAUSE_UNROLLING);
    if (stock->kind == CHANGE_UNKNOWN || stock->kind == CHANGE_OF_ARITHMETIC)
        return false;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, index, &stock->events[side]) {
            const Event *event = event_at(e->al, side, *index);
            uint32_t partner = event->loop == NONE ? NONE : e->al->loops[side][event->loop].partner;
            if (!stock->totals[side ^ 1] &&
                (!compilers_differ(e->d) || event->sort <= EVENT_TENSOR))
                continue;
            /* A compiler may copy a barrier into the arms of a branch. */
            if ((compilers_differ(e->d) &&
                 (event->sort > EVENT_TENSOR || stock->events[side ^ 1].count ||
                  !is_true(full_guard(e, side, event)))) ||
                (is_restructured && is_lone_loop(e->al, side, event->loop)) ||
                (partner != NONE &&
                 loop_at(e->al, side ^ 1, partner)->copies !=
                     loop_at(e->al, side, event->loop)->copies &&
                 is_restructured))
                return false;
            for (uint32_t loop = 0; is_restructured && loop < e->al->traces[side ^ 1].loops.count;
                 loop++)
                if (e->al->loops[side ^ 1][loop].partner == NONE && event->loop == NONE)
                    return false;
        }
    }
    return true;
}

/* Writes that came and others that went may be the same ones, with other addresses and values. An
 * access with an order of its own is an atomic or a fence in the source. */
static ChangeKinds hidden_kinds(const Edit *e, const EventStocks *stocks, ChangeKind kind)
{
    bool has_lone[SIDES] = {false, false}, has_write[SIDES] = {false, false}, writes = false;
    ChangeKinds kinds = 0;
    FOR_EACH (const EventStock, stock, stocks) {
        for (int side = 0; side < SIDES; side++) {
            FOR_EACH (const uint32_t, index, &stock->events[side]) {
                const Event *event = event_at(e->al, side, *index);
                bool is_lone = e->al->partners[side][*index] == NONE && event->sort < EVENT_LOAD &&
                               event->inputs.count;
                has_write[side] |= is_lone && is_write(event);
                if (stock->kind != kind)
                    continue;
                has_lone[side] |= is_lone && kind != CHANGE_OF_BARRIER;
                writes |= is_lone && is_write(event);
                if (has_modifier(event->form, "acquire") || has_modifier(event->form, "release"))
                    kinds |= kind_bit(CHANGE_OF_BARRIER) | kind_bit(CHANGE_OF_ATOMIC);
            }
        }
    }
    if ((has_lone[SIDE_A] && has_lone[SIDE_B]) ||
        (writes && has_write[SIDE_A] && has_write[SIDE_B]))
        kinds |= kind_bit(CHANGE_OF_ARITHMETIC) | kind_bit(CHANGE_OF_ADDRESS) |
                 kind_bit(CHANGE_OF_CONSTANT) | kind_bit(CHANGE_OF_CONDITION);
    return kinds;
}

static void set_aside(Edit *e, EventStock *stock, ChangeKinds hidden)
{
    ChangeKinds kinds = stock->kind == CHANGE_UNKNOWN ? kind_bit(CHANGE_UNKNOWN) - 1
                                                      : kind_bit(stock->kind) | hidden;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, index, &stock->events[side])
            add_unknown(e, kinds, side, event_at(e->al, side, *index)->statement);
        stock->events[side].count = 0;
    }
}

void take_inventory(Edit *e)
{
    EventStocks stocks = take_stock(e);
    FOR_EACH (EventStock, stock, &stocks)
        cancel_alike(e, stock);
    ARRAY_SORT(&stocks, most_changed_first);
    ChangeKinds hidden[CHANGE_KIND_COUNT];
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        hidden[kind] = hidden_kinds(e, &stocks, kind);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        Change change = {kind, hidden[kind], .uses = 1};
        FOR_EACH (EventStock, stock, &stocks)
            if (stock->kind == kind && !is_certain(e, stock))
                set_aside(e, stock, change.may_be);
        FOR_EACH (EventStock, stock, &stocks)
            if (stock->kind == kind)
                tell_replacements(e, &change, &stocks, stock);
        FOR_EACH (EventStock, stock, &stocks)
            if (stock->kind == kind)
                tell_counts(e, &change, stock);
        FOR_EACH (Clause, clause, &change.clauses)
            for (int side = 0; side < SIDES; side++)
                clause->places[side].guard = as_shown(e->al, side, clause->places[side].guard);
        if (change.clauses.count)
            ARRAY_PUSH(e->arena, &e->changes, change);
    }
}
