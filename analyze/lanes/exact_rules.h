/* Integer instructions on known numbers, as the ISA defines them. */
#ifndef ANALYZE_LANES_EXACT_RULES_H
#define ANALYZE_LANES_EXACT_RULES_H

#include "analyze/lanes/sums.h"

enum { MOST_SOURCES = 4 };

/* The low bits of a number, read as the type says. */
int64_t read_as(Type type, int64_t number);

/* Known numbers are kept with their sign extended, whatever their type. False for an instruction
 * that is not covered, and for a division by 0. */
bool compute_exactly(const Form *form, const LaneVector sources[MOST_SOURCES],
                     int64_t result[WARP_SIZE]);

#endif
