/* Triton's .loc directives name no caller. LLVM writes it into the comment that follows. */
#ifndef ANALYZE_FACTS_CALL_SITES_H
#define ANALYZE_FACTS_CALL_SITES_H

#include "parser/module.h"

/* Gives those locations their callers, so that tl.sum is cited where the user wrote it. */
void read_call_sites(Module *module);

#endif
