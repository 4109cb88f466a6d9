/* What the source calls the parameters of a module's functions. */
#ifndef DRIVER_SOURCE_PARAMETER_NAMES_H
#define DRIVER_SOURCE_PARAMETER_NAMES_H

#include "driver/source/tokens.h"

/* Sets `declared` of each function whose definition is found, and fits its parameters. */
void name_parameters(Module *module, const OwnCode *code);

#endif
