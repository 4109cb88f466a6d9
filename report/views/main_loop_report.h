/* The main loop of each kernel: what one iteration does, and the ratios that survive unrolling. */
#ifndef REPORT_VIEWS_MAIN_LOOP_REPORT_H
#define REPORT_VIEWS_MAIN_LOOP_REPORT_H

#include "analyze/hazards/hazards.h"
#include "report/format/document.h"
#include "report/format/page.h"

/* Put the key `main_loops`, if there are any. */
void put_main_loops(DocNode *document, const KernelLoopsList *kernels);
void put_profile_main_loops(DocNode *document, const KernelLoopsList *kernels, uint32_t top);

/* Both sides of the kernels whose ratios have changed much, a table for each. */
void page_main_loops(Output *out, const KernelLoopsList *kernels, uint32_t top);

/* A row for each of the first `top` kernels of a profile. */
void page_profile_main_loops(Output *out, const KernelLoopsList *kernels, uint32_t top);

#endif
