#include "analyze/causes/causes.h"
#include "support/text.h"

/* If both sides have line info, more of it only follows from more code. */
static bool is_its_own_change(const Inquiry *q, const Account *account)
{
    if (side_with_setting(q, SETTING_DEBUG) != NO_SIDE)
        return false;
    return side_with_setting(q, SETTING_LINE_INFO) != NO_SIDE || q->is_equivalent ||
           (!account->pair && !q->toolchain_differs);
}

static void find(Inquiry *q)
{
    int side = side_with_setting(q, SETTING_LINE_INFO);
    FOR_EACH (Account, account, &q->accounts) {
        if (!is_its_own_change(q, account))
            continue;
        charge_owner(account, CAUSE_LINE_INFO, OWNER_LINE_INFO);
        if (side != NO_SIDE || q->is_equivalent)
            charge_owner(account, CAUSE_LINE_INFO, OWNER_DEBUG_DATA);
        account->blamed[CAUSE_LINE_INFO] = side_with(account->given[CAUSE_LINE_INFO].bytes);
    }
}

static void describe(Witness *w)
{
    int64_t bytes[SIDES];
    for (int side = 0; side < SIDES; side++)
        bytes[side] = (w->account->pair ? w->account->facts[side]->owned
                                        : w->q->sides[side]->outside)[OWNER_LINE_INFO]
                          .bytes;
    testify(w, w->bytes, "%s in %s: %s in A, %s in B",
            w->account->pair ? ".loc lines" : "file names and strings", w->function,
            counted(w->arena, bytes[SIDE_A], "byte"), with_commas(w->arena, bytes[SIDE_B]));
}

const Detector LINE_INFO = {find, describe, CONFIDENCE_HIGH, false};
