/* What is likely to be slow, whatever its size. Findings refer to no Module. */
#ifndef ANALYZE_HAZARDS_HAZARDS_H
#define ANALYZE_HAZARDS_HAZARDS_H

#include "analyze/causes/causes.h"
#include "analyze/causes/evidence.h"
#include "analyze/facts/request.h"
#include "analyze/lanes/memory_model.h"
#include "analyze/match/functions.h"
#include "analyze/workload/main_loop.h"
#include "support/parallel.h"

typedef enum {
#define HAZARD(name) HAZARD_##name,
#include "analyze/hazards/hazards.def"
#undef HAZARD
    HAZARD_COUNT
} HazardId;

/* Where the lanes of one warp go in one access. */
typedef struct {
    WarpRequest request; /* a size that is known only at run time is taken to be 1,024 */
    Space space;
    uint32_t line; /* in the PTX */
} LanePicture;

typedef struct {
    const char *text;     /* "in the loop of blur, ... (B line 210, blur.cu:12)" */
    const char *function; /* as the text names it */
    const char *file;     /* when folders are compared */
    uint32_t line;        /* in the PTX; 0 if it is about the whole function */
    double weight;        /* only to rank by: severity times the iterations of the loops round it */
    bool is_heavy;        /* a large part of what the function does, and new on this side */
    bool cites_source;    /* in place of the PTX, so the text needs no file before it */
    bool is_trifle;       /* next to nothing of what the function does */
    bool is_a_trade;      /* it buys something better */
    bool is_lone;         /* its function came or went */
    bool is_intended;     /* see compare/intent.h */
    const Wording *wording; /* the hazard's own, or words for a special case of it */
    uint32_t assumed_width; /* of the block, as in lanes.h; 0 if nothing rests on one */
    /* The access, and the one most like it on the other side. Either may be NULL. */
    const LanePicture *own_lanes, *other_lanes;
    Citation citation;
} HazardEvidence;

/* What one side has of a hazard beyond the other. It has gained it if there is any evidence. */
typedef ARRAY(HazardEvidence) HazardEvidenceList;

typedef struct {
    int64_t count[SIDES]; /* instructions */
    HazardEvidenceList evidence[SIDES];
} HazardResult;

/* A kernel of which at least one side has a main loop. */
typedef struct {
    const char *function; /* mangled */
    const char *file;     /* when folders are compared */
    MainLoop sides[SIDES];
    bool is_notable; /* both have one, and a hazard rests on them or a ratio has changed much */
} KernelLoops;

typedef ARRAY(KernelLoops) KernelLoopsList;

typedef struct {
    HazardResult of[HAZARD_COUNT];
    KernelLoopsList main_loops; /* of the kernels that changed */
} Hazards;

struct Difference;
struct PartChanges;

/* Judges each pair of functions by itself, and each lone one beside its siblings. `changes` is by
 * part. */
Hazards compare_hazards(Arena *arena, const struct Difference *difference,
                        const struct PartChanges *changes);

/* All that one module shows by itself, held as SIDE_B's. Once it is done with a function that
 * has a body, it calls after(context, function) on the same thread. */
Hazards profile_hazards(Arena *arena, const Analysis *analysis, const Request *request, Job *after,
                        void *context);

const Wording *hazard_wording(HazardId hazard);

#endif
