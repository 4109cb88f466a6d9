/* --configure: has the project's build system configure a copy of each side, so that flags and
 * generated files belong to their side. This is the only place where build scripts run. */
#ifndef DRIVER_CONFIGURE_CONFIGURE_H
#define DRIVER_CONFIGURE_CONFIGURE_H

#include "analyze/compare/comparison.h"
#include "driver/compile/compile.h"

typedef struct BuildSystem BuildSystem;

/* Set the first five, and zero the rest. */
typedef struct {
    Arena *arena;
    const CompileOptions *options;
    unsigned threads;
    const Snapshot *snapshots[SIDES];
    Strings *notes;
    const BuildSystem *system;
    const char *project;         /* the folder of its first file, from the root */
    const char *user_build;      /* the build folder that gives the options, or NULL */
    const char *default_target;  /* "75", if the flags name it although nobody chose it */
    const char *failures[SIDES]; /* what the tool said, if it failed */
    const char *rules[SIDES];    /* the text that lists the build's inputs, once it is read */
    Names generated[SIDES];      /* the targets that were asked for their files */
} Configuration;

struct BuildSystem {
    const char *name;
    const char *project_file, *build_mark; /* NULL for the user's own command */
    const char *(*source_folder)(Arena *arena, const char *build_folder);
    void (*configure)(Configuration *c);
    /* The command that makes what a source includes, or none. */
    Strings (*generate)(const Configuration *c, int side, const Recipe *recipe);
};

extern const BuildSystem CMAKE_SYSTEM, MESON_SYSTEM;

/* Whether a folder holds a build, by CMake or Meson, of a project in the checkout. */
bool is_build_of(Arena *arena, const char *folder, const char *root);

/* Needs only the snapshots' trees. `database` is the user's, if any. False if there is no project
 * of a known kind. */
bool choose_build_system(Configuration *c, const Database *database);

/* Fails if B cannot be configured. If only A cannot, `failures` says why. */
bool configure_sides(Configuration *c, Database databases[SIDES], Error *error);

/* Has the build make the files that it generates for a source. False if it was asked before. */
bool generate_files_for(Configuration *c, int side, const Recipe *recipe);

/* Whether the build of either side names a file among its inputs. A command is taken to. */
bool is_input_of_build(Configuration *c, const char *path);

/* The files in which a build folder of CMake's or Meson's lists its inputs. */
const char *read_build_rules(Arena *arena, const char *build_folder);

#endif
