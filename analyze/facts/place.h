/* Where a statement stands, in the PTX and in the source. */
#ifndef ANALYZE_FACTS_PLACE_H
#define ANALYZE_FACTS_PLACE_H

#include "analyze/facts/analysis.h"

/* The location in the user's own code: the innermost one that is not in a system header.
 * NULL without line info. */
const Location *own_location(const Module *module, const Statement *statement);

/* The one to show a reader: an edited line, if the statement was inlined through one. */
const Location *cited_location(const Module *module, const Statement *statement);

bool is_system_header(const char *path);

/* "render.cu:12", or NULL for a NULL location. */
const char *source_line(Arena *arena, const Module *module, const Location *location);

/* Equal for one file of two checkouts, and different for two files of one name. */
uint64_t source_key(const Module *module, uint32_t file);

/* `label` is an end of `path`. Adds folders to it until `other` does not end in it too. */
const char *telling_end(const char *path, const char *label, const char *other);

/* "line 210", or "line 210, render.cu:12". */
const char *place_of(Arena *arena, const Analysis *analysis, const char *side, uint32_t statement);

/* The file's name, for both kinds of separator. */
const char *without_folders(const char *path);

/* Whether a file's own folder is named by a hash. */
bool is_in_hashed_folder(const char *path);

#endif
