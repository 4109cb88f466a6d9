/* Sizes, counts and sides as every report spells them, and the row for the rest of a list. */
#ifndef REPORT_VIEWS_FIGURES_H
#define REPORT_VIEWS_FIGURES_H

#include "analyze/compare/profile.h"
#include "report/format/document.h"

/* "a" or "b", as keys and addresses have it. */
const char *side_key(int side);

/* "+1,200" or "-7" */
const char *signed_number(Output *out, int64_t value);

void put_size(DocNode *map, Size size);
void put_counts(DocNode *parent, const char *key, const Counts *counts, uint32_t top);

/* "(12 more functions)" */
const char *rest_name(Arena *arena, uint32_t count, const char *noun);

void put_rest(DocNode *list, const char *key, const char *name, Size size);

/* The first rows of an array whose elements have a `size`, and a row for the rest. */
#define PUT_LARGEST(list, array, top, put_row, key, noun)                                          \
    do {                                                                                           \
        Size rest = {0};                                                                           \
        for (uint32_t i = 0; i < (array)->count; i++) {                                            \
            if (i < (top))                                                                         \
                put_row(put_map(list, NULL), &(array)->items[i]);                                  \
            else                                                                                   \
                size_add(&rest, (array)->items[i].size);                                           \
        }                                                                                          \
        if ((array)->count > (top))                                                                \
            put_rest(list, key, rest_name((list)->arena, (array)->count - (top), noun), rest);     \
    } while (0)

#endif
