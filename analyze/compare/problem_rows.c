#include "analyze/compare/problem_rows.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/listings.h"
#include "analyze/facts/symbols.h"
#include "support/map.h"

void keep_problem(Arena *arena, Problem *problem)
{
    KEEP_STRINGS(arena, &problem->function, &problem->code, &problem->message, &problem->fix,
                 &problem->fix_flags.add, &problem->fix_flags.drop, &problem->missing);
    if (!problem->sighting)
        return;
    Sighting *kept = problem->sighting = keep_bytes(arena, problem->sighting, sizeof(Sighting));
    KEEP_STRINGS(arena, &kept->array, &kept->block, &kept->barrier_before, &kept->barrier_after,
                 &kept->lone_barrier, &kept->account, &kept->cause, &kept->assumes);
    for (int i = 0; i < 2; i++)
        KEEP_STRINGS(arena, &kept->threads[i].thread, &kept->threads[i].source,
                     &kept->threads[i].place);
}

static void keep_row(Arena *arena, ProblemRow *row)
{
    keep_problem(arena, &row->problem);
    KEEP_STRINGS(arena, &row->title);
    keep_citation(arena, &row->citation);
}

void problems_add(Arena *arena, ProblemRows *total, const ProblemRows *part)
{
    KEEP_APPENDED(arena, &total->rows, &part->rows, keep_row);
    total->masked_races += part->masked_races;
    total->searches_cut_short += part->searches_cut_short;
}

static uint64_t hash_or_0(const char *text)
{
    return text ? hash_string(text) : 0;
}

/* Equal for one mistake in the instances of a template, and in the builds for several targets. */
static uint64_t mistake_of(Arena *arena, const ProblemRow *row)
{
    const Sighting *sighting = row->problem.sighting;
    uint64_t hash =
        hash_mix(hash_string(base_name(arena, row->problem.function)), hash_or_0(row->file));
    hash = hash_mix(hash_mix(hash, hash_or_0(sighting->array)),
                    row->problem.id * SIDES + (unsigned)row->side);
    return hash_mix(hash, hash_or_0(sighting->threads[0].source) +
                              hash_or_0(sighting->threads[1].source));
}

static int compare_rows(const void *left, const void *right)
{
    const ProblemRow *a = left, *b = right;
    if (a->side != b->side)
        return COMPARE(b->side, a->side);
    return a->problem.severity != b->problem.severity
               ? COMPARE(a->problem.severity, b->problem.severity)
               : COMPARE(a->problem.id, b->problem.id);
}

void problems_sort(Arena *arena, ProblemRows *problems)
{
    Map row_of_mistake = {0}, is_counted = {0};
    uint32_t kept = 0;
    ARRAY_SORT(&problems->rows, compare_rows);
    FOR_EACH (const ProblemRow, row, &problems->rows) {
        uint64_t mistake = mistake_of(arena, row);
        uint32_t first = *map_at(arena, &row_of_mistake, mistake, kept);
        bool is_new = !(*map_at(arena, &is_counted,
                                hash_mix(mistake, hash_string(row->problem.function)), 0))++;
        if (first == kept)
            problems->rows.items[kept++] = *row;
        else
            problems->rows.items[first].instances += is_new;
    }
    problems->rows.count = kept;
}
