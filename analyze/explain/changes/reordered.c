/* What is left to say of a function that differs, and has no other row. */
#include "analyze/explain/changes/edit.h"

static void tell_rest(Edit *e, const Indices rest[SIDES])
{
    e->kind = CHANGE_OF_ARITHMETIC;
    int side = rest[SIDE_B].count ? SIDE_B : SIDE_A;
    tell(e, "%s in place of %u, such as %s; what they do differently is unknown",
         counted(e->scratch, rest[SIDE_B].count, "changed instruction"), rest[SIDE_A].count,
         node_form(&e->code[side], rest[side].items[0])->text);
    for (side = 0; side < SIDES; side++)
        FOR_EACH (const uint32_t, node, &rest[side])
            cover(e, side, *node);
    e->kind = CHANGE_OF_REORDERED;
}

static void find(Edit *e)
{
    Indices rest[SIDES] = {{0}, {0}};
    if (e->part->told.count || e->part->reasons.count)
        return;
    for (int side = 0; side < SIDES; side++)
        FOR_EACH_UNTOLD (node, e, side)
            if (node_form(&e->code[side], *node))
                ARRAY_PUSH(e->scratch, &rest[side], *node);
    if (rest[SIDE_A].count || rest[SIDE_B].count) {
        tell_rest(e, rest);
    } else if (e->part->map.reordered) {
        tell(e, "Only the order of %s changed",
             counted(e->scratch, e->part->map.reordered, "independent instruction"));
        for (int side = 0; side < SIDES; side++)
            point_to(e, side, e->code[side].first_statement);
    }
}

const ChangeKind REORDERED_CHANGE = {
    "reordered", "Reordered instructions",
    "Only independent instructions changed places, or swapped their operands. The results are the "
    "same, and ptxas schedules the instructions anew in any case.",
    .in_code = find};
