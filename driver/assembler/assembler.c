/* Decides which modules are assembled, and how. */
#include "driver/assembler/assembler.h"

#include "analyze/check/optix.h"
#include "driver/assembler/ptxas_run.h"
#include "support/parallel.h"

typedef struct {
    const LoadedModule *sides;
    const Request *request;
    Arena scratch[SIDES];
    const char *texts[SIDES];
    PtxasCommand commands[SIDES];
} Assembling;

/* Line info can change the machine code, so what the build does not ask for is taken out again. */
static const char *text_as_built(Arena *arena, const Analysis *analysis, bool drops_line_info)
{
    const Module *module = &analysis->module;
    if (!drops_line_info)
        return module->text;
    Text text = {.arena = arena};
    FOR_EACH (const Statement, statement, &module->statements)
        if (analysis->owners[statement_index(module, statement)] != OWNER_LINE_INFO)
            text_add_bytes(&text, module->text + statement_begin(module, statement),
                           statement_bytes(module, statement));
    return text_string(&text);
}

static bool has_only_added_line_info(const LoadedModule sides[SIDES])
{
    for (int side = 0; side < SIDES; side++)
        if (sides[side].analysis &&
            !(sides[side].compilation && sides[side].compilation->recipe.has_added_line_info))
            return false;
    return true;
}

static void plan_side(void *context, uint32_t side)
{
    Assembling *work = context;
    const LoadedModule *module = &work->sides[side];
    Arena *arena = &work->scratch[side];
    if (!module->analysis)
        return;
    const char *target = module->analysis->module.target;
    work->texts[side] =
        text_as_built(arena, module->analysis, has_only_added_line_info(work->sides));
    work->commands[side] = ptxas_of_module(arena, module->stored, module->compilation, target);
}

/* The target counts where it is not the module's own. NULL if the build's options are unknown. */
static const char *describe_options(Assembling *work, int side)
{
    const PtxasCommand *command = &work->commands[side];
    Module *module = &work->sides[side].analysis->module;
    Text text = {.arena = &module->arena};
    text_add(&text, join_with(&module->arena, &command->options, " "));
    if (command->arch && !ends_with(module->target, command->arch)) {
        text_separate(&text, " ");
        text_format(&text, "-arch=sm_%s", command->arch);
    }
    return command->is_known ? text_string(&text) : NULL;
}

static bool are_built_alike(const Assembling *work)
{
    if (!work->texts[SIDE_A] || !work->texts[SIDE_B])
        return false;
    const char *a = work->sides[SIDE_A].analysis->machine.options,
               *b = work->sides[SIDE_B].analysis->machine.options;
    return equals(work->texts[SIDE_A], work->texts[SIDE_B]) && equals(a ? a : "", b ? b : "");
}

/* A file that is set beside a source gets the assembler of that source's compiler. */
static void assemble_side(void *context, uint32_t side)
{
    Assembling *work = context;
    const LoadedModule *module = &work->sides[side];
    PtxasCommand command = work->commands[side];
    const char *others = work->commands[side ^ 1].program;
    if (!module->analysis)
        return;
    command.keeps_cubin = work->request->wants_sass;
    command.program = work->request->ptxas[side] ? work->request->ptxas[side]
                      : command.program          ? command.program
                      : others                   ? others
                                                 : "ptxas";
    if (module->compilation && !command.is_known &&
        (!work->request->ptxas[side] ||
         flag_with_role(&module->compilation->recipe.flags, ROLE_FOR_PTXAS))) {
        module->analysis->machine.problem =
            "The compiler does not say how it runs ptxas, so registers and spills are unknown.";
        return;
    }
    run_ptxas(module->analysis, work->texts[side], &command, module->compilation);
}

static bool is_wanted(const LoadedModule sides[SIDES], const Request *request)
{
    if (request->assembles != ASSEMBLE_WHAT_IS_COMPILED)
        return request->assembles != ASSEMBLE_NOTHING;
    bool is_compiled = false;
    for (int side = 0; side < SIDES; side++) {
        if (sides[side].analysis && detect_optix(&sides[side].analysis->module))
            return false; /* only OptiX can assemble it */
        is_compiled |= sides[side].analysis && sides[side].compilation;
    }
    return is_compiled;
}

void assemble(const LoadedModule sides[SIDES], const Request *request)
{
    Assembling work = {.sides = sides, .request = request};
    if (!is_wanted(sides, request))
        return;
    parallel_for(SIDES, request->threads, plan_side, &work);
    for (int side = 0; side < SIDES; side++)
        if (sides[side].analysis)
            sides[side].analysis->machine = (MachineCode){.was_asked = true,
                                                          .is_of_source = sides[side].compilation,
                                                          .options = describe_options(&work, side)};
    if (request->assembles == ASSEMBLE_ALL || !are_built_alike(&work))
        parallel_for(SIDES, request->threads, assemble_side, &work);
    for (int side = 0; side < SIDES; side++)
        arena_free(&work.scratch[side]);
}
