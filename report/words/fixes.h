/* The catalogue's fixes, fitted to one file: to its compiler, and to the flags that it has. */
#ifndef REPORT_WORDS_FIXES_H
#define REPORT_WORDS_FIXES_H

#include "analyze/check/check.h"
#include "analyze/compare/comparison.h"
#include "report/words/build_tools.h"

typedef struct {
    const char *text;
    FixFlags flags; /* none if only an edit to the source helps */
    ToolLines tools;
    Producer producer; /* whose user it speaks to */
} Fix;

/* For any file of that producer. */
Fix general_fix(Arena *arena, const Wording *wording, Producer producer);

Fix fix_for_file(Arena *arena, const Wording *wording, const Profile *profile);

Fix problem_fix(Arena *arena, const Problem *problem, Producer producer);

/* The cause's words, or those of a special case that the hazard of the same name has found. */
const Wording *closest_wording(const Comparison *comparison, CauseId cause);
const char *cause_why(const Comparison *comparison, CauseId cause);

/* Without measurements. */
const char *brief_tradeoff(const Comparison *comparison, CauseId cause);

/* These name the side that has the cause or hazard. */
Fix cause_fix(Arena *arena, const Comparison *comparison, CauseId cause);
Fix hazard_fix(Arena *arena, const Comparison *comparison, const HazardRow *row);

const char *cause_tradeoff(Arena *arena, const Comparison *comparison, CauseId cause);

#endif
