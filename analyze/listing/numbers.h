/* Numbers for registers and labels that survive an edit elsewhere in the function. */
#ifndef ANALYZE_LISTING_NUMBERS_H
#define ANALYZE_LISTING_NUMBERS_H

#include "analyze/listing/body.h"

/* By local; 0 for one that no line mentions. Locals of one prefix never share a number. */
uint32_t *stable_numbers(Arena *arena, const Body *body);

#endif
