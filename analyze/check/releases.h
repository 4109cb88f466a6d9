/* Which toolkit brought each PTX version, which version each target, and what runs where.
 * The facts are those of the PTX manual's release history. */
#ifndef ANALYZE_CHECK_RELEASES_H
#define ANALYZE_CHECK_RELEASES_H

#include <stdbool.h>

typedef struct {
    const char *ptx_version;
    const char *toolkit, *driver; /* either may be NULL; a driver is a branch, such as "r418" */
} Release;

/* NULL for a version that the table lacks. */
const Release *find_release(const char *ptx_version);

/* Compares dotted versions by their numbers, so that 3.6.3 is older than 3.10. */
bool is_older(const char *version, const char *other);

typedef struct {
    unsigned number; /* 90 for sm_90a; 0 if the text names no target */
    char suffix;     /* 'a' for one architecture only, 'f' for one family, or 0 */
} Target;

/* Reads "sm_90a" or "compute_75". */
Target parse_target(const char *text);

/* The first PTX version that may name a target. NULL for an unknown one. */
const char *first_version_with(Target target);

/* Whether a driver can compile PTX for `target` on a GPU of that number. */
bool runs_on(Target target, unsigned gpu);

#endif
