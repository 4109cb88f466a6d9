/* Reads `.file` and `.loc` into the module's tables, and gives each statement its location. */
#ifndef PARSER_LOCATIONS_H
#define PARSER_LOCATIONS_H

#include "parser/module.h"

void read_locations(Module *module);

#endif
