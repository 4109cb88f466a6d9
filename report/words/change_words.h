/* The changes of a comparison in a few sentences. */
#ifndef REPORT_WORDS_CHANGE_WORDS_H
#define REPORT_WORDS_CHANGE_WORDS_H

#include "analyze/compare/change_rows.h"

/* "scan<float>", or "scan (9 instances)". */
const char *name_with_instances(Arena *arena, const ChangeRow *row);

/* The function of a group's first row, and those whose rows only repeat that group's. */
const char *names_sharing(Arena *arena, const Changes *changes, const ChangeRow *lead);

/* The gravest row that the assembler has not overruled, or NULL. */
const ChangeRow *gravest_row(const Changes *changes);

/* A row as one sentence. NULL for none. */
const char *change_sentence(Arena *arena, const Changes *changes, const ChangeRow *row);

/* Which functions changed besides. NULL if there are none. */
const char *other_functions_sentence(Arena *arena, const Changes *changes);

/* Whether a row would only retell the source diff, at length and in our own notation. Its function
 * has `rows` rows. */
bool is_left_to_source(const ChangeRow *row, const char *text, uint32_t rows);

/* "7 other kernels are unchanged." NULL if there are none. */
const char *unchanged_sentence(Arena *arena, const Changes *changes);

/* How many configurations of a Triton kernel have the rows that `lead` starts; 1 for the rest. */
uint32_t count_configurations(const Changes *changes, const ChangeRow *lead);

#endif
