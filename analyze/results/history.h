/* What one thread has done so far that another access could notice: its stores, its ordered effects
 * and its loops, each under a guard. Two that commute have no order in the terms made of them. */
#ifndef ANALYZE_RESULTS_HISTORY_H
#define ANALYZE_RESULTS_HISTORY_H

#include "analyze/results/decisions.h"

/* Sets of memory. Each space has one bit for each of several groups of its variables. */
typedef uint64_t Regions;

#define REGION_ORDER UINT64_C(1)     /* all that synchronises or speaks to other threads has it */
#define REGION_READ_ONLY UINT64_C(2) /* by promise; an earlier kernel may still be writing it */
#define REGIONS_GLOBAL UINT64_C(0x0000000FFFFFFFF0)
#define REGIONS_SHARED UINT64_C(0x0003FFF000000000)
#define REGIONS_PRIVATE UINT64_C(0xFFFC000000000000)
#define REGIONS_PUBLIC (REGION_ORDER | REGIONS_GLOBAL | REGIONS_SHARED)

/* An address is its stem plus its offset. What lies apart in the low 32 bits lies apart in all,
 * and there extended indices cancel. */
typedef struct {
    Space space; /* global memory counts as generic */
    const Value *address, *stem, *low_stem;
    const Value *variable; /* that it lies in, or NULL */
    int64_t offset;
    uint32_t low_offset, bytes;
    Regions regions;
} Stretch;

typedef struct {
    const Value *term, *guard;
    Stretch stretch;    /* of what is no store, only the regions */
    const Value *value; /* of a store; else NULL */
} ThreadDeed;

typedef ARRAY(ThreadDeed) ThreadHistory;

Stretch stretch_at(TermTable *terms, Space space, const Value *address, uint32_t bytes,
                   Regions regions);

/* A part of a stretch. */
Stretch stretch_within(TermTable *terms, const Stretch *whole, uint32_t first, uint32_t bytes);

/* The store to the same bytes that a new one can be made one with, or NULL. */
ThreadDeed *store_to_merge(TermTable *terms, ThreadHistory *history, const Stretch *stretch,
                           const Value *guard);

void set_store(TermTable *terms, ThreadDeed *store, const Stretch *stretch, const Value *value,
               const Value *guard);

/* What a load gives where the guard holds. */
const Value *read_history(TermTable *terms, const ThreadHistory *history, const Stretch *stretch,
                          const Value *guard);

/* What an access to those regions has to wait for, back to the last effect that orders them all. */
const Value *history_term(TermTable *terms, const ThreadHistory *history, Regions regions,
                          const Value *guard);

/* All the deeds from the `first` on that touch those regions. */
const Value *deeds_term(TermTable *terms, const ThreadHistory *history, uint32_t first,
                        Regions regions);

#endif
