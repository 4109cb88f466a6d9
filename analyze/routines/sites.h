/* Finds every use of a libdevice routine in a module: inlined, called or in its fast form. */
#ifndef ANALYZE_ROUTINES_SITES_H
#define ANALYZE_ROUTINES_SITES_H

#include "analyze/graph/operands.h"
#include "analyze/routines/signatures.h"
#include "parser/size.h"

typedef enum { SITE_INLINED, SITE_CALLED, SITE_FAST } SiteKind;

/* One use of a routine. */
typedef struct {
    Routine routine;
    Routine or_else; /* one that fits just as well, or NO_ROUTINE */
    SiteKind kind;
    uint32_t function;
    uint32_t anchor;    /* a statement at its heart, whose line stands for the site */
    Indices statements; /* ascending; hoisted constants may lie far from the rest */
    Size size;
} Site;

typedef struct {
    Module *module; /* its arena holds the rest */
    Graphs graphs;
    Site *items; /* by function, then by anchor */
    uint32_t count, capacity;
    uint32_t *of_statement; /* an index into items, or NONE */
    Range *of_function;
    bool uses_routine[ROUTINE_COUNT];
} Sites;

Sites find_sites(Module *module, Graphs graphs);

/* The finders, each for one function: */
void find_inlined_sites(Sites *sites, Signatures *signatures, uint32_t function);
void find_called_sites(Sites *sites, uint32_t function);
void find_fast_sites(Sites *sites, uint32_t function);

/* Whether a function is a routine or one of libdevice's helpers. */
bool is_from_libdevice(const Module *module, const Function *function);

/* The routine that a function of this name is: `sinf`, `__nv_sinf`, `__nv_fast_sinf`. */
Routine routine_called(const char *name);

uint32_t add_site(Sites *sites, uint32_t function, Routine routine, SiteKind kind, uint32_t anchor);

/* Does nothing if a site has the statement already. A call brings its whole sequence. */
void add_to_site(Sites *sites, uint32_t site, uint32_t statement);

#endif
