#include "analyze/causes/messages.h"

/* An edit elsewhere shifts the line that an assert reports, and a checkout elsewhere its path. */
static bool claim_arguments(Claims *c, int side, Owner owner)
{
    bool has_any = false;
    FOR_EACH_OPEN (node, c, side) {
        const Form *form = node_form(&c->code[side], *node);
        if (node_owner(c, side, *node) == owner &&
            node_match(c, side, *node)->differences == DIFFERS_IN_LITERAL && form &&
            (form->opcode == OP_MOV || form->space == SPACE_PARAM))
            has_any |= claim_node(c, side, *node);
    }
    return has_any;
}

/* With both sides having some, copies of a loop or of a callee may be why one has more. */
static bool are_copies(const Claims *c, int side, Owner owner, Trait trait)
{
    if (c->d->unoptimised_side != NO_SIDE)
        return c->d->sides[side ^ 1]->tally.count[trait];
    FOR_EACH (const uint32_t, callee, &facts_of(c->d, c->part, side ^ 1)->refers_to)
        if (c->d->sides[side ^ 1]->functions[*callee].tally.count[trait])
            return true;
    FOR_EACH_OPEN (node, c, side)
        if (node_owner(c, side, *node) == owner &&
            node_match(c, side, *node)->state == STATE_COPY &&
            node_form(&c->code[side], *node)->opcode == OP_CALL)
            return true;
    return false;
}

void claim_messages(Claims *c, int side, Owner owner, Trait trait, const char *noun)
{
    if (surplus(c, side, trait) > 0 && !are_copies(c, side, owner, trait)) {
        claim_owner(c, side, owner);
        claim_owner(c, side ^ 1, owner);
        add_reason(c, side, "%s", contrast(c, side, trait, noun));
    } else if (owner == OWNER_ASSERT && trait_count(c, side, trait) && !surplus(c, side, trait) &&
               !c->d->toolchain_differs && claim_arguments(c, side, owner)) {
        add_reason(c, side, "the asserts of %s report other lines or paths",
                   part_name(c->scratch, c->d, c->part))
            ->is_gain = false;
    }
}
