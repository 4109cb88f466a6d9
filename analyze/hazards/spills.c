/* Registers that the assembler has to keep in local memory. PTX does not show them. */
#include "analyze/hazards/rule.h"

#include "analyze/facts/footprint.h"
#include "support/text.h"

/* A call saves a few registers on the stack, and ptxas counts those as spills too. */
enum {
    LEAST_BYTES = 32,
    REGISTER_BYTES = 4,
    ACCESS_COST = 12,
    ALL_REGISTERS = 255,
    REGISTERS_IN_LARGEST_BLOCK = 64
};

static Footprint footprint_in(const Workload *workload)
{
    return footprint_of(workload->analysis, workload->function, (BlockShape){0});
}

static int64_t traffic(const Footprint *footprint)
{
    return footprint->figures.of[FIGURE_SPILL_STORES] + footprint->figures.of[FIGURE_SPILL_LOADS];
}

/* ptxas does not say where they are, so they are taken to be spread like the instructions. */
static double average_runs(const Workload *workload)
{
    double runs = 0;
    FOR_EACH (const WorkloadStep, step, &workload->steps)
        runs += runs_of(workload, step->statement);
    return MAX(1, runs / MAX(workload->steps.count, 1));
}

static void find(HazardSearch *search)
{
    if (!search->own->analysis->machine.functions || !search->own->graph->function->is_kernel)
        return;
    Footprint own = footprint_in(search->own);
    if (own.figures.of[FIGURE_SPILL_STORES] >= LEAST_BYTES)
        note_occurrence(search, NONE,
                        (double)traffic(&own) / REGISTER_BYTES * ACCESS_COST *
                            average_runs(search->own));
}

/* The weights rest on a guess, so the bytes must have risen too. */
static bool is_news(const HazardSearch *search)
{
    if (!search->other)
        return true;
    Footprint own = footprint_in(search->own), other = footprint_in(search->other);
    return other.is_assembled && 2 * traffic(&own) >= 3 * traffic(&other);
}

static bool may_differ(const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    if (!sides[SIDE_A]->machine.functions || !sides[SIDE_B]->machine.functions ||
        !sides[SIDE_A]->module.functions.items[pair->function[SIDE_A]].is_kernel)
        return false;
    Footprint a = footprint_of(sides[SIDE_A], pair->function[SIDE_A], (BlockShape){0}),
              b = footprint_of(sides[SIDE_B], pair->function[SIDE_B], (BlockShape){0});
    return traffic(&a) || traffic(&b);
}

/* What the kernel's own attributes say about the registers that it may have. */
static const char *stated_limit(Arena *arena, const Workload *workload, const Footprint *footprint)
{
    const Function *kernel = workload->graph->function;
    int64_t blocks = attribute_value(workload->module, kernel, ".minnctapersm"),
            registers = attribute_value(workload->module, kernel, ".maxnreg");
    if (registers)
        return arena_format(arena, " under a limit of %s", with_commas(arena, registers));
    if (footprint->figures.of[FIGURE_REGISTERS] >= ALL_REGISTERS)
        return ", the most that a thread can have";
    int64_t threads = attribute_value(workload->module, kernel, ".maxntid");
    if (blocks && threads)
        return arena_format(arena, " under launch bounds that ask for %s",
                            counted(arena, blocks, "block"));
    return threads ? " under its launch bounds" : "";
}

#define WHY_IT_SPILLS                                                                              \
    "The kernel needs more registers than it may have, so ptxas keeps some values in local "       \
    "memory, "                                                                                     \
    "and loads and stores them round each use. PTX does not show this."
#define LEFT_TO_INDUCTOR                                                                           \
    "Inductor chooses the tiles and warps: torch.compile(mode=\"max-autotune\") times other "      \
    "choices."

static const Wording WORDING = {
    "spills",
    "Spilled registers",
    WHY_IT_SPILLS
    " On an NVIDIA H200, a loop "
    "took 8.6 times as long when launch bounds halved its registers and 296 bytes were spilled.",
    "Loosen the limit: ask for fewer blocks or threads in __launch_bounds__, or raise __maxnreg__ "
    "or -maxrregcount. "
    "Or keep fewer values alive: unroll less, and use smaller arrays for each thread.",
    "With more registers, fewer warps fit on a multiprocessor. A few spills outside loops can be "
    "cheaper than that.",
    .plain_why = WHY_IT_SPILLS,
    .fix_for = {[PRODUCER_TRITON] = "Use smaller tiles or a larger num_warps.",
                [PRODUCER_NUMBA] = "Raise max_registers in cuda.jit, or keep fewer values alive.",
                [PRODUCER_JULIA] = "Raise maxregs in @cuda, or keep fewer values alive.",
                [PRODUCER_CUPY] = ("Loosen any limit on registers in the kernel's "
                                   "__launch_bounds__ or options, or keep fewer values alive."),
                [PRODUCER_INDUCTOR] = LEFT_TO_INDUCTOR}};

static const Wording AT_THE_MOST = {
    "spills",
    "Spilled registers",
    WHY_IT_SPILLS,
    "No thread can have more registers, so keep fewer values alive: give each thread a smaller "
    "tile, or unroll less.",
    "A smaller tile reuses less of what it loads.",
    .fix_for = {[PRODUCER_TRITON] =
                    "Use smaller tiles, or share them among more warps with num_warps.",
                [PRODUCER_INDUCTOR] = LEFT_TO_INDUCTOR}};

static const Wording IN_THE_LARGEST_BLOCK = {
    "spills",
    "Spilled registers",
    WHY_IT_SPILLS,
    "In a block this large no thread can have more registers. Use smaller blocks, or keep fewer "
    "values alive.",
    "A smaller block shares less among its threads.",
    .fix_for = {[PRODUCER_TRITON] = "Use smaller tiles: num_warps is at its maximum.",
                [PRODUCER_INDUCTOR] = LEFT_TO_INDUCTOR}};

/* NULL while there is a limit that can be raised. */
static const Wording *wording_at_limit(const Footprint *footprint)
{
    int64_t registers = footprint->figures.of[FIGURE_REGISTERS];
    if (footprint->threads == MOST_BLOCK_THREADS && registers >= REGISTERS_IN_LARGEST_BLOCK)
        return &IN_THE_LARGEST_BLOCK;
    return registers >= ALL_REGISTERS ? &AT_THE_MOST : NULL;
}

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    Footprint own = footprint_in(search->own);
    Text text = {.arena = arena};
    (void)occurrence;
    text_format(&text, "ptxas spills %s and reloads %s, with %s%s",
                counted(arena, own.figures.of[FIGURE_SPILL_STORES], "byte"),
                with_commas(arena, own.figures.of[FIGURE_SPILL_LOADS]),
                counted(arena, own.figures.of[FIGURE_REGISTERS], "register"),
                stated_limit(arena, search->own, &own));
    if (other) {
        Figures theirs = footprint_in(other->own).figures;
        text_format(&text, "; %s spills %s, with %s", search->other_name,
                    theirs.of[FIGURE_SPILL_STORES]
                        ? counted(arena, theirs.of[FIGURE_SPILL_STORES], "byte")
                        : "none",
                    counted(arena, theirs.of[FIGURE_REGISTERS], "register"));
    }
    return (Remark){.text = text_string(&text), .wording = wording_at_limit(&own)};
}

const Hazard SPILLS_RULE = {.wording = &WORDING,
                            .flags = COMES_WITH_DEBUG | COVERS_CALLEES,
                            .pipe = PIPE_WAITING,
                            .find = find,
                            .is_news = is_news,
                            .may_differ = may_differ,
                            .describe = describe};
