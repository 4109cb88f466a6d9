/* A graph as text, for tests and for whoever writes a rule: build/tools/dump_graph prints it. */
#ifndef ANALYZE_VALUES_GRAPH_DUMP_H
#define ANALYZE_VALUES_GRAPH_DUMP_H

#include "analyze/graph/graph.h"
#include "support/text.h"

void dump_graph(Text *out, const Graph *graph);

#endif
