/* Turns PTX text into tokens for the grammar. The rules are in scanner.l. */
#ifndef LEXER_SCANNER_H
#define LEXER_SCANNER_H

#include "support/names.h"

#include <stdbool.h>

/* Where a token or a phrase stands: byte offsets, and the line on which it starts. */
typedef struct {
    uint32_t start, end, line;
} Span;

typedef struct {
    void *flex, *buffer;
    Arena *arena;
    Names *names;
    const char *text;
    const char
        *spelling;   /* where names are read: the text, or what it was before names were masked */
    int first_token; /* to come before those of the text, or 0 */
    uint32_t size, line;
    unsigned nesting;
    const char *problem; /* why the last token was an error */
    Span problem_span;
} Scanner;

/* Set `arena`, `names`, `spelling` and `line` first. Two NULs must follow the text, and none be in
 * it: flex takes quadratic time over them. The text changes while it is scanned, until
 * scanner_close. */
void scanner_open(Scanner *scanner, char *text, uint32_t size);
void scanner_close(Scanner *scanner);

#endif
