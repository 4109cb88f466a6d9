#include "analyze/causes/causes.h"

/* A vector has two to eight elements, though some of them may turn out to be unused. */
enum { MOST_ELEMENTS = 8 };

int64_t split_accesses(const Inquiry *q, const Account *account, int side)
{
    int64_t vectors = -surplus(account, side, TRAIT_VECTOR_ACCESS),
            scalars = surplus(account, side, TRAIT_SCALAR_ACCESS);
    bool is_split = vectors > 0 && 2 * scalars >= 3 * vectors && is_matched(account) &&
                    !is_reshaped(q, account);
    return is_split ? MIN(scalars, MOST_ELEMENTS * vectors) : 0;
}

static void find(Inquiry *q)
{
    FOR_EACH (Account, account, &q->accounts) {
        int side = side_with(surplus(account, SIDE_B, TRAIT_SCALAR_ACCESS));
        if (side != NO_SIDE && split_accesses(q, account, side)) {
            charge_at_most(account, CAUSE_SCALAR_ACCESS, OWNER_MEMORY,
                           split_accesses(q, account, side));
            account->blamed[CAUSE_SCALAR_ACCESS] = side;
        }
    }
}

static void describe(Witness *w)
{
    testify(w, w->bytes, "%s; %s, %s", contrast(w, TRAIT_VECTOR_ACCESS, "vector accesses"),
            contrast(w, TRAIT_SCALAR_ACCESS, "scalar ones"), where_first(w, TRAIT_SCALAR_ACCESS));
}

const Detector SCALAR_ACCESS = {find, describe, CONFIDENCE_HIGH, true};
