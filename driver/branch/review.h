/* The state of a review, which its steps fill in. branch.c has their order. */
#ifndef DRIVER_BRANCH_REVIEW_H
#define DRIVER_BRANCH_REVIEW_H

#include "analyze/compare/provenance.h"
#include "driver/branch/includes.h"
#include "driver/configure/configure.h"

/* Why a source is compiled. The first start first. */
typedef enum {
    MOTIVE_EDITED,
    MOTIVE_READS_CHANGE,
    MOTIVE_FLAGS,
    MOTIVE_UNKNOWN, /* the compiler cannot tell what it reads */
    MOTIVE_NONE,
} Motive;

/* One of the ways in which a source is built. */
typedef struct {
    Compilation sides[SIDES]; /* without a source on a side that lacks it */
    Motive motive;
    bool has_added_line_info;
} Variant;

/* A CUDA source. */
typedef struct {
    const char *paths[SIDES]; /* NULL on a side that lacks it */
    Recipes listed[SIDES];    /* what the build says of it */
    bool is_optional;         /* the build leaves it out, so it need not compile */
    ARRAY(Variant) variants;
} Unit;

typedef ARRAY(Unit) Units;

typedef struct {
    Arena *arena;
    const CompileOptions *options;
    const Request *request;
    Strings paths;   /* that the user named, relative to the root */
    Strings ignored; /* the patterns of --ignore */
    const char *labels[SIDES];
    Snapshot snapshots[SIDES];
    IncludeGraph graphs[SIDES];
    Database databases[SIDES]; /* the same, unless the sides were configured */
    Configuration configuration;
    const char *not_configured; /* why --configure had no effect, or NULL */
    Strings changed;            /* the files that differ, sorted */
    Names changed_names;        /* the same, as a set */
    /* Once they are read: all build files of side B, and what the build folder made of them. */
    const char *build_text, *build_rules;
    const char *script_text; /* of the scripts that those name */
    Units units;
    Names read;        /* the files that went into what was compiled, or found to be untouched */
    Names included;    /* those of them that another file brought in */
    Strings unscanned; /* sources that the preprocessor fails on, and that were not compiled */
    ARRAY(Unreviewed) for_assembler; /* changes that are reviewed only if it runs */
    Strings notes;
    BranchScope scope;
} Review;

/* Its path on side B, unless it was removed. */
const char *unit_name(const Unit *unit);

static inline bool has_side(const Variant *variant, int side)
{
    return variant->sides[side].recipe.source;
}

static inline bool has_changed(const Review *review, const char *path)
{
    return names_contain(&review->changed_names, path);
}

static inline bool has_database(const Review *review)
{
    return review->databases[SIDE_B].path;
}

/* Whether the user's paths hold it, as they do all if there are none. It may be NULL. */
bool is_in_paths(const Review *review, const char *path);

/* Whether it is one of those paths itself. */
bool is_named(const Review *review, const char *path);

bool is_ignored(const Review *review, const char *path);

/* The first reason for a file stands. */
void leave_unreviewed(Review *review, const char *path, const char *format, ...) PRINTF_LIKE(3);
bool is_left_unreviewed(const Review *review, const char *path);

/* The names of the project's files that a compilation read: as it spelled them, and behind links.
 */
Strings files_read_by(Arena *arena, const Review *review, const Compilation *compilation);

/* Adds those to `read` and `included`. */
void record_reading(Review *review, const Compilation *compilation);

/* The texts of both sides, one after the other. */
const char *both_texts(Arena *arena, const Review *review, const char *path);

#endif
