#include "analyze/compare/hazard_results.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/listings.h"
#include "analyze/facts/dialect.h"

#include <string.h>

static void keep_evidence(Arena *arena, HazardEvidence *evidence)
{
    KEEP_STRINGS(arena, &evidence->text, &evidence->function);
    evidence->own_lanes = keep_bytes(arena, evidence->own_lanes, sizeof(LanePicture));
    evidence->other_lanes = keep_bytes(arena, evidence->other_lanes, sizeof(LanePicture));
    keep_citation(arena, &evidence->citation);
}

static void keep_loops(Arena *arena, KernelLoops *kernel)
{
    KEEP_STRINGS(arena, &kernel->function);
}

void hazards_add(Arena *arena, Hazards *total, const Hazards *part)
{
    KEEP_APPENDED(arena, &total->main_loops, &part->main_loops, keep_loops);
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++) {
        for (int side = 0; side < SIDES; side++) {
            total->of[hazard].count[side] += part->of[hazard].count[side];
            KEEP_APPENDED(arena, &total->of[hazard].evidence[side],
                          &part->of[hazard].evidence[side], keep_evidence);
        }
    }
}

void hazards_in_dialect(Arena *arena, Hazards *hazards, int side, Producer producer)
{
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        FOR_EACH (HazardEvidence, evidence, &hazards->of[hazard].evidence[side])
            evidence->text = in_dialect(arena, producer, evidence->text);
}

void hazards_name_file(Arena *arena, Hazards *hazards, const char *path)
{
    FOR_EACH (KernelLoops, kernel, &hazards->main_loops)
        kernel->file = path;
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        for (int side = 0; side < SIDES; side++)
            FOR_EACH (HazardEvidence, evidence, &hazards->of[hazard].evidence[side]) {
                if (!evidence->cites_source)
                    evidence->text = arena_format(arena, "%s: %s", path, evidence->text);
                evidence->file = path;
            }
}

static int compare_evidence(const void *left, const void *right)
{
    const HazardEvidence *a = left, *b = right;
    if (a->is_heavy != b->is_heavy || a->is_lone != b->is_lone)
        return COMPARE(2 * b->is_heavy - b->is_lone, 2 * a->is_heavy - a->is_lone);
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    return a->line != b->line ? COMPARE(a->line, b->line) : strcmp(a->text, b->text);
}

static double size_of_loops(const KernelLoops *kernel)
{
    return MAX(busy_cost(&kernel->sides[SIDE_A].work), busy_cost(&kernel->sides[SIDE_B].work));
}

static int compare_kernels(const void *left, const void *right)
{
    double a = size_of_loops(left), b = size_of_loops(right);
    return COMPARE(b, a);
}

void hazards_sort(Hazards *hazards)
{
    ARRAY_SORT(&hazards->main_loops, compare_kernels);
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        for (int side = 0; side < SIDES; side++)
            ARRAY_SORT(&hazards->of[hazard].evidence[side], compare_evidence);
}

static HazardRow row_of(const Hazards *hazards, HazardId hazard, int side)
{
    const HazardEvidenceList *list = &hazards->of[hazard].evidence[side];
    HazardRow row = {hazard, side, &hazards->of[hazard], list, list->items[0].wording, 0, NULL};
    FOR_EACH (const HazardEvidence, evidence, list) {
        row.weight += evidence->weight;
        if (evidence->is_heavy && !row.heavy)
            row.heavy = evidence;
    }
    return row;
}

/* Weights compare only within one kernel, so what is heavy in its own goes first. */
static int compare_rows(const void *left, const void *right)
{
    const HazardRow *a = left, *b = right;
    if (!a->heavy != !b->heavy)
        return a->heavy ? -1 : 1;
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    return a->id != b->id ? COMPARE(a->id, b->id) : COMPARE(b->side, a->side);
}

const HazardRow *heaviest_on(const HazardRows *rows, int side)
{
    FOR_EACH (const HazardRow, row, rows)
        if (row->side == side && row->heavy)
            return row;
    return NULL;
}

HazardRows rank_hazards(const Hazards *hazards)
{
    HazardRows rows = {0};
    for (HazardId hazard = 0; hazard < HAZARD_COUNT; hazard++)
        for (int side = 0; side < SIDES; side++)
            if (gains_hazard(hazards, hazard, side))
                rows.items[rows.count++] = row_of(hazards, hazard, side);
    ARRAY_SORT(&rows, compare_rows);
    return rows;
}
