/* What the list of topics says of each, and the other words under which a reader may look for it.
 * A topic that has no row here is listed by its title. */
#include "report/words/topics.h"

#include "support/text.h"

typedef struct {
    const char *topic, *about;
    const char *synonyms; /* with spaces between them, or NULL */
} IndexEntry;

static const IndexEntry FINDINGS[] = {
    {"formatting", "Comments, white space and line ends, which change no code", NULL},
    {"symbol-names", "The same functions have longer or shorter mangled names", "mangling"},
    {"static-data", "Tables with initial values, which PTX spells out byte by byte", NULL},
    {"duplicate-functions", "Several source files each hold a copy of the same kernel", NULL},
    {"extra-functions", "Kernels or template instances that only one side has", NULL},
    {"unused-functions", "Functions that no kernel calls, as -rdc=true keeps them", NULL},
    {"line-info", "The source lines that -lineinfo records for profilers", NULL},
    {"bounds-checks", "Tests of each index, as Julia, Rust or a debug mode adds them", NULL},
    {"asserts", "The test, call and strings of each assert; -DNDEBUG removes them", NULL},
    {"printf", "The format string and the argument buffer of each call to printf", NULL},
    {"double-precision", "A literal such as 0.1, or sin for sinf, makes float code use FP64",
     "fp64"},
    {"precise-math", "sinf, powf and their kin are inlined in full, without fast math", NULL},
    {"debug-build", "-G turns the optimiser off and adds debug sections", NULL},
    {"unoptimised", "The optimiser did not run, as with -Ofc or clang's -O0", "unoptimized"},
    {"inlining", "One side copies a function into its callers, and the other calls it", NULL},
    {"unrolling", "One side has a copy of a loop's body for each of several iterations", NULL},
    {"local-memory", "An array indexed at run time lives on the stack, not in registers", "stack"},
    {"wide-index", "Indices have 64 bits (size_t) where the other side has 32", NULL},
    {"scalar-access", "Vector loads and stores (float4) became one for each element",
     "vectorisation vectorization"},
    {"no-fma", "A multiply and an add stay two instructions, as with --fmad=false", NULL},
    {"toolchain", "Another compiler or target wrote the code, and no other cause fits", NULL},
    {"unexplained", "The bytes that no cause claims; after an edit, usually the new code", NULL},
    {"strided-access", "Uncoalesced access: a warp's threads use global addresses far apart",
     "uncoalesced coalesced coalescing"},
    {"bank-conflict", "Threads of a warp queue for the same bank of shared memory", NULL},
    {"contended-atomic", "Many threads update one address, one after another", "contention"},
    {"repeated-access", "A loop loads or stores the same address in every iteration", "aliasing"},
    {"divergent-branch", "Warp divergence: a branch splits a warp, which then runs both arms",
     "divergence"},
    {"precise-division", "An exact float division or square root takes many instructions", NULL},
    {"integer-division", "/ or % by a value known only at run time takes dozens of instructions",
     "modulo"},
    {"generic-addressing", "The compiler cannot tell if a pointer is global, shared or local",
     NULL},
    {"lost-read-only-loads", "Loads no longer use the read-only path (__restrict__, __ldg)",
     "restrict"},
    {"atomic-loop", "An atomicCAS that retries in a loop stands in for a native atomic", NULL},
    {"lost-tensor-cores", "A matrix product runs as plain multiply-adds in place of mma", NULL},
    {"scalar-half", "FP16 arithmetic handles one value at a time, where half2 handles two", NULL},
    {"lost-pipelining", "Loads no longer overlap the work of earlier iterations", "prefetching"},
    {"less-reuse", "Smaller tiles load more bytes for the same arithmetic", "tiling"},
    {"more-synchronisation", "The same work has more barriers (__syncthreads) or fences",
     "more-synchronization"},
    {"occupancy", "Registers or shared memory leave room for few warps on a multiprocessor", NULL},
    {"spills", "Register pressure makes ptxas keep values in local memory", NULL},
    {"assembler-warning", "ptxas says that it ignored a request or gave up speed", NULL},
    {"data-race", "Two threads use one shared address, one writes, and no barrier is between",
     "race"},
    {"divergent-barrier", "Some threads wait at a __syncthreads that others go past", NULL},
    {"out-of-bounds", "An index leaves a shared, local or constant array", NULL},
    {"misaligned-access", "An address is no multiple of the width of its load or store", NULL},
};

static const IndexEntry CHANGES[] = {
    {"barrier", "A __syncthreads or a fence was added, removed or moved", NULL},
    {"atomic", "An atomic was added or removed, or has another operation or scope", NULL},
    {"warp", "A shuffle, vote or warp reduction was added, removed or changed", NULL},
    {"signature", "The parameters changed in number, order, type or size", NULL},
    {"attribute", "The launch bounds, the register limit or the linkage changed", NULL},
    {"tensor", "Instructions of the tensor cores changed in number, shape or type", NULL},
    {"type", "Work moved between float and double, 32 and 64 bits, or the like", NULL},
    {"call", "A call to a function, printf, assert or a math routine came or went", NULL},
    {"shared-memory", "The size of __shared__ arrays, or the accesses to them, changed", NULL},
    {"global-memory", "Global loads or stores changed in number, width or cache hint", NULL},
    {"rewritten", "So little of a function is left that values are not compared one by one", NULL},
    {"loop", "A loop came or went, or has another bound, step or unrolling", NULL},
    {"condition", "A test or a case of a switch was added, removed or changed", NULL},
    {"constant", "A literal, a divisor or the initial value of a variable changed", NULL},
    {"arithmetic", "A value is computed by other operations", NULL},
    {"address", "A load or a store uses another index", NULL},
    {"moved", "Work went into or out of a loop or a branch, or past a memory access", NULL},
    {"reordered", "Instructions have another order or spelling, and give the same values", NULL},
    {"unknown", "Instructions differ, and ptxdiff cannot tell how", NULL},
    {"function", "A kernel or a function was added, removed or renamed", NULL},
};

static const IndexEntry *entry_of(const Lesson *lesson)
{
    bool is_change = lesson->kind == TOPIC_CHANGE;
    const IndexEntry *entries = is_change ? CHANGES : FINDINGS;
    size_t count = is_change ? COUNT_OF(CHANGES) : COUNT_OF(FINDINGS);
    for (size_t i = 0; i < count; i++)
        if (equals(entries[i].topic, lesson->topic))
            return &entries[i];
    return NULL;
}

void index_lesson(Arena *arena, Lesson *lesson)
{
    const IndexEntry *entry = entry_of(lesson);
    lesson->about = entry ? entry->about : lesson->title;
    if (!entry || !entry->synonyms)
        return;
    Strings synonyms = split_at(arena, entry->synonyms, ' ');
    for (uint32_t i = 0; i < synonyms.count; i++)
        ARRAY_PUSH(arena, &lesson->names, synonyms.items[i]);
}
