/* Puts the finished report where it was asked for. */
#ifndef CLI_DELIVER_H
#define CLI_DELIVER_H

#include "cli/options.h"

/* Fails if -o names one of the inputs, under whatever name, or PTX in an input folder. */
bool check_destination(const Options *options, Error *error);

/* A file appears whole or not at all. `path` is NULL for standard output. */
bool deliver(const Text *report, const char *path, Error *error);

#endif
