/* What the scanner of machine code shares with its grammar. */
#ifndef LEXER_SASS_SCANNER_H
#define LEXER_SASS_SCANNER_H

#include "input/bytes.h"

typedef struct {
    void *flex;
    Bytes token; /* the latest */
} SassScanner;

#endif
