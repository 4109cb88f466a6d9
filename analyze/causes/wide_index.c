/* 64-bit multiplications, divisions and comparisons have taken the place of 32-bit ones. */
#include "analyze/causes/causes.h"

static bool is_widened(const Inquiry *q, const Account *account, int side)
{
    int64_t wider = surplus(account, side, TRAIT_WIDE_INDEXING),
            fewer = -surplus(account, side, TRAIT_NARROW_INDEXING);
    /* Compilers differ in how they compute addresses, so there it takes a clear change. */
    if (q->toolchain_differs &&
        (wider < 4 || wider < 2 * count_on(account, side ^ 1, TRAIT_WIDE_INDEXING)))
        return false;
    return wider > 0 && fewer > 0 && 4 * fewer >= wider && !is_reshaped(q, account);
}

static void find(Inquiry *q)
{
    FOR_EACH (Account, account, &q->accounts) {
        int side = side_with(surplus(account, SIDE_B, TRAIT_WIDE_INDEXING));
        if (!is_matched(account) || side == NO_SIDE || !is_widened(q, account, side))
            continue;
        int64_t wide = llabs(account->left[OWNER_WIDE_INTEGER].instructions);
        charge_owner(account, CAUSE_WIDE_INDEX, OWNER_WIDE_INTEGER);
        charge_at_most(account, CAUSE_WIDE_INDEX, OWNER_INTEGER, wide);
        charge_at_most(account, CAUSE_WIDE_INDEX, OWNER_CONTROL, wide);
        account->blamed[CAUSE_WIDE_INDEX] = side;
    }
}

static void describe(Witness *w)
{
    testify(w, w->bytes, "%s, %s",
            contrast(w, TRAIT_WIDE_INDEXING, "64-bit multiplications, divisions and comparisons"),
            where_first(w, TRAIT_WIDE_INDEXING));
}

const Detector WIDE_INDEX = {find, describe, CONFIDENCE_MEDIUM, true};
