/* Most statements may change places freely. A load may not pass a store to the same memory, nor
 * anything that touches memory a barrier: where one did, it has moved. */
#include "analyze/match/steps.h"
#include "analyze/values/alias.h"
#include "support/sequence.h"

/* How many earlier accesses one is compared with. */
enum { FARTHEST = 256 };

enum { CARRY = SPACE_COUNT, PLACES, ALL_MEMORY = (1 << SPACE_COUNT) - 1 };

/* What a node reads and writes, as sets of state spaces and the carry flag. */
typedef struct {
    uint32_t node;
    uint32_t reads, writes;
    uint32_t place, highest; /* its partner's in the order of side 1, and the highest up to here */
} MemoryEffect;

static MemoryEffect access_of(const Code *code, uint32_t node)
{
    const Form *form = node_form(code, node);
    if (!form || !node_is(code, node, NODE_PINNED) || is_jump(form))
        return (MemoryEffect){.node = node};
    if (form->class == CLASS_ARITHMETIC)
        return (MemoryEffect){node, 1 << CARRY,
                              .writes = form->modifiers & MOD_CC ? 1 << CARRY : 0};
    if (form->class == CLASS_WARP || form->opcode == OP_MMA || form->opcode == OP_MOVMATRIX)
        return (MemoryEffect){node, .reads = 1 << SPACE_REG};
    bool is_plain = (form->class == CLASS_MEMORY || form->opcode == OP_LDMATRIX) &&
                    form->opcode != OP_CP && !(form->modifiers & MOD_ORDERED);
    uint32_t spaces = is_plain && form->space ? 1U << form->space
                      : is_plain              ? ALL_MEMORY & ~(1U << SPACE_REG)
                                              : ALL_MEMORY;
    bool only_reads = is_plain && (!form->has_effect || form->opcode == OP_LDMATRIX);
    return (MemoryEffect){node, spaces, .writes = only_reads ? 0 : spaces};
}

static bool are_apart(const Code *code, uint32_t x, uint32_t y)
{
    Frame *frame = frame_of(code->graph);
    return !((node_form(code, x)->modifiers | node_form(code, y)->modifiers) & MOD_ORDERED) &&
           node_form(code, x)->class == CLASS_MEMORY && node_form(code, y)->class == CLASS_MEMORY &&
           !may_alias(frame->table, span_of(frame, node_statement(code, x)),
                      span_of(frame, node_statement(code, y)));
}

static bool runs_before(const Code *code, uint32_t x, uint32_t y)
{
    uint32_t from = code->nodes[x].block, to = code->nodes[y].block;
    if (from == to)
        return x < y;
    return code->graph->blocks.items[from].order < code->graph->blocks.items[to].order &&
           (dominates(code->graph, from, to) || post_dominates(code->graph, to, from));
}

static bool have_crossed(const Mapper *m, MemoryEffect earlier, MemoryEffect later)
{
    return earlier.place > later.place &&
           (earlier.writes & later.reads || earlier.reads & later.writes) &&
           runs_before(m->code[1], partner_of(m, 0, later.node), partner_of(m, 0, earlier.node)) &&
           runs_before(m->code[0], earlier.node, later.node) &&
           !are_apart(m->code[0], earlier.node, later.node);
}

typedef struct {
    ARRAY(MemoryEffect) accesses;
    /* By space: the last place on side 1 of what side 0 has read and written so far. */
    uint32_t last_read[PLACES], last_write[PLACES];
} History;

/* Also enters the access. */
static bool may_have_crossed(History *history, MemoryEffect access)
{
    uint32_t place = access.place;
    bool may_have = false;
    for (uint32_t spaces = access.reads; spaces; spaces &= spaces - 1) {
        int space = __builtin_ctz(spaces);
        may_have |= history->last_write[space] > place ||
                    (access.writes && history->last_read[space] > place);
        uint32_t *last = access.writes ? &history->last_write[space] : &history->last_read[space];
        *last = MAX(*last, place);
    }
    return may_have;
}

/* Of two that crossed, the one that is out of step with the rest has moved. */
static void find_crossing(Mapper *m, const History *history, MemoryEffect access)
{
    uint32_t count = history->accesses.count;
    bool is_in_step = match_of(m, 0, access.node)->is_in_step;
    for (uint32_t i = count; i-- > count - MIN(count, FARTHEST);) {
        MemoryEffect earlier = history->accesses.items[i];
        if (earlier.highest < access.place)
            return;
        if (!have_crossed(m, earlier, access) ||
            match_of(m, 0, earlier.node)->differences & DIFFERS_IN_PLACE)
            continue;
        mark_moved(m, is_in_step ? earlier.node : access.node);
        if (!is_in_step)
            return;
    }
}

static void find_crossings(Mapper *m)
{
    History history = {0};
    uint32_t *places = ARENA_NEW(m->scratch, uint32_t, m->code[1]->count);
    for (uint32_t i = 0; i < m->code[1]->order.count; i++)
        places[m->code[1]->order.items[i]] = i;
    FOR_EACH (const uint32_t, node, &m->code[0]->order) {
        uint32_t partner = partner_of(m, 0, *node);
        if (partner == NONE || !node_is(m->code[0], *node, NODE_PINNED) ||
            match_of(m, 0, *node)->differences & DIFFERS_IN_PLACE)
            continue;
        MemoryEffect access = access_of(m->code[0], *node);
        access.place = places[partner];
        access.highest =
            MAX(access.place, history.accesses.count ? ARRAY_LAST(&history.accesses)->highest : 0);
        if (may_have_crossed(&history, access))
            find_crossing(m, &history, access);
        if (access.reads)
            ARRAY_PUSH(m->scratch, &history.accesses, access);
    }
}

static void find_steps(Mapper *m)
{
    uint32_t count = m->code[0]->statement_count, *places = new_indices(m->scratch, count);
    for (uint32_t node = 0; node < count; node++)
        if (partner_of(m, 0, node) < m->code[1]->statement_count &&
            !(match_of(m, 0, node)->differences & DIFFERS_IN_PLACE))
            places[node] = partner_of(m, 0, node);
    const bool *is_in_step = longest_ascent(m->scratch, places, count);
    for (uint32_t node = 0; node < count; node++)
        if (is_in_step[node])
            match_of(m, 0, node)->is_in_step = match_of(m, 1, places[node])->is_in_step = true;
}

void judge_order(Mapper *m)
{
    find_steps(m);
    find_crossings(m);
}
