/* From a cubin or a listing to parsed machine code. */
#ifndef DRIVER_MACHINE_DISASSEMBLE_H
#define DRIVER_MACHINE_DISASSEMBLE_H

#include "parser/sass.h"

/* A cubin goes through nvdisasm: the one beside `ptxas`, which may be NULL, or else the one in
 * PATH. Free the listing's arena afterwards, whether it succeeds or not. */
bool read_sass(const InputModule *code, const char *ptxas, SassListing *listing, Error *error);

#endif
