/* What each command does with whole files: their modules go through analyze/ in batches. */
#ifndef DRIVER_RUN_H
#define DRIVER_RUN_H

#include "analyze/check/check.h"
#include "analyze/compare/comparison.h"
#include "driver/selection.h"

/* Two files, or two folders. */
bool compare_paths(Arena *arena, const NamedInput operands[SIDES], const Request *request,
                   Comparison *comparison, Error *error);

typedef struct {
    const char *relative;
    const char *old_relative;     /* if it was renamed */
    NamedInput sides[SIDES];      /* without a path on a side that lacks the file */
    const char *cached_at[SIDES]; /* for a kernel of a cache, where `relative` is only a label */
    int64_t bytes_on_disk;        /* of both */
    bool has_added_line_info;     /* ptxdiff asked for it, and not the build */
} FilePair;

typedef ARRAY(FilePair) FilePairs;

/* Files that are paired already, as if they lay in two folders of those names. */
bool compare_file_pairs(Arena *arena, const FilePairs *pairs, const char *const names[SIDES],
                        const Request *request, Comparison *comparison, Error *error);

/* Two opened inputs, of which one may be NULL. The result is still to be sorted. */
bool compare_inputs(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                    Comparison *comparison, Error *error);

bool profile_input(Arena *arena, const Input *input, const Request *request, Profile *profile,
                   Error *error);

typedef struct {
    NamedInput input;
    int64_t bytes_on_disk;
    bool is_in_folder; /* and so need not hold PTX */
} FileToCheck;

typedef ARRAY(FileToCheck) FilesToCheck;

/* The result lives in `arena`. It has no module if no file has one to check. */
bool check_files(Arena *arena, const FilesToCheck *files, const CheckSettings *settings,
                 CheckResult *result, Error *error);

#endif
