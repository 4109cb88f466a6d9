/* Compares many files, and adds up the results. They are still to be sorted. */
#ifndef DRIVER_COMPARE_FOLDERS_H
#define DRIVER_COMPARE_FOLDERS_H

#include "driver/run.h"

/* Pairs the files by their relative paths, but the kernels of a cache by name and configuration. */
bool compare_folders(Arena *arena, const char *const paths[SIDES], const Request *request,
                     Comparison *comparison, Error *error);

bool add_up_file_pairs(Arena *arena, const FilePairs *pairs, const char *const names[SIDES],
                       const Request *request, Comparison *comparison, Error *error);

#endif
