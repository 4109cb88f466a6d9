/* The PTX version and the target that an instruction needs. */
#ifndef ANALYZE_CHECK_REQUIREMENTS_H
#define ANALYZE_CHECK_REQUIREMENTS_H

#include "analyze/check/releases.h"
#include "parser/form.h"

typedef struct {
    const char *version;
    Target lowest;    /* with a suffix, only targets that have one will do */
    unsigned highest; /* 0 if no later target has dropped the instruction */
} Requirement;

/* Never more than ptxas asks for, but less for forms that the table does not know.
 * The module's own version matters, as later versions withdraw a few instructions. */
Requirement requirement_of(const Form *form, const char *ptx_version);

bool is_met_by(Requirement requirement, Target target);

#endif
