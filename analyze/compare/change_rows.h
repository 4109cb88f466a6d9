/* The changes of a comparison, as rows that outlive its modules. */
#ifndef ANALYZE_COMPARE_CHANGE_ROWS_H
#define ANALYZE_COMPARE_CHANGE_ROWS_H

#include "analyze/causes/evidence.h"
#include "analyze/changes/change.h"
#include "analyze/compare/work_counts.h"

typedef struct {
    const char *label; /* "render.cu:12" */
    const char *path;  /* as the line info has it; may be NULL */
    uint32_t line;
    int side;
    bool is_edited;
    const char *text; /* the line itself, where the source is at hand; else NULL */
} SourcePlace;

typedef struct {
    const char *function; /* without parameters; without template arguments once it has instances */
    const char *pattern;  /* the same, with the arguments that all its instances have */
    const char *family;   /* without either */
    const char *symbol;   /* as the PTX has it, for the first instance */
    const char *file;     /* when folders are compared */
    uint32_t module;      /* equal for the rows of one pair of modules */
    uint32_t instances;
    Producer producer;
    Change change; /* without its statements */
    bool instances_vary;
    ARRAY(SourcePlace) sources;
    Indices lines[SIDES];       /* of the PTX */
    Citation *citations[SIDES]; /* one for each of those, on a web page */
    bool is_lone;               /* the function came or went */
    bool keeps_machine_code;    /* its kernel does, whatever the PTX shows */
    bool is_in_table;           /* of kernels: one came or went, or has more or less memory */
    bool has_sources;
    const CostlyCounts *work; /* then by side, for the first instance; else NULL */
    bool is_consequence;      /* the source is known, and none of its lines was edited */
    bool is_one_of_many;      /* its function was reworked */
    /* What sorting goes by: */
    uint32_t group, rank;
    /* The first group of its file whose rows say the same of the same source lines, as those of the
     * callers of an edited helper do. That is its own if there is no earlier one. */
    uint32_t original;
} ChangeRow;

/* A kernel of B in one module. Those for other targets have the same key. */
typedef struct {
    uint64_t key;
    bool is_changed;
} KernelState;

typedef struct {
    ARRAY(ChangeRow) rows;
    ARRAY(KernelState) kernel_states;
    int64_t changed_instructions, fates[FATE_COUNT]; /* of both sides, in paired functions */
    /* Once sorted. A kernel counts once, and is unchanged if it is so for every target. */
    uint32_t kernels, unchanged_kernels;
} Changes;

void changes_add(Arena *arena, Changes *total, const Changes *part);
void changes_name_file(Changes *changes, const char *path);

/* Folds template instances, and puts first what a reviewer must not miss. A function's rows stay
 * together, and share a `group`. Nothing can be added afterwards. */
void changes_sort(Arena *arena, Changes *changes);

/* Whether the assembler has shown that a row makes no difference. A launcher sees the rest. */
static inline bool is_moot(const ChangeRow *row)
{
    ChangeKind kind = row->change.kind;
    return row->keeps_machine_code && kind != CHANGE_OF_SIGNATURE && kind != CHANGE_OF_ATTRIBUTE &&
           kind != CHANGE_OF_FUNCTION;
}

/* The number of rows from `first` to the end of its group. */
uint32_t rows_of_group(const Changes *changes, uint32_t first);

/* How many functions have rows, after sorting. All instances of a template count as one. */
static inline uint32_t changed_functions(const Changes *changes)
{
    return changes->rows.count ? ARRAY_LAST(&changes->rows)->group + 1 : 0;
}

#endif
