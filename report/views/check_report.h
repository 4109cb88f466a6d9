/* The report of `ptxdiff check`. */
#ifndef REPORT_VIEWS_CHECK_REPORT_H
#define REPORT_VIEWS_CHECK_REPORT_H

#include "analyze/check/check.h"
#include "report/format/output.h"

/* There is at least one module. Those of a folder are named even if there is only one. */
void write_check(Output *out, const Strings *paths, bool is_folder, const CheckResult *result);

#endif
