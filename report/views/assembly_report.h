/* The assembler's figures for programs: of one file, and as a diff. Nothing if it did not run. */
#ifndef REPORT_VIEWS_ASSEMBLY_REPORT_H
#define REPORT_VIEWS_ASSEMBLY_REPORT_H

#include "analyze/compare/assembly.h"
#include "report/format/document.h"

void put_assembly(DocNode *parent, const Assembly *assembly, uint32_t top);
void put_assembly_diff(DocNode *parent, const AssemblyDiff *diff, uint32_t top);

#endif
