/* The comparison of two sides' machine code. It refers to no listing, and comparisons add up. */
#ifndef ANALYZE_COMPARE_SASS_DIFF_H
#define ANALYZE_COMPARE_SASS_DIFF_H

#include "analyze/compare/patch.h"
#include "analyze/compare/sass_pairs.h"
#include "analyze/compare/sass_profile.h"
#include "analyze/machine/sass_match.h"

/* Indices into each side's loops; NONE on a side that lacks it. */
typedef struct {
    uint32_t loops[SIDES];
} SassLoopPair;

typedef struct {
    SassKernel sides[SIDES]; /* without a name on a side that lacks the function */
    const char *file;        /* when folders are compared */
    SassLikeness likeness;   /* of its instructions */
    bool is_renamed, has_other_data, has_other_parameters, has_other_launch;
    uint32_t changed_lines;
    ARRAY(SassLoopPair) loops;
} SassChange;

typedef struct {
    bool was_made;
    bool is_of_shipped;        /* of the cubins that two binaries hold beside their PTX */
    ARRAY(SassChange) changes; /* of the functions that are not equivalent */
    uint32_t equivalent;       /* functions */
    uint32_t retimed; /* instructions of those whose encodings have other stalls or waits */
    uint32_t identical_cubins; /* that were not read, since both sides have their bytes */
    Strings other_variables; /* demangled: those of another size or initial value, or of one side */
    bool lacks_data;         /* a listing does not show them */
    int64_t lone_bytes[SIDES]; /* of the code that no PTX accounts for */
    int64_t code_bytes[SIDES]; /* of what was read */
    Patch patch;
} SassDiff;

/* The patch is made only with `wants_patch`. */
SassDiff compare_sass(Arena *arena, const SassEntries entries[SIDES], const Request *request,
                      bool wants_patch);

void sass_diff_add(Arena *arena, SassDiff *total, const SassDiff *part);
void sass_diff_name_file(SassDiff *diff, const char *file);

/* Puts what a reader looks for first, and cuts the patch to the request's limit. */
void sass_diff_finish(SassDiff *diff, const Request *request);

/* Whether a side is worse off for a mark. */
bool is_marked(const SassChange *change, SassMark mark, int side);

/* A routine for a division or a root that only `own` calls, or NULL. */
const char *new_slow_path(const SassKernel *own, const SassKernel *other);

static inline bool sass_differs(const SassDiff *diff)
{
    return diff->changes.count || diff->other_variables.count;
}

static inline bool has_both_sides(const SassChange *change)
{
    return change->sides[SIDE_A].name && change->sides[SIDE_B].name;
}

static inline const SassKernel *newest_sass(const SassChange *change)
{
    return &change->sides[change->sides[SIDE_B].name ? SIDE_B : SIDE_A];
}

#endif
