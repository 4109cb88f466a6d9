/* Tells the faults of a file from the limits of the assembler at hand. */
#include "driver/assembler/ptxas_verdict.h"

#include "analyze/check/availability.h"
#include "driver/assembler/ptxas_diagnostics.h"
#include "driver/assembler/ptxas_run.h"
#include "support/os/places.h"

#define OTHER_PTXAS " --ptxas=PATH names another."

typedef struct {
    const char *words; /* of an error */
    const char *reason;
    bool (*holds)(const Module *module, const char *error); /* NULL for always */
} Excuse;

/* "Unsupported .version 7.9; current version is '9.0'" is about a version that never was. */
static bool is_newer_than_ptxas(const Module *module, const char *error)
{
    static const char CURRENT[] = "current version is '";
    const char *current = strstr(error, CURRENT);
    if (!current || find_release(module->version))
        return true;
    Arena scratch = {0};
    current += strlen(CURRENT);
    bool is_newer = is_older(arena_copy(&scratch, current, strcspn(current, "'")), module->version);
    arena_free(&scratch);
    return is_newer;
}

static bool may_be_real_target(const Module *module, const char *error)
{
    Target target = parse_target(module->target);
    return strstr(error, module->target) &&
           (is_beyond_table(module->version) || first_version_with(target) ||
            (is_known_gpu(target.number) &&
             !first_version_with((Target){.number = target.number})));
}

static const Excuse EXCUSES[] = {
    {"Unsupported .version", "It is too old for that version of PTX." OTHER_PTXAS,
     is_newer_than_ptxas},
    {"Unsupported .target", "It does not know that target." OTHER_PTXAS, may_be_real_target},
    {"higher than default SM version", "It does not know that target." OTHER_PTXAS, NULL},
    {"32-Bit", "It is too new for 32-bit addresses." OTHER_PTXAS, NULL},
    {"Debug information not found", "The module has lost its debug sections.", NULL},
    {"Unresolved extern", "The module needs linking.", NULL},
    {"'Compile only", "The module needs linking, and cannot be assembled for that.", NULL},
    {" option", "It does not take the options of the build.", NULL},
    {"Internal ", "It failed by a fault of its own.", NULL},
    {"Memory allocation", "It ran out of memory.", NULL},
    {"could not be opened", "It could not use its temporary files.", NULL},
};

static const char *excuse_for(Arena *arena, const Module *module, const Diagnostic *error)
{
    for (const Excuse *excuse = EXCUSES; excuse < EXCUSES + COUNT_OF(EXCUSES); excuse++)
        if (strstr(error->text, excuse->words) &&
            (excuse->holds ? excuse->holds(module, error->text) : !error->line))
            return arena_format(arena, "%s It said: %s", excuse->reason, error->text);
    return NULL;
}

/* Takes out the errors that are no fault of the file. Any other error stands. */
static void judge_refusal(Arena *arena, const Analysis *analysis, AssemblerVerdict *verdict)
{
    uint32_t kept = 0;
    verdict->outcome = ASSEMBLER_UNDECIDED;
    FOR_EACH (const Diagnostic, diagnostic, &verdict->diagnostics) {
        const char *excuse =
            diagnostic->is_error ? excuse_for(arena, &analysis->module, diagnostic) : NULL;
        if (excuse) {
            verdict->reason = verdict->reason ? verdict->reason : excuse;
            continue;
        }
        if (diagnostic->is_error)
            verdict->outcome = ASSEMBLER_REFUSED;
        verdict->diagnostics.items[kept++] = *diagnostic;
    }
    verdict->diagnostics.count = kept;
}

static const char *why_not_run(const LoadedModule *loaded, const CheckSettings *settings)
{
    const Module *module = &loaded->analysis->module;
    if (settings->request.assembles == ASSEMBLE_NOTHING)
        return "--no-ptxas turns it off.";
    if (module->is_fragment)
        return "It needs a whole module, not a fragment.";
    if (settings->optix || detect_optix(module))
        return "Only OptiX can assemble an OptiX module.";
    if (loaded->stored->has_demangled_names)
        return "It cannot read demangled names.";
    return NULL;
}

static PtxasCommand command_for(Arena *arena, const LoadedModule *loaded, const Request *request)
{
    PtxasCommand command = ptxas_of_module(arena, loaded->stored, loaded->compilation,
                                           loaded->analysis->module.target);
    command.program = request->ptxas[0] ? request->ptxas[0]
                      : command.program ? command.program
                                        : "ptxas";
    return command;
}

AssemblerVerdict ask_assembler(Arena *arena, const LoadedModule *loaded,
                               const CheckSettings *settings)
{
    Analysis *analysis = loaded->analysis;
    const MachineCode *machine = &analysis->machine;
    AssemblerVerdict verdict = {.reason = why_not_run(loaded, settings)};
    if (verdict.reason)
        return verdict;
    PtxasCommand command = command_for(arena, loaded, &settings->request);
    if (!find_program(arena, command.program))
        return (AssemblerVerdict){.reason = "None was found. It comes with the CUDA toolkit; "
                                            "--ptxas=PATH names it."};
    run_ptxas(analysis, analysis->module.text, &command, false);
    verdict.outcome = machine->problem ? ASSEMBLER_UNDECIDED : ASSEMBLER_ACCEPTED;
    verdict.is_for_other_gpu = machine->last_run.is_for_default_gpu;
    verdict.is_relocatable = machine->is_unlinked;
    if (machine->last_run.log)
        read_diagnostics(arena, loaded, machine->last_run.log, &verdict);
    if (machine->last_run.has_refused)
        judge_refusal(arena, analysis, &verdict);
    if (verdict.outcome == ASSEMBLER_UNDECIDED && !verdict.reason)
        verdict.reason = arena_string(arena, machine->problem);
    return verdict;
}
