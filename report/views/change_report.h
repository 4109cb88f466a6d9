/* What the code does differently, for programs and for people. */
#ifndef REPORT_VIEWS_CHANGE_REPORT_H
#define REPORT_VIEWS_CHANGE_REPORT_H

#include "report/format/document.h"
#include "report/format/page.h"
#include "report/views/change_choice.h"

void put_changes(DocNode *document, const Changes *changes);

void page_new_kernels(Output *out, const ChangeChoice *choice);

/* A list for each function. It keeps to about `most_rows` rows, and says what it left out. */
void page_changes(Output *out, const Comparison *comparison, uint32_t most_rows);

#endif
