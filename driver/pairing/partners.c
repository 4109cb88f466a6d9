/* Each stage pairs what the stages before it left over, from the surest evidence to the weakest. */
#include "driver/pairing/partners.h"

#include "driver/pairing/holders.h"
#include "support/hash.h"

/* A name in more modules than this, such as a runtime stub's, says nothing about them. */
enum { MOST_HOLDERS = 32 };

typedef struct {
    Arena *arena;
    Sketches single[SIDES];
    SketchPairs pairs;
} Pairing;

typedef struct {
    Sketch *sketches[SIDES];
    uint32_t shared; /* names, in thousandths of those that either has */
} PairCandidate;

typedef ARRAY(PairCandidate) PairCandidates;

static void pair_up(Pairing *p, Sketch *a, Sketch *b)
{
    if (a->partner || b->partner)
        return;
    a->partner = b;
    b->partner = a;
    ARRAY_PUSH(p->arena, &p->pairs, (SketchPair){{a, b}});
}

static void drop_paired(Pairing *p)
{
    for (int side = 0; side < SIDES; side++) {
        uint32_t kept = 0;
        FOR_EACH (Sketch *const, sketch, &p->single[side])
            if (!(*sketch)->partner)
                p->single[side].items[kept++] = *sketch;
        p->single[side].count = kept;
    }
}

/* Pairs the first of A with the first of B under each key, and so on. */
static void pair_in_order(Pairing *p, uint64_t (*key_of)(const Sketch *))
{
    Arena scratch = {0};
    Holders in_b = {0};
    for (uint32_t i = 0; i < p->single[SIDE_B].count; i++)
        add_holder(&scratch, &in_b, key_of(p->single[SIDE_B].items[i]), i);
    FOR_EACH (Sketch *const, sketch, &p->single[SIDE_A]) {
        uint32_t other = take_holder(&in_b, key_of(*sketch));
        if (other < p->single[SIDE_B].count)
            pair_up(p, *sketch, p->single[SIDE_B].items[other]);
    }
    drop_paired(p);
    arena_free(&scratch);
}

static uint64_t by_text(const Sketch *sketch)
{
    return sketch->text_hash;
}

static uint64_t by_names_and_target(const Sketch *sketch)
{
    uint64_t names = 0;
    FOR_EACH (const SketchedFunction, function, &sketch->functions)
        names += function->key;
    return hash_mix(names, sketch->target_hash);
}

static uint64_t by_target(const Sketch *sketch)
{
    return sketch->target_hash;
}

/* Best first. Each test gives the same answer if the sides are swapped. */
static int compare_candidates(const void *left, const void *right)
{
    const PairCandidate *both[] = {left, right};
    int64_t ranks[2][4];
    for (int i = 0; i < 2; i++) {
        const Sketch *a = both[i]->sketches[SIDE_A], *b = both[i]->sketches[SIDE_B];
        ranks[i][0] = a->target_hash != b->target_hash;
        ranks[i][1] = -(int64_t)both[i]->shared;
        ranks[i][2] = llabs((int64_t)a->position - b->position);
        ranks[i][3] = (int64_t)((a->text_hash + b->text_hash) >> 1);
    }
    int test = 0;
    while (test < 3 && ranks[0][test] == ranks[1][test])
        test++;
    return COMPARE(ranks[0][test], ranks[1][test]);
}

static void turn_into_share(PairCandidate *c)
{
    c->shared =
        (uint32_t)(2000ULL * c->shared /
                   (c->sketches[SIDE_A]->functions.count + c->sketches[SIDE_B]->functions.count));
}

static void add_candidates(Pairing *p, const Holders holders[SIDES], Sketch *a,
                           PairCandidates *candidates)
{
    Arena scratch = {0};
    Map candidate_of = {0};
    uint32_t first = candidates->count;
    FOR_EACH (const SketchedFunction, function, &a->functions) {
        Indices others = holders_of(&holders[SIDE_B], function->key);
        if (MAX(others.count, holders_of(&holders[SIDE_A], function->key).count) > MOST_HOLDERS)
            continue;
        FOR_EACH (const uint32_t, other, &others) {
            uint32_t index = *map_at(&scratch, &candidate_of, *other, candidates->count);
            if (index >= candidates->count)
                ARRAY_PUSH(p->arena, candidates,
                           (PairCandidate){{a, p->single[SIDE_B].items[*other]}, 0});
            candidates->items[index].shared++;
        }
    }
    for (uint32_t i = first; i < candidates->count; i++)
        turn_into_share(&candidates->items[i]);
    arena_free(&scratch);
}

static void pair_by_shared_names(Pairing *p)
{
    Holders holders[SIDES] = {0};
    PairCandidates candidates = {0};
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < p->single[side].count; i++)
            FOR_EACH (const SketchedFunction, function, &p->single[side].items[i]->functions)
                add_holder(p->arena, &holders[side], function->key, i);
    FOR_EACH (Sketch *const, sketch, &p->single[SIDE_A])
        add_candidates(p, holders, *sketch, &candidates);
    ARRAY_SORT(&candidates, compare_candidates);
    FOR_EACH (const PairCandidate, candidate, &candidates)
        pair_up(p, candidate->sketches[SIDE_A], candidate->sketches[SIDE_B]);
    drop_paired(p);
}

SketchPairs find_module_partners(Arena *arena, const Sketches *sketches)
{
    Pairing p = {.arena = arena};
    FOR_EACH (Sketch *const, sketch, sketches)
        ARRAY_PUSH(arena, &p.single[(*sketch)->side], *sketch);
    pair_in_order(&p, by_text);
    pair_in_order(&p, by_names_and_target);
    pair_by_shared_names(&p);
    pair_in_order(&p, by_target);
    if (p.single[SIDE_A].count == 1 && p.single[SIDE_B].count == 1)
        pair_up(&p, p.single[SIDE_A].items[0], p.single[SIDE_B].items[0]);
    FOR_EACH (Sketch *const, sketch, sketches) {
        SketchPair lone = {0};
        lone.sides[(*sketch)->side] = *sketch;
        if (!(*sketch)->partner)
            ARRAY_PUSH(arena, &p.pairs, lone);
    }
    return p.pairs;
}
