/* A change map laid out for reading: the lines of B in their order, each beside its partner if that
 * is the same, and A's changed lines where their partners or their neighbours stand. */
#ifndef ANALYZE_COMPARE_ROWS_H
#define ANALYZE_COMPARE_ROWS_H

#include "analyze/canon/spell.h"
#include "analyze/causes/difference.h"
#include "analyze/compare/patch.h"
#include "analyze/match/locals.h"

/* A line that both sides have, or a line of one side with NONE for the other. */
typedef struct {
    uint32_t line[SIDES];
} Row;

typedef struct {
    const Difference *d;
    const Part *part;
    Body bodies[SIDES]; /* zeroed on a side that lacks the function */
    Locals locals;
    Row *items;
    uint32_t count, capacity;
    uint32_t *line_at[SIDES]; /* by statement of the function: see line_with */
    uint32_t *counterparts;   /* by changed line of A: the line of B that replaces it, or NONE */
    MinorChanges minor;
    Routine helped; /* if the one body is cut to its head, as a helper of this; else NO_ROUTINE */
} Rows;

static inline bool is_one_sided(Row row)
{
    return row.line[SIDE_A] == NONE || row.line[SIDE_B] == NONE;
}

Rows read_rows(Arena *arena, const Difference *d, const Part *part, PatchOptions options);

/* The line that shows a statement, or the fold over it. NONE for noise, and for NONE. */
uint32_t line_with(const Rows *rows, int side, uint32_t statement);

/* The statement that speaks for a line. */
static inline uint32_t heart_of(Line line)
{
    return line.fold ? line.fold->site->anchor : line.statement;
}

/* Numbers registers and labels as they are printed, and partners alike. */
typedef struct {
    const Rows *rows;
    Text line;
    uint32_t *numbers[SIDES]; /* by local */
    uint32_t registers, labels;
} RowSpeller;

RowSpeller open_row_speller(Arena *scratch, const Rows *rows);
const char *spell_line(Arena *arena, RowSpeller *speller, int side, Line line);

#endif
