/* Another compiler or target spells the same work in other ways. It adds no barriers, atomics,
 * stores or calls, and rarely doubles or halves a function: where those happened, the source
 * changed. */
#include "analyze/causes/claims.h"

enum { MOST_GROWTH_FACTOR = 2, SLACK_INSTRUCTIONS = 24 };

typedef enum { BARRIERS, ATOMICS, WARP_WORK, CALLS, STORES, EFFECT_COUNT } Effect;

static Effect effect_of(const Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    if (!form || c->code[side].site[node] != NONE)
        return EFFECT_COUNT;
    if (form->opcode == OP_ST)
        return form->space == SPACE_PARAM || node_owner(c, side, node) != OWNER_MEMORY
                   ? EFFECT_COUNT
                   : STORES;
    return form->class == CLASS_SYNC                                  ? BARRIERS
           : form->class == CLASS_ATOMIC                              ? ATOMICS
           : form->class == CLASS_WARP || form->class == CLASS_MATRIX ? WARP_WORK
           : form->opcode == OP_CALL                                  ? CALLS
                                                                      : EFFECT_COUNT;
}

/* A store counts by its bits, since vectors are the compiler's choice. */
static int64_t amount_of(const Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    return effect_of(c, side, node) == STORES ? form->type.bits * form->lanes : 1;
}

static bool is_respelling(const Match *match)
{
    return match->state == STATE_MODIFIED &&
           !(match->differences & (DIFFERS_IN_OPERATION | DIFFERS_IN_LITERAL | DIFFERS_IN_PLACE));
}

/* Releases of libdevice differ, so a routine on both sides is the compiler's in any case. */
static bool is_in_paired_routine(const Claims *c, int side, uint32_t node)
{
    const Site *site = node_site(&c->code[side], node),
               *other = site ? partner_site(c, side, site) : NULL;
    return other && other->routine == site->routine;
}

/* Fills in how much more B has of each effect. */
static bool looks_edited(const Claims *c, int64_t more[EFFECT_COUNT + 1])
{
    int64_t growth = 0;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH_OPEN (node, c, side) {
            more[effect_of(c, side, *node)] += sign_of(side) * amount_of(c, side, *node);
            growth += node_form(&c->code[side], *node) && !is_in_paired_routine(c, side, *node)
                          ? sign_of(side)
                          : 0;
        }
    }
    const FunctionFacts *a = facts_of(c->d, c->part, SIDE_A), *b = facts_of(c->d, c->part, SIDE_B);
    return a->serves == NO_ROUTINE && b->serves == NO_ROUTINE &&
           (more[BARRIERS] || more[ATOMICS] || more[WARP_WORK] ||
            llabs(growth) >
                (MOST_GROWTH_FACTOR - 1) * MIN(a->size.instructions, b->size.instructions) +
                    SLACK_INSTRUCTIONS);
}

static void in_function(Claims *c, int first_side)
{
    if (!c->d->toolchain_differs || first_side != c->part->map.leading_side)
        return;
    int64_t more[EFFECT_COUNT + 1] = {0};
    bool is_edited = looks_edited(c, more);
    for (int pass = 0; pass < SIDES; pass++) {
        int side = first_side ^ pass;
        FOR_EACH_OPEN (node, c, side) {
            const Match *match = node_match(c, side, *node);
            Effect effect = effect_of(c, side, *node);
            bool is_new =
                effect != EFFECT_COUNT && match->partner == NONE && side_with(more[effect]) == side;
            more[effect] -= is_new ? sign_of(side) * amount_of(c, side, *node) : 0;
            if (is_edited ? is_respelling(match) || is_in_paired_routine(c, side, *node) : !is_new)
                claim_node(c, side, *node);
        }
    }
}

/* Headers, declarations, and the helpers that one release of libdevice has and another lacks. */
static void in_module(Claims *c, int side)
{
    Difference *d = c->d;
    if (!d->toolchain_differs)
        return;
    FOR_EACH (const ScopeRow, row, &d->scope)
        if (row->is_changed && row->items[side] &&
            (row->items[side ^ 1] || row->items[side]->kind != ITEM_VARIABLE ||
             d->sides[side]->owners[row->statements[side]] == OWNER_ROUTINE))
            claim_statements(c, side, (Range){row->statements[side], 1});
    FOR_EACH (Part, part, &d->parts)
        if (only_side(part) == side && facts_of(d, part, side)->serves != NO_ROUTINE &&
            is_unclaimed(d, part, side))
            claim_function(c, part, side);
    Reason *reason = add_reason(c, side, "%s: %s", side_name(side),
                                describe_toolchain(c->scratch, &d->sides[side]->build));
    reason->evidence.weight = SIDES - side;
    reason->is_gain = false;
}

// clang-format off
static const Wording WORDS = {
    "toolchain", "The compiler or target",
    "The compiler or the target differs, and no other cause fits these bytes. An edit to the source could hide among them.",
    "Build both sides with one compiler and one target, and compare again.",
    "None.", .holds_for_all = true};
// clang-format on

const Cause TOOLCHAIN_CAUSE = {.wording = &WORDS,
                               .confidence = CONFIDENCE_LOW,
                               .flags = IS_CATCH_ALL | BLAMES_NO_SIDE | COMES_FROM_FLAG,
                               .in_function = in_function,
                               .in_module = in_module};
