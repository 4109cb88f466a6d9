/* From stored PTX to a Module. */
#ifndef PARSER_PARSE_H
#define PARSER_PARSE_H

#include "input/input.h"
#include "parser/module.h"

/* A syntax error gives `file:line:column: what was expected`, then the line and a caret.
 * Call module_free afterwards, whether it succeeds or not. */
bool parse_module(const InputModule *stored, Module *module, Error *error);

/* The same for plain text. */
bool parse_text(const char *name, const char *text, size_t size, Module *module, Error *error);

void module_free(Module *module);

#endif
