/* How Triton was told to compile a kernel. PTX shows only its warps: driver/ reads the rest from
 * the files beside it. */
#ifndef ANALYZE_FACTS_KERNEL_CONFIG_H
#define ANALYZE_FACTS_KERNEL_CONFIG_H

#include "analyze/facts/producer.h"

/* Those up to KNOB_CTAS decide which thread does what. */
typedef enum {
    KNOB_TILE,
    KNOB_WARPS,
    KNOB_STAGES,
    KNOB_LOOP_STAGES, /* of tl.range, as is the next */
    KNOB_SPECIALIZE,
    KNOB_CTAS,
    KNOB_REGISTERS,
    KNOB_FP_FUSION,
    KNOB_DEBUG,
    KNOB_VERSION,
    KNOB_COUNT
} Knob;

typedef struct {
    const char *name;      /* NULL in the IR of older releases */
    const char *type;      /* as the IR has it, but `*f16` for a pointer */
    uint32_t divisibility; /* 1 if nothing is known */
} KernelArgument;

typedef ARRAY(KernelArgument) KernelArguments;

/* A zeroed one says nothing. */
typedef struct {
    const Function *kernel;        /* NULL unless Triton wrote the module, and it has one kernel */
    const char *knobs[KNOB_COUNT]; /* each NULL if unknown */
    bool has_metadata;             /* its JSON was read */
    bool has_shared_bytes;
    uint32_t shared_bytes; /* dynamic, for a block */
    uint64_t ir_hash;      /* of the TTIR's body without source locations; 0 without the TTIR */
    KernelArguments arguments;
    Strings notes; /* on files that were not believed */
} KernelConfig;

/* What the PTX alone shows. */
KernelConfig read_kernel_config(Module *module, Producer producer);

/* 0 if the kernel does not say. */
uint32_t warps_of(const Module *module, const Function *kernel);

/* As Triton spells it: "num_warps". */
const char *knob_name(Knob knob);

/* Not where either is unknown. */
bool knob_differs(const KernelConfig *a, const KernelConfig *b, Knob knob);

/* The counterpart of an argument of `own`: by name, or without names by place. May be NULL. */
const KernelArgument *same_argument(const KernelConfig *other, const KernelConfig *own,
                                    const KernelArgument *argument);

bool alignments_differ(const KernelConfig *a, const KernelConfig *b);

/* "tile 128x64x32, num_warps 4, num_stages 3", and other knobs where they are set. May be "". */
const char *describe_knobs(Arena *arena, const char *const knobs[KNOB_COUNT]);

#endif
