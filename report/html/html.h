/* One self-contained web page. Its ordinary parts come from page.h; these are the rest. */
#ifndef REPORT_HTML_HTML_H
#define REPORT_HTML_HTML_H

#include "analyze/compare/comparison.h"
#include "report/output.h"

/* Makes a whole page of what has been written so far. */
void html_frame(Output *out, const char *title);

/* Adds text, so that it stays text between tags and in a quoted attribute. */
void html_text(Output *out, const char *text);

/* Adds `before`, escaped `text` and `after`. */
void html_between(Output *out, const char *before, const char *text, const char *after);

/* A bar for the size of A, one for each cause, and one for the size of B. */
void html_walk(Output *out, const Comparison *comparison);

/* Whole functions, side by side. With a NULL path for A, side B alone. */
void html_listings(Output *out, const Patch *listings, const char *const paths[SIDES]);

/* A hidden lesson for each topic that the page so far names. The script links the two. */
void html_lessons(Output *out);

#endif
