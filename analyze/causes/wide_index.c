/* 64-bit multiplications, divisions and comparisons have taken the place of 32-bit ones. */
#include "analyze/causes/claims.h"
#include "analyze/graph/slice.h"

enum { LONGEST_SHORTCUT = 16 }; /* statements */

static bool is_integer_work(const Claims *c, int side, uint32_t node)
{
    Owner owner = node_owner(c, side, node);
    return owner == OWNER_WIDE_INTEGER || owner == OWNER_INTEGER;
}

/* Dividing or comparing an index is index arithmetic, wherever the result goes. A 64-bit hash has
 * the same instructions, but no address depends on them. */
static bool handles_index(const Code *code, const Slice *addresses, uint32_t node)
{
    Opcode opcode = node_form(code, node)->opcode;
    if (slice_has(addresses, code->first_statement + node) || opcode == OP_MUL || opcode == OP_MAD)
        return slice_has(addresses, code->first_statement + node);
    FOR_EACH_OPERAND (operand, code->body.module, node_statement(code, node))
        if (operand->flags & IS_READ && definition_read(code->graph, operand) != NONE &&
            addresses->has_definition[definition_read(code->graph, operand)])
            return true;
    return false;
}

static int64_t count_wide_indexing(Claims *c, int side, const Slice *addresses)
{
    int64_t count = 0;
    FOR_EACH_OPEN (node, c, side)
        count += node_has_trait(c, side, *node, TRAIT_WIDE_INDEXING) &&
                 handles_index(&c->code[side], addresses, *node);
    return count;
}

/* An edit may add as many 32-bit instructions as went, so those that lost their place count. */
static int64_t count_narrow_lost(const Claims *c, int side)
{
    int64_t count = 0;
    FOR_EACH_OPEN (node, c, side ^ 1) {
        uint32_t partner = node_match(c, side ^ 1, *node)->partner;
        count += node_has_trait(c, side ^ 1, *node, TRAIT_NARROW_INDEXING) && partner != NONE &&
                 node_owner(c, side, partner) == OWNER_WIDE_INTEGER;
    }
    return MAX(count, -surplus(c, side, TRAIT_NARROW_INDEXING));
}

static bool has_wider_instructions(const Claims *c, int side)
{
    int64_t wider = surplus(c, side, TRAIT_WIDE_INDEXING),
            fewer = wider > 0 ? count_narrow_lost(c, side) : 0;
    /* Compilers differ in how they compute addresses, so there it takes a clear change. */
    if (c->d->toolchain_differs &&
        (wider < 4 || wider < 2 * trait_count(c, side ^ 1, TRAIT_WIDE_INDEXING)))
        return false;
    return wider > 0 && fewer > 0 && 4 * fewer >= wider;
}

/* With `is_nearby`, only in its own block, and only under a guard: that is where the 32-bit
 * shortcut beside a 64-bit division stands. */
static bool reads_claimed(const Claims *c, int side, uint32_t node, bool is_nearby)
{
    const Code *code = &c->code[side];
    uint32_t block = code->nodes[node].block;
    for (uint32_t i = 0; i < code->nodes[node].links; i++) {
        uint32_t source = links_of(code, node)[i].source;
        if (source != NONE && c->causes[side][source] == c->cause &&
            (!is_nearby || (code->nodes[source].block == block &&
                            code->graph->blocks.items[block].guard != NONE &&
                            code->graph->blocks.items[block].statements.count <= LONGEST_SHORTCUT)))
            return true;
    }
    return false;
}

static bool is_widened(Claims *c, int side, const Slice *addresses, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    if (node_owner(c, side, node) == OWNER_INTEGER)
        return reads_claimed(c, side, node, true);
    if (form && form->opcode == OP_CVT)
        return is_integer(form->source_type) && MAX(form->type.bits, form->source_type.bits) == 64;
    return node_owner(c, side, node) == OWNER_WIDE_INTEGER &&
           (is_index_arithmetic(c, side, node) || handles_index(&c->code[side], addresses, node) ||
            reads_claimed(c, side, node, false));
}

static bool is_lone_access(const Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    return form && node_match(c, side, node)->state == STATE_LONE && form->space != SPACE_PARAM &&
           (form->class == CLASS_MEMORY || form->class == CLASS_ATOMIC);
}

/* By node: the accesses that only this side makes, and what serves nothing else. If the other side
 * has lone ones too, they may be the same ones at wider addresses. */
static const bool *find_new_accesses(Claims *c, int side)
{
    const Code *code = &c->code[side];
    bool *is_new = ARENA_NEW(c->scratch, bool, code->count);
    FOR_EACH_OPEN (node, c, side ^ 1)
        if (is_lone_access(c, side ^ 1, *node))
            return is_new;
    for (uint32_t i = code->order.count; i-- > 0;) {
        uint32_t node = code->order.items[i];
        IndexList users = list_at(&code->users, node);
        if (node_match(c, side, node)->state != STATE_LONE)
            continue;
        is_new[node] = users.count;
        FOR_EACH (const uint32_t, user, &users)
            is_new[node] &= is_new[*user];
        is_new[node] |= is_lone_access(c, side, node);
    }
    return is_new;
}

static void in_function(Claims *c, int side)
{
    if (!has_wider_instructions(c, side))
        return;
    Slice addresses[SIDES] = {slice_of_addresses(c->scratch, c->code[SIDE_A].graph),
                              slice_of_addresses(c->scratch, c->code[SIDE_B].graph)};
    if (3 * (count_wide_indexing(c, side, &addresses[side]) -
             count_wide_indexing(c, side ^ 1, &addresses[side ^ 1])) <
        surplus(c, side, TRAIT_WIDE_INDEXING))
        return;
    int64_t wide = 0;
    const bool *is_new = find_new_accesses(c, side);
    FOR_EACH_OPEN (node, c, side)
        if (!is_new[*node] && is_widened(c, side, &addresses[side], *node))
            wide += claim_node(c, side, *node);
    FOR_EACH_OPEN (node, c, side ^ 1)
        if (is_integer_work(c, side ^ 1, *node) &&
            (is_index_arithmetic(c, side ^ 1, *node) ||
             handles_index(&c->code[side ^ 1], &addresses[side ^ 1], *node)) &&
            wide-- > 0)
            claim_node(c, side ^ 1, *node);
    add_reason(c, side, "%s",
               contrast(c, side, TRAIT_WIDE_INDEXING,
                        "64-bit multiplications, divisions and comparisons"));
}

/* Wider indices add no 32-bit arithmetic but the shortcuts, which the rule has claimed. */
static bool can_bring(const Claims *c, int side, uint32_t node)
{
    return surplus(c, side, TRAIT_WIDE_INDEXING) <= 0 ||
           node_owner(c, side, node) != OWNER_INTEGER || node_match(c, side, node)->partner != NONE;
}

// clang-format off
static const Wording WORDS = {
    "wide-index", "64-bit indexing",
    "Index arithmetic in 64 bits where the other side uses 32. Each 64-bit division also brings a test and a 32-bit shortcut.",
    "Use a 32-bit integer type for indices, and widen only the final offset.",
    "A signed 32-bit index overflows past 2,147,483,647 elements.",
    .fix_for = {
     [PRODUCER_TRITON] = "Keep offsets in tl.int32, and cast only the start of the block to tl.int64. An integer argument of 2**31 or more is passed in 64 bits.",
     [PRODUCER_NUMBA] = "Numba computes with integers in 64 bits. Cast an index with int32() or uint32() where it is divided or compared.",
     [PRODUCER_CUPY] = "In a kernel's code, use int for indices. CuPy itself indexes in 64 bits where an array is too large for 32.",
     [PRODUCER_INDUCTOR] = "Inductor indexes in 64 bits where a tensor may have 2**31 elements. If a size is dynamic, mark it as static with torch._dynamo.mark_static(x, dim), or compile with dynamic=False.",
     [PRODUCER_XLA] = "XLA indexes in 64 bits where an array is too large for 32. Split the array, and keep arrays of indices in int32."}};
// clang-format on

const Cause WIDE_INDEX_CAUSE = {.wording = &WORDS,
                                .confidence = CONFIDENCE_MEDIUM,
                                .flags =
                                    IS_READ_FROM_SHAPE | MOVES_CODE | MOVES_INDICES | MAY_BE_MEANT,
                                .in_function = in_function,
                                .can_bring = can_bring};
