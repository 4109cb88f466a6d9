/* Where ptxas refuses for a reason that other options can meet, it is run again with those. */
#include "driver/assembler/ptxas_run.h"

#include "analyze/facts/titles.h"
#include "driver/assembler/ptxas_output.h"
#include "driver/compile/cache.h"
#include "support/os/disk.h"
#include "support/os/places.h"
#include "support/os/process.h"
#include "support/os/program.h"
#include "support/os/temporary.h"

#include <errno.h>
#include <inttypes.h>

/* Real modules take up to about a second for each few kilobytes. */
enum { LEAST_SECONDS = 120, BYTES_A_SECOND = 1000, MOST_SECONDS = 3600, LONGEST_COMPLAINT = 400 };

typedef struct {
    Arena scratch;
    Analysis *analysis;
    const char *text, *ptxas, *source, *cubin;
    const Strings *options; /* the build's */
    Cache cache;
    const char *arch; /* "75" or "90a"; NULL for the assembler's default */
    bool needs_linking, lacks_debug_data, keeps_cubin, adds_line_info;
} AssemblerJob;

/* What one run gave. */
typedef struct {
    Outcome outcome;
    const char *log;
    Text cubin; /* empty if the result comes from the cache */
    CubinParts parts;
    const char *instead_of_cubin; /* what it wrote, if that is no cubin; else NULL */
} PtxasResult;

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

static Strings all_options(AssemblerJob *job)
{
    Arena *arena = &job->scratch;
    Strings options = {0};
    if (job->arch)
        ARRAY_PUSH(arena, &options, arena_format(arena, "-arch=sm_%s", job->arch));
    ARRAY_APPEND(arena, &options, job->options);
    if (job->needs_linking)
        ARRAY_PUSH(arena, &options, "-c");
    if (job->lacks_debug_data)
        ARRAY_PUSH(arena, &options, "-O0");
    if (job->adds_line_info)
        ARRAY_PUSH(arena, &options, "-lineinfo");
    return options;
}

static PtxasResult invoke_ptxas(AssemblerJob *job)
{
    Arena *arena = &job->scratch;
    const char *first[] = {job->ptxas, "-v", "-o", job->cubin, job->source};
    Strings words = {0}, head = {first, COUNT_OF(first), 0}, options = all_options(job);
    ARRAY_APPEND(arena, &words, &head);
    ARRAY_APPEND(arena, &words, &options);
    ARRAY_PUSH(arena, &words, NULL);
    PtxasResult result = {.outcome = run_program(arena, &(Launch){.arguments = words.items,
                                                                  .seconds = time_limit(job)})};
    result.log = outcome_log(arena, &result.outcome);
    result.cubin = read_whole_file(arena, job->cubin);
    if (!read_cubin(arena, &result.cubin, &result.parts))
        result.instead_of_cubin = result.cubin.length ? "no sound 64-bit cubin" : "no machine code";
    return result;
}

static const char *cache_key(AssemblerJob *job)
{
    Arena *arena = &job->scratch;
    Strings options = all_options(job);
    const char *program = find_program(arena, job->ptxas);
    return arena_format(arena, "%s ptxas %s %zu %" PRIx64 "\n%s", PTXDIFF_VERSION,
                        program ? file_stamp(arena, program) : "", strlen(job->text),
                        hash_string(job->text), join_with(arena, &options, "\n"));
}

/* An entry holds the parts of the cubin, an empty line, and the log. */
static PtxasResult cached_or_invoked(AssemblerJob *job)
{
    Arena *arena = &job->scratch;
    const char *key = job->cache.folder ? cache_key(job) : NULL;
    CacheEntry entry;
    if (key && cache_get(arena, &job->cache, key, &(FileView){.arena = arena}, &entry)) {
        PtxasResult result = {.outcome.ending = ENDING_SUCCESS};
        result.log = read_listed_parts(arena, entry.result, &result.parts);
        return result;
    }
    PtxasResult result = invoke_ptxas(job);
    if (key && result.outcome.ending == ENDING_SUCCESS && !result.instead_of_cubin)
        cache_put(
            arena, &job->cache, key,
            &(CacheEntry){.result = arena_format(arena, "%s\n%s", list_parts(arena, &result.parts),
                                                 result.log)});
    return result;
}

static bool write_source(AssemblerJob *job)
{
    const Module *module = &job->analysis->module;
    if (!job->lacks_debug_data)
        return write_whole_file(job->source, job->text, strlen(job->text));
    char *text = arena_copy(&job->scratch, module->text, module->size);
    for (uint32_t i = 0; i < module->statements.count; i++) {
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
    if (!job->needs_linking && strstr(log, "Unresolved extern"))
        return job->needs_linking = true;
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
        const char *text = cut_to(arena, message + 2, LONGEST_COMPLAINT);
        if (!place || place > kind || job->text != job->analysis->module.text)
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
    machine->is_unlinked = job->needs_linking;
    FOR_EACH (const char *, option, job->options)
        machine->is_unlinked |= is_one_of(*option, "-c --compile-only");
    if (machine->is_unlinked)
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

/* Line info can change the machine code, so a cubin that has it stands in only if it did not. */
static void keep_cubin(AssemblerJob *job, const PtxasResult *as_built)
{
    Arena *arena = &job->scratch;
    Module *module = &job->analysis->module;
    Text cubin = as_built->cubin;
    job->adds_line_info = module->locations.count;
    if (job->adds_line_info && write_whole_file(job->source, module->text, module->size)) {
        PtxasResult traced = invoke_ptxas(job);
        if (traced.outcome.ending == ENDING_SUCCESS && !traced.instead_of_cubin &&
            equals(list_parts(arena, &traced.parts), list_parts(arena, &as_built->parts)))
            cubin = traced.cubin;
    }
    job->analysis->machine.cubin = (Text){.arena = &module->arena};
    text_add_bytes(&job->analysis->machine.cubin, cubin.bytes, cubin.length);
}

static const char *read_results(AssemblerJob *job, const PtxasResult *result)
{
    const Module *module = &job->analysis->module;
    if (result->instead_of_cubin)
        return arena_format(&job->scratch, "%s reported success on %s, but wrote %s.", job->ptxas,
                            module->name, result->instead_of_cubin);
    read_ptxas_output(job->analysis, &result->parts, result->log);
    note_options(job);
    if (job->keeps_cubin)
        keep_cubin(job, result);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->is_kernel && function->has_body &&
            !job->analysis->machine.functions[i].is_measured)
            return arena_format(&job->scratch, "%s gave no figures for %s in %s.", job->ptxas,
                                function_title(&job->scratch, module, function), module->name);
    }
    return NULL;
}

static void keep_last_run(const AssemblerJob *job, const PtxasResult *result)
{
    MachineCode *machine = &job->analysis->machine;
    machine->last_run.has_refused = result->outcome.ending == ENDING_FAILURE;
    machine->last_run.is_for_default_gpu = !job->arch;
    machine->last_run.log =
        machine->last_run.has_refused || result->outcome.ending == ENDING_SUCCESS
            ? arena_string(&job->analysis->module.arena, result->log)
            : NULL;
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
        PtxasResult result = cached_or_invoked(job);
        keep_last_run(job, &result);
        if (result.outcome.ending == ENDING_SUCCESS)
            return read_results(job, &result);
        if (result.outcome.ending != ENDING_FAILURE || !adapt_to(job, result.log))
            return describe_failure(job, &result.outcome, result.log);
    }
}

void run_ptxas(Analysis *analysis, const char *text, const PtxasCommand *command, bool is_cached)
{
    Arena *kept = &analysis->module.arena;
    AssemblerJob job = {.analysis = analysis,
                        .text = text,
                        .ptxas = command->program,
                        .options = &command->options,
                        .keeps_cubin = command->keeps_cubin};
    job.arch = command->arch ? command->arch : own_arch(&job);
    Error told_by_compiler;
    if (is_cached && !job.keeps_cubin)
        cache_open(&job.scratch, &job.cache, &told_by_compiler);
    FOR_EACH (const char *, note, &command->notes)
        ARRAY_PUSH(kept, &analysis->machine.notes, arena_string(kept, *note));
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
        analysis->machine.problem = arena_string(kept, problem);
    arena_free(&job.scratch);
}
