/* The answer in plain words. */
#ifndef REPORT_WORDS_SUMMARY_H
#define REPORT_WORDS_SUMMARY_H

#include "analyze/compare/comparison.h"

const char *summarize(Arena *arena, const Comparison *comparison);

#endif
