#include "analyze/explain/changes/spots.h"

#include "analyze/explain/changes/regrouping.h"
#include "analyze/explain/sense.h"
#include "analyze/graph/values.h"

uint32_t loop_branch(const Code *code, const Loop *loop)
{
    return (loop->test != NONE ? loop->test
                               : code->graph->blocks.items[loop->header].statements.first) -
           code->first_statement;
}

uint32_t loop_test(const Code *code, const Loop *loop)
{
    return loop->test == NONE ? NONE : test_of(code, loop_branch(code, loop));
}

void cover_loop(Edit *e, int side, const Loop *loop)
{
    uint32_t test = loop_test(&e->code[side], loop);
    cover(e, side, loop_branch(&e->code[side], loop));
    if (test != NONE)
        cover(e, side, test);
}

Spot spot_at(Edit *e, uint32_t node)
{
    const Match *match = edit_match(e, SIDE_B, node);
    Spot spot = {{match->partner, node}, {NONE, NONE}, match->differences};
    const uint32_t *order = pair_links(e->scratch, &e->part->map, e->code, SIDE_B, node);
    for (uint32_t i = 0; i < e->code[SIDE_B].nodes[node].links; i++) {
        if (order[i] != NONE &&
            !links_match(&e->part->map, e->code, SIDE_B, links_of(&e->code[SIDE_B], node)[i],
                         links_of(&e->code[SIDE_A], match->partner)[order[i]])) {
            spot.links[SIDE_A] = order[i];
            spot.links[SIDE_B] = i;
            break;
        }
    }
    return spot;
}

Link link_of_spot(const Edit *e, Spot spot, int side)
{
    return spot.links[side] == NONE ? (Link){.direct = NONE, .source = NONE}
                                    : links_of(&e->code[side], spot.nodes[side])[spot.links[side]];
}

static bool is_number_link(const Edit *e, Spot spot, int side)
{
    const Code *code = &e->code[side];
    const Operand *operand = operand_of_link(code, spot.nodes[side], spot.links[side]);
    uint32_t direct = link_of_spot(e, spot, side).direct;
    if (!operand && direct != NONE && node_is(code, direct, NODE_COPY))
        operand = operand_of_link(code, direct, 0);
    return operand && constant_value(code->graph, operand);
}

static bool is_new_number(const Edit *e, Spot spot)
{
    return spot.links[SIDE_B] != NONE && !(spot.differences & DIFFERS_IN_OPERATION) &&
           is_number_link(e, spot, SIDE_A) && is_number_link(e, spot, SIDE_B);
}

bool read_numbers(Edit *e, uint32_t node, int64_t numbers[SIDES])
{
    Spot spot = spot_at(e, node);
    for (int side = 0; side < SIDES; side++) {
        const Code *code = &e->code[side];
        const Operand *operand = spot.links[side] == NONE
                                     ? NULL
                                     : operand_of_link(code, spot.nodes[side], spot.links[side]);
        if (!operand || (operand->kind != OPERAND_INTEGER &&
                         !is_address_link(code, spot.nodes[side], spot.links[side])))
            return false;
        numbers[side] = as_signed(operand->value, 32);
    }
    return numbers[SIDE_A] != numbers[SIDE_B];
}

bool is_revalued(const Edit *e, uint32_t node)
{
    const Match *match = edit_match(e, SIDE_B, node);
    return match->state == STATE_MODIFIED && !(match->differences & DIFFERS_IN_OPERATION);
}

bool grows_with_step(Edit *e, uint32_t node, int64_t was, int64_t is)
{
    int64_t numbers[SIDES];
    return was && is_revalued(e, node) && read_numbers(e, node, numbers) &&
           numbers[SIDE_A] * is == numbers[SIDE_B] * was;
}

uint32_t consumer_of(const Code *code, uint32_t node)
{
    IndexList users = list_at(&code->users, node);
    return node_is(code, node, NODE_COPY) && users.count ? users.items[0] : node;
}

static bool is_loop_head_merge(const Code *code, uint32_t node)
{
    uint32_t block = code->nodes[node].block, loop = code->graph->blocks.items[block].loop;
    return node_is(code, node, NODE_PHI) && loop != NONE &&
           code->graph->loops.items[loop].header == block;
}

/* A sum that goes round a loop, and that a comparison reads. */
static bool is_step(const Code *code, uint32_t node)
{
    const Form *form = node_form(code, node);
    IndexList users = list_at(&code->users, node);
    bool is_tested = false, comes_back = false;
    if (!form || (form->opcode != OP_ADD && form->opcode != OP_MAD))
        return false;
    for (uint32_t i = 0; i < users.count; i++) {
        is_tested |= is_loop_test(code, users.items[i]);
        for (uint32_t link = 0; link < code->nodes[node].links; link++)
            comes_back |= links_of(code, node)[link].source == users.items[i];
    }
    return is_tested && comes_back;
}

const char *part_of_loop(Edit *e, uint32_t node)
{
    const Code *code = &e->code[SIDE_B];
    uint32_t consumer = consumer_of(code, node);
    if (is_loop_test(code, node))
        return "test";
    if (is_step(code, node))
        return "step";
    if (!is_loop_head_merge(code, consumer))
        return NULL;
    uint32_t loop = code->graph->blocks.items[code->nodes[consumer].block].loop;
    return node_of_definition(code, code->graph->loops.items[loop].induction) == consumer &&
                   is_new_number(e, spot_at(e, node))
               ? "start"
               : NULL;
}

static ChangeKindId classify(Edit *e, Spot spot)
{
    const Code *code = &e->code[SIDE_B];
    uint32_t node = spot.nodes[SIDE_B];
    const Form *form = node_form(code, node);
    unsigned uses = uses_of(e, SIDE_B, node);
    if (code->site[node] != NONE)
        return is_new_number(e, spot) ? CHANGE_OF_CONSTANT : CHANGE_OF_ARITHMETIC;
    const Form *consumer = node_form(code, consumer_of(code, node));
    if (consumer && is_new_number(e, spot) &&
        (consumer->class == CLASS_WARP || consumer->class == CLASS_SYNC))
        return consumer->class == CLASS_WARP ? CHANGE_OF_WARP : CHANGE_OF_BARRIER;
    if (part_of_loop(e, node))
        return CHANGE_OF_LOOP;
    if (form && (form->opcode == OP_SETP || form->type.kind == KIND_PRED || is_jump(form)))
        return CHANGE_OF_CONDITION;
    if (form && spot.links[SIDE_B] != NONE && is_address_link(code, node, spot.links[SIDE_B]))
        return form->space != SPACE_PARAM || uses & USE_ADDRESS ? CHANGE_OF_ADDRESS
               : uses & USE_DATA                                ? CHANGE_OF_ARITHMETIC
                                                                : CHANGE_OF_CONDITION;
    bool is_index = uses & USE_ADDRESS && !(form && form->has_effect);
    if (is_new_number(e, spot) && !is_index)
        return CHANGE_OF_CONSTANT;
    return is_index           ? CHANGE_OF_ADDRESS
           : uses == USE_TEST ? CHANGE_OF_CONDITION
                              : CHANGE_OF_ARITHMETIC;
}

/* A step of a reduction that came or went is told as its shuffle. */
static bool takes_told_shuffle(const Edit *e, int side, uint32_t node)
{
    const Code *code = &e->code[side];
    for (uint32_t i = 0; node != NONE && i < code->nodes[node].links; i++) {
        uint32_t source = links_of(code, node)[i].source;
        uint32_t row = source == NONE ? NONE : e->told_in[side][source];
        if (row != NONE && e->part->told.items[row].kind == CHANGE_OF_WARP)
            return true;
    }
    return false;
}

/* Whether the rows before have told why this link brings another value. */
static bool follows_from_row(const Edit *e, Spot spot)
{
    if (spot.links[SIDE_B] == NONE || spot.differences & DIFFERS_IN_OPERATION)
        return false;
    for (int side = 0; side < SIDES; side++) {
        uint32_t source = link_of_spot(e, spot, side).source;
        uint32_t row = source == NONE ? NONE : e->told_in[side][source];
        if ((row != NONE && e->part->told.items[row].kind == CHANGE_OF_TYPE) ||
            takes_told_shuffle(e, side, source))
            return true;
    }
    return false;
}

/* With more copies of a loop's body, what comes after them reads another copy. */
static bool reads_other_copy(const Edit *e, Spot spot)
{
    uint32_t a = link_of_spot(e, spot, SIDE_A).source, b = link_of_spot(e, spot, SIDE_B).source;
    return e->is_unrolled && !(spot.differences & DIFFERS_IN_OPERATION) && a != NONE && b != NONE &&
           e->code[SIDE_A].nodes[a].key == e->code[SIDE_B].nodes[b].key &&
           (is_repetition(e, SIDE_A, a) || is_repetition(e, SIDE_B, b));
}

/* The row of a test that was turned round has told why its `selp` has the values swapped. */
static bool follows_from_test(const Edit *e, Spot spot)
{
    if (!has_swapped_values(e->code, &e->part->map, spot.nodes[SIDE_B]))
        return false;
    uint32_t was = test_of(&e->code[SIDE_A], spot.nodes[SIDE_A]),
             is = test_of(&e->code[SIDE_B], spot.nodes[SIDE_B]);
    return was != NONE && is != NONE && e->told_in[SIDE_B][is] != NONE &&
           edit_match(e, SIDE_B, is)->partner == was &&
           sense_of_test(e->code, &e->part->map, SIDE_B, is).is_negated !=
               sense_of_test(e->code, &e->part->map, SIDE_A, was).is_negated;
}

bool compares_otherwise(const Edit *e, int side, uint32_t node)
{
    const Code *code = &e->code[side];
    const Form *form = node_form(code, node);
    return form && form->opcode == OP_SETP && !is_loop_test(code, node) &&
           (edit_match(e, side, node)->differences & ~DIFFERS_IN_PLACE) == DIFFERS_IN_OPERATION;
}

static bool is_spot(const Edit *e, uint32_t node)
{
    const Code *code = &e->code[SIDE_B];
    const Match *match = edit_match(e, SIDE_B, node);
    if (match->state != STATE_MODIFIED ||
        (is_repetition(e, SIDE_B, node) && !compares_otherwise(e, SIDE_B, node)) ||
        serves_diagnostics(e, SIDE_B, node) ||
        (e->is_stirred && match->differences & DIFFERS_IN_INPUT))
        return false;
    if (!node_form(code, node))
        return node_is(code, node, NODE_PHI) && code->site[node] == NONE &&
               code->nodes[node].links == e->code[SIDE_A].nodes[match->partner].links;
    Owner owner = code->analysis->owners[code->first_statement + node];
    return owner != OWNER_ASSERT && node_form(code, node)->opcode != OP_CALL;
}

/* Within a routine, only what comes in from outside can be an edit. */
static bool is_inside_routine(const Edit *e, Spot spot)
{
    const Site *sites[] = {node_site(&e->code[SIDE_A], spot.nodes[SIDE_A]),
                           node_site(&e->code[SIDE_B], spot.nodes[SIDE_B])};
    if (!sites[SIDE_A] && !sites[SIDE_B])
        return false;
    if (!sites[SIDE_A] || !sites[SIDE_B] || sites[SIDE_A]->routine != sites[SIDE_B]->routine ||
        spot.links[SIDE_B] == NONE)
        return true;
    for (int side = 0; side < SIDES; side++) {
        uint32_t source = link_of_spot(e, spot, side).source;
        if (source != NONE && node_site(&e->code[side], source) == sites[side])
            return true;
    }
    return false;
}

ChangeKindId kind_of_spot(Edit *e, uint32_t node)
{
    if (!is_spot(e, node))
        return CHANGE_KIND_COUNT;
    Spot spot = spot_at(e, node);
    ChangeKindId kind = classify(e, spot);
    return follows_from_row(e, spot) || follows_from_test(e, spot) || reads_other_copy(e, spot) ||
                   is_inside_routine(e, spot) ||
                   (kind == CHANGE_OF_ADDRESS && is_only_regrouped(e, node))
               ? CHANGE_KIND_COUNT
               : kind;
}
