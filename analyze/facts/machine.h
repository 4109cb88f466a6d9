/* What the real assembler made of a module's functions, as it told them. driver/ fills it in. */
#ifndef ANALYZE_FACTS_MACHINE_H
#define ANALYZE_FACTS_MACHINE_H

#include "support/text.h"

#include <stdbool.h>

/* All but the registers and barriers are bytes. */
typedef enum {
    FIGURE_REGISTERS,
    FIGURE_SPILL_STORES,
    FIGURE_SPILL_LOADS,
    FIGURE_STACK,
    FIGURE_CODE,
    FIGURE_SHARED,
    FIGURE_BARRIERS,
    FIGURE_COUNT
} Figure;

typedef struct {
    int64_t of[FIGURE_COUNT];
} Figures;

/* ptxas either copies a function into each kernel that calls it, or gives it code of its own. */
typedef struct {
    bool has_code, is_measured;
    uint64_t code_hash;
    Figures own;              /* the code includes those copies */
    Figures copies;           /* of a kernel: the spills of the functions copied into it */
    int64_t cumulative_stack; /* of a kernel, where ptxas can tell it; else 0 */
} MachineFunction;

typedef struct {
    const char *text;
    uint32_t function; /* NONE if it names none */
    bool is_of_loss;   /* of speed, or of something that the code asks for */
} AssemblerWarning;

typedef struct {
    MachineFunction *functions; /* by function; NULL unless ptxas ran and succeeded */
    bool was_asked;             /* though it need not run for a pair that is built alike */
    bool is_of_source;          /* that ptxdiff compiled */
    const char *options;        /* those of the build; NULL if they are unknown */
    const char *arch;           /* what it built for */
    bool is_unlinked;           /* so a kernel's registers are not yet those of its callees */
    const char *problem;        /* why there are no figures, or NULL */
    Text cubin;                 /* only for --sass */
    Strings notes;
    ARRAY(AssemblerWarning) warnings;
    struct {
        const char *log; /* NULL unless it came to an end by itself */
        bool has_refused, is_for_default_gpu;
    } last_run;
} MachineCode;

#endif
