/* The CUDA translation units that a change touches: those that may read other files, or other
 * versions of them, on one side than on the other. */
#ifndef DRIVER_BRANCH_UNITS_H
#define DRIVER_BRANCH_UNITS_H

#include "analyze/compare/comparison.h"
#include "driver/compile/database.h"
#include "driver/git/tree.h"

typedef enum {
    UNIT_REQUIRED,
    UNIT_UNLISTED, /* the build leaves it out, so it need not compile with the build's flags */
    UNIT_INCLUDED, /* a .cu file that another may include */
} Standing;

typedef struct {
    const char *path; /* NULL on a side that lacks the unit */
    uint64_t sources; /* a hash of all that it may read */
    Strings folders;  /* of the tree, in which only the compiler's flags could find its headers */
} UnitSide;

typedef struct {
    UnitSide sides[SIDES];
    Standing standing;
} Unit;

typedef ARRAY(Unit) Units;

typedef struct {
    const Tree *trees[SIDES];
    const Database *database;
    const Flags *flags; /* the user's own */
    Strings paths;      /* that the user named, relative to the root */
} UnitSearch;

Units find_touched_units(Arena *arena, const UnitSearch *search, Strings *notes);

/* Its path on side B, unless it was removed. */
const char *unit_name(const Unit *unit);

/* Whether the sides have different versions of a file, or only one has it. */
bool differs_between(const Tree *const trees[SIDES], const char *path);

#endif
