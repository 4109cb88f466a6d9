/* The sentences of a change. */
#ifndef REPORT_WORDS_CHANGE_TEXT_H
#define REPORT_WORDS_CHANGE_TEXT_H

#include "analyze/compare/gates.h"

const char *change_text(Arena *arena, const ChangeRow *row);

/* Why a gate failed. */
const char *failure_text(Arena *arena, const Failure *failure);

#endif
