#include "analyze/explain/changes/split_edits.h"

#include "analyze/explain/changes/split_loop.h"
#include "analyze/explain/changes/spots.h"
#include "analyze/graph/values.h"

enum { MOST_LOOPS = 256, MOST_TOLD = 16, MOST_GUARDS = 16, LONGEST_TEXT = 56 };

/* A split loop and its partner. */
typedef struct {
    Edit *e;
    SplitLoop splits[SIDES];
    bool *is_upkeep[SIDES]; /* by node: it serves the tests of the main loop or the remainder */
} Pair;

/* One quantity on both sides. */
typedef struct {
    const char *texts[SIDES];
    bool is_plain;   /* the texts are short, and tell the sides apart */
    bool is_shifted; /* the sides differ by a constant, or not at all */
    int64_t shift;   /* B minus A */
} Contrast;

static bool has_addend(const Edit *e, Linear of_a, Addend of_b)
{
    for (uint32_t i = 0; i < of_a.count; i++)
        if (of_a.addends[i].factor == of_b.factor &&
            links_match(&e->part->map, e->code, SIDE_B, link_of_addend(&e->code[SIDE_B], of_b),
                        link_of_addend(&e->code[SIDE_A], of_a.addends[i])))
            return true;
    return false;
}

static Contrast contrast_of(const Edit *e, Linear a, Linear b)
{
    Speller speller = new_speller(e);
    speller.abbreviates = true;
    Contrast c = {.texts = {spell_linear(&speller, SIDE_A, a)}, .shift = b.constant - a.constant};
    c.texts[SIDE_B] = spell_linear(&speller, SIDE_B, b);
    c.is_plain = !speller.letters && !equals(c.texts[SIDE_A], c.texts[SIDE_B]) &&
                 MAX(strlen(c.texts[SIDE_A]), strlen(c.texts[SIDE_B])) <= LONGEST_TEXT;
    /* Partners may still compute other values, and then they read differently. */
    a.constant = b.constant;
    c.is_shifted = a.count == b.count && equals(spell_linear(&speller, SIDE_A, a), c.texts[SIDE_B]);
    for (uint32_t i = 0; i < b.count; i++)
        c.is_shifted &= has_addend(e, a, b.addends[i]);
    return c;
}

static bool is_one(Linear value)
{
    return is_constant(value) && value.constant == 1;
}

/* NULL if the range is the same, or cannot be put plainly. */
static const char *describe_range(const Pair *p, Contrast range)
{
    Arena *arena = p->e->scratch;
    const char *was = range.texts[SIDE_A], *is = range.texts[SIDE_B];
    bool counts_turns = is_one(p->splits[SIDE_A].step) && is_one(p->splits[SIDE_B].step);
    if (!range.is_shifted)
        return !range.is_plain ? NULL
               : counts_turns  ? arena_format(arena, "runs %s times, was %s", is, was)
                               : arena_format(arena, "has the range %s, was %s", is, was);
    if (!range.shift)
        return NULL;
    const char *how =
        counts_turns ? arena_format(arena, "runs %s",
                                    counted(arena, llabs(range.shift),
                                            range.shift > 0 ? "more time" : "fewer time"))
                     : arena_format(arena, "has a range %s by %lld",
                                    range.shift > 0 ? "longer" : "shorter", llabs(range.shift));
    return range.is_plain && !strchr(is, '[') ? arena_format(arena, "%s: %s, was %s", how, is, was)
                                              : how;
}

static bool is_only_tested(Edit *e, int side, uint32_t node)
{
    const Code *code = &e->code[side];
    return node != NONE && uses_of(e, side, node) == USE_TEST && code->site[node] == NONE &&
           (!node_form(code, node) || node_form(code, node)->class < CLASS_MEMORY);
}

static void mark_upkeep(Pair *p, int side, uint32_t node, Indices *found)
{
    if (is_only_tested(p->e, side, node) && !p->is_upkeep[side][node]) {
        p->is_upkeep[side][node] = true;
        ARRAY_PUSH(p->e->scratch, found, node);
    }
}

static void mark_entry_tests(Pair *p, int side, Indices *found)
{
    const Code *code = &p->e->code[side];
    uint32_t guard = code->graph->blocks.items[p->splits[side].loop->header].guard;
    for (int i = 0; guard != NONE && i < MOST_GUARDS; i++) {
        uint32_t test = comparison_of_guard(code, guard);
        uint32_t partner = test == NONE ? NONE : edit_match(p->e, side, test)->partner;
        if (test != NONE && is_entry_test(code, &p->splits[side], test) &&
            (partner == NONE ||
             is_entry_test(&p->e->code[side ^ 1], &p->splits[side ^ 1], partner)))
            mark_upkeep(p, side, test, found);
        guard = code->graph->guards.items[guard].parent;
    }
}

static void cover_if_untold(Edit *e, int side, uint32_t node)
{
    if (is_changed(edit_match(e, side, node)) && e->told_in[side][node] == NONE)
        cover(e, side, node);
}

static void cover_with_branches(Edit *e, int side, uint32_t node)
{
    const Code *code = &e->code[side];
    IndexList users = list_at(&code->users, node);
    cover_if_untold(e, side, node);
    FOR_EACH (const uint32_t, user, &users)
        if (node_form(code, *user) && is_jump(node_form(code, *user)))
            cover_if_untold(e, side, *user);
}

/* The tests that the mask leads to, the loop's other tests, and all that serves only these. */
static void cover_upkeep(Pair *p, int side)
{
    Edit *e = p->e;
    const Code *code = &e->code[side];
    Indices found = {0};
    p->is_upkeep[side] = ARENA_NEW(e->scratch, bool, code->count);
    ARRAY_PUSH(e->scratch, &found, p->splits[side].mask);
    for (uint32_t i = 0; i < found.count; i++) {
        IndexList users = list_at(&code->users, found.items[i]);
        FOR_EACH (const uint32_t, user, &users)
            mark_upkeep(p, side, *user, &found);
    }
    mark_upkeep(p, side, p->splits[side].gate, &found);
    mark_upkeep(p, side, loop_test(code, p->splits[side].loop), &found);
    mark_entry_tests(p, side, &found);
    for (uint32_t i = 0; i < found.count; i++)
        for (uint32_t link = 0; link < code->nodes[found.items[i]].links; link++)
            mark_upkeep(p, side, links_of(code, found.items[i])[link].direct, &found);
    FOR_EACH (const uint32_t, node, &found)
        cover_with_branches(e, side, *node);
}

typedef enum { ELSEWHERE, IN_MAIN_LOOP, IN_REMAINDER } Place;

static Place place_of(const Pair *p, int side, uint32_t node)
{
    const Code *code = &p->e->code[side];
    uint32_t guard = code->graph->blocks.items[code->nodes[node].block].guard;
    for (int i = 0; guard != NONE && i < MOST_GUARDS; i++) {
        uint32_t test = comparison_of_guard(code, guard);
        if (test == p->splits[side].gate)
            return IN_MAIN_LOOP;
        if (test != NONE && links_of(code, test)->source == p->splits[side].mask)
            return IN_REMAINDER;
        guard = code->graph->guards.items[guard].parent;
    }
    return ELSEWHERE;
}

/* With other offsets the copies pair out of turn, so the loop's result seems to be another's. */
static bool takes_another_copy(const Pair *p, uint32_t node)
{
    Spot spot = spot_at(p->e, node);
    for (int side = 0; side < SIDES; side++) {
        uint32_t source = link_of_spot(p->e, spot, side).source;
        if (source == NONE || place_of(p, side, source) != IN_MAIN_LOOP)
            return false;
    }
    return true;
}

/* The remainder has the body too, so an edit to the body is still told from there. */
static void cover_copies(const Pair *p)
{
    FOR_EACH_UNTOLD (node, p->e, SIDE_B) {
        if (!is_revalued(p->e, *node))
            continue;
        Place place = place_of(p, SIDE_B, *node);
        if (place == IN_MAIN_LOOP || takes_another_copy(p, *node) ||
            (place == IN_REMAINDER && grows_with_step(p->e, *node, p->splits[SIDE_A].step.constant,
                                                      p->splits[SIDE_B].step.constant)))
            cover(p->e, SIDE_B, *node);
    }
}

/* The moves that give an index its first value, if that has shifted as far as the range. */
static Indices find_starts(const Pair *p, int64_t shift, int64_t starts[SIDES])
{
    Edit *e = p->e;
    const Code *code = &e->code[SIDE_B];
    Indices moves = {0};
    int64_t numbers[SIDES];
    FOR_EACH_UNTOLD (node, e, SIDE_B) {
        if (node_is(code, *node, NODE_COPY) && is_revalued(e, *node) &&
            (code->nodes[*node].block == code->nodes[p->splits[SIDE_B].gate].block ||
             place_of(p, SIDE_B, *node) == IN_MAIN_LOOP) &&
            node_is(code, consumer_of(code, *node), NODE_PHI) &&
            uses_of(e, SIDE_B, *node) & USE_ADDRESS && read_numbers(e, *node, numbers) &&
            numbers[SIDE_A] - numbers[SIDE_B] == shift) {
            memcpy(starts, numbers, sizeof numbers);
            ARRAY_PUSH(e->scratch, &moves, *node);
        }
    }
    return moves;
}

static bool is_same(Contrast c)
{
    return c.is_shifted && !c.shift;
}

/* Another step would take the indices and pointers with it. */
static bool only_seems_to_step_otherwise(const Pair *p)
{
    const SplitLoop *a = &p->splits[SIDE_A], *b = &p->splits[SIDE_B];
    return a->step.constant != b->step.constant && a->loop->stride == b->loop->stride;
}

static bool tell_pair(Pair *p)
{
    Edit *e = p->e;
    if (only_seems_to_step_otherwise(p))
        for (int side = 0; side < SIDES; side++)
            count_by_turns(&p->splits[side]);
    Contrast range = contrast_of(e, p->splits[SIDE_A].range, p->splits[SIDE_B].range);
    Contrast step = contrast_of(e, p->splits[SIDE_A].step, p->splits[SIDE_B].step);
    const char *of_range = describe_range(p, range);
    if ((is_same(range) && is_same(step)) || (!of_range && !is_same(range)) ||
        (!step.is_plain && !is_same(step)))
        return false;
    int64_t starts[SIDES];
    Indices moves = range.is_shifted ? find_starts(p, range.shift, starts) : (Indices){0};
    Strings clauses = {0};
    if (moves.count)
        ARRAY_PUSH(e->scratch, &clauses,
                   arena_format(e->scratch, "starts at %" PRId64 ", was %" PRId64, starts[SIDE_B],
                                starts[SIDE_A]));
    if (!is_same(step))
        ARRAY_PUSH(e->scratch, &clauses,
                   arena_format(e->scratch, "steps by %s, was %s", step.texts[SIDE_B],
                                step.texts[SIDE_A]));
    if (of_range)
        ARRAY_PUSH(e->scratch, &clauses, of_range);
    tell(e, "A loop %s", join_with(e->scratch, &clauses, ", and "));
    for (int side = SIDES; side-- > 0;) {
        cover_loop(e, side, p->splits[side].loop);
        cover_upkeep(p, side);
    }
    FOR_EACH (const uint32_t, move, &moves)
        cover(e, SIDE_B, *move);
    cover_copies(p);
    return true;
}

/* The map may take one side's main loop for the other's remainder, so the masks count too. */
static bool are_partners(const Edit *e, const SplitLoop *a, const SplitLoop *b, bool is_only_one)
{
    const Graph *of_a = e->code[SIDE_A].graph, *of_b = e->code[SIDE_B].graph;
    uint32_t partner = e->part->map.sides[SIDE_B].loops[b->loop - of_b->loops.items];
    return partner != NONE && (&of_a->loops.items[partner] == a->loop ||
                               (is_only_one && edit_match(e, SIDE_B, b->mask)->partner == a->mask));
}

void tell_split_loops(Edit *e)
{
    SplitLoops of_b = find_split_loops(e->scratch, &e->code[SIDE_B]);
    SplitLoops of_a = of_b.count ? find_split_loops(e->scratch, &e->code[SIDE_A]) : of_b;
    uint32_t told = 0;
    for (uint32_t b = 0; b < MIN(of_b.count, MOST_LOOPS) && told < MOST_TOLD; b++)
        for (uint32_t a = 0; a < MIN(of_a.count, MOST_LOOPS); a++)
            if (are_partners(e, &of_a.items[a], &of_b.items[b], MAX(of_a.count, of_b.count) == 1))
                told += tell_pair(&(Pair){e, .splits = {of_a.items[a], of_b.items[b]}});
}
