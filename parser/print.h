/* Prints parsed statements as PTX again, from the Module's arrays alone. */
#ifndef PARSER_PRINT_H
#define PARSER_PRINT_H

#include "parser/module.h"
#include "support/text.h"

typedef struct Printer Printer;

struct Printer {
    Text *out;
    const Module *module;
    /* Spells a named operand, or the label, variable or function that a statement declares.
     * NULL keeps the names of the file. */
    void (*spell)(const Printer *printer, const Operand *named);
    void *context;
};

/* One statement on one line, without indentation or line end. */
void print_statement(const Printer *printer, const Statement *statement);
void print_variable(const Printer *printer, uint32_t index); /* with its qualifiers */
void print_operand(const Printer *printer, const Operand *operand);

/* The whole module, as valid PTX without comments. */
void print_module(Text *out, const Module *module);

#endif
