/* A sentence that backs a finding. */
#ifndef ANALYZE_CAUSES_EVIDENCE_H
#define ANALYZE_CAUSES_EVIDENCE_H

#include "support/array.h"

/* The place in the code that a finding points to. */
typedef struct {
    int side;
    uint32_t line; /* in the PTX: that of its head for a whole function, and 0 for no place */
    /* On a web page, its function and file, and its row there or NONE: see compare/listings.h. */
    const struct FunctionListing *listing;
    uint32_t row;
} Citation;

typedef struct {
    const char *text;
    int64_t weight; /* bytes, to rank it */
    Citation citation;
} Evidence;

typedef ARRAY(Evidence) EvidenceList;

#endif
