/* Some of the threads of one block. */
#ifndef ANALYZE_WITNESS_THREAD_SET_H
#define ANALYZE_WITNESS_THREAD_SET_H

#include "analyze/lanes/sums.h"

enum { MOST_WARPS = MOST_BLOCK_THREADS / WARP_SIZE };

typedef struct {
    LaneMask warps[MOST_WARPS];
} ThreadSet;

// NOLINTBEGIN(bugprone-macro-parentheses): declared names cannot be parenthesised
#define FOR_EACH_WARP(warp) for (uint32_t warp = 0; warp < MOST_WARPS; warp++)

/* Visits the threads of a set in ascending order. `break` does not leave it. */
#define FOR_EACH_THREAD(thread, set)                                                               \
    FOR_EACH_WARP (thread##_warp)                                                                  \
        for (uint32_t thread##_left = (set)->warps[thread##_warp], thread;                         \
             thread##_left &&                                                                      \
             (thread = thread##_warp * WARP_SIZE + (uint32_t)__builtin_ctz(thread##_left), true);  \
             thread##_left &= thread##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool has_thread(const ThreadSet *set, uint32_t thread)
{
    return set->warps[thread / WARP_SIZE] >> thread % WARP_SIZE & 1;
}

static inline void add_thread(ThreadSet *set, uint32_t thread)
{
    set->warps[thread / WARP_SIZE] |= (LaneMask)1 << thread % WARP_SIZE;
}

static inline void add_threads(ThreadSet *restrict set, const ThreadSet *restrict more)
{
    FOR_EACH_WARP (warp)
        set->warps[warp] |= more->warps[warp];
}

static inline void remove_threads(ThreadSet *restrict set, const ThreadSet *restrict some)
{
    FOR_EACH_WARP (warp)
        set->warps[warp] &= ~some->warps[warp];
}

/* NONE for an empty set. */
static inline uint32_t first_thread(const ThreadSet *set)
{
    FOR_EACH_WARP (warp)
        if (set->warps[warp])
            return warp * WARP_SIZE + (uint32_t)__builtin_ctz(set->warps[warp]);
    return NONE;
}

static inline bool includes_threads(const ThreadSet *set, const ThreadSet *part)
{
    LaneMask outside = 0;
    FOR_EACH_WARP (warp)
        outside |= part->warps[warp] & ~set->warps[warp];
    return !outside;
}

static inline bool share_threads(const ThreadSet *a, const ThreadSet *b)
{
    LaneMask both = 0;
    FOR_EACH_WARP (warp)
        both |= a->warps[warp] & b->warps[warp];
    return both;
}

#endif
