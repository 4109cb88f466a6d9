/* What a file holds, how it was built and what would shrink it. A profile refers to no Module, so
 * each can be freed as soon as it is counted, and profiles add up. */
#ifndef ANALYZE_COMPARE_PROFILE_H
#define ANALYZE_COMPARE_PROFILE_H

#include "analyze/causes/wording.h"
#include "analyze/compare/assembly.h"
#include "analyze/compare/counts.h"
#include "analyze/compare/hazard_results.h"
#include "analyze/compare/loop_profile.h"
#include "analyze/compare/patches.h"
#include "analyze/facts/analysis.h"
#include "analyze/facts/request.h"

typedef struct {
    int64_t registers;           /* declared, so virtual: ptxas decides on the real ones */
    int64_t memory[SPACE_COUNT]; /* bytes declared */
} Resources;

typedef struct {
    const char *name; /* mangled */
    bool is_kernel, is_reached;
    Size size;
    Resources resources;
    LoopProfiles loops; /* if the request wants them */
    uint64_t identity;  /* see function_identity; 0 if it can have no copy */
} FunctionProfile;

typedef struct {
    Routine routine, or_else;
    SiteKind kind;
    const char *function; /* mangled */
    uint32_t first_line, last_line;
    const char *source; /* NULL without line info */
    Size size;
} SiteProfile;

typedef struct {
    int64_t sites, called_sites, fast_sites;
    Size size, fast_size;
    Size support; /* helper functions and tables */
} RoutineProfile;

typedef struct {
    const char *name, *target;
    Size size;
    Answer answers[SETTING_COUNT];
} ModuleProfile;

typedef struct {
    const char *path;
    const char *filter; /* the pattern of --function, or NULL; sizes are then not the file's */
    Size size;
    Build build;         /* with several modules, what they agree on */
    KernelConfig config; /* of its only module; without `kernel` and `notes` */
    Size owned[OWNER_COUNT];
    Resources resources;
    Counts classes, opcodes, unknown_opcodes;
    Counts approximate, precise; /* outside full-precision routines */
    Counts madc_hi;              /* by the routine that brought it */
    RoutineProfile routines[ROUTINE_COUNT];
    Tally tally;
    int64_t removable[CAUSE_COUNT]; /* the bytes that would go with each cause */
    const char *most_repeated;      /* mangled: the function whose further copies take most room */
    ARRAY(FunctionProfile) functions;
    ARRAY(SiteProfile) sites;
    ARRAY(ModuleProfile) modules;
    Assembly assembly;
    Strings notes;
    /* Filled in by profile_input alone: */
    Hazards hazards;
    Patches patches;
} Profile;

/* Counts one module, or with a pattern only the functions that match it. A comparison also counts
 * their counterparts of other names, and passes `is_counted`, by function; otherwise it is NULL. */
Profile profile_module(Arena *arena, const Analysis *analysis, const Request *request,
                       const bool *is_counted);

/* The same for `ptxdiff profile`, which adds hazards, loops and listings. */
Profile profile_lone_module(Arena *arena, const Analysis *analysis, const Request *request);

/* Gives it copies of its strings. */
void keep_build(Arena *arena, Build *build);
KernelConfig kept_config(Arena *arena, const KernelConfig *config);

/* Copies what it needs of `part`; see keep.h. */
void profile_add(Arena *arena, Profile *total, const Profile *part);

/* After the last module: names the file, and adds the bytes round its modules, which it returns. */
int64_t profile_add_file(Arena *arena, Profile *profile, const Input *input,
                         const Request *request);

/* Largest first. Nothing can be added afterwards. */
void profile_sort(Profile *profile);

/* With the assembler's problems and warnings. */
Strings profile_notes(Arena *arena, const Profile *profile);

#endif
