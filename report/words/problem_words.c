#include "report/words/problem_words.h"

#include "support/text.h"

const char *problem_kernels(Arena *arena, const ProblemRow *row)
{
    return row->instances > 1 ? arena_format(arena, "%s and %s", row->title,
                                             counted(arena, row->instances - 1, "other instance"))
                              : row->title;
}

/* NULL if the side has none. */
static const ProblemRow *first_on(const ProblemRows *problems, int side, uint32_t *others)
{
    const ProblemRow *first = NULL;
    *others = 0;
    FOR_EACH (const ProblemRow, row, &problems->rows) {
        *others += first && row->side == side;
        first = !first && row->side == side ? row : first;
    }
    return first;
}

const char *new_problem_sentence(Arena *arena, const Comparison *comparison)
{
    uint32_t others;
    const ProblemRow *row = first_on(&comparison->problems, SIDE_B, &others);
    if (!row)
        return NULL;
    const Sighting *sighting = row->problem.sighting;
    Text text = {.arena = arena};
    text_format(
        &text, "%s in %s%s: %s", check_wording(row->problem.id)->title, problem_kernels(arena, row),
        is_edit(comparison) ? "" : arena_format(arena, ", in %s", side_label(comparison, SIDE_B)),
        sighting->account);
    if (sighting->assumes)
        text_format(&text, ", if %s", sighting->assumes);
    text_add(&text, ".");
    if (sighting->lone_barrier)
        text_format(&text, " %s", sighting->cause);
    if (others)
        text_format(&text, " %s below.",
                    others > 1 ? arena_format(arena, "%u more problems are", others)
                               : "1 more problem is");
    return text_string(&text);
}

const char *fixed_problem_sentence(Arena *arena, const Comparison *comparison)
{
    static const char *const NOUNS[WITNESS_KIND_COUNT] = {
        "a data race", "a divergent barrier", "an out-of-bounds access", "a misaligned access"};
    uint32_t others;
    const ProblemRow *row = first_on(&comparison->problems, SIDE_A, &others);
    if (!row)
        return NULL;
    const Sighting *sighting = row->problem.sighting;
    const char *more =
                   others ? arena_format(arena, ", and %s", counted(arena, others, "other problem"))
                          : "",
               *b = side_label(comparison, SIDE_B);
    if (!row->is_absent_opposite)
        return arena_format(arena, "%s has %s in %s%s; whether %s still does could not be told.",
                            side_label(comparison, SIDE_A), NOUNS[sighting->kind],
                            problem_kernels(arena, row), more, b);
    return arena_format(arena, "%s fixes %s in %s%s: before, %s%s%s.", b, NOUNS[sighting->kind],
                        problem_kernels(arena, row), more, sighting->account,
                        sighting->assumes ? ", if " : "",
                        sighting->assumes ? sighting->assumes : "");
}
