#include "analyze/match/lookalikes.h"

#include "analyze/match/templated.h"

enum {
    WINDOW = 16, /* each function is compared with this many lighter and heavier ones */
    SHORTEST_BODY = 12,
    SMALL_WEIGHT = 64,
    LEAST_LIKENESS = 850, /* in thousandths */
    LEAST_GROWN_LIKENESS = 600,
};

typedef ARRAY(Single *) Lineup;

static int compare_weights(const void *left, const void *right)
{
    const Single *a = *(Single *const *)left, *b = *(Single *const *)right;
    return a->bag->weight != b->bag->weight ? COMPARE(a->bag->weight, b->bag->weight)
                                            : COMPARE(a->index, b->index);
}

static Lineup line_up(Matcher *m, int side)
{
    Lineup lineup = {0};
    FOR_EACH (Single, single, &m->singles[side]) {
        if (is_own_function(single) &&
            single->analysis->functions[single->index].size.instructions >= SHORTEST_BODY) {
            single_bag(m, single);
            ARRAY_PUSH(&m->scratch, &lineup, single);
        }
    }
    ARRAY_SORT(&lineup, compare_weights);
    return lineup;
}

static bool is_convincing(const Single *a, const Single *b, Likeness likeness)
{
    bool takes_as_many = a->function->parameters.count == b->function->parameters.count;
    /* Small kernels all look much the same, and any large one holds them. */
    if (MIN(a->bag->weight, b->bag->weight) < SMALL_WEIGHT)
        return takes_as_many && likeness.of_both >= LEAST_LIKENESS;
    /* An edit may add to a body, but then the old one is still there. */
    return likeness.of_both >= LEAST_LIKENESS ||
           (takes_as_many && likeness.of_both >= LEAST_GROWN_LIKENESS &&
            likeness.of_smaller >= LEAST_LIKENESS);
}

static void consider(Matcher *m, Offer offer, Offers *offers)
{
    const Single *a = offer.singles[SIDE_A], *b = offer.singles[SIDE_B];
    Likeness likeness = likeness_of(a->bag, b->bag);
    offer.body_likeness = likeness.of_both;
    if (a->function->is_kernel == b->function->is_kernel && is_convincing(a, b, likeness) &&
        !are_other_instances(m, offer.singles[SIDE_A], offer.singles[SIDE_B]))
        ARRAY_PUSH(&m->scratch, offers, offer);
}

static void look_across(Matcher *m, const Lineup lineups[SIDES], int side, Offers *offers)
{
    const Lineup *these = &lineups[side], *those = &lineups[side ^ 1];
    for (uint32_t at = 0, lighter = 0, equal = 0; at < these->count; at++) {
        uint64_t weight = these->items[at]->bag->weight;
        while (lighter < those->count && those->items[lighter]->bag->weight < weight)
            lighter++;
        equal = at && these->items[at - 1]->bag->weight == weight ? equal + 1 : 0;
        uint32_t centre = MIN(lighter + equal, those->count);
        for (uint32_t i = centre - MIN(centre, WINDOW); i < MIN(centre + WINDOW, those->count);
             i++) {
            Offer offer = {0};
            offer.singles[side] = these->items[at];
            offer.singles[side ^ 1] = those->items[i];
            consider(m, offer, offers);
        }
    }
}

void pair_lookalikes(Matcher *m)
{
    if (!m->singles[SIDE_A].count || !m->singles[SIDE_B].count)
        return;
    const Lineup lineups[SIDES] = {line_up(m, SIDE_A), line_up(m, SIDE_B)};
    Offers offers = {0};
    for (int side = 0; side < SIDES; side++)
        look_across(m, lineups, side, &offers);
    pair_by_offers(m, &offers);
}
