/* A fix, as every report shows it. */
#ifndef REPORT_VIEWS_FIX_REPORT_H
#define REPORT_VIEWS_FIX_REPORT_H

#include "report/format/document.h"
#include "report/words/fixes.h"

/* Puts `fix`, and where they apply `fix_flags` and `fix_by_tool`. */
void put_fix(DocNode *map, Fix fix);

/* The fix, and its line for each build tool if it adds a flag: to remove one needs no recipe. */
void page_fix(Output *out, Fix fix);

void page_tool_lines(Output *out, const ToolLines *lines);

#endif
