/* `ptxdiff review`: from two states of a git checkout to the comparison of their device code. */
#ifndef DRIVER_BRANCH_BRANCH_H
#define DRIVER_BRANCH_BRANCH_H

#include "analyze/compare/comparison.h"
#include "analyze/compare/provenance.h"
#include "driver/compile/compile.h"

/* `operands` are [BASE[..HEAD]] [PATH...], and `ignored` has the patterns of --ignore. */
bool compare_branch(Arena *arena, Strings operands, Strings ignored, const CompileOptions *options,
                    const Request *request, Comparison *comparison, BranchScope *scope,
                    Error *error);

#endif
