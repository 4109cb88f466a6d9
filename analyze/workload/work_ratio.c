#include "analyze/workload/work_ratio.h"

enum { LOADS_FOR_EACH_STORE = 4 };

/* A few stores after a long loop say nothing of its length. */
static bool stores_much(const Work *work)
{
    return work->amounts[AMOUNT_STORED] > 0 &&
           LOADS_FOR_EACH_STORE * work->amounts[AMOUNT_STORED] >= work->amounts[AMOUNT_LOADED];
}

static bool multiplies_matrices(const Work *work)
{
    return work->amounts[AMOUNT_TENSOR_OPERATIONS] > 0;
}

static double ratio_of(const Work *own, const Work *other, Amount amount)
{
    return other->amounts[amount] > 0 ? own->amounts[amount] / other->amounts[amount] : 0;
}

double output_ratio(const Work *own, const Work *other)
{
    if (all_operations(other) == 0)
        return all_operations(own) == 0 && stores_much(own) ? ratio_of(own, other, AMOUNT_STORED)
                                                            : 0;
    double ratio = all_operations(own) / all_operations(other);
    if (multiplies_matrices(own) || multiplies_matrices(other) || !stores_much(own) ||
        !stores_much(other))
        return ratio;
    return MAX(ratio, ratio_of(own, other, AMOUNT_STORED));
}

/* The size of a matrix product is set by the problem, so there the operations are measure enough.
 */
double work_ratio(const Work *own, const Work *other)
{
    double ratio = output_ratio(own, other);
    if (multiplies_matrices(own) || multiplies_matrices(other) ||
        (all_operations(other) == 0 && all_operations(own) > 0))
        return ratio;
    ratio = MAX(ratio, ratio_of(own, other, AMOUNT_LOADED));
    return MAX(ratio, ratio_of(own, other, AMOUNT_LOADED_VALUES));
}
