/* Finds races, divergent barriers and bad addresses by running one block of a kernel on sample
 * arguments. What it finds did happen in that run. Finding nothing shows nothing. */
#ifndef ANALYZE_WITNESS_WITNESS_H
#define ANALYZE_WITNESS_WITNESS_H

#include "analyze/graph/graph.h"
#include "analyze/lanes/block_shape.h"

typedef enum {
    WITNESS_RACE,
    WITNESS_DIVERGENCE,
    WITNESS_OVERRUN,
    WITNESS_MISALIGNMENT,
    WITNESS_KIND_COUNT
} WitnessKind;

typedef enum { DOES_READ, DOES_WRITE, DOES_UPDATE, DOES_COPY, DOES_WAIT, DOES_PASS } Deed;

/* One thread at one statement. */
typedef struct {
    uint32_t statement;
    uint32_t thread; /* counted through the block, x first */
    Deed deed;
} Party;

/* A sample argument that decided the way to a witness. */
typedef struct {
    uint32_t parameter; /* its position; NONE for the size of the grid */
    uint32_t offset;
    int64_t value;
    bool has_value; /* false for a float */
    bool is_flag;   /* the code only asks whether it equals some constant */
} Premise;

enum { MOST_PREMISES = 30 };

typedef struct {
    WitnessKind kind;
    Party parties[2]; /* in the order of the run; a bad address has the same one twice */
    /* Unless it is of a barrier: */
    uint32_t variable;
    Space space;
    int64_t offset;
    uint32_t width, alignment;
    /* The last barrier of the block before a race, and the next; each may be NONE. */
    uint32_t barrier_before, barrier_after;
    bool is_at_once; /* two threads in one execution of one store */
    bool is_in_next_iteration, is_in_flight, is_volatile;
    /* What it rests on: */
    BlockShape block;
    uint32_t scenario,
        first_scenario; /* its own, and the first with one like it: sample_inputs.h */
    bool is_shape_assumed, depends_on_data, has_sampled_address;
    Premise premises[MOST_PREMISES];
    uint32_t premise_count;
} Witness;

typedef ARRAY(Witness) Witnesses;

typedef struct {
    Witnesses witnesses; /* at most one of each kind for each variable */
    bool has_shape;      /* without one, less is found */
    bool is_cut_short; /* no run came to the kernel's end, or most shared accesses were not seen */
    uint32_t unseen;   /* accesses that no run came to with a known address and order */
} WitnessSearch;

/* `gave` is what --block says. Threads may search different kernels of one module at once. */
WitnessSearch find_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel, BlockShape gave);

/* One short run, which takes a fraction of that time. Its witnesses are only a reason to search. */
WitnessSearch glance_for_witnesses(Arena *arena, const Graphs *graphs, uint32_t kernel,
                                   BlockShape gave);

static inline uint32_t thread_coordinate(BlockShape block, uint32_t thread, int axis)
{
    for (int i = 0; i < axis; i++)
        thread /= block.extent[i];
    return thread % block.extent[axis];
}

static inline bool is_volatile_in_one_warp(const Witness *witness)
{
    return witness->is_volatile &&
           witness->parties[0].thread / WARP_SIZE == witness->parties[1].thread / WARP_SIZE;
}

#endif
