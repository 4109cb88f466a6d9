/* The findings of a report for people: which there are, in what words, and how much room each
 * deserves. Text, Markdown and HTML all show these, and choose nothing themselves. */
#ifndef REPORT_VIEWS_FINDING_H
#define REPORT_VIEWS_FINDING_H

#include "report/format/page.h"
#include "report/words/fixes.h"
#include "report/words/lesson.h"

/* What is not in full is folded, where the format can fold. */
typedef enum {
    IN_FULL,
    IN_BRIEF,  /* text gives it a line */
    ON_DEMAND, /* text leaves it out */
} Emphasis;

typedef struct {
    TopicKind kind;
    Wording wording;
    Emphasis emphasis;
    const char *label;   /* "Hazard bank-conflict in B" */
    const char *address; /* on a web page */
    const char *tone;    /* its classes there */
    const char *aside;   /* what follows its title there: "heavy hazard in B" */
    const char *brief;   /* all of it in a line */
    const char *why;     /* may be NULL, like the assumption, the fix's text and the trade-offs */
    EvidenceList points; /* heaviest first, and no two alike */
    uint32_t points_in_full, points_left_out;
    const char *assumption;
    Fix fix;
    const char *tradeoff, *measured_tradeoff;
    CauseId cause;               /* of a cause or a piece of advice */
    const HazardEvidence *lanes; /* of a hazard: the access to draw */
    bool is_heavy;
    const Sighting *sighting; /* of a problem */
    bool is_in_summary;       /* which has told its one point already */
} ShownFinding;

typedef ARRAY(ShownFinding) Findings;

Findings problem_findings(Arena *arena, const Comparison *comparison, uint32_t top);
Findings cause_findings(Arena *arena, const Comparison *comparison);
Findings hazard_findings(Arena *arena, const Comparison *comparison);
Findings advice_findings(Arena *arena, const Profile *profile);
Findings profile_hazard_findings(Arena *arena, const Profile *profile, uint32_t top);

/* About how many rows of changes a comparison shows in full. */
uint32_t room_for_changes(const Comparison *comparison, uint32_t top);

/* ---- finding_page.c: in text and Markdown ---- */

/* Those in full, and in text those in brief. */
void page_findings(Output *out, const Findings *findings);

/* The others, for a fold of Markdown. */
void page_folded_findings(Output *out, const Findings *findings);

#endif
