/* Padding is comments, white space and line ends. */
#ifndef ANALYZE_CAUSES_PADDING_H
#define ANALYZE_CAUSES_PADDING_H

#include "analyze/match/functions.h"

int64_t padding_of(const Module *module, const Statement *statement);

/* NO_SIDE if the two modules pad their instructions alike. */
int side_with_more_padding(const Analysis *const sides[SIDES]);

bool has_carriage_returns(const Module *module);

#endif
