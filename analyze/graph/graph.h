/* One function as a graph: its blocks, dominators, loops and guards, and the definitions that reach
 * each use. Named passes fill it (passes.h), and no other folder guesses at these things.
 * Statements and registers are counted as in the module; the rest counts from 0 in the graph. */
#ifndef ANALYZE_GRAPH_GRAPH_H
#define ANALYZE_GRAPH_GRAPH_H

#include "parser/module.h"
#include "support/lists.h"

/* A block's place in the tree of dominators, or in that of post-dominators. */
typedef struct {
    uint32_t parent;      /* NONE for the root, and for a block that is not in the tree */
    uint32_t first, last; /* it and all below it, numbered in preorder; NONE outside the tree */
} TreePlace;

/* The first block holds the function's head. The last holds only its closing brace, and every
 * `ret` and `exit` leads there. */
typedef struct {
    Range statements;
    uint32_t order; /* its place in reverse postorder; NONE if nothing reaches it */
    TreePlace dominator, post_dominator;
    uint32_t loop;  /* the innermost that holds it, or NONE */
    uint32_t guard; /* the innermost that it runs under, or NONE */
    bool gives_up;  /* it traps, or calls a function that never returns */
} Block;

typedef struct {
    uint32_t header;     /* a block */
    uint32_t parent;     /* a later loop, or NONE */
    uint32_t depth;      /* 1 for an outermost loop */
    uint32_t test;       /* the last branch out of it that every iteration passes, or NONE */
    bool is_irreducible; /* it can be entered elsewhere than at its header */
} Loop;

typedef enum {
    WHEN_FALSE, /* the block runs only if the register in the branch's guard holds false */
    WHEN_TRUE,
    WHEN_MIXED, /* it is one arm of a `brx.idx`, or several tests lead to it, as in `a || b` */
} When;

/* A branch that may keep control from a block. One that only leads to a trap is no guard. */
typedef struct {
    uint32_t branch; /* a statement */
    uint32_t block;  /* the first that runs under it */
    uint32_t parent; /* an earlier guard, or NONE */
    When when;
    bool ends_loop; /* the other way leaves the loop that the branch is in */
} Guard;

/* One value of one register: what an instruction writes, or a phi of those that meet at the start
 * of a block. */
typedef struct {
    uint32_t statement; /* NONE for a phi */
    uint32_t reg, block;
    /* Definitions, or NONE where none reaches. A phi has one for each predecessor of its block.
     * An instruction has one if the old value may stay or is read too, as under a guard. */
    Range inputs;
} Definition;

/* What values/ works out on demand, and keeps as long as the graph. */
typedef struct {
    Arena *arena;
    struct Frame *frame;
    const struct Course **courses;
} GraphExtras;

typedef struct {
    const Module *module;
    const Function *function;
    ARRAY(Block) blocks;
    Lists successors, predecessors; /* by block; a branch's target comes before the next block */
    Indices order;                  /* the blocks that can be reached, in reverse postorder */
    ARRAY(Loop) loops;              /* inner loops first */
    ARRAY(Guard) guards;
    ARRAY(Definition) definitions;
    Indices inputs;
    Lists phis;              /* by block: definitions */
    Lists writers, readers;  /* by register of the function: statements, ascending */
    uint32_t *block_at;      /* by statement of the function */
    uint32_t *definition_at; /* by operand of the function: what it makes, or else what it reads */
    uint32_t first_operand;
    GraphExtras *extras;
} Graph;

Graph graph_build(Arena *arena, const Module *module, const Function *function);

/* The graphs of a module's functions, each built when it is first asked for. Threads may ask for
 * different functions at once, but not for the same one. */
typedef struct {
    const Module *module;
    struct StoredGraph *items;
} Graphs;

Graphs graphs_open(Module *module);
const Graph *graph_of(const Graphs *graphs, uint32_t function);
void graph_drop(const Graphs *graphs, uint32_t function);

/* Says that a pass is done with a function. The graph of a small kernel is then dropped: it is soon
 * built again, and many thousands of them would outweigh all else. */
void graph_release(const Graphs *graphs, uint32_t function);

void graphs_close(Graphs *graphs);

static inline uint32_t block_index(const Graph *graph, uint32_t statement)
{
    return graph->block_at[statement - graph->function->statements.first];
}

static inline const Block *block_of(const Graph *graph, uint32_t statement)
{
    return &graph->blocks.items[block_index(graph, statement)];
}

static inline IndexList successors_of(const Graph *graph, uint32_t block)
{
    return list_at(&graph->successors, block);
}

static inline IndexList predecessors_of(const Graph *graph, uint32_t block)
{
    return list_at(&graph->predecessors, block);
}

static inline bool is_above(TreePlace upper, TreePlace lower)
{
    return lower.first != NONE && upper.first <= lower.first && lower.first <= upper.last;
}

/* Whether every way to `block` passes `earlier`. A block dominates itself. */
static inline bool dominates(const Graph *graph, uint32_t earlier, uint32_t block)
{
    return is_above(graph->blocks.items[earlier].dominator, graph->blocks.items[block].dominator);
}

/* Whether every way from `block` to the function's end passes `later`. */
static inline bool post_dominates(const Graph *graph, uint32_t later, uint32_t block)
{
    return is_above(graph->blocks.items[later].post_dominator,
                    graph->blocks.items[block].post_dominator);
}

/* How many loops stand round a statement. */
static inline uint32_t loop_depth(const Graph *graph, uint32_t statement)
{
    uint32_t loop = block_of(graph, statement)->loop;
    return loop == NONE ? 0 : graph->loops.items[loop].depth;
}

/* Whether a loop holds a block, itself or in an inner loop. */
bool loop_holds(const Graph *graph, uint32_t loop, uint32_t block);

/* Whether a block ends in a test that stays in a loop or leaves it. A way to a trap is no exit. */
bool is_loop_exit(const Graph *graph, uint32_t loop, uint32_t block);

/* The branch, `ret`, `exit` or `trap` that ends a block. NULL if it just runs on. */
const Statement *block_end(const Graph *graph, uint32_t block);

/* Whether a block has no instruction but a plain `bra`. */
bool only_jumps(const Graph *graph, uint32_t block);

/* Where such a block leads. Any other block is its own answer. */
uint32_t past_jump(const Graph *graph, uint32_t block);

/* The statement index of the label that a `bra` goes to. NONE for anything else. */
uint32_t branch_target(const Module *module, const Statement *statement);

/* Whether an instruction is sure to trap, or to call a function that never returns. */
bool gives_up(const Module *module, const Statement *instruction);

/* Whether an instruction is a branch, `ret`, `exit` or `trap`, guarded or not. */
static inline bool is_jump(const Form *form)
{
    return form->opcode == OP_BRA || form->opcode == OP_BRX || form->opcode == OP_RET ||
           form->opcode == OP_EXIT || form->opcode == OP_TRAP;
}

#endif
