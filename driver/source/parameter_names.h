/* What the source calls the parameters of a module's functions. */
#ifndef DRIVER_SOURCE_PARAMETER_NAMES_H
#define DRIVER_SOURCE_PARAMETER_NAMES_H

#include "analyze/facts/analysis.h"
#include "driver/source/tokens.h"

/* Sets `declared` of each function whose definition is found, and fits its parameters. */
void name_parameters(Analysis *analysis, const OwnCode *code);

#endif
