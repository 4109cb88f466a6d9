/* Whether two accesses of one thread may touch the same bytes. In doubt they may. */
#ifndef ANALYZE_VALUES_ALIAS_H
#define ANALYZE_VALUES_ALIAS_H

#include "analyze/values/frame.h"

typedef struct {
    Space space;
    const Value *address; /* NULL for anywhere in the space */
    uint32_t bytes;
} MemorySpan;

/* What a load, store or atomic touches. For any other instruction it is all memory. */
MemorySpan span_of(Frame *frame, const Statement *instruction);

bool may_alias(ValueTable *table, MemorySpan a, MemorySpan b);

/* The variable that an address starts from, or else the one pointer that is added to the rest.
 * NULL if there is no such thing. */
const Value *address_base(const Value *address);

/* An address without its constant, which goes into `offset`. */
const Value *without_offset(ValueTable *table, const Value *address, int64_t *offset);

/* The same for an operand, assuming no overflow: equal for those that lie a constant apart. */
const Value *address_stem(Frame *frame, const Operand *address, int64_t *offset);

/* The space of the variable that an address leads into, or else SPACE_GENERIC. */
Space space_behind(ValueTable *table, const Value *address);

#endif
