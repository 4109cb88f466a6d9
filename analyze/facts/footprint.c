#include "analyze/facts/footprint.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/map.h"
#include "support/text.h"

enum { DEEPEST_CALL = 256, IN_PROGRESS = NONE - 1 };

typedef struct {
    Arena arena;
    const Analysis *analysis;
    Map stack_of;     /* by function: with all that it calls */
    Map has_variable; /* those already counted */
    int64_t declared_shared;
    Footprint footprint;
} CallWalk;

int64_t attribute_value(const Module *module, const Function *function, const char *name)
{
    FOR_EACH_INDEX (i, function->attributes) {
        const Attribute *attribute = &module->attributes.items[i];
        if (attribute->operands.count && equals(name_text(module, attribute->name), name))
            return module->operands.items[attribute->operands.first].value;
    }
    return 0;
}

/* The linker fills in these addresses, so equal machine code alone may use other things. */
static void add_outside_name(CallWalk *walk, Name name)
{
    const char *text = name_text(&walk->analysis->module, name);
    walk->footprint.code_hash =
        hash_mix(walk->footprint.code_hash,
                 hash_string(variable_name(&walk->arena, without_noise(&walk->arena, text))));
}

static void add_variable(CallWalk *walk, uint32_t index)
{
    const Module *module = &walk->analysis->module;
    const Variable *variable = &module->variables.items[index];
    const Form *form = variable_form(module, variable);
    if (form->space < SPACE_SHARED || (*map_at(&walk->arena, &walk->has_variable, index, 0))++)
        return;
    if (form->space == SPACE_SHARED && form->modifiers & MOD_EXTERN)
        walk->footprint.has_dynamic_shared = true;
    else if (form->space == SPACE_SHARED)
        walk->declared_shared += (int64_t)MIN(variable_size(module, variable), UINT32_MAX);
    else if (variable->function == NONE)
        add_outside_name(walk, variable->name);
}

static void add_spills(Figures *total, const Figures *part)
{
    total->of[FIGURE_SPILL_STORES] += part->of[FIGURE_SPILL_STORES];
    total->of[FIGURE_SPILL_LOADS] += part->of[FIGURE_SPILL_LOADS];
}

/* Returns the size of its own frame. */
static int64_t add_function(CallWalk *walk, uint32_t index)
{
    const Module *module = &walk->analysis->module;
    const Function *function = &module->functions.items[index];
    if (!function->has_body)
        add_outside_name(walk, function->name);
    FOR_EACH (const uint32_t, variable, &walk->analysis->functions[index].variables)
        add_variable(walk, *variable);
    if (!walk->footprint.is_assembled)
        return 0;
    const MachineFunction *machine = &walk->analysis->machine.functions[index];
    if (machine->has_code) {
        add_spills(&walk->footprint.figures, &machine->own);
        add_spills(&walk->footprint.figures, &machine->copies);
        walk->footprint.figures.of[FIGURE_CODE] += machine->own.of[FIGURE_CODE];
        walk->footprint.code_hash += machine->code_hash;
    }
    return machine->own.of[FIGURE_STACK];
}

/* Adds a function and all below it, each once, and returns the stack that they need. */
static uint32_t visit(CallWalk *walk, uint32_t function, int depth)
{
    uint32_t known = map_get(&walk->stack_of, function);
    walk->footprint.is_recursive |= known == IN_PROGRESS;
    if (known != NONE || depth == DEEPEST_CALL)
        return known < IN_PROGRESS ? known : 0;
    map_put(&walk->arena, &walk->stack_of, function, IN_PROGRESS);
    int64_t frame = add_function(walk, function), below = 0;
    FOR_EACH (const uint32_t, callee, &walk->analysis->functions[function].refers_to) {
        if (walk->analysis->module.functions.items[*callee].is_kernel)
            continue; /* it is launched, not called */
        int64_t stack = visit(walk, *callee, depth + 1);
        below = MAX(below, stack);
    }
    uint32_t stack = (uint32_t)MIN(frame + below, INT32_MAX);
    map_put(&walk->arena, &walk->stack_of, function, stack);
    return stack;
}

static Footprint static_footprint(const Analysis *analysis, uint32_t kernel, BlockShape gave)
{
    const Module *module = &analysis->module;
    const MachineCode *machine = &analysis->machine;
    const MachineFunction *told = machine->functions ? &machine->functions[kernel] : NULL;
    CallWalk walk = {.analysis = analysis, .footprint.is_assembled = told && told->is_measured};
    Footprint *footprint = &walk.footprint;
    int64_t *figures = footprint->figures.of, stack = visit(&walk, kernel, 0);
    arena_free(&walk.arena);
    figures[FIGURE_SHARED] = walk.declared_shared;
    footprint->threads = block_shape(module, &module->functions.items[kernel], gave).most_threads;
    footprint->is_as_launched =
        !gave.most_threads && module->functions.items[kernel].launched_block[0];
    footprint->architecture =
        find_architecture(target_number(footprint->is_assembled ? machine->arch : module->target));
    if (!told || !told->is_measured)
        return *footprint;
    figures[FIGURE_REGISTERS] = told->own.of[FIGURE_REGISTERS];
    figures[FIGURE_BARRIERS] = told->own.of[FIGURE_BARRIERS];
    figures[FIGURE_STACK] = told->cumulative_stack ? told->cumulative_stack : stack;
    footprint->awaits_linker = machine->is_unlinked && analysis->functions[kernel].refers_to.count;
    if (!machine->is_unlinked)
        figures[FIGURE_SHARED] = told->own.of[FIGURE_SHARED];
    return *footprint;
}

Footprint footprint_of(const Analysis *analysis, uint32_t kernel, BlockShape gave)
{
    const KernelConfig *config = &analysis->config;
    Footprint footprint = static_footprint(analysis, kernel, gave);
    if (config->has_shared_bytes && config->kernel == &analysis->module.functions.items[kernel]) {
        footprint.figures.of[FIGURE_SHARED] += config->shared_bytes;
        footprint.launch_shared = config->shared_bytes;
        footprint.has_dynamic_shared = false;
    }
    return footprint;
}

bool have_same_machine_code(const Footprint *a, const Footprint *b)
{
    Figures own[] = {a->figures, b->figures};
    own[0].of[FIGURE_SHARED] -= a->launch_shared;
    own[1].of[FIGURE_SHARED] -= b->launch_shared;
    return a->is_assembled && b->is_assembled && a->code_hash == b->code_hash &&
           a->architecture == b->architecture &&
           (a->threads == b->threads || !a->threads || !b->threads) &&
           memcmp(&own[0], &own[1], sizeof *own) == 0;
}

bool is_frameless(const Analysis *analysis, uint32_t function)
{
    const MachineFunction *told = analysis->machine.functions;
    return told && told[function].is_measured &&
           !footprint_of(analysis, function, (BlockShape){0}).figures.of[FIGURE_STACK];
}

Demand demand_of(const Footprint *footprint)
{
    const int64_t *figures = footprint->figures.of;
    return (Demand){footprint->threads, (uint32_t)figures[FIGURE_REGISTERS],
                    (uint32_t)figures[FIGURE_BARRIERS], (uint64_t)figures[FIGURE_SHARED]};
}

void share_block_size(Footprint *a, Footprint *b)
{
    if ((a->is_as_launched && !b->threads) || (b->is_as_launched && !a->threads))
        a->threads = b->threads = 0;
    Footprint *open = a->threads ? b : a, shared = *open;
    shared.threads = a->threads + b->threads;
    if (!open->threads &&
        (!shared.architecture || occupancy_on(shared.architecture, demand_of(&shared)).warps))
        *open = shared;
}
