/* Shared memory, registers or tiny blocks that leave room for markedly fewer warps. */
#include "analyze/hazards/rule.h"

#include "analyze/facts/footprint.h"
#include "analyze/workload/main_loop.h"
#include "support/text.h"

/* With more than a third of the warps, latency is mostly hidden. A kernel without a counterpart
 * may have been tuned to few warps, so it is told only at an eighth. */
enum { LOW_SHARE = 3, VERY_LOW_SHARE = 8, LEAST_COST = 64 };

#define MORE_WORK 1.25
#define LEAST_SHARE 0.03

typedef struct {
    Footprint footprint;
    Occupancy occupancy;
} KernelUsage;

/* A kernel and its counterpart, as one GPU would run them in one kind of launch. */
typedef struct {
    KernelUsage own, other;
} Rooms;

static void forget_assembly(Footprint *footprint)
{
    footprint->is_assembled = false;
    footprint->figures.of[FIGURE_REGISTERS] = footprint->figures.of[FIGURE_BARRIERS] = 0;
}

static Rooms measure(const HazardSearch *search)
{
    Rooms rooms = {.own.footprint = footprint_of(search->own->analysis, search->own->function,
                                                 search->request->block)};
    Footprint *own = &rooms.own.footprint, *other = &rooms.other.footprint;
    const Architecture *gpu = own->architecture;
    if (search->other) {
        *other =
            footprint_of(search->other->analysis, search->other->function, search->request->block);
        share_block_size(own, other);
        if (!own->is_assembled || !other->is_assembled) {
            forget_assembly(own);
            forget_assembly(other);
        }
        if (gpu && (!other->architecture || other->architecture->number > gpu->number))
            gpu = other->architecture;
        rooms.other.occupancy = occupancy_on(gpu, demand_of(other));
    }
    rooms.own.occupancy = occupancy_on(gpu, demand_of(own));
    return rooms;
}

static bool is_matrix_step(const WorkloadStep *step)
{
    return step->form->class == CLASS_MATRIX;
}

/* The counterpart may be no better off, for a reason that its figures do not show. */
static bool is_in_doubt(const HazardSearch *search, const Rooms *rooms)
{
    const Footprint *own = &rooms->own.footprint, *other = &rooms->other.footprint;
    if (rooms->own.occupancy.limit == LIMIT_REGISTERS)
        return search->other->analysis->machine.is_unlinked &&
               !search->own->analysis->machine.is_unlinked;
    /* Static shared memory may have taken the place of dynamic. */
    return other->has_dynamic_shared &&
           own->figures.of[FIGURE_SHARED] > other->figures.of[FIGURE_SHARED];
}

static bool is_worth_telling(const HazardSearch *search, const Rooms *rooms)
{
    uint32_t warps = rooms->own.occupancy.warps, had = rooms->other.occupancy.warps,
             most = rooms->own.occupancy.architecture->warps;
    if (!search->other)
        return warps * VERY_LOW_SHARE <= most && !count_steps(search->own, is_matrix_step);
    return warps * LOW_SHARE <= most && 3 * warps <= 2 * had && had && !is_in_doubt(search, rooms);
}

static bool moves_registers(const WorkloadStep *step)
{
    return step->form->opcode == OP_SETMAXNREG;
}

/* What the warps were traded for, or NULL. */
static const char *purchase(const HazardSearch *search, const Rooms *rooms)
{
    if (!search->other || !rooms->own.occupancy.warps)
        return NULL;
    const LoopBody *own = main_body(search->own), *other = main_body(search->other);
    const Figures *mine = &rooms->own.footprint.figures, *theirs = &rooms->other.footprint.figures;
    if (intensity_of(&own->nested) > MORE_WORK * intensity_of(&other->nested) &&
        intensity_of(&other->nested) > 0)
        return "it does more with each byte that it loads";
    if (count_steps(search->own, moves_registers))
        return "its warps can hand registers to each other";
    if (lead_lost(other->ahead, own->ahead))
        return "its loads run further ahead";
    if (2 * mine->of[FIGURE_SPILL_STORES] + LEAST_COST < theirs->of[FIGURE_SPILL_STORES])
        return "it spills less";
    bool does_more = search->own->payload > MORE_WORK * search->other->payload ||
                     all_operations(&own->nested) > MORE_WORK * all_operations(&other->nested);
    return does_more ? "each thread does more" : NULL;
}

/* Fewer warps cost only as far as the kernel waits. One that cannot start is always told. */
static void find(HazardSearch *search)
{
    const Workload *own = search->own;
    if (!own->graph->function->is_kernel)
        return;
    Rooms rooms = measure(search);
    if (!rooms.own.occupancy.architecture || !is_worth_telling(search, &rooms))
        return;
    Residence fuller = {
        MAX(search->other ? rooms.other.occupancy.warps : rooms.own.occupancy.architecture->warps,
            own->residence.warps),
        own->residence.together};
    Work rest = *whole_work(own);
    rest.busy[PIPE_WAITING] *= (double)own->residence.warps / fuller.warps;
    double saving = purchase(search, &rooms) ? 0 : own->cost - total_cost(&rest, fuller);
    note_saving(search, NONE, MAX(saving, LEAST_SHARE * MAX(own->cost, LEAST_COST)));
}

static bool may_differ(const Analysis *const sides[SIDES], const FunctionPair *pair)
{
    if (!sides[SIDE_A]->module.functions.items[pair->function[SIDE_A]].is_kernel)
        return false;
    Footprint a = footprint_of(sides[SIDE_A], pair->function[SIDE_A], (BlockShape){0}),
              b = footprint_of(sides[SIDE_B], pair->function[SIDE_B], (BlockShape){0});
    return a.threads != b.threads || memcmp(&a.figures, &b.figures, sizeof a.figures) != 0;
}

static const struct {
    Figure figure;
    const char *noun, *rest;
} SHORTAGES[LIMIT_COUNT] = {
    [LIMIT_SHARED_MEMORY] = {FIGURE_SHARED, "byte", "of shared memory a block"},
    [LIMIT_REGISTERS] = {FIGURE_REGISTERS, "register", "a thread"},
    [LIMIT_BARRIERS] = {FIGURE_BARRIERS, "barrier", "a block"},
};

static const char *block_words(Arena *arena, const KernelUsage *room)
{
    return room->footprint.threads ? arena_format(arena, "blocks of %s",
                                                  counted(arena, room->footprint.threads, "thread"))
                                   : "the best size of block";
}

static const Wording TRADE = {
    "occupancy",
    "Fewer warps that do more",
    "A multiprocessor holds fewer warps, because each takes more registers or shared memory. That "
    "is the usual price of large tiles and deep pipelines, and mostly worth it.",
    "None is called for, unless a measurement shows that it is slower.",
    "With fewer warps, a small problem leaves more of the GPU idle.",
    .holds_for_all = true};

static Remark describe(const HazardSearch *search, const HazardSearch *other,
                       const Occurrence *occurrence)
{
    Arena *arena = search->arena;
    Rooms rooms = measure(search);
    Occupancy own = rooms.own.occupancy;
    Figure figure = SHORTAGES[own.limit].figure;
    const char *noun = SHORTAGES[own.limit].noun;
    Text text = {.arena = arena};
    (void)occurrence;
    if (noun)
        text_format(&text, "%s %s and ",
                    counted(arena, rooms.own.footprint.figures.of[figure], noun),
                    SHORTAGES[own.limit].rest);
    text_format(&text, "%s leave room for %u of %u warps on sm_%u", block_words(arena, &rooms.own),
                own.warps, own.architecture->warps, own.architecture->number);
    if (!own.warps)
        text_add(&text, ", so the launch fails");
    if (other) {
        text_format(&text, ", against %u in %s, which has ", rooms.other.occupancy.warps,
                    search->other_name);
        if (noun)
            text_add(&text, counted(arena, rooms.other.footprint.figures.of[figure], noun));
        if (!noun || rooms.own.footprint.threads != rooms.other.footprint.threads)
            text_format(&text, "%s%s", noun ? " and " : "", block_words(arena, &rooms.other));
    }
    if (!rooms.own.footprint.is_assembled)
        text_add(&text, " (registers are not counted without ptxas)");
    const char *gain = purchase(search, &rooms);
    if (gain)
        text_format(&text, "; in return %s", gain);
    return (Remark){
        .text = text_string(&text), .wording = gain ? &TRADE : NULL, .is_a_trade = gain};
}

static const Wording WORDING = {
    "occupancy",
    "Low occupancy",
    "A multiprocessor holds only as many blocks as fit in its shared memory and registers, and it "
    "hides the wait for memory by running other warps. With few warps it idles. On an NVIDIA H200, "
    "a small kernel took 1.9 times as long when an oversized shared array left 8 warps of 64.",
    "Size shared arrays to what a block uses, or share them among more threads. For registers, "
    "unroll less, or ask for more blocks with __launch_bounds__(threads, blocks).",
    "More warps are not always faster: large tiles reuse more data, and a tight limit on registers "
    "causes spills. Measure both.",
    .fix_for = {
        [PRODUCER_NUMBA] = "Use smaller shared arrays, or set max_registers in cuda.jit.",
        [PRODUCER_JULIA] = "Use smaller shared arrays, or set maxregs in @cuda.",
        [PRODUCER_TRITON] = ("Use smaller tiles or fewer num_stages, or a larger num_warps."),
        [PRODUCER_INDUCTOR] = ("Inductor chooses the tiles and warps: "
                               "torch.compile(mode=\"max-autotune\") times other choices.")}};

const Hazard OCCUPANCY_RULE = {.wording = &WORDING,
                               .flags = COMES_WITH_DEBUG | COVERS_CALLEES | IS_PART_OF_COST,
                               .find = find,
                               .may_differ = may_differ,
                               .describe = describe};
