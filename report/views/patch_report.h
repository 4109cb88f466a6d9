/* The hunks of `--patch`, in every format. */
#ifndef REPORT_VIEWS_PATCH_REPORT_H
#define REPORT_VIEWS_PATCH_REPORT_H

#include "analyze/compare/patch.h"
#include "report/format/document.h"

#define SASS_PATCH_TITLE "Patch of the machine code"

/* Adds the key `patch`. */
void put_patch(DocNode *document, const Patch *patch);

/* Comes last on a page. In Markdown it takes only the room that a comment has left. */
void page_patch(Output *out, const char *title, const Patch *patch, const char *const paths[SIDES]);

/* What was counted and not shown, as sentences. */
Strings patch_notes(Arena *arena, const FunctionPatch *function);

#endif
