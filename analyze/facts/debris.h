/* What a library's header leaves in every module that includes it, used or not. */
#ifndef ANALYZE_FACTS_DEBRIS_H
#define ANALYZE_FACTS_DEBRIS_H

#include "analyze/facts/analysis.h"

/* An instance of a library's template that does nothing, or a header's kernel that nothing uses. */
bool is_idle_kernel(const Analysis *analysis, uint32_t function);

/* An empty C++ object that no function names. */
bool is_idle_object(const Analysis *analysis, const Variable *variable);

#endif
