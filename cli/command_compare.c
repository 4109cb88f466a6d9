/* `ptxdiff A B` and `ptxdiff review`, with their gates. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "driver/branch/branch.h"
#include "driver/confirm/confirm.h"
#include "driver/run.h"
#include "driver/source/quotes.h"
#include "report/views/comparison_report.h"
#include "report/words/change_text.h"

/* A gate that needs the assembler asks for it. */
static bool read_gates(Arena *arena, const Options *options, Gates *gates, Request *request,
                       Error *error)
{
    *gates = (Gates){.denies_difference = options->exit_code, .ignored = options->ignored};
    for (uint32_t i = 0; i < options->denied.count; i++)
        if (!deny(gates, options->denied.items[i], error))
            return false;
    for (uint32_t i = 0; i < options->required.count; i++)
        if (!require(gates, options->required.items[i], error))
            return false;
    for (uint32_t i = 0; i < options->growth_limits.count; i++)
        if (!limit_growth(arena, gates, options->growth_limits.items[i], error))
            return false;
    request->needs_proofs = gates->required;
    return settle_assembler(gates, &request->assembles, error);
}

static Status report_failures(Arena *arena, const Failures *failures, Error *error)
{
    Text reasons = {.arena = arena};
    FOR_EACH (const Failure, failure, failures) {
        text_separate(&reasons, "\n");
        text_format(&reasons, "ptxdiff: failed --%s: %s", failure->gate,
                    failure_text(arena, failure));
    }
    fail(error, "%s", text_string(&reasons));
    return failures->count ? STATUS_GATE_FAILED : STATUS_OK;
}

static Status write_report(const Options *options, const Gates *gates, const Comparison *comparison,
                           Provenance provenance, Output *out, Error *error)
{
    ComparisonReport report = {comparison,
                               apply_gates(out->arena, gates, comparison, provenance.branch),
                               options->top, options->patch, provenance};
    write_comparison(out, &report);
    return report_failures(out->arena, &report.failures, error);
}

Status run_compare(const Options *options, Output *out, Error *error)
{
    Arena *arena = out->arena;
    Gates gates;
    Sources sources;
    Confirmation confirmation;
    Comparison *comparison = ARENA_NEW(arena, Comparison, 1);
    Request request = request_from(options);
    if (!read_gates(arena, options, &gates, &request, error) ||
        !compile_sources(arena, options->operands.items, SIDES, &options->compile, &request,
                         &sources, error) ||
        !compare_paths(arena, sources.operands, &request, comparison, error) ||
        (options->confirm &&
         !confirm(arena, &sources, comparison, &options->compile, &request, &confirmation, error)))
        return STATUS_BAD_INPUT;
    SourceOrigin origins[SIDES] = {{.is_on_disk = is_compiled(&sources, SIDE_A)},
                                   {.is_on_disk = is_compiled(&sources, SIDE_B)}};
    quote_sources(arena, origins, comparison);
    comparison->has_added_line_info = sources.has_added_line_info;
    Provenance provenance = {.confirmation = options->confirm ? &confirmation : NULL};
    return write_report(options, &gates, comparison, provenance, out, error);
}

Status run_review(const Options *options, Output *out, Error *error)
{
    Gates gates;
    BranchScope scope;
    Comparison *comparison = ARENA_NEW(out->arena, Comparison, 1);
    Request request = request_from(options);
    CompileOptions compile = options->compile;
    compile.announce = progress_say;
    compile.announce_context = options->progress;
    if (!read_gates(out->arena, options, &gates, &request, error) ||
        !compare_branch(out->arena, options->operands, options->ignored, &compile, &request,
                        comparison, &scope, error))
        return STATUS_BAD_INPUT;
    return write_report(options, &gates, comparison, (Provenance){.branch = &scope}, out, error);
}
