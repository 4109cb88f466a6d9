/* What is proved of the results, as YAML and JSON have it. */
#ifndef REPORT_VIEWS_RESULT_REPORT_H
#define REPORT_VIEWS_RESULT_REPORT_H

#include "analyze/compare/result_rows.h"
#include "report/format/document.h"

/* The keys `results` and `same_when`. */
void put_results(DocNode *map, const ResultRow *row);

void put_proofs(DocNode *list, const ResultRows *rows);

#endif
