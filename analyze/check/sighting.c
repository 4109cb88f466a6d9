#include "analyze/check/sighting.h"

#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "support/text.h"

enum { MOST_PREMISES_NAMED = 4 };

static const struct {
    const char *name, *does, *may_still;
} DEEDS[] = {
    [DOES_READ] = {"reads", "reads", "may still read"},
    [DOES_WRITE] = {"writes", "writes", "may still write"},
    [DOES_UPDATE] = {"updates", "atomically updates", "may still atomically update"},
    [DOES_COPY] = {"copies", "starts a copy into", "may still be copying into"},
    [DOES_WAIT] = {"waits", NULL, NULL},
    [DOES_PASS] = {"passes", NULL, NULL},
};

typedef struct {
    Arena *arena;
    const Module *module;
    const Function *kernel;
    const Witness *witness;
    const char *array; /* for a sentence */
    Sighting sighting;
} Narrator;

const char *deed_name(Deed deed)
{
    return DEEDS[deed].name;
}

const char *sighted_place(Arena *arena, const Module *module, uint32_t statement, const char *side)
{
    if (statement == NONE)
        return NULL;
    const Statement *at = statement_at(module, statement);
    const char *source = source_line(arena, module, own_location(module, at));
    if (!source)
        return arena_format(arena, "%s%sline %u", side ? side : "", side ? " " : "", at->line);
    return side && equals(side, "A") ? arena_format(arena, "%s in A", source) : source;
}

static int used_axes(BlockShape block)
{
    return block.extent[2] > 1 ? 3 : block.extent[1] > 1 ? 2 : 1;
}

static const char *thread_name(Arena *arena, BlockShape block, uint32_t thread)
{
    Text name = {.arena = arena};
    for (int axis = 0; axis < used_axes(block); axis++) {
        text_separate(&name, ", ");
        text_add_integer(&name, thread_coordinate(block, thread, axis));
    }
    return used_axes(block) > 1 ? arena_format(arena, "(%s)", text_string(&name))
                                : text_string(&name);
}

static const char *shape_name(Arena *arena, BlockShape block)
{
    Text name = {.arena = arena};
    for (int axis = 0; axis < used_axes(block); axis++) {
        text_separate(&name, "x");
        text_add_integer(&name, block.extent[axis]);
    }
    return text_string(&name);
}

static const char *premise_text(const Narrator *n, const Premise *premise)
{
    if (premise->parameter == NONE)
        return arena_format(n->arena, "the grid is %s wide",
                            counted(n->arena, premise->value, "block"));
    const char *name = parameter_label(n->arena, n->kernel, premise->parameter, premise->offset);
    return premise->has_value
               ? arena_format(n->arena, "`%s` is %s", name, with_commas(n->arena, premise->value))
               : arena_format(n->arena, "`%s` leads there", name);
}

static const char *assumptions(const Narrator *n)
{
    const Witness *witness = n->witness;
    Strings parts = {0};
    if (witness->is_shape_assumed)
        ARRAY_PUSH(n->arena, &parts,
                   arena_format(n->arena, "a block has %s thread%s", n->sighting.block,
                                witness->block.most_threads > 1 ? "s" : ""));
    for (uint32_t i = 0; i < MIN(witness->premise_count, MOST_PREMISES_NAMED); i++)
        ARRAY_PUSH(n->arena, &parts, premise_text(n, &witness->premises[i]));
    if (witness->premise_count > MOST_PREMISES_NAMED || witness->depends_on_data)
        ARRAY_PUSH(n->arena, &parts,
                   witness->premise_count > MOST_PREMISES_NAMED ? "the other inputs lead there"
                                                                : "the data leads there");
    if (parts.count < 2)
        return parts.count ? parts.items[0] : NULL;
    const char *last = parts.items[--parts.count];
    return arena_format(n->arena, "%s and %s", join_with(n->arena, &parts, ", "), last);
}

static const char *missing_order(const Witness *witness)
{
    if (witness->is_in_flight)
        return "No wait between them covers that copy.";
    if (witness->is_at_once)
        return "Nothing decides which value stays.";
    if (is_volatile_in_one_warp(witness))
        return "From sm_70 on, volatile does not keep the lanes of a warp in step.";
    return "No barrier orders them.";
}

static void tell_race(Narrator *n)
{
    const Witness *witness = n->witness;
    const SightedThread *first = &n->sighting.threads[0], *second = &n->sighting.threads[1];
    const char *place =
        arena_format(n->arena, "byte %s of %s", with_commas(n->arena, witness->offset), n->array);
    bool is_alone = witness->parties[0].thread == witness->parties[1].thread;
    n->sighting.cause = missing_order(witness);
    if (witness->is_at_once)
        n->sighting.account =
            arena_format(n->arena, "threads %s and %s write different values to %s (%s)",
                         first->thread, second->thread, place, first->place);
    else
        n->sighting.account =
            arena_format(n->arena, "%sthread %s %s %s (%s) while %s %s it (%s)",
                         witness->is_in_next_iteration ? "in the next iteration, " : "",
                         second->thread, DEEDS[second->deed].does, place, second->place,
                         is_alone ? "it" : arena_format(n->arena, "thread %s", first->thread),
                         DEEDS[first->deed].may_still, first->place);
}

static void tell_divergence(Narrator *n)
{
    const SightedThread *first = &n->sighting.threads[0], *second = &n->sighting.threads[1];
    n->sighting.account = arena_format(
        n->arena, "thread %s waits at a barrier (%s) that thread %s goes past, to %s (%s)",
        first->thread, first->place, second->thread,
        second->deed == DOES_WAIT ? "wait at another" : "the code after it", second->place);
}

static void tell_address(Narrator *n)
{
    const Witness *witness = n->witness;
    const SightedThread *thread = &n->sighting.threads[0];
    uint64_t size = variable_size(n->module, &n->module->variables.items[witness->variable]);
    const char *fault =
        witness->kind == WITNESS_MISALIGNMENT
            ? arena_format(n->arena, "which is no multiple of %u", witness->alignment)
        : witness->offset < 0
            ? "which is before its start"
            : arena_format(n->arena, "which has only %s", counted(n->arena, (int64_t)size, "byte"));
    n->sighting.account = arena_format(
        n->arena, "thread %s %s %s at offset %s of %s (%s), %s", thread->thread,
        thread->deed == DOES_READ ? "reads" : "writes", counted(n->arena, witness->width, "byte"),
        with_commas(n->arena, witness->offset), n->array, thread->place, fault);
}

/* A compiler lays all the local arrays of a function into one, and drops their names. */
static void name_array(Narrator *n)
{
    const Witness *witness = n->witness;
    if (witness->variable == NONE)
        return;
    const char *name = name_text(n->module, n->module->variables.items[witness->variable].name);
    if (starts_with(name, "__local_depot")) {
        n->array = "its local memory";
        return;
    }
    n->sighting.array = arena_string(n->arena, variable_name(n->arena, name));
    n->array = arena_format(n->arena, "`%s`", n->sighting.array);
}

Sighting describe_witness(Arena *arena, const Analysis *analysis, uint32_t kernel,
                          const Witness *witness, const char *side)
{
    static void (*const TELL[WITNESS_KIND_COUNT])(Narrator *) = {tell_race, tell_divergence,
                                                                 tell_address, tell_address};
    const Module *module = &analysis->module;
    Narrator n = {arena,
                  module,
                  &module->functions.items[kernel],
                  witness,
                  NULL,
                  {.kind = witness->kind,
                   .offset = witness->offset,
                   .block = shape_name(arena, witness->block)}};
    for (int i = 0; i < 2; i++) {
        const Party *party = &witness->parties[i];
        const Statement *statement = statement_at(module, party->statement);
        n.sighting.threads[i] = (SightedThread){
            thread_name(arena, witness->block, party->thread), party->deed, statement->line,
            source_line(arena, module, own_location(module, statement)),
            sighted_place(arena, module, party->statement, side)};
    }
    if (witness->kind == WITNESS_RACE) {
        n.sighting.barrier_before = sighted_place(arena, module, witness->barrier_before, side);
        n.sighting.barrier_after = sighted_place(arena, module, witness->barrier_after, side);
    }
    name_array(&n);
    TELL[witness->kind](&n);
    n.sighting.assumes = assumptions(&n);
    return n.sighting;
}

const char *sighting_message(Arena *arena, const Sighting *sighting)
{
    Text text = {.arena = arena};
    text_format(&text, "%c%s.", sighting->account[0] - 'a' + 'A', sighting->account + 1);
    if (sighting->cause)
        text_format(&text, " %s", sighting->cause);
    if (sighting->assumes)
        text_format(&text, " This assumes that %s.", sighting->assumes);
    return text_string(&text);
}
