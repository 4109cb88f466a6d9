/* The code on a web page: each function side by side, with what the change map knows of each line.
 * A page has room for only so many rows, so the rows of a function are ranked, changes first.
 * Listings own their strings, and outlive the modules. */
#ifndef ANALYZE_COMPARE_LISTINGS_H
#define ANALYZE_COMPARE_LISTINGS_H

#include "analyze/causes/evidence.h"
#include "analyze/compare/patch.h"
#include "analyze/facts/request.h"

enum { ROWS_ROUND_CITATION = 2, FIRST_ROWS = 8 /* show the first change of a function */ };

typedef struct {
    const char *text;     /* with the same names for partners; NULL if this side has no line */
    const char *own_text; /* with the names of the file; NULL outside functions */
    uint32_t line;
    Owner owner;
    Routine routine; /* if the line is a folded one; else NO_ROUTINE */
    Strings inside;  /* what it hides, each after its line's number */
    uint32_t depth;  /* of loops */
    bool opens_loop, is_copy;
    uint64_t trips;   /* of the loop that it opens; 0 if unknown */
    const char *note; /* "copy 2 of line 40", or NULL */
    Citation noted;   /* what the note speaks of */
} ListingCell;

typedef enum {
    ROW_SAME,
    ROW_MINOR,   /* it differs in .ftz, or in order or types where nothing else does */
    ROW_CHANGED, /* its cells, if it has two, only stand in the same place */
    ROW_OPPOSED, /* its cells are two forms of one thing */
} RowKind;

typedef struct {
    ListingCell cells[SIDES];
    RowKind kind;
    CauseId cause;
    uint32_t position, changes_before; /* among all the function's rows, kept or not */
    uint32_t rank;                     /* it is shown if the function has more room than this */
} ListingRow;

typedef struct FunctionListing {
    const char *function; /* mangled; NULL for what stands outside functions */
    const char *old_name; /* likewise, if it was renamed; otherwise NULL */
    const char *file;     /* when folders are compared; otherwise NULL */
    const char *module;   /* if the file has several; otherwise NULL */
    bool has_side[SIDES];
    bool is_changed; /* in more than noise. In a profile, every function counts as changed */
    bool is_unused;  /* in a profile: no kernel reaches it */
    Size sizes[SIDES];
    CauseId cause;
    MinorChanges minor;
    ARRAY(ListingRow) rows; /* those with the first ranks, and those round a citation */
    uint32_t row_count, change_count;
    uint32_t changed_lines[SIDES][OWNER_COUNT];
    uint32_t urgent; /* the ranks of the changes that are not minor */
    uint32_t needed; /* those of all changes and their context */
    uint32_t ranks_kept, plain_ranks_kept, inside_lines;
    bool uses_routine[ROUTINE_COUNT]; /* on either side, in either form */
    /* Set by listings_finish: */
    uint32_t number; /* its place on the page */
    int64_t file_weight;
    uint32_t room;
    uint32_t plain_room; /* changed rows of lower rank that have no room are given as plain text */
    bool shows_insides;
    struct FunctionListing *copy; /* once a total has kept it, for citations to follow */
} FunctionListing;

typedef ARRAY(FunctionListing *) Listings;
typedef ARRAY(Citation *) Citations;

/* Also points each citation to its listing and its row. A function that has not changed gets a
 * listing only if it is cited. */
Listings list_functions(Arena *arena, const struct Difference *difference,
                        const Citations *citations, bool is_profile);

void listings_add(Arena *arena, Listings *total, const Listings *part);

/* Points a citation that a total keeps to the total's copy of its listing. */
void keep_citation(Arena *arena, Citation *citation);

/* After the last module: puts the heaviest file first, and shares out the page's room. */
void listings_finish(Listings *listings, const Request *request);

#endif
