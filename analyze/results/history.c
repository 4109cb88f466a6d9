#include "analyze/results/history.h"

#include "analyze/values/alias.h"

/* Looking at a deed costs far less than making a term. */
enum { DEEDS_PER_STEP = 16 };

typedef struct {
    const ThreadDeed *deed;
    uint32_t level;   /* the longest chain of conflicts that leads to it */
    uint32_t highest; /* of the levels up to it */
} Ranked;

typedef ARRAY(Ranked) RankedDeeds;

Stretch stretch_at(TermTable *terms, Space space, const Value *address, uint32_t bytes,
                   Regions regions)
{
    Stretch stretch = {space, address, .bytes = bytes, .regions = regions};
    int64_t low_offset;
    stretch.stem = without_offset(&terms->table, address, &stretch.offset);
    stretch.low_stem = without_offset(
        &terms->table, resized(&terms->table, stretch.stem, 32, KIND_UNSIGNED), &low_offset);
    stretch.low_offset = (uint32_t)low_offset + (uint32_t)stretch.offset;
    return stretch;
}

Stretch stretch_within(TermTable *terms, const Stretch *whole, uint32_t first, uint32_t bytes)
{
    Stretch part = *whole;
    part.address = offset_by(&terms->table, whole->address, first);
    part.offset = (int64_t)((uint64_t)whole->offset + first);
    part.low_offset += first;
    part.bytes = bytes;
    return part;
}

static bool lie_apart(const Stretch *a, const Stretch *b)
{
    if (a->variable && b->variable && a->variable != b->variable)
        return true;
    return a->address && b->address && a->space == b->space && a->low_stem == b->low_stem &&
           b->low_offset - a->low_offset >= a->bytes && a->low_offset - b->low_offset >= b->bytes;
}

static bool conflicts(TermTable *terms, const ThreadDeed *deed, const Stretch *stretch,
                      const Value *guard)
{
    return deed->stretch.regions & stretch->regions && !lie_apart(&deed->stretch, stretch) &&
           (deed->guard == guard || conjunction(terms, deed->guard, guard) != terms->never);
}

/* The last deed before `end` that does not commute with an access, or NULL. */
static ThreadDeed *last_conflict(TermTable *terms, const ThreadHistory *history, uint32_t end,
                                 const Stretch *stretch, const Value *guard)
{
    uint32_t at = end;
    while (at && !conflicts(terms, &history->items[at - 1], stretch, guard))
        at--;
    spend(terms, (end - at) / DEEDS_PER_STEP);
    return at ? &history->items[at - 1] : NULL;
}

static bool has_stem_of(const ThreadDeed *deed, const Stretch *stretch)
{
    return deed->value && deed->stretch.space == stretch->space &&
           deed->stretch.stem == stretch->stem;
}

ThreadDeed *store_to_merge(TermTable *terms, ThreadHistory *history, const Stretch *stretch,
                           const Value *guard)
{
    spend(terms, history->count / DEEDS_PER_STEP);
    for (uint32_t at = history->count; at-- > 0;) {
        ThreadDeed *deed = &history->items[at];
        if (has_stem_of(deed, stretch) && deed->stretch.offset == stretch->offset &&
            deed->stretch.bytes == stretch->bytes)
            return deed;
        if (conflicts(terms, deed, stretch, guard))
            break;
    }
    return NULL;
}

void set_store(TermTable *terms, ThreadDeed *store, const Stretch *stretch, const Value *value,
               const Value *guard)
{
    *store = (ThreadDeed){
        term(terms, TERM_STORE, 0, stretch->space, OPERANDS(stretch->address, value, guard)), guard,
        *stretch, value};
}

static int compare_ranks(const void *left, const void *right)
{
    const Ranked *a = left, *b = right;
    return a->level != b->level ? COMPARE(a->level, b->level)
                                : COMPARE(a->deed->term->id, b->deed->term->id);
}

/* The Foata normal form of deeds that are given latest first. */
static const Value *in_normal_order(TermTable *terms, Arena *scratch, RankedDeeds *deeds)
{
    for (uint32_t i = deeds->count; i-- > 0 && !terms->obstacle;) {
        Ranked *own = &deeds->items[i], *earlier = own + 1, *end = deeds->items + deeds->count;
        own->level = 1;
        for (; earlier < end && earlier->highest >= own->level; earlier++)
            if (earlier->level >= own->level &&
                conflicts(terms, earlier->deed, &own->deed->stretch, own->deed->guard))
                own->level = earlier->level + 1;
        own->highest = MAX(own->level, own + 1 < end ? own[1].highest : 0);
        spend(terms, (earlier - own) / DEEDS_PER_STEP);
    }
    ARRAY_SORT(deeds, compare_ranks);
    Values members = {0};
    FOR_EACH (const Ranked, ranked, deeds)
        ARRAY_PUSH(scratch, &members, ranked->deed->term);
    spend(terms, members.count / 4);
    const Value *list = term_list(terms, &members);
    arena_free(scratch);
    return list;
}

/* An effect's term says which of the thread's effects it is. That the sides have done the same
 * before it is shown at the end, when their whole histories are compared. */
static bool hides_the_past(TermTable *terms, const ThreadDeed *deed, Regions regions,
                           const Value *guard)
{
    return is_term(deed->term, TERM_EFFECT) && !(regions & ~deed->stretch.regions) &&
           implies(terms, guard, deed->guard);
}

static const Value *conflicts_term(TermTable *terms, const ThreadHistory *history, uint32_t end,
                                   const Stretch *stretch, const Value *guard)
{
    Arena scratch = {0};
    RankedDeeds deeds = {0};
    for (const ThreadDeed *deed; (deed = last_conflict(terms, history, end, stretch, guard));) {
        ARRAY_PUSH(&scratch, &deeds, (Ranked){.deed = deed});
        end = hides_the_past(terms, deed, stretch->regions, guard)
                  ? 0
                  : (uint32_t)(deed - history->items);
    }
    return in_normal_order(terms, &scratch, &deeds);
}

const Value *history_term(TermTable *terms, const ThreadHistory *history, Regions regions,
                          const Value *guard)
{
    return conflicts_term(terms, history, history->count, &(Stretch){.regions = regions}, guard);
}

const Value *deeds_term(TermTable *terms, const ThreadHistory *history, uint32_t first,
                        Regions regions)
{
    Arena scratch = {0};
    RankedDeeds deeds = {0};
    for (uint32_t at = history->count; at-- > first;)
        if (history->items[at].stretch.regions & regions)
            ARRAY_PUSH(&scratch, &deeds, (Ranked){.deed = &history->items[at]});
    return in_normal_order(terms, &scratch, &deeds);
}

static const Value *read_before(TermTable *terms, const ThreadHistory *history, uint32_t end,
                                const Stretch *stretch, const Value *guard);

static const Value *read_halves(TermTable *terms, const ThreadHistory *history, uint32_t end,
                                const Stretch *stretch, const Value *guard)
{
    uint32_t half = stretch->bytes / 2;
    Stretch low = stretch_within(terms, stretch, 0, half),
            high = stretch_within(terms, stretch, half, half);
    const Value *first = read_before(terms, history, end, &low, guard);
    return packed(terms, first, read_before(terms, history, end, &high, guard));
}

static const Value *read_from_store(TermTable *terms, const ThreadHistory *history,
                                    const ThreadDeed *store, const Stretch *stretch,
                                    const Value *guard)
{
    uint32_t at = (uint32_t)(store - history->items);
    uint64_t first = (uint64_t)stretch->offset - (uint64_t)store->stretch.offset;
    if (first >= store->stretch.bytes || first + stretch->bytes > store->stretch.bytes)
        return stretch->bytes > 1 ? read_halves(terms, history, at + 1, stretch, guard) : NULL;
    const Value *stored = bits_of_term(terms, narrowed(terms, store->value, guard),
                                       8 * (unsigned)first, 8 * stretch->bytes);
    const Value *elsewhere = except(terms, guard, store->guard);
    if (elsewhere == terms->never)
        return stored;
    const Value *older = read_before(terms, history, at, stretch, elsewhere);
    return choice(terms, cofactor(terms, store->guard, guard), stored, older);
}

static const Value *read_before(TermTable *terms, const ThreadHistory *history, uint32_t end,
                                const Stretch *stretch, const Value *guard)
{
    if (!enter_recursion(terms))
        return constant(&terms->table, 8 * stretch->bytes, 0);
    const ThreadDeed *last =
        stretch->regions ? last_conflict(terms, history, end, stretch, guard) : NULL;
    const Value *value = last && has_stem_of(last, stretch)
                             ? read_from_store(terms, history, last, stretch, guard)
                             : NULL;
    if (value)
        return leave_recursion(terms, value);
    const Value *past = conflicts_term(
        terms, history, last ? (uint32_t)(last - history->items) + 1 : 0, stretch, guard);
    return leave_recursion(terms, term(terms, TERM_LOAD, 8 * stretch->bytes, stretch->space,
                                       OPERANDS(stretch->address, past)));
}

const Value *read_history(TermTable *terms, const ThreadHistory *history, const Stretch *stretch,
                          const Value *guard)
{
    return read_before(terms, history, history->count, stretch, guard);
}
