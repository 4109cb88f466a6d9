/* What an instruction means to a run. */
#ifndef ANALYZE_WITNESS_ACTIONS_H
#define ANALYZE_WITNESS_ACTIONS_H

#include "parser/module.h"

typedef enum {
    ACT_COMPUTE,
    ACT_JUMP,
    ACT_CALL,
    ACT_LOAD,
    ACT_STORE,
    ACT_ATOMIC,
    ACT_ROW_LOAD, /* ldmatrix */
    ACT_ROW_STORE,
    ACT_TILE_LOAD, /* wmma.load */
    ACT_TILE_STORE,
    ACT_COPY, /* cp.async */
    ACT_COMMIT,
    ACT_WAIT,
    ACT_BARRIER,
    ACT_WARP_BARRIER,
    ACT_SHUFFLE,
    ACT_VOTE,       /* all lanes get one result */
    ACT_COLLECTIVE, /* anything else that the lanes of a warp do together */
    ACT_OTHER_SYNC, /* may order any two threads, in a way that is not modelled */
    ACTION_COUNT
} Action;

/* What some code may do, as bits. */
enum {
    MAY_ACCESS = 1 << 0,     /* shared, local or constant memory, perhaps by a generic address */
    MAY_SHARE = 1 << 1,      /* shared memory, likewise */
    MAY_NAME_SPACE = 1 << 2, /* it names one of those three spaces */
    MAY_SYNC_BLOCK = 1 << 3, /* a barrier, named or not */
    MAY_SYNC_WARP = 1 << 4,
    MAY_SYNC_OTHER = 1 << 5,
    MAY_POLL = 1 << 6, /* an atomic or a volatile load, which in a loop can wait for a thread */
    MAY_COPY = 1 << 7, /* it starts, commits or awaits asynchronous copies */
    MAY_PASS_ARGUMENTS = 1 << 8,
    MAY_WRITE = 1 << 9, /* to memory that others can see */
    MAY_SYNC = MAY_SYNC_BLOCK | MAY_SYNC_WARP | MAY_SYNC_OTHER | MAY_COPY,
};

typedef struct {
    bool is_decoded;
    bool is_exact;                          /* integer arithmetic that exact_rules.h may cover */
    bool is_aligned, only_arrives, reduces; /* of a barrier */
    uint8_t action;
    uint16_t effects;
} Meaning;

Meaning meaning_of(const Form *form);

/* What a call of a function without a body may do. `name` is "" for an indirect one. */
unsigned effects_of_external(const char *name);

/* Whether that function ends the kernel, as a failed assert does. */
bool is_fatal_function(const char *name);

#endif
