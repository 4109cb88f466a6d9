/* What a report says besides the comparison, when ptxdiff has run the compiler itself. */
#ifndef ANALYZE_COMPARE_PROVENANCE_H
#define ANALYZE_COMPARE_PROVENANCE_H

#include "analyze/compare/comparison.h"

/* Of `ptxdiff review`. */
typedef struct {
    const char *commits[SIDES]; /* NULL for the working tree */
    const char *database;       /* or NULL */
    uint32_t compiled;          /* translation units */
} BranchScope;

typedef enum {
    CONFIRM_ADVICE,    /* the advised flags were tried */
    CONFIRM_NO_ADVICE, /* there were none to try */
    CONFIRM_REFUSED,   /* the file does not compile with them */
    CONFIRM_SUBSET,    /* one source: these of the flags that differ account for the change */
} ConfirmKind;

/* Of --confirm: one side was compiled again with other flags, and compared with the other. */
typedef struct {
    ConfirmKind kind;
    int side;
    Strings added, dropped;
    uint32_t idle_flags; /* of a subset: how many other flags differ */
    bool is_smallest;    /* of a subset: all smaller ones were tried, not just those within it */
    const Comparison *remaining;
} Confirmation;

#endif
