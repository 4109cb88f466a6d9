/* Integer instructions on known numbers, as the ISA defines them. */
#ifndef ANALYZE_LANES_EXACT_RULES_H
#define ANALYZE_LANES_EXACT_RULES_H

#include "analyze/lanes/sums.h"

enum { MOST_SOURCES = 4 };

/* The low bits of a number, read as the type says. */
static inline int64_t read_as(Type type, int64_t number)
{
    return type.kind == KIND_SIGNED ? sign_extended((uint64_t)number, type.bits)
                                    : (int64_t)((uint64_t)number & mask_of(type.bits));
}

/* Twice those of its type for a wide product. */
static inline unsigned result_bits(const Form *form)
{
    return form->type.bits << (form->modifiers & MOD_WIDE ? 1 : 0);
}

/* Known numbers are kept with their sign extended, whatever their type. False for an instruction
 * that is not covered, and for a division by 0. */
bool compute_exactly(const Form *form, const LaneVector sources[MOST_SOURCES],
                     int64_t result[WARP_SIZE]);

/* The same for one thread. */
bool compute_number(const Form *form, const int64_t sources[MOST_SOURCES], int64_t *result);

#endif
