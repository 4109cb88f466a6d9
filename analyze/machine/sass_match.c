/* There are two ways to match. By names, one renaming holds for the whole function; it decides what
 * is equivalent, and shows a small edit exactly. By flow, a register is known by the instruction
 * that last wrote it; that sees through what the assembler's allocator and scheduler do after an
 * edit. */
#include "analyze/machine/sass_match.h"

#include "support/sequence.h"

/* So many lines by names are worth reading, even if the flow can do without them. */
enum { FEW_LINES = 2, LINES_WORTH_SEEING = 8 };

static SassMatch open_match(Arena *arena, const SassCode code[SIDES])
{
    return (SassMatch){.partners = {new_indices(arena, code[SIDE_A].steps.count),
                                    new_indices(arena, code[SIDE_B].steps.count)}};
}

static void link_steps(SassMatch *match, uint32_t a, uint32_t b)
{
    match->partners[SIDE_A][a] = b;
    match->partners[SIDE_B][b] = a;
}

static const SassRegister *registers_of(const SassCode *code, uint32_t step)
{
    return code->registers.items + code->steps.items[step].registers.first;
}

static bool have_same_registers(const SassCode code[SIDES], uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < code[SIDE_A].steps.items[a].registers.count; i++)
        if (registers_of(&code[SIDE_A], a)[i].number != registers_of(&code[SIDE_B], b)[i].number)
            return false;
    return true;
}

/* Parts the pairs that are marked, and counts what is left. */
static void close_match(Arena *arena, const SassCode code[SIDES], const bool *is_refuted,
                        SassMatch *match)
{
    uint32_t pairs = 0, count = code[SIDE_A].steps.count;
    for (uint32_t a = 0; a < count; a++) {
        uint32_t *b = &match->partners[SIDE_A][a];
        if (*b != NONE && is_refuted[a])
            *b = match->partners[SIDE_B][*b] = NONE;
        pairs += *b != NONE;
        match->respelled += *b != NONE && code[SIDE_A].steps.items[a].mnemonic->class !=
                                              code[SIDE_B].steps.items[*b].mnemonic->class;
        match->reallocated += *b != NONE && !have_same_registers(code, a, *b);
    }
    match->is_in_order = longest_ascent(arena, match->partners[SIDE_A], count);
    for (uint32_t a = 0; a < count; a++)
        match->reordered += match->partners[SIDE_A][a] != NONE && !match->is_in_order[a];
    for (int side = 0; side < SIDES; side++)
        match->changed[side] = code[side].steps.count - pairs;
}

static uint32_t lines_of(const SassMatch *match)
{
    return match->changed[SIDE_A] + match->changed[SIDE_B];
}

static bool are_of_one_shape(const SassStep *a, const SassStep *b)
{
    uint32_t nans[] = {a->listed->nan, b->listed->nan};
    return a->bare_shape == b->bare_shape && a->registers.count == b->registers.count &&
           (!nans[0] || !nans[1] || nans[0] == nans[1]);
}

/* ---- By names ---- */

/* Place by place if that nearly fits, since a run of look-alikes has many alignments. */
static void align_shapes(Arena *arena, const SassCode code[SIDES], SassMatch *match)
{
    uint32_t counts[] = {code[SIDE_A].steps.count, code[SIDE_B].steps.count}, misfits = 0;
    uint32_t *partners = new_indices(arena, counts[SIDE_A]);
    uint64_t *keys[SIDES];
    for (int side = 0; side < SIDES; side++) {
        keys[side] = ARENA_NEW(arena, uint64_t, counts[side]);
        for (uint32_t i = 0; i < counts[side]; i++)
            keys[side][i] = code[side].steps.items[i].shape;
    }
    for (uint32_t i = 0; i < counts[SIDE_A] && counts[SIDE_A] == counts[SIDE_B]; i++)
        misfits += keys[SIDE_A][i] != keys[SIDE_B][i];
    bool is_in_place = counts[SIDE_A] == counts[SIDE_B] && misfits <= FEW_LINES;
    if (!is_in_place)
        align_sequences((Sequence){keys[SIDE_A], counts[SIDE_A]},
                        (Sequence){keys[SIDE_B], counts[SIDE_B]}, partners);
    for (uint32_t a = 0; a < counts[SIDE_A]; a++) {
        uint32_t b = is_in_place && keys[SIDE_A][a] == keys[SIDE_B][a] ? a : partners[a];
        if (b != NONE &&
            are_of_one_shape(&code[SIDE_A].steps.items[a], &code[SIDE_B].steps.items[b]))
            link_steps(match, a, b);
    }
}

typedef struct {
    uint32_t from, to, votes;
} RenamingVote;

static int compare_votes(const void *left, const void *right)
{
    const RenamingVote *a = left, *b = right;
    return a->votes != b->votes ? COMPARE(b->votes, a->votes)
                                : COMPARE(a->from != a->to, b->from != b->to);
}

/* By register of A: that of B which most of the pairs give it, one to one. A pair or quad votes
 * with each of its members, so those stay together. */
static const uint32_t *elect_renaming(Arena *arena, const SassCode code[SIDES],
                                      const SassMatch *match)
{
    ARRAY(RenamingVote) votes = {0};
    Map vote_of = {0};
    for (uint32_t a = 0; a < code[SIDE_A].steps.count; a++) {
        uint32_t b = match->partners[SIDE_A][a];
        for (uint32_t i = 0; b != NONE && i < code[SIDE_A].steps.items[a].registers.count; i++) {
            SassRegister x = registers_of(&code[SIDE_A], a)[i],
                         y = registers_of(&code[SIDE_B], b)[i];
            for (uint32_t lane = 0; lane < MIN(x.width, y.width); lane++) {
                RenamingVote vote = {x.number + lane, y.number + lane, 0};
                uint32_t at =
                    *map_at(arena, &vote_of, vote.from * SASS_REGISTERS + vote.to, votes.count);
                if (at == votes.count)
                    ARRAY_PUSH(arena, &votes, vote);
                if (at < votes.count)
                    votes.items[at].votes++;
            }
        }
    }
    ARRAY_SORT(&votes, compare_votes);
    uint32_t *renaming = new_indices(arena, SASS_REGISTERS);
    bool *is_taken = ARENA_NEW(arena, bool, SASS_REGISTERS);
    FOR_EACH (const RenamingVote, vote, &votes) {
        if (renaming[vote->from] == NONE && !is_taken[vote->to]) {
            renaming[vote->from] = vote->to;
            is_taken[vote->to] = true;
        }
    }
    return renaming;
}

static bool follows_renaming(const SassCode code[SIDES], uint32_t a, uint32_t b,
                             const uint32_t *renaming)
{
    for (uint32_t i = 0; i < code[SIDE_A].steps.items[a].registers.count; i++) {
        SassRegister x = registers_of(&code[SIDE_A], a)[i], y = registers_of(&code[SIDE_B], b)[i];
        if (x.width != y.width)
            return false;
        for (uint32_t lane = 0; lane < x.width; lane++)
            if (renaming[x.number + lane] != y.number + lane)
                return false;
    }
    return true;
}

/* By step, and for the end: how many steps before it have partners. */
static const uint32_t *count_pairs_before(Arena *arena, const uint32_t *partners, uint32_t count)
{
    uint32_t *before = ARENA_NEW(arena, uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        before[i + 1] = before[i] + (partners[i] != NONE);
    return before;
}

static bool lead_to_one_place(const SassStep *a, const SassStep *b,
                              const uint32_t *const places[SIDES])
{
    return a->target == NONE || b->target == NONE
               ? a->target == b->target
               : places[SIDE_A][a->target] == places[SIDE_B][b->target];
}

static SassMatch match_by_names(Arena *arena, const SassCode code[SIDES], bool renames)
{
    SassMatch match = open_match(arena, code);
    align_shapes(arena, code, &match);
    const uint32_t *renaming = renames ? elect_renaming(arena, code, &match) : NULL, *places[SIDES];
    bool *is_refuted = ARENA_NEW(arena, bool, code[SIDE_A].steps.count);
    for (int side = 0; side < SIDES; side++)
        places[side] = count_pairs_before(arena, match.partners[side], code[side].steps.count);
    for (uint32_t a = 0; a < code[SIDE_A].steps.count; a++) {
        uint32_t b = match.partners[SIDE_A][a];
        is_refuted[a] = b != NONE && !((renames ? follows_renaming(code, a, b, renaming)
                                                : have_same_registers(code, a, b)) &&
                                       lead_to_one_place(&code[SIDE_A].steps.items[a],
                                                         &code[SIDE_B].steps.items[b], places));
    }
    close_match(arena, code, is_refuted, &match);
    return match;
}

/* ---- By flow ---- */

/* Keys for a step, the most telling first. */
enum { KEY_OF_VALUE, KEY_OF_INPUTS, KEY_OF_SHAPE, FLOW_KEYS };

/* The last step above that wrote something, or NONE, and which member of its result that is. */
typedef struct {
    uint32_t step, lane;
} SassWriter;

typedef struct {
    ARRAY(SassWriter)
    writers;       /* of each register that a step reads, and then of its hidden state */
    Range *inputs; /* by step: its part of those */
    uint64_t *keys[FLOW_KEYS];
    Indices block_starts; /* and the end */
    uint32_t *segments;   /* by step, and for the end; equal for what is matched together */
} SassFlow;

/* `last` is by register, and then by hidden state. */
static void add_inputs(Arena *arena, const SassCode *code, uint32_t at, const SassWriter *last,
                       SassFlow *flow)
{
    const SassStep *step = &code->steps.items[at];
    uint64_t value = step->bare_shape, inputs = value;
    flow->inputs[at].first = flow->writers.count;
    FOR_EACH_INDEX (i, step->registers) {
        SassRegister own = code->registers.items[i];
        uint32_t writer = own.is_written ? NONE : last[own.number].step;
        value = hash_mix(
            value, writer == NONE ? 0 : flow->keys[KEY_OF_VALUE][writer] + last[own.number].lane);
        inputs = hash_mix(inputs, writer == NONE ? 0 : flow->keys[KEY_OF_SHAPE][writer]);
        for (uint32_t lane = 0; lane < own.width && !own.is_written; lane++)
            ARRAY_PUSH(arena, &flow->writers, last[own.number + lane]);
    }
    for (HiddenState state = 0; state < STATE_COUNT; state++)
        if (step->reads & 1 << state)
            ARRAY_PUSH(arena, &flow->writers, last[SASS_REGISTERS + state]);
    flow->inputs[at].count = flow->writers.count - flow->inputs[at].first;
    flow->keys[KEY_OF_VALUE][at] = value;
    flow->keys[KEY_OF_INPUTS][at] = inputs;
    flow->keys[KEY_OF_SHAPE][at] = step->bare_shape;
}

static void note_writes(const SassCode *code, uint32_t at, SassWriter *last)
{
    const SassStep *step = &code->steps.items[at];
    uint32_t member = 0;
    FOR_EACH_INDEX (i, step->registers) {
        SassRegister own = code->registers.items[i];
        for (uint32_t lane = 0; own.is_written && lane < own.width; lane++)
            last[own.number + lane] = (SassWriter){at, member++};
    }
    for (HiddenState state = 0; state < STATE_COUNT; state++)
        if (step->writes & 1 << state)
            last[SASS_REGISTERS + state] = (SassWriter){at, 0};
}

static SassFlow read_flow(Arena *arena, const SassCode *code)
{
    uint32_t count = code->steps.count;
    SassWriter *last = ARENA_NEW(arena, SassWriter, SASS_REGISTERS + STATE_COUNT);
    SassFlow flow = {.inputs = ARENA_NEW(arena, Range, count),
                     .segments = ARENA_NEW(arena, uint32_t, count + 1)};
    for (uint32_t i = 0; i < SASS_REGISTERS + STATE_COUNT; i++)
        last[i].step = NONE;
    for (int key = 0; key < FLOW_KEYS; key++)
        flow.keys[key] = ARENA_NEW(arena, uint64_t, count);
    for (uint32_t at = 0; at < count; at++) {
        const SassStep *step = &code->steps.items[at];
        if (!at || step->is_target || step[-1].mnemonic->traits & ENDS_BLOCK)
            ARRAY_PUSH(arena, &flow.block_starts, at);
        add_inputs(arena, code, at, last, &flow);
        note_writes(code, at, last);
    }
    ARRAY_PUSH(arena, &flow.block_starts, count);
    return flow;
}

/* A pair of blocks with the same shapes is a segment, and so is all between two such pairs. */
static void find_segments(Arena *arena, SassFlow flows[SIDES])
{
    Sequence blocks[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Indices *starts = &flows[side].block_starts;
        uint64_t *sums = ARENA_NEW(arena, uint64_t, starts->count);
        for (uint32_t block = 0; block + 1 < starts->count; block++)
            for (uint32_t at = starts->items[block]; at < starts->items[block + 1]; at++)
                sums[block] += flows[side].keys[KEY_OF_SHAPE][at];
        blocks[side] = (Sequence){sums, starts->count - 1};
    }
    uint32_t *partners[] = {new_indices(arena, blocks[SIDE_A].count),
                            new_indices(arena, blocks[SIDE_B].count)};
    align_sequences(blocks[SIDE_A], blocks[SIDE_B], partners[SIDE_A]);
    for (uint32_t block = 0; block < blocks[SIDE_A].count; block++)
        if (partners[SIDE_A][block] != NONE)
            partners[SIDE_B][partners[SIDE_A][block]] = block;
    for (int side = 0; side < SIDES; side++) {
        const uint32_t *starts = flows[side].block_starts.items;
        for (uint32_t block = 0, pairs = 0; block < blocks[side].count; block++) {
            bool is_paired = partners[side][block] != NONE;
            for (uint32_t at = starts[block]; at < starts[block + 1]; at++)
                flows[side].segments[at] = 2 * pairs + is_paired;
            pairs += is_paired;
        }
        flows[side].segments[starts[blocks[side].count]] = NONE;
    }
}

/* Within each segment, the first that is still free takes the first. */
static void pair_by_key(Arena *arena, const SassCode code[SIDES], const SassFlow flows[SIDES],
                        int key, SassMatch *match)
{
    Map first_free = {0};
    uint32_t *next = new_indices(arena, code[SIDE_B].steps.count);
    for (uint32_t b = code[SIDE_B].steps.count; b-- > 0;) {
        uint32_t *first =
            map_at(arena, &first_free,
                   hash_mix(flows[SIDE_B].keys[key][b], flows[SIDE_B].segments[b]), NONE);
        next[b] = *first;
        *first = match->partners[SIDE_B][b] == NONE ? b : *first;
    }
    for (uint32_t a = 0; a < code[SIDE_A].steps.count; a++) {
        uint32_t *first =
            map_at(arena, &first_free,
                   hash_mix(flows[SIDE_A].keys[key][a], flows[SIDE_A].segments[a]), NONE);
        if (match->partners[SIDE_A][a] != NONE || *first == NONE ||
            !are_of_one_shape(&code[SIDE_A].steps.items[a], &code[SIDE_B].steps.items[*first]))
            continue;
        link_steps(match, a, *first);
        *first = next[*first];
    }
}

/* What only reads the result of a changed instruction has not changed itself. */
static bool reads_alike(const SassCode code[SIDES], const SassFlow flows[SIDES],
                        const SassMatch *match, uint32_t a)
{
    const SassStep *steps[] = {&code[SIDE_A].steps.items[a],
                               &code[SIDE_B].steps.items[match->partners[SIDE_A][a]]};
    Range inputs[] = {flows[SIDE_A].inputs[a], flows[SIDE_B].inputs[match->partners[SIDE_A][a]]};
    for (uint32_t i = 0; i < MIN(inputs[SIDE_A].count, inputs[SIDE_B].count); i++) {
        SassWriter x = flows[SIDE_A].writers.items[inputs[SIDE_A].first + i],
                   y = flows[SIDE_B].writers.items[inputs[SIDE_B].first + i];
        uint32_t partner = x.step == NONE ? NONE : match->partners[SIDE_A][x.step];
        bool is_of_changed = (x.step != NONE && partner == NONE) ||
                             (y.step != NONE && match->partners[SIDE_B][y.step] == NONE);
        if (!is_of_changed && (partner != y.step || x.lane != y.lane))
            return false;
    }
    return lead_to_one_place(steps[SIDE_A], steps[SIDE_B],
                             (const uint32_t *[]){flows[SIDE_A].segments, flows[SIDE_B].segments});
}

static SassMatch match_by_flow(Arena *arena, const SassCode code[SIDES])
{
    SassMatch match = open_match(arena, code);
    SassFlow flows[] = {read_flow(arena, &code[SIDE_A]), read_flow(arena, &code[SIDE_B])};
    bool *is_refuted = ARENA_NEW(arena, bool, code[SIDE_A].steps.count);
    find_segments(arena, flows);
    for (int key = 0; key < FLOW_KEYS; key++)
        pair_by_key(arena, code, flows, key, &match);
    for (uint32_t a = 0; a < code[SIDE_A].steps.count; a++)
        is_refuted[a] = match.partners[SIDE_A][a] != NONE && !reads_alike(code, flows, &match, a);
    close_match(arena, code, is_refuted, &match);
    return match;
}

/* ---- Both ---- */

/* Nothing shows that the registers which an excerpt starts with hold the same under other names. */
static bool renames_inputs(Arena *arena, const SassCode code[SIDES], const SassMatch *match)
{
    bool *is_written = ARENA_NEW(arena, bool, SASS_REGISTERS);
    for (uint32_t a = 0; a < code[SIDE_A].steps.count; a++) {
        const SassRegister *own = registers_of(&code[SIDE_A], a),
                           *other = registers_of(&code[SIDE_B], match->partners[SIDE_A][a]);
        uint32_t count = code[SIDE_A].steps.items[a].registers.count;
        for (uint32_t i = 0; i < count; i++)
            if (!own[i].is_written && !is_written[own[i].number] &&
                own[i].number != other[i].number)
                return true;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t lane = 0; own[i].is_written && lane < own[i].width; lane++)
                is_written[own[i].number + lane] = true;
    }
    return false;
}

static bool may_rename(Arena *arena, const SassCode code[SIDES], const SassMatch *match)
{
    return !code[SIDE_A].pins_registers && !code[SIDE_B].pins_registers &&
           !((code[SIDE_A].is_excerpt || code[SIDE_B].is_excerpt) &&
             renames_inputs(arena, code, match));
}

SassMatch match_sass(Arena *arena, const SassCode code[SIDES])
{
    SassMatch plain = match_by_names(arena, code, false);
    if (!lines_of(&plain))
        return plain;
    SassMatch renamed = match_by_names(arena, code, true);
    if (!lines_of(&renamed) && may_rename(arena, code, &renamed))
        return renamed;
    SassMatch named = lines_of(&renamed) && lines_of(&renamed) < lines_of(&plain) ? renamed : plain;
    SassMatch flowing = match_by_flow(arena, code);
    bool is_small = lines_of(&named) <= (lines_of(&flowing) ? FEW_LINES : LINES_WORTH_SEEING);
    /* The flow proves nothing, so where it finds no change the patch still shows each line. */
    SassMatch chosen =
        is_small || !lines_of(&flowing) || lines_of(&named) <= lines_of(&flowing) ? named : flowing;
    bool is_moved = flowing.reordered && !(is_small && flowing.reallocated);
    chosen.likeness = lines_of(&flowing) || flowing.respelled ? SASS_CHANGED
                      : is_moved                              ? SASS_RESCHEDULED
                      : is_small                              ? SASS_CHANGED
                                                              : SASS_REALLOCATED;
    return chosen;
}
