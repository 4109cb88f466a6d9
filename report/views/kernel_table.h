/* The assembler's figures as a table of kernels: for one file, and before and after. */
#ifndef REPORT_VIEWS_KERNEL_TABLE_H
#define REPORT_VIEWS_KERNEL_TABLE_H

#include "analyze/compare/comparison.h"
#include "report/format/output.h"

/* Each writes nothing where ptxas did not run, or found no difference. */
void page_kernels(Output *out, const Assembly *assembly, uint32_t top);
void page_kernel_changes(Output *out, const Comparison *comparison, uint32_t top);

#endif
