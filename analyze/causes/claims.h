/* What a cause's rule works with. It can only claim statements that it points to, and the first
 * claim wins. Every rule is run for each side in turn, and must treat them alike. */
#ifndef ANALYZE_CAUSES_CLAIMS_H
#define ANALYZE_CAUSES_CLAIMS_H

#include "analyze/causes/difference.h"

#include <inttypes.h>

struct Claims {
    Difference *d;
    Part *part;    /* where its reasons go: in a module's rule, the scope unless the rule says */
    CauseId cause; /* whose rule is running */
    int64_t bytes; /* claimed since its last reason, B minus A */
    Citation claimed[SIDES], cited; /* likewise: the first claim on each side, and in_function_at */
    Arena *scratch;
    /* In a pair of functions: */
    const Code *code;
    uint8_t *causes[SIDES];     /* by node */
    Indices changed[SIDES];     /* the statements that the map does not call the same, as nodes */
    const bool *is_data[SIDES]; /* by node; see is_index_arithmetic */
};

/* Runs each rule on a pair of functions, and then gives them what follows from their claims. */
void claim_in_function(Claims *claims);
void claim_in_module(Difference *d);
void claim_consequences(Claims *claims);

/* Gives each function and variable that one side lacks to the cause of the code that names it. */
void claim_what_is_named(Claims *claims);

/* Says why `side` has the cause. Its weight is what was claimed since the last one. */
Reason *add_reason(Claims *claims, int side, const char *format, ...) PRINTF_LIKE(3);

/* "in blur (B line 210, blur.cu:12)". The next reason points there. */
const char *in_function_at(Claims *claims, int side, uint32_t statement);

/* ---- In a pair of functions ---- */

static inline const Match *node_match(const Claims *c, int side, uint32_t node)
{
    return &c->part->map.sides[side].matches[node];
}

/* Whether a node has changed, and no cause has it yet. */
static inline bool is_open(const Claims *c, int side, uint32_t node)
{
    return c->causes[side][node] == UNCLAIMED && is_changed(node_match(c, side, node));
}

static inline Owner node_owner(const Claims *c, int side, uint32_t node)
{
    return node < c->code[side].statement_count
               ? c->d->sides[side]->owners[c->code[side].first_statement + node]
               : OWNER_CONTROL;
}

static inline int64_t trait_count(const Claims *c, int side, Trait trait)
{
    return facts_of(c->d, c->part, side)->tally.count[trait];
}

/* How many more `side` has than the other. */
static inline int64_t surplus(const Claims *c, int side, Trait trait)
{
    return trait_count(c, side, trait) - trait_count(c, side ^ 1, trait);
}

/* Visits `node`, a pointer to each changed statement of a side that no cause has yet. */
#define FOR_EACH_OPEN(node, claims, side)                                                          \
    FOR_EACH (const uint32_t, node, &(claims)->changed[side])                                      \
        if ((claims)->causes[side][*(node)] == UNCLAIMED)

/* Claims a changed node, and its partner with it. Returns whether it was still open. */
bool claim_node(Claims *claims, int side, uint32_t node);

/* Claims what has changed of a site, or of all that has an owner. */
void claim_site(Claims *claims, int side, const Site *site);
void claim_owner(Claims *claims, int side, Owner owner);

/* The site's partner on the other side, or NULL. */
const Site *partner_site(const Claims *claims, int side, const Site *site);

/* The sites of the function, as an array to walk. */
typedef struct {
    const Site *items;
    uint32_t count;
} SiteList;

SiteList sites_on(const Claims *claims, int side);

/* Whether a node is an instruction outside routines with the trait. */
bool node_has_trait(const Claims *claims, int side, uint32_t node, Trait trait);

/* Integer work that only leads to addresses and branches, and never into a stored value. */
bool is_index_arithmetic(Claims *claims, int side, uint32_t node);

/* "local loads and stores: 0 in A, 12 in B, in blur (B line 210)", with the first of `side`. */
const char *contrast(Claims *claims, int side, Trait trait, const char *noun);

/* ---- In a module ---- */

/* Claims those of the statements that no cause has yet. */
void claim_statements(Claims *claims, int side, Range statements);

/* A whole function on one side, with its declarations. */
void claim_function(Claims *claims, Part *part, int side);

/* Whether nothing of a part's function has been claimed. */
bool is_unclaimed(const Difference *d, const Part *part, int side);

#endif
