/* Floats as real numbers, by random interpretation (Gulwani and Necula). Each stands for a residue
 * modulo a prime of 63 bits, on which sums, products and quotients are exact. Two expressions have
 * one residue if they are the same rational function, and otherwise all but never. Of the terms
 * with one residue, the first that was made stands for all. */
#ifndef ANALYZE_RESULTS_REALS_H
#define ANALYZE_RESULTS_REALS_H

#include "analyze/results/decisions.h"
#include "analyze/routines/routines.h"

typedef enum { NO_FORMAT, AS_HALF, AS_BFLOAT, AS_FLOAT, AS_DOUBLE } FloatFormat;

typedef struct {
    double number;
    uint64_t residue;
    bool is_single; /* it was written as a float */
} RealConstant;

typedef struct {
    TermTable *terms;
    Map residue_index; /* by id and format: an index into `residues` */
    ARRAY(uint64_t) residues;
    Map representatives; /* by residue and format: an id */
    Map formats;         /* by id, of what is known to be a float */
    ARRAY(RealConstant) constants;
    uint32_t leading_constants; /* so many are the leading side's, once it has run */
} Reals;

/* Of an instruction's result and of its inputs. NO_FORMAT for integers, and for pairs of floats. */
FloatFormat result_format(const Form *form);
FloatFormat input_format(const Form *form);

uint64_t residue_of(Reals *reals, const Value *value, FloatFormat format);

/* NO_FORMAT unless it is the result of arithmetic, or a choice that has one. */
FloatFormat known_format(const Reals *reals, const Value *value);

/* The same number in another format. */
const Value *as_format(Reals *reals, const Value *value, FloatFormat from, FloatFormat to);

/* What stands for the result of an instruction, of which `exact` is the term. */
const Value *real_result(Reals *reals, const Form *form, const Values *inputs, const Value *exact);

/* The residue of a routine's result, written with what fast math puts in its place. */
uint64_t routine_residue(Reals *reals, Routine routine, const uint64_t arguments[2]);

uint64_t residue_sum(uint64_t a, uint64_t b);
uint64_t residue_negation(uint64_t a);

const Value *representative(Reals *reals, uint64_t residue, FloatFormat format, const Value *first);

#endif
