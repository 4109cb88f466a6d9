/* How to write a hazard: one file with its rule, words and fix, and a row in hazards.def.
 * A rule looks at one function on one side and notes the occurrences that have the hazard. Weighing
 * them by their loops, and setting one side against the other, is not its business. */
#ifndef ANALYZE_HAZARDS_RULE_H
#define ANALYZE_HAZARDS_RULE_H

#include "analyze/hazards/hazards.h"
#include "analyze/workload/workload.h"

typedef struct {
    uint32_t statement; /* NONE for the function as a whole */
    double cost;        /* each time it runs, in simple instructions; a rough figure to rank by */
    double weight;      /* that, times how often it runs */
} Occurrence;

typedef ARRAY(Occurrence) Occurrences;

typedef struct {
    Arena *arena;           /* lasts until the pair is judged */
    const Workload *own;    /* the function to look at */
    const Workload *other;  /* its counterpart, or NULL */
    const char *other_name; /* "A" or "B" */
    bool is_profile;        /* and so not a function that is new on this side */
    const Request *request;
    const uint32_t *old_positions; /* of B's parameters, NONE for a new one; or NULL */
    bool does_other_work;          /* than its counterpart, so that their costs do not compare */
    bool compilers_differ;
    Occurrences occurrences;
    double doubt; /* the weight of what may hide this hazard, or stand in for it */
} HazardSearch;

/* What a rule says about one occurrence. The function, the loop and the line are added to it. */
typedef struct {
    const char *text;
    const Wording *wording; /* NULL for the hazard's own */
    uint32_t assumed_width;
    bool is_a_trade;                    /* it buys something better, and is no news */
    LanePicture own_lanes, other_lanes; /* zeroed if there is none */
} Remark;

enum {
    COMES_WITH_DEBUG = 1 << 0, /* -G brings it, and is listed as the cause */
    IS_A_LOSS = 1 << 1,        /* it exists only beside a counterpart that does better */
    VARIES = 1 << 2,           /* any edit moves it a little, so only a clear rise is a gain */
    COVERS_CALLEES = 1 << 3,   /* it is of a whole kernel, so cannot move between functions */
    TELLS_EACH_OCCURRENCE =
        1 << 4,                /* a remark is on its occurrence alone, not on all in the function */
    IS_PER_OPERATION = 1 << 5, /* fewer iterations may well make up for it */
    IS_PART_OF_COST = 1 << 6,  /* the workload has counted it, so it notes a saving */
    IS_TOLD_ONLY_IF_HEAVY = 1 << 7, /* a cause tells of it otherwise */
};

/* Of a function's cost, the most that any saving is trusted to be. */
#define LARGEST_SHARE 0.9

typedef struct {
    const Wording *wording; /* NULL if it has the words of `cause` */
    CauseId cause;
    unsigned flags;
    Pipe pipe;     /* that its occurrences keep busy, beyond what the workload has counted */
    Traits traits; /* if not 0, these count it, and a function without them is not searched */
    void (*find)(HazardSearch *search);
    /* Optional. A last test of whether more of it on this side is worth telling. */
    bool (*is_news)(const HazardSearch *search);
    /* Optional. Whether a pair with the same instructions on both sides must be searched too. */
    bool (*may_differ)(const Analysis *const sides[SIDES], const FunctionPair *pair);
    /* `noun` is enough for the plain sentence, which counts the occurrences on both sides. */
    const char *noun;
    Remark (*describe)(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence);
} Hazard;

#define HAZARD(name) extern const Hazard name##_RULE;
#include "analyze/hazards/hazards.def"
#undef HAZARD

const Hazard *hazard_rule(HazardId hazard);

void note_occurrence(HazardSearch *search, uint32_t statement, double cost);
/* For IS_PART_OF_COST: how much less one run of the function would cost without it. */
void note_saving(HazardSearch *search, uint32_t statement, double saving);

void note_doubt(HazardSearch *search, uint32_t statement, double cost);

/* Notes each instruction that has one of the traits. */
void note_traits(HazardSearch *search, Traits traits, double cost);

/* Notes the first `count` that have a trait, where only counts tell how many are at fault. */
void note_some(HazardSearch *search, Trait trait, int64_t count, double cost);

/* How many more instructions have a trait than in the counterpart, which must exist. */
static inline int64_t trait_surplus(const HazardSearch *search, Trait trait)
{
    return (int64_t)search->own->tally->count[trait] - search->other->tally->count[trait];
}

/* "3 integer divisions (2 in loops), against 1 in A (none in loops)". `other` may be NULL. */
const char *contrast_occurrences(const HazardSearch *search, const HazardSearch *other,
                                 const char *noun);

#endif
