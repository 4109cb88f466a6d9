/* Two modules set against each other: a change map for each pair of functions, and a cause, or
 * none, for every statement. Sizes are sums over those statements, B minus A, so they always add
 * up. */
#ifndef ANALYZE_CAUSES_DIFFERENCE_H
#define ANALYZE_CAUSES_DIFFERENCE_H

#include "analyze/causes/causes.h"
#include "analyze/causes/evidence.h"
#include "analyze/facts/request.h"
#include "analyze/match/module_scope.h"

/* What a rule has to say for a claim. */
typedef struct {
    CauseId cause;
    int side;     /* the one that has the cause */
    bool is_gain; /* false where both have it, and one only spells it longer */
    bool is_unsure;
    Evidence evidence;
} Reason;

/* A pair of functions, a lone one, or with no pair all that stands outside functions. */
typedef struct {
    const FunctionPair *pair;
    bool is_changed; /* in more than noise */
    bool is_touched; /* it, or what it calls or reads; set by compare/ */
    ChangeMap map;
    Size sizes[SIDES]; /* with the function's declarations */
    Size by_cause[CAUSE_COUNT + 1];
    int64_t line_info[CAUSE_COUNT + 1]; /* of those, the bytes of line info that only follow */
    CauseId main_cause;                 /* of most of what changed */
    ARRAY(Reason) reasons;
    Arena arena;
} Part;

typedef struct Difference {
    Arena *arena;
    const Analysis *sides[SIDES]; /* a module that one side lacks is an empty one there */
    const Request *request;
    MapBasis basis;
    ScopeMap scope;
    ARRAY(Part) parts;        /* the first is that of the module scope */
    uint32_t *part_of[SIDES]; /* by function; NONE if it is not selected */
    uint8_t *causes[SIDES];   /* by statement */
    bool counts_scope;        /* false under --function, and for moved functions */
    bool is_equivalent, toolchain_differs;
    int lone_side;        /* the only one with a module, or NO_SIDE */
    int unoptimised_side; /* the only one built without the optimiser, or NO_SIDE */
    int restyled_side;    /* the one with more padding, if their styles differ; else NO_SIDE */
} Difference;

/* One side may be NULL. Call difference_free afterwards. */
Difference *find_difference(Arena *arena, const Analysis *const sides[SIDES],
                            const Request *request);

/* One module as if all of it were new in B, with maps but no causes. */
Difference *survey_lone_module(Arena *arena, const Analysis *analysis, const Request *request);

void difference_free(Difference *difference);

/* Whether it is a debug build, or another that has not seen the optimiser. */
bool is_unoptimised(const Analysis *analysis);

/* The side that alone has a part's function, or NO_SIDE. */
static inline int only_side(const Part *part)
{
    return !part->pair ? NO_SIDE
                       : side_with((part->pair->function[SIDE_B] != NONE) -
                                   (part->pair->function[SIDE_A] != NONE));
}

static inline bool is_paired(const Part *part)
{
    return part->pair && only_side(part) == NO_SIDE;
}

static inline const Function *function_of(const Difference *d, const Part *part, int side)
{
    return &d->sides[side]->module.functions.items[part->pair->function[side]];
}

static inline const FunctionFacts *facts_of(const Difference *d, const Part *part, int side)
{
    return &d->sides[side]->functions[part->pair->function[side]];
}

static inline int side_with_setting(const Difference *d, SettingId id)
{
    return side_with_answer(d->sides[SIDE_A]->build.settings[id].answer,
                            d->sides[SIDE_B]->build.settings[id].answer);
}

/* Whether both sources launch a kernel, each with one shape of block, and not the same. */
bool is_launched_otherwise(const Difference *d, const Part *part);

/* Whether its two names differ in more than noise. */
bool is_renamed(const Difference *d, const Part *part);

/* Whether it is a kernel of which ptxas made the same on both sides. That overrules its PTX. */
bool keeps_machine_code(const Difference *d, const Part *part);

/* Mangled: B's if it has the function, and A's otherwise. */
const char *newest_name(const Difference *d, const Part *part);

/* For sentences: the function's short name, or "the module scope". */
const char *part_name(Arena *arena, const Difference *d, const Part *part);

#endif
