/* What a report says besides the comparison, when ptxdiff has run the compiler itself. */
#ifndef ANALYZE_COMPARE_PROVENANCE_H
#define ANALYZE_COMPARE_PROVENANCE_H

#include "analyze/compare/comparison.h"

/* A changed file whose effect on the device code is not known. */
typedef struct {
    const char *path;
    const char *why; /* the reason and the remedy, in sentences */
} Unreviewed;

/* Flags that one side's build gives to some files, and the other's does not. */
typedef struct {
    Strings added, dropped, files;
    Strings build_files; /* the changed ones that name such a flag, or else all that changed */
} FlagChange;

/* Of `ptxdiff review`. */
typedef struct {
    const char *commits[SIDES]; /* NULL for the working tree */
    const char *database;       /* or NULL */
    uint32_t compiled;          /* translation units */
    bool is_configured;         /* each side had a build of its own */
    ARRAY(Unreviewed) unreviewed;
    Strings ignored; /* would be unreviewed, but for --ignore */
    ARRAY(FlagChange) flag_changes;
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
