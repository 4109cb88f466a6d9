/* The assembler's figures, for one file and as a diff. Each writes nothing without --ptxas. */
#ifndef REPORT_VIEWS_ASSEMBLY_REPORT_H
#define REPORT_VIEWS_ASSEMBLY_REPORT_H

#include "analyze/compare/assembly.h"
#include "report/format/document.h"

void put_assembly(DocNode *parent, const Assembly *assembly, uint32_t top);
void page_assembly(Output *out, const Assembly *assembly, uint32_t top);

void put_assembly_diff(DocNode *parent, const AssemblyDiff *diff, uint32_t top);
void page_assembly_diff(Output *out, const AssemblyDiff *diff, uint32_t top);

#endif
