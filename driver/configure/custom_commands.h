/* The runs of nvcc that compile_commands.json leaves out, since to the build they are custom
 * commands: those of FindCUDA, and those that a project spells out, as many for OptiX do. */
#ifndef DRIVER_CONFIGURE_CUSTOM_COMMANDS_H
#define DRIVER_CONFIGURE_CUSTOM_COMMANDS_H

#include "driver/configure/configure.h"

bool add_custom_commands(const Configuration *c, int side, const char *build,
                         CompileCommands *commands, Error *error);

#endif
