/* The same accesses, at other indices. */
#include "analyze/explain/changes/regrouping.h"
#include "analyze/explain/changes/value_edits.h"

static bool is_all_regrouped(Edit *e)
{
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH (const uint32_t, node, &e->edited[side]) {
            const Form *form = node_form(&e->code[side], *node);
            State state = edit_match(e, side, *node)->state;
            if (!form || state == STATE_MOVED)
                continue;
            if (state != STATE_MODIFIED && !node_is(&e->code[side], *node, NODE_PURE))
                return false;
            if (side == SIDE_B && state == STATE_MODIFIED && !is_only_regrouped(e, *node))
                return false;
        }
    }
    return true;
}

static void find(Edit *e)
{
    tell_value_edits(e);
    if (e->part->told.count || e->part->reasons.count || !is_all_regrouped(e))
        return;
    for (int side = 0; side < SIDES; side++) {
        FOR_EACH_UNTOLD (node, e, side) {
            if (edit_match(e, side, *node)->state == STATE_MOVED ||
                !(uses_of(e, side, *node) & USE_ADDRESS))
                continue;
            if (!e->part->told.count)
                tell(e, "Index arithmetic was regrouped. The addresses are the same, unless an "
                        "index overflows");
            cover(e, side, *node);
        }
    }
}

const ChangeKind ADDRESS_CHANGE = {
    "address", "A change of addresses",
    "An index or address is computed differently. Offsets are in bytes. It may still be the same "
    "address, as compilers regroup sums freely. Check the bounds, and whether neighbouring threads "
    "still touch neighbouring elements.",
    .in_code = find};
