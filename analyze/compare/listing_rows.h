/* Makes the rows of one listing. */
#ifndef ANALYZE_COMPARE_LISTING_ROWS_H
#define ANALYZE_COMPARE_LISTING_ROWS_H

#include "analyze/compare/listings.h"
#include "analyze/compare/rows.h"

/* A citation, with the statement on its line. */
typedef struct {
    Citation *citation;
    uint32_t statement;
} Cited;

typedef struct {
    const Difference *d;
    const Part *part;
    FunctionListing *listings; /* by part */
    ARRAY(Cited) cited;
    uint32_t most_rows, most_plain_rows; /* the ranks to keep, and those to keep of changed rows */
    bool is_profile;
    Arena arena; /* for all that the listing keeps */
} ListingTask;

/* A row of the listing before it is printed: two lines, of which one may be NONE. */
typedef struct {
    uint32_t line[SIDES];
    RowKind kind;
} LinePair;

typedef ARRAY(LinePair) LinePairs;

void list_function(ListingTask *task);
void list_module_scope(ListingTask *task);

/* What a line has to do with another place: see line_notes.c. */
typedef struct {
    const char *text; /* NULL if there is nothing to say */
    bool is_copy;
    int side;
    uint32_t line; /* of that side's Body, or NONE */
    uint32_t part; /* the function that it speaks of, or NONE */
} LineNote;

/* One for each line of a side's Body. */
const LineNote *find_line_notes(Arena *arena, const Rows *rows, const LinePairs *line_pairs,
                                int side);

/* "`words` line 40", for a statement of that side. */
LineNote note_on_line(Arena *arena, const Rows *rows, const char *words, int side,
                      uint32_t statement);

/* Fills in the notes of lines that repeat another: see copy_notes.c. */
void note_copies(Arena *arena, const Rows *rows, int side, LineNote *notes);

/* Why a line counts as changed, though a changed line of the other side reads the same. */
LineNote note_on_equal_text(Arena *arena, const Rows *rows, int side, uint32_t line);

#endif
