/* One module with an owner for every byte. Detectors claim statements in a fixed order, and the
 * first claim wins. */
#ifndef ANALYZE_FACTS_ANALYSIS_H
#define ANALYZE_FACTS_ANALYSIS_H

#include "analyze/facts/build.h"
#include "analyze/facts/kernel_config.h"
#include "analyze/facts/machine.h"
#include "analyze/facts/traits.h"
#include "analyze/routines/sites.h"
#include "input/input.h"
#include "parser/module.h"
#include "support/map.h"

typedef enum {
    OWNER_NOBODY,    /* only while the detectors run */
    OWNER_ROUTINE,   /* full-precision libdevice: sites, helper functions and tables */
    OWNER_FAST_FORM, /* what fast math leaves of a routine */
    OWNER_ASSERT,
    OWNER_PRINTF,
    OWNER_BOUNDS_CHECK,
    OWNER_DEBUG_DATA,
    OWNER_LINE_INFO,
    OWNER_STATIC_DATA,
    OWNER_CALL,
    OWNER_LOCAL_MEMORY,
    /* Ordinary code: */
    OWNER_DOUBLE,
    OWNER_FLOAT,
    OWNER_WIDE_INTEGER,
    OWNER_INTEGER,
    OWNER_MEMORY,
    OWNER_OTHER_CODE,
    OWNER_CONTROL, /* branches, labels and moves */
    OWNER_DECLARATION,
    OWNER_HEADER,
    OWNER_COUNT
} Owner;

/* As reports spell it: "libdevice", "local-memory"... */
const char *owner_name(Owner owner);

typedef struct {
    Size owned[OWNER_COUNT]; /* adds up to `size` */
    Size size;
    Tally tally;
    Range sites;
    /* The functions that it calls or takes the address of, and those behind aliases; may repeat. */
    Indices refers_to;
    Indices variables; /* those that its operands name, once each, in that order */
    bool is_reached;   /* a kernel or an OptiX callable, or in use by one */
    bool is_duplicate; /* a surplus copy of what another module holds; set by driver/ */
    bool is_elsewhere; /* it is compared in another pair of modules; set by driver/ */
    Routine serves;    /* for a body out of libdevice, the routine that needs it; else NO_ROUTINE */
} FunctionFacts;

/* How its source differs from the other side's, where driver/ has compiled both. */
typedef struct {
    bool is_known;
    uint64_t flags;   /* a hash of the compiler's */
    Map words;        /* the hashes of all its names */
    Map edited_words; /* how often each stands in the edited lines, by its hash */
} SourceFacts;

struct Analysis {
    Module module; /* its arena holds the rest too */
    Graphs graphs;
    Build build;
    uint8_t *owners; /* by statement */
    Sites sites;
    FunctionFacts *functions;
    Size outside[OWNER_COUNT];  /* statements in no function */
    Size tables[ROUTINE_COUNT]; /* libdevice's, by the routine that they serve */
    Tally tally;                /* of all functions */
    MachineCode machine;
    SourceFacts source;
    KernelConfig config;
    bool is_one_of_many;     /* its input has other modules; set by driver/ */
    bool is_scope_elsewhere; /* only functions that moved are compared here; set by driver/ */
};

/* Parses and analyses. Call analysis_free afterwards, whether it succeeds or not. */
bool analyze_module(const InputModule *stored, Analysis *analysis, Error *error);
void analysis_free(Analysis *analysis);

/* Sets `reached` for all that the functions already set in it refer to, directly or not. */
void spread_reach(const Analysis *analysis, bool *reached);

/* The routine that brought a statement, in a site or in a helper function; or NO_ROUTINE. */
Routine routine_behind(const Analysis *analysis, uint32_t function, uint32_t statement);

/* NULL for a statement outside routines. */
static inline const Site *site_at(const Analysis *analysis, uint32_t statement)
{
    uint32_t site = analysis->sites.of_statement ? analysis->sites.of_statement[statement] : NONE;
    return site == NONE ? NULL : &analysis->sites.items[site];
}

static inline bool is_ordinary_code(Owner owner)
{
    return owner >= OWNER_DOUBLE && owner <= OWNER_CONTROL;
}

#endif
