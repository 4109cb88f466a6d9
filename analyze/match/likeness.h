/* How much two bodies have in common, judged without aligning them. */
#ifndef ANALYZE_MATCH_LIKENESS_H
#define ANALYZE_MATCH_LIKENESS_H

#include "parser/module.h"

typedef struct {
    uint64_t key; /* an opcode with its constants */
    uint64_t weight;
} BagEntry;

/* A body as a bag of instructions. Those that do its work weigh more than those that every kernel
 * needs to find its data. */
typedef struct {
    ARRAY(BagEntry) entries; /* sorted by key */
    uint64_t weight;
} Bag;

Bag bag_of(Arena *arena, const Module *module, const Function *function);

/* In thousandths. Neither depends on which bag comes first. */
typedef struct {
    uint32_t of_both, of_smaller;
} Likeness;

Likeness likeness_of(const Bag *a, const Bag *b);

#endif
