/* A function as nodes with value numbers: hashes of what each computes, from which register names,
 * the order of statements and the order of commutative operands have dropped out. */
#ifndef ANALYZE_CANON_CODE_H
#define ANALYZE_CANON_CODE_H

#include "analyze/canon/body.h"

/* What an operand brings to a node. */
typedef struct {
    uint32_t direct; /* the node that it names, or NONE for a literal or a name */
    uint32_t source; /* the same after looking through moves */
    uint32_t own;    /* a hash of the rest of the operand: its literal, name, offset or sign */
    uint32_t
        detail; /* `own`, with what the moves end in: a literal, a name or one of several results */
} Link;

enum {
    NODE_PRESENT = 1 << 0, /* it is no noise, and no phi that nothing reads */
    NODE_PHI = 1 << 1,
    NODE_COPY = 1 << 2, /* a `mov` of a register, a literal or a variable's address */
    NODE_COMMUTES = 1 << 3,
    NODE_PURE = 1 << 4,   /* its inputs alone decide its value */
    NODE_PINNED = 1 << 5, /* its place matters: an effect, a label, or a load of what may change */
    NODE_EFFECT = 1 << 6, /* an instruction that does more than write its results */
};

typedef struct {
    uint64_t operation, family; /* as in FormKeys */
    uint64_t key;               /* the operation with its literals, names and offsets */
    uint64_t value;             /* the whole expression */
    uint64_t context;           /* what is done with the result, to the end */
    uint32_t first_link;
    /* The operands that it reads, and last the guard. Then come `tied` more, which join the
     * statements of a call. */
    uint32_t links : 20, tied : 12;
    uint32_t block;
    uint16_t flags;
    uint16_t
        place; /* a hash of its block's place and of the effects before it there, to break ties */
} Node;

/* How the names of a module are known across a comparison: equal keys for the same thing. */
typedef struct {
    const uint64_t *variables, *functions; /* by index in the module */
} NameKeys;

/* The first nodes are the function's statements, in their order. The graph's phis follow. */
typedef struct {
    const Analysis *analysis;
    const Graph *graph;
    Body body;
    Node *nodes;
    uint32_t count, statement_count, first_statement;
    uint32_t first_phi; /* the definition of the node after the statements */
    ARRAY(Link) links;
    Indices order;  /* the nodes that are present, inputs before users but for loops */
    Lists users;    /* by node: those that have it as a direct link or a source */
    uint32_t *site; /* by node: the routine's site that it belongs to, or NONE */
    uint64_t text;  /* a hash of all keys in their order */
} Code;

/* `parameter_keys` is by parameter of the function. */
Code read_code(Arena *arena, const Analysis *analysis, const Outline *outline, uint32_t function,
               NameKeys names, const uint64_t *parameter_keys);

static inline const Link *links_of(const Code *code, uint32_t node)
{
    return code->links.items + code->nodes[node].first_link;
}

static inline bool node_is(const Code *code, uint32_t node, uint32_t flags)
{
    return code->nodes[node].flags & flags;
}

/* Inputs whose order does not count share a position. */
static inline uint32_t position_of(const Node *node, uint32_t link)
{
    return node->flags & NODE_PHI || (node->flags & NODE_COMMUTES && link == 1) ? 0 : link;
}

/* NULL for a phi. */
static inline const Statement *node_statement(const Code *code, uint32_t node)
{
    return node < code->statement_count
               ? statement_at(code->body.module, code->first_statement + node)
               : NULL;
}

/* NULL for a node that is no instruction. */
static inline const Form *node_form(const Code *code, uint32_t node)
{
    const Statement *statement = node_statement(code, node);
    return statement && is_instruction(statement) ? form_of(code->body.module, statement) : NULL;
}

/* NULL for a node outside routines. */
static inline const Site *node_site(const Code *code, uint32_t node)
{
    return code->site[node] == NONE ? NULL : &code->analysis->sites.items[code->site[node]];
}

/* The node that a branch or a `selp` decides by, or NONE. */
uint32_t test_of(const Code *code, uint32_t reader);

/* Whether a node is the comparison that decides on a loop's next iteration. */
bool is_loop_test(const Code *code, uint32_t node);

/* Whether two nodes of one function are sure to hold the same value. */
bool are_same_value(const Code *code, uint32_t x, uint32_t y);

/* Fills in `value`, `context` and `users`. */
void number_values(Arena *arena, Code *code);

#endif
