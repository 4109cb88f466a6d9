/* The patch and the listings of a report, which are made while each module is still in memory. */
#ifndef ANALYZE_COMPARE_PATCHES_H
#define ANALYZE_COMPARE_PATCHES_H

#include "analyze/compare/listings.h"
#include "analyze/facts/request.h"

/* Each is empty unless the request asks for it. */
typedef struct {
    Patch patch;
    Listings listings; /* see citations.h */
} Patches;

Patches make_patches(Arena *arena, const struct Difference *difference);

/* Of one function; NONE for no limit. */
uint32_t most_patch_rows(const Request *request);

void patch_add(Arena *arena, Patch *total, const Patch *part);

/* Puts the heaviest functions first, and keeps so many. */
void patch_finish(Patch *patch, uint32_t most);

void patches_add(Arena *arena, Patches *total, const Patches *part);
void patches_name_file(Patches *patches, const char *file);

/* After the last part: puts the heaviest functions first, and cuts to the request's limits. */
void patches_finish(Patches *patches, const Request *request);

#endif
