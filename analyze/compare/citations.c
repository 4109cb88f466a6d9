#include "analyze/compare/citations.h"

#include "analyze/causes/difference.h"

static void cite_hazards(Arena *arena, Hazards *hazards, Citations *citations)
{
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        for (int side = 0; side < SIDES; side++)
            FOR_EACH (HazardEvidence, evidence, &hazards->of[hazard].evidence[side]) {
                evidence->citation.side = side;
                ARRAY_PUSH(arena, citations, &evidence->citation);
            }
}

static void cite_change(Arena *arena, Arena *scratch, ChangeRow *row, Citations *citations)
{
    for (int side = 0; side < SIDES; side++) {
        row->citations[side] = ARENA_NEW(arena, Citation, row->lines[side].count);
        for (uint32_t i = 0; i < row->lines[side].count; i++) {
            row->citations[side][i] = (Citation){.side = side, .line = row->lines[side].items[i]};
            ARRAY_PUSH(scratch, citations, &row->citations[side][i]);
        }
    }
}

void list_comparison(Arena *arena, const Difference *d, Comparison *comparison)
{
    if (!d->request->wants_listings)
        return;
    Citations citations = {0};
    cite_hazards(d->arena, &comparison->hazards, &citations);
    for (CauseId cause = 0; cause < CAUSE_COUNT; cause++)
        FOR_EACH (Evidence, evidence, &comparison->causes[cause].evidence)
            ARRAY_PUSH(d->arena, &citations, &evidence->citation);
    FOR_EACH (ChangeRow, row, &comparison->changes.rows)
        cite_change(arena, d->arena, row, &citations);
    FOR_EACH (ProblemRow, row, &comparison->problems.rows)
        ARRAY_PUSH(d->arena, &citations, &row->citation);
    FOR_EACH (LineChange, line, &comparison->lines)
        ARRAY_PUSH(d->arena, &citations, &line->citation);
    comparison->patches.listings = list_functions(arena, d, &citations, false);
}

void list_profile(Arena *arena, const Analysis *analysis, const Request *request, Profile *profile)
{
    if (!request->wants_listings)
        return;
    Arena scratch = {0};
    Citations citations = {0};
    cite_hazards(&scratch, &profile->hazards, &citations);
    FOR_EACH (FunctionProfile, function, &profile->functions)
        FOR_EACH (LoopProfile, loop, &function->loops) {
            loop->citation = (Citation){.side = SIDE_B, .line = loop->line};
            ARRAY_PUSH(&scratch, &citations, &loop->citation);
        }
    Difference *d = survey_lone_module(&scratch, analysis, request);
    profile->patches.listings = list_functions(arena, d, &citations, true);
    difference_free(d);
    arena_free(&scratch);
}
