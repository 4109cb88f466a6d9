/* How to make a fix's flags take effect in each build tool. */
#ifndef REPORT_WORDS_BUILD_TOOLS_H
#define REPORT_WORDS_BUILD_TOOLS_H

#include "analyze/causes/wording.h"
#include "analyze/check/targets.h"

typedef struct {
    const char *key, *name; /* "visual_studio" for data, "Visual Studio" for people */
    const char *text;
} ToolLine;

typedef ARRAY(ToolLine) ToolLines;

/* A line for each tool that drives the producer's compiler; none for a fix without flags. */
ToolLines build_tool_lines(Arena *arena, FixFlags flags, Producer producer);

/* The same for building for another target; none for a producer that these tools do not drive. */
ToolLines target_tool_lines(Arena *arena, Target target, Producer producer);

#endif
