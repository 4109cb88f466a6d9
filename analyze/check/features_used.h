/* The distinct instructions and special registers of a module, with what each needs. */
#ifndef ANALYZE_CHECK_FEATURES_USED_H
#define ANALYZE_CHECK_FEATURES_USED_H

#include "analyze/check/availability.h"
#include "analyze/check/checker.h"

typedef struct {
    const char *name; /* "min.f32" or "%clusterid.x" */
    CheckFinding uses;
    Needs needs;
} UsedFeature;

typedef ARRAY(UsedFeature) UsedFeatures;

/* The module's own; for a fragment, which has none, the GPU of --target with all its features. */
Target checked_target(const Checker *checker);

/* Empty if the table does not know that target. */
UsedFeatures find_used_features(const Checker *checker);

#endif
