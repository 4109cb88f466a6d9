/* One pair of functions under every rule: what each side has, and what it has beyond the other. */
#ifndef ANALYZE_HAZARDS_SURVEY_H
#define ANALYZE_HAZARDS_SURVEY_H

#include "analyze/hazards/rule.h"

/* What all the surveys of two modules have in common. */
typedef struct {
    const Analysis *const *sides;
    const Request *request;
    const Traits *traits[SIDES]; /* by form */
    unsigned target;             /* the newer of the two, on which both could run */
    bool is_profile;
    bool excuses_debug;    /* what -G brings is not to be told */
    bool compilers_differ; /* and so may duplicate other code */
} Terms;

/* How much of one hazard some code has. */
typedef struct {
    double weight, doubt;
    double work;    /* that of the code as a whole */
    double setting; /* the work, as written, in the loops that hold its occurrences */
    double runs;    /* of the occurrence that runs most often */
    uint32_t depth; /* of its loop */
    uint32_t occurrences, loops;
} Load;

typedef struct {
    uint32_t callee;
    double runs;
} Call;

/* What one side has of one hazard. */
typedef struct {
    Load load;
    double gained; /* of the weight, beyond the other side's */
    HazardEvidenceList evidence;
} Stock;

typedef struct {
    Stock **stocks; /* by hazard; NULL for most, and itself NULL if for all. See stock_of */
    double payload;
    ARRAY(Call) calls;
    const MainLoop *main_loop; /* NULL if it has none, or is no kernel */
} SideSurvey;

static inline Stock stock_of(const SideSurvey *survey, HazardId hazard)
{
    return survey->stocks && survey->stocks[hazard] ? *survey->stocks[hazard]
                                                    : (Stock){.load.work = survey->payload};
}

typedef struct {
    Arena arena;
    SideSurvey sides[SIDES];
} Survey;

/* A pair of functions, and what the edit has done to it. */
typedef struct {
    FunctionPair pair;
    const uint32_t *old_positions; /* as in HazardSearch */
    bool has_other_loops, is_rewritten;
} EditedPair;

/* `survey` must be zeroed. Its arena holds the evidence. */
void survey_pair(Survey *survey, const Terms *terms, const EditedPair *edited);

/* Whether `own` has more of a hazard than comes with more copies of the same code. */
bool outweighs(const Terms *terms, const Hazard *rule, Load own, Load other);

#endif
