#include "report/views/finding.h"

#include "report/views/comparison_report.h"
#include "report/views/figures.h"
#include "report/words/advice.h"
#include "report/words/hazard_words.h"
#include "report/words/problem_words.h"
#include "report/words/side_effects.h"

enum {
    CAUSES_IN_FULL = 2,
    CHANGES_OF_EDIT = 14,
    CHANGES_BESIDE_CAUSE = 4,
    POINTS_IN_FULL = 3,
    MOST_POINTS = 30
};

static void add_point(Arena *arena, ShownFinding *finding, const char *text, Citation citation)
{
    FOR_EACH (const Evidence, point, &finding->points)
        if (equals(point->text, text))
            return;
    if (finding->points.count == MOST_POINTS)
        finding->points_left_out++;
    else
        ARRAY_PUSH(arena, &finding->points, (Evidence){.text = text, .citation = citation});
}

uint32_t room_for_changes(const Comparison *comparison, uint32_t top)
{
    return is_edit(comparison) ? MAX(top, CHANGES_OF_EDIT) : CHANGES_BESIDE_CAUSE;
}

/* ---- Problems ---- */

static const char *problem_text(Arena *arena, const ProblemRow *row)
{
    bool names_file = row->file && !row->problem.sighting->threads[0].source;
    return arena_format(arena, "In %s%s%s: %s", problem_kernels(arena, row),
                        names_file ? " of " : "", names_file ? row->file : "",
                        row->problem.message);
}

Findings problem_findings(Arena *arena, const Comparison *comparison, uint32_t top)
{
    Findings findings = {0};
    for (uint32_t i = 0; i < MIN(comparison->problems.rows.count, top); i++) {
        const ProblemRow *row = &comparison->problems.rows.items[i];
        const Wording *wording = check_wording(row->problem.id);
        const char *severity = severity_name(row->problem.severity);
        bool is_new = row->side == SIDE_B;
        ShownFinding finding = {
            .kind = TOPIC_CHECK,
            .wording = *wording,
            .emphasis = is_new ? IN_FULL : IN_BRIEF,
            .label = is_new ? arena_format(arena, "Problem %s in B (%s)", wording->id, severity)
                            : arena_format(arena, "Problem %s, found in A only", wording->id),
            .address = arena_format(arena, "problem-%u", i + 1),
            .tone = is_new ? severity : "changes",
            .aside = is_new ? arena_format(arena, "%s in B", severity) : "found in A only",
            .brief = problem_text(arena, row),
            .points_in_full = 1,
            .sighting = row->problem.sighting,
            .is_in_summary =
                (!i || row[-1].side != row->side) && (is_new || row->is_absent_opposite)};
        if (is_new)
            finding.fix =
                problem_fix(arena, &row->problem, comparison->profiles[SIDE_B].build.producer);
        add_point(arena, &finding, finding.brief, row->citation);
        ARRAY_PUSH(arena, &findings, finding);
    }
    return findings;
}

/* ---- Causes and advice ---- */

/* A hazard and a cause of one name have the same words and the same fix. */
static bool is_heavy_hazard(const Comparison *comparison, CauseId cause)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows)
        if (row->heavy && row->side == SIDE_B && hazard_wording(row->id) == cause_wording(cause))
            return true;
    return false;
}

static bool is_main_cause(const Comparison *comparison, CauseId cause, uint32_t place)
{
    if (cause == CAUSE_SYMBOL_NAMES &&
        comparison->profiles[SIDE_B].build.producer == PRODUCER_NUMBA)
        return false; /* it spells its options into each symbol */
    if (is_edit(comparison))
        return needs_fix(comparison, cause) && !is_heavy_hazard(comparison, cause);
    return place < CAUSES_IN_FULL && is_notable(comparison, comparison->causes[cause].size.bytes);
}

static ShownFinding finding_on_cause(Arena *arena, CauseId cause, Wording wording,
                                     const char *aside)
{
    return (ShownFinding){.kind = TOPIC_CAUSE,
                          .wording = wording,
                          .label = cause_id(cause),
                          .address = arena_format(arena, "cause-%s", cause_id(cause)),
                          .tone = "cause",
                          .aside = aside,
                          .points_in_full = POINTS_IN_FULL,
                          .cause = cause};
}

static const char *signed_bytes(Arena *arena, Size size)
{
    return arena_format(arena, "%s%s bytes", size.bytes > 0 ? "+" : "",
                        with_commas(arena, size.bytes));
}

static ShownFinding cause_finding(Arena *arena, const Comparison *comparison, CauseId cause,
                                  bool is_main)
{
    const CauseResult *result = &comparison->causes[cause];
    ShownFinding finding = finding_on_cause(arena, cause, *closest_wording(comparison, cause),
                                            signed_bytes(arena, result->size));
    finding.emphasis = is_main ? IN_FULL : ON_DEMAND;
    finding.why = cause_why(comparison, cause);
    finding.fix = cause_fix(arena, comparison, cause);
    if (is_main && cause_is(cause, IS_OF_WHOLE_BUILD))
        finding.points_in_full = MOST_EVIDENCE_SHOWN;
    FOR_EACH (const Evidence, evidence, &result->evidence)
        add_point(arena, &finding, evidence->text, evidence->citation);
    if (!cause_is(cause, IS_ONLY_TEXT | IS_CATCH_ALL)) {
        finding.tradeoff = brief_tradeoff(comparison, cause);
        finding.measured_tradeoff = cause_tradeoff(arena, comparison, cause);
    }
    return finding;
}

static ShownFinding unexplained_finding(Arena *arena, const Comparison *comparison)
{
    Lessons lessons = all_lessons(arena);
    const Lesson *lesson = lesson_on(&lessons, cause_id(UNEXPLAINED));
    ShownFinding finding =
        finding_on_cause(arena, UNEXPLAINED, (Wording){.id = lesson->topic, .title = lesson->title},
                         signed_bytes(arena, comparison->unexplained));
    finding.emphasis = ON_DEMAND;
    finding.why = lesson->what;
    return finding;
}

/* Of an edit, only the causes that call for a fix are findings. */
Findings cause_findings(Arena *arena, const Comparison *comparison)
{
    Findings findings = {0};
    Ranking ranking = rank_causes(comparison);
    for (uint32_t i = 0; i < ranking.count; i++) {
        bool is_main = is_main_cause(comparison, ranking.ids[i], i);
        if (is_main || !is_edit(comparison))
            ARRAY_PUSH(arena, &findings, cause_finding(arena, comparison, ranking.ids[i], is_main));
    }
    if (comparison->unexplained.bytes && !is_edit(comparison))
        ARRAY_PUSH(arena, &findings, unexplained_finding(arena, comparison));
    return findings;
}

Findings advice_findings(Arena *arena, const Profile *profile)
{
    Findings findings = {0};
    AdviceList all = advise(arena, profile);
    FOR_EACH (const Advice, advice, &all) {
        ShownFinding finding =
            finding_on_cause(arena, advice->cause, *cause_wording(advice->cause), "advice");
        finding.why = advice->finding;
        finding.fix = advice->fix;
        finding.tradeoff = finding.measured_tradeoff = advice->tradeoff;
        finding.points_in_full = advice->leaves.count;
        FOR_EACH (const char *, left, &advice->leaves)
            add_point(arena, &finding, arena_format(arena, "It would leave %s.", *left),
                      (Citation){0});
        ARRAY_PUSH(arena, &findings, finding);
    }
    return findings;
}

/* ---- Hazards ---- */

/* `place` is " in B", or empty in a profile. */
static ShownFinding hazard_finding(Arena *arena, const HazardRow *row, Fix fix, const char *place,
                                   Emphasis emphasis)
{
    const char *id = row->wording->id, *assumption = hazard_assumption(arena, row);
    ShownFinding finding = {
        .kind = TOPIC_HAZARD,
        .wording = *row->wording,
        .emphasis = emphasis,
        .label = arena_format(arena, "Hazard %s%s", id, place),
        .address = arena_format(arena, "hazard-%s-%s", id, side_key(row->side)),
        .tone = row->heavy ? "hazard heavy" : "hazard",
        .aside = arena_format(arena, "%shazard%s", row->heavy ? "heavy " : "", place),
        .brief = arena_format(arena, "%s. %s%s%s", row->evidence->items[0].text,
                              assumption ? assumption : "", assumption ? " " : "", fix.text),
        .why = why_for(row->wording, fix.producer),
        .points_in_full = POINTS_IN_FULL,
        .assumption = assumption,
        .lanes = row->heavy ? row->heavy : row->evidence->items,
        .is_heavy = row->heavy != NULL};
    FOR_EACH (const HazardEvidence, evidence, row->evidence)
        add_point(arena, &finding, evidence->text, evidence->citation);
    if (!row->evidence->items->is_intended) {
        finding.fix = fix;
        finding.tradeoff = tradeoff_of(row->wording, fix.producer);
        finding.measured_tradeoff = hazard_tradeoff(arena, row, fix.producer);
    }
    return finding;
}

/* Whether causes and changes leave the first screen to a light hazard. */
static bool has_room_for_hazard(const Comparison *comparison)
{
    Ranking ranking = rank_causes(comparison);
    for (uint32_t i = 0; i < ranking.count; i++)
        if (is_main_cause(comparison, ranking.ids[i], i))
            return false;
    return comparison->changes.rows.count <= CHANGES_BESIDE_CAUSE;
}

static bool repeats_main_cause(const Comparison *comparison, const HazardRow *row)
{
    Ranking ranking = rank_causes(comparison);
    for (uint32_t i = 0; i < ranking.count; i++)
        if (cause_wording(ranking.ids[i]) == hazard_wording(row->id))
            return is_main_cause(comparison, ranking.ids[i], i);
    return false;
}

/* Of an edit, B's hazards count, and the heavy ones in full. Of two builds, the first alone is. */
Findings hazard_findings(Arena *arena, const Comparison *comparison)
{
    Findings findings = {0};
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows) {
        Emphasis emphasis = row->heavy ? IN_FULL : ON_DEMAND;
        if (!is_edit(comparison))
            emphasis = row == rows.items && !repeats_main_cause(comparison, row) &&
                               (row->heavy || has_room_for_hazard(comparison))
                           ? IN_FULL
                           : IN_BRIEF;
        else if (row->side == SIDE_A)
            continue;
        ARRAY_PUSH(arena, &findings,
                   hazard_finding(arena, row, hazard_fix(arena, comparison, row),
                                  row->side == SIDE_A ? " in A" : " in B", emphasis));
    }
    return findings;
}

Findings profile_hazard_findings(Arena *arena, const Profile *profile, uint32_t top)
{
    Findings findings = {0};
    HazardRows rows = rank_hazards(&profile->hazards);
    for (uint32_t i = 0; i < rows.count; i++) {
        const HazardRow *row = &rows.items[i];
        Emphasis emphasis = i ? IN_BRIEF : IN_FULL;
        ARRAY_PUSH(arena, &findings,
                   hazard_finding(arena, row, fix_for_file(arena, row->wording, profile), "",
                                  i < top ? emphasis : ON_DEMAND));
    }
    return findings;
}
