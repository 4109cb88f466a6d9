/* The result of comparing two modules, files or folders. Like a profile it refers to no Module, and
 * comparisons add up. Every difference is B minus A. */
#ifndef ANALYZE_COMPARE_COMPARISON_H
#define ANALYZE_COMPARE_COMPARISON_H

#include "analyze/causes/evidence.h"
#include "analyze/compare/change_rows.h"
#include "analyze/compare/config_changes.h"
#include "analyze/compare/problem_rows.h"
#include "analyze/compare/profile.h"
#include "analyze/compare/result_rows.h"
#include "analyze/compare/sass_diff.h"

typedef enum { VERDICT_IDENTICAL, VERDICT_EQUIVALENT, VERDICT_DIFFERENT } Verdict;
typedef enum { CHANGED, ADDED, REMOVED, RENAMED, UNCHANGED } DiffStatus;

typedef struct {
    Size size;
    int64_t blame[SIDES];       /* how much of it each side has; both may have some */
    bool is_gained_by_b;        /* in some function, whatever the others lose */
    bool is_intended;           /* see intent.h */
    Evidence weightiest[SIDES]; /* of what each side has beyond the other in its machine code */
    Confidence confidence;
    EvidenceList evidence;
} CauseResult;

typedef struct {
    const char *name;     /* demangled */
    const char *old_name; /* if it was renamed */
    const char *family;   /* what instances of one template have in common, or NULL */
    const char *file;     /* when folders are compared */
    uint32_t instances;
    DiffStatus change;
    Size size;
    int64_t bytes[SIDES], unexplained;
    CauseId cause;            /* of most of its change */
    Counts mix;               /* the change by opcode, if that is UNEXPLAINED */
    const ResultRow *results; /* NULL for a helper, which is judged with its callers */
} FunctionChange;

typedef struct {
    const char *source;     /* "render.cu:12" */
    const char *inlined_at; /* the line in the function itself, if that is another; else NULL */
    const char *function;
    Size size;
    CauseId cause;
    bool is_estimate; /* only one side has line info */
    Citation citation;
} LineChange;

typedef struct {
    const char *name;
    const char *values[SIDES];
    bool is_flag; /* the values are "true" and "false" */
} SettingChange;

typedef struct {
    const char *path;     /* relative to both folders */
    const char *old_path; /* if it was renamed */
    DiffStatus change;
    Verdict verdict;
    Size size;
    CauseId cause; /* of most of its change */
    int64_t own_bytes[SIDES];
    const char *cached_at[SIDES]; /* for a kernel of a cache, whose `path` is only a label */
} FileChange;

typedef struct {
    Verdict verdict;
    Verdict ptx_verdict; /* the same, unless only the assembler's options make a difference */
    Profile profiles[SIDES];
    CauseResult causes[CAUSE_COUNT];
    Size unexplained;
    Changes changes;
    Hazards hazards;
    ProblemRows problems;
    ResultRows results;
    bool toolchain_differs, is_of_folders;
    bool lost_optimiser[SIDES]; /* in some module that the other side built with it */
    bool was_assembled, knows_assembler_options;
    bool has_sources;     /* ptxdiff compiled both sides */
    bool has_other_flags; /* and did so with other flags or compilers */
    ARRAY(SettingChange) settings;
    ConfigChanges configs;
    ARRAY(FunctionChange) functions;
    ARRAY(LineChange) lines;
    ARRAY(FileChange) files;
    Strings not_compared;      /* files of the folders that hold GPU code, but not as PTX */
    Strings unread_changes;    /* those that differ, and others that may hold such code, by name */
    bool has_added_line_info;  /* of two sources: ptxdiff asked for it, and no flag did */
    const char *labels[SIDES]; /* with --pair, the names of two functions; else NULL */
    AssemblyDiff assembly;
    SassDiff sass;
    bool lacks_ptx;              /* only machine code was compared */
    bool differs_below_ptx;      /* by an assembler's doing, of which no proof on PTX can tell */
    bool has_unexplained_cubins; /* of two files with PTX: cubins differ, and no PTX tells why */
    Strings machine_changes;     /* the files without PTX whose machine code differs */
    Strings notes;
    Patches patches;
} Comparison;

/* Two modules, of which one may be NULL. */
void compare_modules(Arena *arena, const Analysis *const sides[SIDES], const Request *request,
                     Comparison *comparison);

/* A row for a function of that mangled name. */
FunctionChange function_change(Arena *arena, const char *name, DiffStatus change);

/* Copies what it needs of `part`, but for the names of its files; see keep.h. */
void comparison_add(Arena *arena, Comparison *total, const Comparison *part);

/* Groups template instances and puts the largest first. Nothing can be added afterwards. */
void comparison_sort(Arena *arena, Comparison *comparison);

Size comparison_delta(const Comparison *comparison);

/* Why ptxas gave no figures for some module, or NULL. */
const char *assembler_problem(const Comparison *comparison);

/* Whether ptxas has shown that all code which differs in PTX is the same in the end. */
bool has_same_machine_code(const Comparison *comparison);

/* The size of a side, without line info that ptxdiff added. An edit that leaves the machine code as
 * it was has no growth. */
int64_t own_bytes(const Comparison *comparison, int side);

/* The `count` causes with any bytes, largest first. UNEXPLAINED follows them. */
typedef struct {
    CauseId ids[CAUSE_COUNT + 1];
    uint32_t count;
} Ranking;

Ranking rank_causes(const Comparison *comparison);

/* The cause of most of the difference, which may be UNEXPLAINED. */
CauseId main_cause_of(const Comparison *comparison);

/* Whether the changes say more than the causes, as for a commit and unlike two builds of one
 * source. */
bool is_edit(const Comparison *comparison);

/* The magnitude of the largest cause, or of what is unexplained. */
int64_t largest_share(const Comparison *comparison);

/* Whether a share is large enough, beside that, for the summary and the first screen. */
bool is_notable(const Comparison *comparison, int64_t bytes);

/* The side that has a cause, or more of it. */
int side_with_cause(const CauseResult *cause);

/* The shortest end of a side's path that tells it from the other: "sdk.ptx", or "old/k.ptx". */
const char *side_label(const Comparison *comparison, int side);

/* "A sdk.ptx, B custom.ptx: different". */
const char *comparison_title(Arena *arena, const Comparison *comparison);

/* Its own notes and those of both profiles. */
Strings all_notes(Arena *arena, const Comparison *comparison);

const char *verdict_name(Verdict verdict);
const char *change_name(DiffStatus change);
const char *confidence_name(Confidence confidence);

#endif
