/* How much of a pair of functions' difference in size is the length of names. */
#ifndef ANALYZE_CAUSES_SYMBOL_NAMES_H
#define ANALYZE_CAUSES_SYMBOL_NAMES_H

#include "analyze/causes/difference.h"

/* The side on which a part's function has a notably longer name, or NO_SIDE. */
int side_with_longer_name(const Difference *d, const Part *part);

/* How much shorter a statement of that side would be if the function had the other side's name. */
int64_t bytes_of_longer_name(const Difference *d, const Part *part, int side, uint32_t statement);

#endif
