/* Quotes the source lines that changes point to. Only code that ptxdiff has compiled itself is
 * quoted: the files that other PTX names may have changed since. */
#ifndef DRIVER_SOURCE_QUOTES_H
#define DRIVER_SOURCE_QUOTES_H

#include "analyze/compare/comparison.h"
#include "driver/git/snapshot.h"

/* Where a side's sources are. With neither, they are not known. */
typedef struct {
    const Snapshot *snapshot;
    bool is_on_disk;
} SourceOrigin;

void quote_sources(Arena *arena, const SourceOrigin origins[SIDES], Comparison *comparison);

#endif
