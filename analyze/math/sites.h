/* Finds every use of a libdevice routine in a module: inlined, called or in its fast form. */
#ifndef ANALYZE_MATH_SITES_H
#define ANALYZE_MATH_SITES_H

#include "analyze/analysis.h"
#include "analyze/flow.h"
#include "analyze/math/signatures.h"

/* Fills in `sites` and `site_of`. */
void find_sites(Analysis *analysis);

/* The finders, each for one function: */
void find_inlined_sites(Analysis *analysis, Signatures *signatures, uint32_t function);
void find_called_sites(Analysis *analysis, uint32_t function);
void find_fast_sites(Analysis *analysis, uint32_t function);

/* Whether a function is a routine or one of libdevice's helpers. */
bool is_from_libdevice(const Module *module, const Function *function);

/* The routine that a function of this name is: `sinf`, `__nv_sinf`, `__nv_fast_sinf`. */
Routine routine_called(const char *name);

uint32_t add_site(Analysis *analysis, uint32_t function, Routine routine, SiteKind kind,
                  uint32_t anchor);

/* Does nothing if a site has the statement already. A call brings its whole sequence. */
void add_to_site(Analysis *analysis, uint32_t site, uint32_t statement);

#endif
