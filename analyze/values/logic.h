/* Tests in normal form: negations are folded into comparisons, and `&&` and `||` are flat. */
#ifndef ANALYZE_VALUES_LOGIC_H
#define ANALYZE_VALUES_LOGIC_H

#include "analyze/values/value.h"

/* The relation that holds when the operands have changed places. */
static inline Relation mirrored(Relation relation)
{
    return (relation & (IS_EQUAL | IS_UNORDERED)) | (relation & IS_LESS ? IS_GREATER : 0) |
           (relation & IS_GREATER ? IS_LESS : 0);
}

const Value *truth(ValueTable *table, bool holds);
const Value *comparison(ValueTable *table, Relation relation, TypeKind kind, const Value *a,
                        const Value *b);
const Value *negation(ValueTable *table, const Value *test);
const Value *both(ValueTable *table, const Value *a, const Value *b);
const Value *either(ValueTable *table, const Value *a, const Value *b);
const Value *selection(ValueTable *table, const Value *test, const Value *then,
                       const Value *otherwise);

/* The tests that all hold if `*test` does. The argument must outlive the answer. */
Values conjuncts_of(const Value *const *test);

/* What is left to ask of a test where `known` holds. */
const Value *given(ValueTable *table, const Value *test, const Value *known);

/* Beside `x == 3`, what else compares x with a number is decided, as in the tree for a `switch`. */
const Value *without_implied(ValueTable *table, const Value *test);

/* Of a comparison and its negation, always the same one. */
const Value *positive_form(ValueTable *table, const Value *test);

/* A test as a function of its comparisons, which are taken as independent. */
enum { MOST_ATOMS = 6 };

typedef struct {
    const Value *items[MOST_ATOMS]; /* in positive form */
    uint32_t count;
} Atoms;

/* Adds those of a test that are new. False if there are too many. */
bool collect_atoms(ValueTable *table, const Value *test, Atoms *atoms);

/* Bit n is the test's value where atom i has that of bit n of `columns[i]`. With NULL, those are
 * all combinations. */
uint64_t truth_table(ValueTable *table, const Value *test, const Atoms *atoms,
                     const uint64_t *columns);
uint64_t atom_column(uint32_t atom);

/* Whether it can be seen that the two never hold together. */
bool exclude_each_other(ValueTable *table, const Value *a, const Value *b);

static inline bool is_true(const Value *test)
{
    return is_constant(test) && test->number;
}

static inline bool is_false(const Value *test)
{
    return is_constant(test) && !test->number;
}

/* An integer against a constant. */
static inline bool compares_with_number(const Value *test)
{
    return test->kind == VALUE_COMPARE && test->source.kind != KIND_FLOAT &&
           is_constant(test->operands[1]);
}

static inline bool is_junction(const Value *test)
{
    return test->kind == VALUE_ALL || test->kind == VALUE_ANY;
}

static inline bool is_logic(const Value *test)
{
    return is_junction(test) || test->kind == VALUE_COMPARE || test->kind == VALUE_NOT ||
           is_constant(test);
}

#endif
