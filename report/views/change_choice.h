/* Which rows of changes a report for people tells, in every format. */
#ifndef REPORT_VIEWS_CHANGE_CHOICE_H
#define REPORT_VIEWS_CHANGE_CHOICE_H

#include "analyze/compare/comparison.h"

enum { SOURCES_ON_PAGE = 2 };

typedef ARRAY(const ChangeRow *) RowList;

typedef struct {
    const ChangeRow *lead; /* the first row, which stands for the function */
    const char *place;     /* its name, after its file and with those that share its rows */
    RowList told;          /* in a sentence each */
    RowList cut;           /* would be too, but for the room */
    RowList quoted;        /* are left to the source */
    const char *work;      /* how its costly work differs, or NULL */
    const char *pointer;   /* one sentence for all of `quoted`, or NULL */
    Strings told_quotes, pointed_quotes; /* the lines of source that go with those */
} FunctionChanges;

typedef struct {
    Strings new_kernels; /* a sentence for each */
    ARRAY(FunctionChanges) functions;
    ARRAY(RowList) left_out; /* the rows of each further function */
} ChangeChoice;

/* It keeps to about `most_rows` rows. */
ChangeChoice choose_changes(Arena *arena, const Comparison *comparison, uint32_t most_rows);

/* The name of a row's function, if that is not the lead's; else NULL. */
const char *other_function(Arena *arena, const ChangeRow *row, const ChangeRow *lead);

/* "barrier: 1 fewer barrier [scan.cu:66]". Without `has_ptx` it names no line of the PTX. */
const char *row_line(Arena *arena, const ChangeRow *row, const ChangeRow *lead, bool has_ptx);

const char *place_of_changes(Arena *arena, const Changes *changes, const ChangeRow *lead);

#endif
