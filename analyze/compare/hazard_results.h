/* Adds up the hazards of modules and files, and ranks them. */
#ifndef ANALYZE_COMPARE_HAZARD_RESULTS_H
#define ANALYZE_COMPARE_HAZARD_RESULTS_H

#include "analyze/hazards/hazards.h"

/* Nothing is netted: what one part gains stands, whatever another loses. */
void hazards_add(Arena *arena, Hazards *total, const Hazards *part);

/* Gives one side's evidence the names that its producer's users know. */
void hazards_in_dialect(Arena *arena, Hazards *hazards, int side, Producer producer);

/* Puts a file's path before each piece of evidence. */
void hazards_name_file(Arena *arena, Hazards *hazards, const char *path);

/* Heaviest evidence first. Nothing can be added afterwards. */
void hazards_sort(Hazards *hazards);

static inline bool gains_hazard(const Hazards *hazards, HazardId hazard, int side)
{
    return hazards->of[hazard].evidence[side].count;
}

/* A hazard as one side has it. If each side has it in other functions, it has two rows. */
typedef struct {
    HazardId id;
    int side;
    const HazardResult *result;
    const HazardEvidenceList *evidence; /* never empty */
    const Wording *wording;             /* that of the heaviest evidence */
    double weight;
    const HazardEvidence *heavy; /* the heaviest evidence that is heavy, or NULL */
} HazardRow;

typedef struct {
    HazardRow items[SIDES * HAZARD_COUNT];
    uint32_t count;
} HazardRows;

/* The heaviest row of a side, if it is heavy; else NULL. */
const HazardRow *heaviest_on(const HazardRows *rows, int side);

/* Heaviest first, after hazards_sort. */
HazardRows rank_hazards(const Hazards *hazards);

#endif
