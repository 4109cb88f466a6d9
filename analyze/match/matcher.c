#include "analyze/match/matcher.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

enum { AMBIGUOUS = NONE - 1 };

const char *single_name(const Single *single)
{
    return name_text(&single->analysis->module, single->function->name);
}

const char *single_demangled(Matcher *m, Single *single)
{
    if (!single->demangled)
        single->demangled = demangle(&m->scratch, single_name(single));
    return single->demangled;
}

const Bag *single_bag(Matcher *m, Single *single)
{
    if (!single->bag) {
        Bag *bag = ARENA_NEW(&m->scratch, Bag, 1);
        *bag = bag_of(&m->scratch, &single->analysis->module, single->function);
        single->bag = bag;
    }
    return single->bag;
}

bool is_own_function(const Single *single)
{
    return !is_from_libdevice(&single->analysis->module, single->function);
}

bool source_has_function(Arena *arena, const Analysis *analysis, const char *demangled)
{
    return map_get(&analysis->source.words, hash_string(unqualified_name(arena, demangled))) !=
           NONE;
}

/* Two functions that both sources have are no renaming, however alike they are. */
static bool are_both_kept(Matcher *m, Single *a, Single *b)
{
    if (!a->analysis->source.is_known)
        return false;
    const char *old = single_demangled(m, a), *new = single_demangled(m, b);
    return !equals(unqualified_name(&m->scratch, old), unqualified_name(&m->scratch, new)) &&
           source_has_function(&m->scratch, b->analysis, old) &&
           source_has_function(&m->scratch, a->analysis, new);
}

void pair_singles(Matcher *m, Single *a, Single *b)
{
    ARRAY_PUSH(m->arena, &m->pairs,
               (FunctionPair){.function = {a->index, b->index},
                              .is_renamed = !equals(single_name(a), single_name(b))});
    a->is_paired = b->is_paired = true;
}

static void drop_paired(Matcher *m)
{
    for (int side = 0; side < SIDES; side++) {
        uint32_t kept = 0;
        FOR_EACH (const Single, single, &m->singles[side])
            if (!single->is_paired)
                m->singles[side].items[kept++] = *single;
        m->singles[side].count = kept;
    }
}

void pair_by_key(Matcher *m, KeyFunction *key_of)
{
    if (!m->singles[SIDE_A].count || !m->singles[SIDE_B].count)
        return;
    Map places[SIDES] = {0};
    uint64_t *keys = ARENA_NEW(&m->scratch, uint64_t, m->singles[SIDE_A].count);
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < m->singles[side].count; i++) {
            uint64_t key = key_of(m, &m->singles[side].items[i]);
            uint32_t *place = map_at(&m->scratch, &places[side], key, i);
            *place = *place == i && key ? i : AMBIGUOUS;
            if (side == SIDE_A)
                keys[i] = key;
        }
    }
    for (uint32_t i = 0; i < m->singles[SIDE_A].count; i++) {
        uint32_t in_b = map_get(&places[SIDE_B], keys[i]);
        if (map_get(&places[SIDE_A], keys[i]) == i && in_b < AMBIGUOUS &&
            !are_both_kept(m, &m->singles[SIDE_A].items[i], &m->singles[SIDE_B].items[in_b]))
            pair_singles(m, &m->singles[SIDE_A].items[i], &m->singles[SIDE_B].items[in_b]);
    }
    drop_paired(m);
}

static uint32_t distance_in_module(const Offer *offer)
{
    uint32_t a = offer->singles[SIDE_A]->index, b = offer->singles[SIDE_B]->index;
    return MAX(a, b) - MIN(a, b);
}

/* Breaks the last ties in the same way from either side. */
static uint64_t names_hash(const Offer *offer)
{
    return hash_string(single_name(offer->singles[SIDE_A])) +
           hash_string(single_name(offer->singles[SIDE_B]));
}

static int compare_offers(const void *left, const void *right)
{
    const Offer *a = left, *b = right;
    if (a->name_likeness != b->name_likeness)
        return COMPARE(b->name_likeness, a->name_likeness);
    if (a->body_likeness != b->body_likeness)
        return COMPARE(b->body_likeness, a->body_likeness);
    if (distance_in_module(a) != distance_in_module(b))
        return COMPARE(distance_in_module(a), distance_in_module(b));
    return COMPARE(names_hash(a), names_hash(b));
}

void pair_by_offers(Matcher *m, Offers *offers)
{
    ARRAY_SORT(offers, compare_offers);
    FOR_EACH (const Offer, offer, offers)
        if (!offer->singles[SIDE_A]->is_paired && !offer->singles[SIDE_B]->is_paired &&
            !are_both_kept(m, offer->singles[SIDE_A], offer->singles[SIDE_B]))
            pair_singles(m, offer->singles[SIDE_A], offer->singles[SIDE_B]);
    drop_paired(m);
}
