/* Why one file is larger. To add a cause: write one file with its rule, words and fix (claims.h has
 * what a rule needs), add a row to causes.def, a pair under samples/causes/ and a test. */
#ifndef ANALYZE_CAUSES_CAUSES_H
#define ANALYZE_CAUSES_CAUSES_H

#include "analyze/causes/wording.h"
#include "analyze/routines/sites.h"

typedef enum {
#define CAUSE(name) CAUSE_##name,
#include "analyze/causes/causes.def"
#undef CAUSE
    CAUSE_COUNT,
    UNEXPLAINED = CAUSE_COUNT,
    UNCLAIMED, /* only while the rules run */
} CauseId;

typedef enum { CONFIDENCE_LOW, CONFIDENCE_MEDIUM, CONFIDENCE_HIGH } Confidence;

enum {
    IS_ONLY_TEXT = 1 << 0,   /* the GPU runs the same code, so there is no trade-off */
    BLAMES_NO_SIDE = 1 << 1, /* its fix is not for one file more than for the other */
    IS_CATCH_ALL = 1 << 2,   /* it takes what the others leave, and so says little about the code */
    IS_OF_WHOLE_BUILD =
        1 << 3, /* it changes nearly every line; its evidence lists the consequences */
    IS_READ_FROM_SHAPE =
        1 << 4,              /* less sure between compilers, and void beside an unoptimised build */
    MOVES_CODE = 1 << 5,     /* moves, labels and register numbers change with it */
    MOVES_INDICES = 1 << 6,  /* so does the address arithmetic that serves what it claims */
    MOVES_BRANCHES = 1 << 7, /* and the branches round that */
    COMES_FROM_FLAG = 1 << 8,    /* a build option gives it, so what it claims is no edit */
    MAY_BE_MEANT = 1 << 9,       /* it may well be the purpose of a commit */
    IS_MODULE_SETTING = 1 << 10, /* a module has it or not, so a new function cannot bring it */
};

typedef struct Claims Claims;

typedef struct {
    const Wording *wording;
    Confidence confidence;
    unsigned flags;
    const char *reason; /* follows "B" in a summary: "has the unrolled loops"; may be NULL */
    const char *saving; /* likewise, for when the side that has it is the smaller for it */
    /* Each may be NULL. They claim what `side` has for this cause, with its counterpart on the
     * other side: first in each pair of functions that differ, and then once for the two modules.
     */
    void (*in_function)(Claims *claims, int side);
    void (*in_module)(Claims *claims, int side);
    /* Whether it can account for this index arithmetic, which serves what it claimed. NULL: for
     * any. */
    bool (*can_bring)(const Claims *claims, int side, uint32_t node);
    /* Whether a function has it by itself. That is how a gate judges new and edited code. */
    bool (*is_in)(const Analysis *analysis, uint32_t function);
    /* Whether a use of a routine is a case of it, so that a gate sees each one that is new. */
    bool (*has_site)(const Site *site);
    /* Whether a whole module was built without the optimiser, for this reason. */
    bool (*is_build_of)(const Analysis *analysis);
} Cause;

#define CAUSE(name) extern const Cause name##_CAUSE;
#include "analyze/causes/causes.def"
#undef CAUSE

/* For where only divisions, roots and .ftz differ. */
extern const Wording PRECISE_MATH_WITHOUT_ROUTINES;

const Cause *cause_at(CauseId cause);
const Wording *cause_wording(CauseId cause);

/* `bytes` is by cause, UNEXPLAINED included, which wins a tie. */
CauseId largest_cause(const int64_t *bytes);

/* These two take UNEXPLAINED too, which has no flags. */
const char *cause_id(CauseId cause);
bool cause_is(CauseId cause, unsigned flags);

#endif
