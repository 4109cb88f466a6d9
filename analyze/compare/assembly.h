/* What the real assembler made of each kernel, and of each pair. It refers to no Module. */
#ifndef ANALYZE_COMPARE_ASSEMBLY_H
#define ANALYZE_COMPARE_ASSEMBLY_H

#include "analyze/causes/difference.h"
#include "analyze/facts/footprint.h"

typedef struct {
    const char *name; /* mangled; NULL on a side that lacks the kernel */
    const char *arch; /* what ptxas built for */
    Figures own;      /* as ptxas tells them, without the functions that it calls */
    Footprint footprint;
    int64_t ptx_instructions; /* 0 if it calls other functions */
} KernelFigures;

typedef struct {
    ARRAY(KernelFigures) kernels;
    Strings problems; /* why ptxas gave no figures for a module */
    Strings warnings; /* its own */
} Assembly;

/* The selected kernels of one module. `is_counted` is as for profile_module. */
Assembly assembly_of(Arena *arena, const Analysis *analysis, const Request *request,
                     const bool *is_counted);

void assembly_add(Arena *arena, Assembly *total, const Assembly *part);

/* Notes for the first warnings, those that only B has before the others. `a` is NULL in a profile.
 */
void add_warnings(Arena *arena, Strings *notes, const Assembly *a, const Assembly *b);

/* Most machine code first. */
int compare_kernel_figures(const void *a, const void *b);

Occupancy kernel_occupancy(const KernelFigures *kernel);

/* Whether the launch may leave room for fewer warps than that. */
bool is_occupancy_a_bound(const KernelFigures *kernel);

const char *figure_name(Figure figure);

typedef struct {
    KernelFigures sides[SIDES];
    const char *file;      /* when folders are compared */
    KernelFigures sibling; /* the nearest, if one side lacks the kernel; else without a name */
    const char *title, *sibling_title; /* once sorted; see facts/titles.h */
    bool has_same_ptx, is_renamed, is_touched;
} KernelChange;

typedef ARRAY(KernelChange) KernelChanges;

/* Modules that ptxas refused on either side are in no list. */
typedef struct {
    KernelChanges changed, same;
    /* Equivalent PTX and equal figures. Such code differs in the addresses of what else the module
     * holds, or in the order that ptxas chose. */
    KernelChanges displaced;
} AssemblyDiff;

AssemblyDiff compare_assemblies(Arena *arena, const Difference *d);

void assembly_diff_add(Arena *arena, AssemblyDiff *total, const AssemblyDiff *part);
void assembly_diff_name_file(AssemblyDiff *diff, const char *file);

/* By the change in spills, then in occupancy, registers and code; new and removed kernels last. */
void assembly_diff_sort(Arena *arena, AssemblyDiff *diff);

/* Its shared memory or launch bounds may still differ. */
bool has_same_instructions(const KernelChange *change);

static inline bool is_on_both_sides(const KernelChange *change)
{
    return change->sides[SIDE_A].name && change->sides[SIDE_B].name;
}

/* B's, or A's if the kernel was removed. */
static inline const KernelFigures *newest_figures(const KernelChange *change)
{
    return &change->sides[change->sides[SIDE_B].name ? SIDE_B : SIDE_A];
}

#endif
