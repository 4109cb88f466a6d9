/* Gives each name in an operand its meaning, scope by scope, and marks what is read and written. */
#ifndef PARSER_RESOLVE_H
#define PARSER_RESOLVE_H

#include "parser/module.h"

void resolve_names(Module *module);

#endif
