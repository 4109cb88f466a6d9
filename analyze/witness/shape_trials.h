/* Most correct kernels are correct for one shape of block only. Where that is unknown, a witness
 * stands only if it comes in a usual shape that fits the kernel's indices, and no shape that fits
 * them about as well is free of it. */
#ifndef ANALYZE_WITNESS_SHAPE_TRIALS_H
#define ANALYZE_WITNESS_SHAPE_TRIALS_H

#include "analyze/witness/scenarios.h"
#include "analyze/witness/shape_evidence.h"

/* `suspects` were found in a generous block, with the search's present sample. */
Witnesses witnesses_in_fitting_shapes(KernelSearch *search, const Witnesses *suspects,
                                      BlockShapes shapes);

#endif
