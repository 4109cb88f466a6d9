#include "report/words/assembly_words.h"

#include "support/text.h"

const char *growth_text(Arena *arena, int64_t before, int64_t after)
{
    double percent = 100.0 * (double)(after - before) / (double)MAX(before, 1);
    return arena_format(arena, "%+.*f%%", 100 * llabs(after - before) < before, percent);
}

static void add_difference(Arena *arena, Strings *list, int64_t a, int64_t b, const char *unit)
{
    if (a != b)
        ARRAY_PUSH(
            arena, list,
            arena_format(arena, "%s -> %s%s", with_commas(arena, a), with_commas(arena, b), unit));
}

/* "32 -> 40 registers, 0 -> 16 bytes spilled" */
static const char *main_differences(Arena *arena, const KernelChange *change)
{
    static const struct {
        Figure figure;
        const char *unit;
    } TOLD[] = {{FIGURE_REGISTERS, " registers"},
                {FIGURE_SPILL_STORES, " bytes spilled"},
                {FIGURE_STACK, " bytes of stack"}};
    const int64_t *a = change->sides[SIDE_A].footprint.figures.of,
                  *b = change->sides[SIDE_B].footprint.figures.of;
    Strings list = {0};
    for (size_t i = 0; i < COUNT_OF(TOLD); i++)
        add_difference(arena, &list, a[TOLD[i].figure], b[TOLD[i].figure], TOLD[i].unit);
    const Footprint *old = &change->sides[SIDE_A].footprint,
                    *new = &change->sides[SIDE_B].footprint;
    if (old->launch_shared && new->launch_shared)
        add_difference(arena, &list, a[FIGURE_SHARED], b[FIGURE_SHARED], " bytes of shared memory");
    else
        add_difference(arena, &list, a[FIGURE_SHARED] - old->launch_shared,
                       b[FIGURE_SHARED] - new->launch_shared, " bytes of static shared memory");
    add_difference(arena, &list, occupancy_percent(kernel_occupancy(&change->sides[SIDE_A])),
                   occupancy_percent(kernel_occupancy(&change->sides[SIDE_B])), "% occupancy");
    bool has_other_resources = list.count;
    add_difference(arena, &list, a[FIGURE_CODE], b[FIGURE_CODE],
                   has_other_resources ? " bytes of code"
                                       : " bytes of code, with the same registers");
    if (list.count)
        return join_with(arena, &list, ", ");
    return has_same_instructions(change) ? "only the size of its block"
                                         : "other instructions, with the same registers and size";
}

static bool has_other_figures(const KernelChange *change)
{
    return memcmp(&change->sides[SIDE_A].footprint.figures,
                  &change->sides[SIDE_B].footprint.figures, sizeof(Figures)) != 0;
}

/* A kernel counts once, for however many targets it is built. */
typedef struct {
    Names titles;
    const KernelChange *first;
    bool has_other_figures, has_other_instructions;
} KernelRoll;

static void enrol(Arena *arena, KernelRoll *roll, const KernelChange *change)
{
    const char *key = arena_format(arena, "%s %s", change->file ? change->file : "",
                                   newest_figures(change)->name);
    names_intern(arena, &roll->titles, key, strlen(key));
    bool differs = has_other_figures(change);
    if (!roll->first || (differs && !roll->has_other_figures))
        roll->first = change;
    roll->has_other_figures |= differs;
    roll->has_other_instructions |= !has_same_instructions(change);
}

static const char *name_or_count(Arena *arena, const KernelRoll *roll)
{
    uint32_t count = roll->titles.entries.count;
    return count == 1 ? roll->first->title : counted(arena, count, "kernel");
}

const char *assemblers_doing_sentence(Arena *arena, const AssemblyDiff *diff)
{
    enum {
        LEAST_PERCENT_OF_CODE = 40,
        MOST_PERCENT_OF_PTX = 10,
        LEAST_BYTES = 512,
        INSTRUCTION_BYTES = 16
    };
    if (!diff->changed.count || !is_on_both_sides(diff->changed.items))
        return NULL;
    const KernelFigures *a = &diff->changed.items->sides[SIDE_A], *b = a + 1;
    int64_t code = a->own.of[FIGURE_CODE], growth = llabs(b->own.of[FIGURE_CODE] - code);
    int64_t in_ptx = llabs(b->ptx_instructions - a->ptx_instructions);
    if (!a->ptx_instructions || growth < LEAST_BYTES || 2 * INSTRUCTION_BYTES * in_ptx > growth ||
        100 * growth < LEAST_PERCENT_OF_CODE * code ||
        100 * in_ptx > MOST_PERCENT_OF_PTX * a->ptx_instructions)
        return NULL;
    return arena_format(
        arena,
        "The PTX of %s is about as long as before (%s -> %s instructions): the rest is the "
        "assembler's doing, which unrolls loops and expands divisions itself.",
        diff->changed.items->title, with_commas(arena, a->ptx_instructions),
        with_commas(arena, b->ptx_instructions));
}

const char *same_ptx_sentence(Arena *arena, const AssemblyDiff *diff)
{
    KernelRoll roll = {0};
    FOR_EACH (const KernelChange, change, &diff->changed)
        if (change->has_same_ptx && !has_same_instructions(change))
            enrol(arena, &roll, change);
    if (!roll.first)
        return NULL;
    return arena_format(
        arena, "The PTX of %s is equivalent%s, yet the machine code is not: %s.",
        name_or_count(arena, &roll), roll.first->is_renamed ? " but for the name" : "",
        roll.first->is_renamed
            ? "a kernel's name can change what ptxas makes of it"
            : "line info, and the rest of the module, can change what ptxas makes of a kernel");
}

static const char *changed_clause(Arena *arena, const KernelRoll *changed)
{
    const char *differences = main_differences(arena, changed->first);
    if (!changed->has_other_instructions)
        return arena_format(arena,
                            "the instructions of %s stay the same, with other resources (%s)",
                            name_or_count(arena, changed), differences);
    if (changed->titles.entries.count == 1)
        return arena_format(arena, "the machine code of %s differs (%s)", changed->first->title,
                            differences);
    if (!changed->has_other_figures)
        return arena_format(arena,
                            "the machine code of %s differs, with the same registers and size",
                            name_or_count(arena, changed));
    return arena_format(arena, "the machine code of %s differs, most in %s (%s)",
                        name_or_count(arena, changed), changed->first->title, differences);
}

static const char *lone_clause(Arena *arena, const KernelRoll *lone, int side)
{
    const Figures *figures = &newest_figures(lone->first)->footprint.figures;
    bool is_one = lone->titles.entries.count == 1;
    return arena_format(
        arena, "%s%s %s %s%s", is_one ? "the kernel " : "", name_or_count(arena, lone),
        is_one ? "is" : "are", side == SIDE_B ? "new" : "gone",
        is_one && side == SIDE_B
            ? arena_format(arena, ", with %s",
                           counted(arena, figures->of[FIGURE_REGISTERS], "register"))
            : "");
}

static void add_lone_clauses(Arena *arena, Strings *clauses, const AssemblyDiff *diff)
{
    KernelRoll lone[SIDES] = {0};
    FOR_EACH (const KernelChange, change, &diff->changed)
        if (!is_on_both_sides(change))
            enrol(arena, &lone[!!change->sides[SIDE_B].name], change);
    const KernelChange *gone = lone[SIDE_A].first, *added = lone[SIDE_B].first;
    if (lone[SIDE_A].titles.entries.count == 1 && lone[SIDE_B].titles.entries.count == 1 &&
        equals(gone->title, added->title) && gone->file && added->file &&
        !equals(gone->file, added->file)) {
        ARRAY_PUSH(arena, clauses,
                   arena_format(arena, "the kernel %s is gone from %s and new in %s", gone->title,
                                gone->file, added->file));
        return;
    }
    for (int side = SIDES; side-- > 0;)
        if (lone[side].first)
            ARRAY_PUSH(arena, clauses, lone_clause(arena, &lone[side], side));
}

/* The kernels that changed in the gravest way. A clause that counts them is true of each. */
static KernelRoll most_changed(Arena *arena, const AssemblyDiff *diff)
{
    KernelRoll in_instructions = {0}, in_figures = {0}, in_launch = {0};
    FOR_EACH (const KernelChange, change, &diff->changed)
        if (is_on_both_sides(change))
            enrol(arena,
                  !has_same_instructions(change) ? &in_instructions
                  : has_other_figures(change)    ? &in_figures
                                                 : &in_launch,
                  change);
    return in_instructions.first ? in_instructions : in_figures.first ? in_figures : in_launch;
}

const char *assembly_sentence(Arena *arena, const AssemblyDiff *diff)
{
    KernelRoll changed = most_changed(arena, diff), same = {0}, touched = {0};
    Strings clauses = {0};
    FOR_EACH (const KernelChange, change, &diff->same)
        enrol(arena, change->is_touched ? &touched : &same, change);
    if (changed.first)
        ARRAY_PUSH(arena, &clauses, changed_clause(arena, &changed));
    add_lone_clauses(arena, &clauses, diff);
    if (!clauses.count && !touched.first && diff->displaced.count)
        return "The assembler gives each kernel the same registers and size, in other machine "
               "code.";
    if (touched.first ? !changed.first : same.first && !clauses.count)
        ARRAY_PUSH(arena, &clauses,
                   arena_format(arena, "the assembler makes the same machine code of %s%s",
                                name_or_count(arena, touched.first ? &touched : &same),
                                touched.first ? ", though the PTX differs" : ""));
    if (!clauses.count)
        return NULL;
    const char *text = join_with(arena, &clauses, "; ");
    return arena_format(arena, "%c%s.", *text == 't' ? 'T' : *text, text + 1);
}
