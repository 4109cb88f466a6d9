/* ptxas is first run as a plain build would run it. Where it refuses for a reason that other
 * options can meet, it is run again with those. */
#include "driver/assembler.h"

#include "analyze/facts/symbols.h"
#include "driver/ptxas_output.h"
#include "support/os/disk.h"
#include "support/os/process.h"
#include "support/os/program.h"
#include "support/os/temporary.h"

#include <errno.h>

/* Real modules take up to about a second for each few kilobytes. */
enum { LEAST_SECONDS = 120, BYTES_A_SECOND = 1000, MOST_SECONDS = 3600, LONGEST_COMPLAINT = 400 };

typedef struct {
    Arena scratch;
    Analysis *analysis;
    const char *ptxas, *source, *cubin;
    /* The options: */
    const char *arch; /* "75" or "90a"; NULL for the assembler's default */
    bool is_unlinked, lacks_debug_data;
} AssemblerJob;

static const char *own_arch(const AssemblerJob *job)
{
    const char *target = job->analysis->module.target;
    return target + strcspn(target, "0123456789");
}

static unsigned time_limit(const AssemblerJob *job)
{
    const char *setting = environment_value("PTXDIFF_PTXAS_SECONDS");
    if (setting && *setting && !setting[strspn(setting, "0123456789")])
        return (unsigned)MIN(strtoull(setting, NULL, 10), INT32_MAX / 1000);
    return MIN(LEAST_SECONDS + job->analysis->module.size / BYTES_A_SECOND, MOST_SECONDS);
}

static Outcome run_ptxas(AssemblerJob *job)
{
    const char *arguments[9] = {job->ptxas, "-v", "-o", job->cubin, job->source};
    size_t count = 5;
    if (job->arch)
        arguments[count++] = arena_format(&job->scratch, "-arch=sm_%s", job->arch);
    if (job->is_unlinked)
        arguments[count++] = "-c";
    if (job->lacks_debug_data)
        arguments[count++] = "-O0";
    return run_program(&job->scratch,
                       &(Launch){.arguments = arguments, .seconds = time_limit(job)});
}

static bool write_source(AssemblerJob *job)
{
    const Module *module = &job->analysis->module;
    char *text = arena_copy(&job->scratch, module->text, module->size);
    for (uint32_t i = 0; job->lacks_debug_data && i < module->statements.count; i++) {
        const Statement *statement = statement_at(module, i);
        char *start = text + statement->start,
             *comma = memchr(start, ',', statement->end - statement->start);
        if (statement->kind == STATEMENT_HEADER && comma)
            memset(comma, ' ', (size_t)(text + statement->end - 1 - comma));
    }
    return write_whole_file(job->source, text, module->size);
}

/* Returns whether there is anything new to try. */
static bool adapt_to(AssemblerJob *job, const char *log)
{
    if (job->arch && strstr(log, "option 'gpu-name'")) {
        /* CUDA 13 renamed sm_101. Other targets that it dropped still run on its default. */
        job->arch = starts_with(job->arch, "101")
                        ? arena_format(&job->scratch, "110%s", job->arch + 3)
                        : NULL;
        return true;
    }
    if (!job->is_unlinked && strstr(log, "Unresolved extern"))
        return job->is_unlinked = true;
    if (!job->lacks_debug_data && strstr(log, "Debug information not found"))
        return job->lacks_debug_data = true;
    return false;
}

/* The first complaint, without the name of the temporary file. NULL if there is none. */
static const char *complaint_in(AssemblerJob *job, const char *log)
{
    Arena *arena = &job->scratch;
    Strings lines = split_at(arena, log, '\n');
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *place = strstr(line, ", line "),
                   *kind =
                       strstr(line, " error ") ? strstr(line, " error ") : strstr(line, " fatal ");
        const char *message = kind ? strstr(kind, ": ") : NULL;
        if (!message)
            continue;
        const char *text = message + 2;
        text = strlen(text) > LONGEST_COMPLAINT ? cut_to(arena, text, LONGEST_COMPLAINT) : text;
        if (!place || place > kind)
            return text;
        unsigned long long in_module = strtoull(place + strlen(", line "), NULL, 10);
        return arena_format(arena, "%s (line %llu of the module)", text, in_module);
    }
    return NULL;
}

static const char *hint_for(AssemblerJob *job, const char *log)
{
    if (strstr(log, "'_optix_") || strstr(log, "'_rt_"))
        return ". Only OptiX itself can assemble an OptiX module.";
    if (strstr(log, "Unsupported .version") || strstr(log, "higher than default"))
        return arena_format(&job->scratch,
                            ". It needs a ptxas that knows PTX %s and %s; --ptxas=PATH names one.",
                            job->analysis->module.version, job->analysis->module.target);
    return "";
}

static const char *describe_failure(AssemblerJob *job, const Outcome *outcome, const char *log)
{
    Arena *arena = &job->scratch;
    const char *name = job->analysis->module.name, *complaint = complaint_in(job, log);
    if (outcome->ending == ENDING_NOT_STARTED)
        return arena_format(
            arena, "cannot run %s: %s. It comes with the CUDA toolkit; --ptxas=PATH names it.",
            job->ptxas, outcome->reason);
    if (outcome->ending == ENDING_TIME_LIMIT)
        return arena_format(
            arena,
            "%s did not finish %s in %s, and was stopped. PTXDIFF_PTXAS_SECONDS sets that limit.",
            job->ptxas, name, counted(arena, time_limit(job), "second"));
    if (complaint)
        return arena_format(arena, "ptxas refused %s: %s%s", name, complaint, hint_for(job, log));
    int length = (int)MIN(strcspn(log, "\n"), LONGEST_COMPLAINT);
    return arena_format(arena, "%s failed on %s (%s), and said %s%.*s", job->ptxas, name,
                        outcome->reason, length ? "only: " : "nothing.", length, log);
}

static void note_options(const AssemblerJob *job)
{
    Module *module = &job->analysis->module;
    Arena *arena = &module->arena;
    MachineCode *machine = &job->analysis->machine;
    machine->is_unlinked = job->is_unlinked;
    if (job->is_unlinked)
        ARRAY_PUSH(arena, &machine->notes,
                   "ptxas ran with -c on a module that needs linking. Its figures leave out what "
                   "other modules define, and the linker may raise the registers.");
    if (job->lacks_debug_data)
        ARRAY_PUSH(arena, &machine->notes,
                   "ptxas ran with -O0 on a debug build that has lost its debug sections. The "
                   "figures of the real build may differ.");
    if (!job->arch && machine->arch)
        ARRAY_PUSH(arena, &machine->notes,
                   arena_format(arena, "This ptxas cannot build for %s, so its figures are for %s.",
                                module->target, machine->arch));
}

static const char *read_results(AssemblerJob *job, const char *log)
{
    const Module *module = &job->analysis->module;
    Text cubin = read_whole_file(&job->scratch, job->cubin);
    CubinParts parts = {0};
    if (!read_cubin(&job->scratch, &cubin, &parts))
        return arena_format(&job->scratch, "%s reported success on %s, but wrote %s.", job->ptxas,
                            module->name,
                            cubin.length ? "no sound 64-bit cubin" : "no machine code");
    read_ptxas_output(job->analysis, &parts, log);
    note_options(job);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->is_kernel && function->has_body &&
            !job->analysis->machine.functions[i].is_measured)
            return arena_format(&job->scratch, "%s gave no figures for %s in %s.", job->ptxas,
                                short_name(&job->scratch, name_text(module, function->name)),
                                module->name);
    }
    return NULL;
}

/* Returns the problem, or NULL. */
static const char *try_to_assemble(AssemblerJob *job)
{
    if (job->analysis->module.is_fragment)
        return arena_format(&job->scratch, "ptxas needs a whole module, and %s is a fragment.",
                            job->analysis->module.name);
    for (;;) {
        if (!write_source(job))
            return arena_format(&job->scratch, "cannot write a temporary file for ptxas: %s",
                                strerror(errno));
        Outcome outcome = run_ptxas(job);
        const char *log = outcome_log(&job->scratch, &outcome);
        if (outcome.ending == ENDING_SUCCESS)
            return read_results(job, log);
        if (outcome.ending != ENDING_FAILURE || !adapt_to(job, log))
            return describe_failure(job, &outcome, log);
    }
}

void assemble(Analysis *analysis, const Request *request)
{
    if (!request->ptxas)
        return;
    AssemblerJob job = {.analysis = analysis, .ptxas = request->ptxas};
    job.arch = own_arch(&job);
    const char *problem;
    TemporaryFolder folder;
    if (temporary_open(&folder, &job.scratch)) {
        job.source = temporary_file(&folder, "module.ptx");
        job.cubin = temporary_file(&folder, "module.cubin");
        problem = try_to_assemble(&job);
        temporary_close(&folder);
    } else {
        problem = arena_format(&job.scratch, "cannot make a temporary folder for ptxas: %s",
                               strerror(errno));
    }
    if (problem)
        analysis->machine.problem = arena_string(&analysis->module.arena, problem);
    arena_free(&job.scratch);
}
