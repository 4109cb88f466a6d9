/* The comparison as YAML and JSON have it. */
#include "analyze/compare/outlook.h"
#include "report/views/assembly_report.h"
#include "report/views/change_report.h"
#include "report/views/comparison_report.h"
#include "report/views/figures.h"
#include "report/views/fix_report.h"
#include "report/views/hazard_report.h"
#include "report/views/main_loop_report.h"
#include "report/views/patch_report.h"
#include "report/views/problem_report.h"
#include "report/views/profile_report.h"
#include "report/views/result_report.h"
#include "report/views/sass_report.h"
#include "report/words/change_text.h"
#include "report/words/summary.h"

enum { MOST_MIX_ROWS = 10 };

static Strings evidence_lines(Arena *arena, const EvidenceList *evidence, uint32_t most)
{
    Strings lines = {0};
    for (uint32_t i = 0; i < evidence->count && lines.count < most; i++)
        add_new_string(arena, &lines, evidence->items[i].text);
    return lines;
}

static void put_evidence(DocNode *map, const EvidenceList *evidence)
{
    Strings lines = evidence_lines(map->arena, evidence, MOST_EVIDENCE_SHOWN);
    put_strings(map, "evidence", &lines);
}

static void put_delta(DocNode *parent, const Comparison *comparison)
{
    DocNode *map = put_map(parent, "delta");
    int64_t before = comparison->profiles[SIDE_A].size.bytes;
    put_integer(map, "bytes", comparison_delta(comparison).bytes);
    if (before)
        put_real(map, "ratio", (double)comparison->profiles[SIDE_B].size.bytes / (double)before);
    else
        put_string(map, "ratio", NULL);
    put_integer(map, "instructions", comparison_delta(comparison).instructions);
}

static void put_cause(DocNode *map, const Comparison *comparison, CauseId cause)
{
    const CauseResult *result = &comparison->causes[cause];
    put_string(map, "id", cause_id(cause));
    put_size(map, result->size);
    put_string(map, "confidence", confidence_name(result->confidence));
    put_string(map, "side", side_key(side_with_cause(result)));
    put_string(map, "why", cause_why(comparison, cause));
    put_evidence(map, &result->evidence);
    put_fix(map, cause_fix(map->arena, comparison, cause));
    put_string(map, "tradeoff", cause_tradeoff(map->arena, comparison, cause));
}

static void put_findings(DocNode *document, const Comparison *comparison)
{
    DocNode *causes = put_list(document, "causes");
    Ranking ranking = rank_causes(comparison);
    for (uint32_t i = 0; i < ranking.count; i++)
        put_cause(put_map(causes, NULL), comparison, ranking.ids[i]);
    put_size(put_map(document, "unexplained"), comparison->unexplained);
    put_hazards(document, comparison);
    put_main_loops(document, &comparison->hazards.main_loops);
}

static void put_config_setting(DocNode *map, const ConfigChange *change,
                               const ConfigSetting *setting)
{
    put_string(map, "name", setting->name);
    for (int side = 0; side < SIDES; side++)
        put_string(map, side_key(side), setting->values[side]);
    if (setting->argument)
        put_string(map, "argument", setting->argument);
    put_string(map, "function", change->function);
    if (change->file)
        put_string(map, "file", change->file);
}

static void put_settings(DocNode *list, const Comparison *comparison)
{
    FOR_EACH (const SettingChange, setting, &comparison->settings) {
        DocNode *map = put_map(list, NULL);
        put_string(map, "name", setting->name);
        for (int side = 0; side < SIDES; side++) {
            const char *key = side_key(side);
            if (setting->is_flag)
                put_bool(map, key, equals(setting->values[side], "true"));
            else
                put_string(map, key, setting->values[side]);
        }
    }
    FOR_EACH (const ConfigChange, change, &comparison->configs)
        FOR_EACH (const ConfigSetting, setting, &change->settings)
            put_config_setting(put_map(list, NULL), change, setting);
}

static void put_function(DocNode *map, const FunctionChange *function)
{
    put_string(map, "name", function->name);
    put_string(map, "status", change_name(function->change));
    put_size(map, function->size);
    if (function->old_name)
        put_string(map, "was", function->old_name);
    if (function->instances > 1)
        put_integer(map, "instances", function->instances);
    if (function->file)
        put_string(map, "file", function->file);
    put_string(map, "cause", cause_id(function->cause));
    if (function->results)
        put_results(map, function->results);
    if (function->mix.rows.count)
        put_counts(map, "mix", &function->mix, MOST_MIX_ROWS);
}

static void put_line(DocNode *map, const LineChange *line)
{
    put_string(map, "source", line->source);
    put_size(map, line->size);
    if (line->inlined_at)
        put_string(map, "inlined_at", line->inlined_at);
    put_string(map, "function", line->function);
    if (line->is_estimate)
        put_bool(map, "estimated", true);
}

static void put_file(DocNode *map, const FileChange *file)
{
    put_string(map, "path", file->path);
    put_string(map, "status", change_name(file->change));
    put_size(map, file->size);
    if (file->old_path)
        put_string(map, "was", file->old_path);
    for (int side = 0; side < SIDES; side++)
        if (file->cached_at[side])
            put_string(map, side == SIDE_A ? "a_path" : "b_path", file->cached_at[side]);
    put_string(map, "verdict", verdict_name(file->verdict));
    if (file->change != UNCHANGED)
        put_string(map, "cause", cause_id(file->cause));
}

static void put_lists(DocNode *document, const Comparison *comparison, uint32_t top)
{
    if (comparison->is_of_folders) {
        DocNode *files = put_list(document, "files");
        FOR_EACH (const FileChange, file, &comparison->files)
            put_file(put_map(files, NULL), file);
    }
    DocNode *functions = put_list(document, "functions");
    PUT_LARGEST(functions, &comparison->functions, top, put_function, "name", "function");
    if (comparison->functions.count > top)
        put_string(functions->last, "status", change_name(CHANGED));
    if (comparison->lines.count) {
        DocNode *lines = put_list(document, "source_lines");
        PUT_LARGEST(lines, &comparison->lines, top, put_line, "source", "line");
    }
}

static void put_failures(DocNode *list, const Failures *failures)
{
    FOR_EACH (const Failure, failure, failures) {
        put_string(put_map(list, NULL), "gate", failure->gate);
        put_string(list->last, "reason", failure_text(list->arena, failure));
    }
}

static void put_ptx(DocNode *document, const ComparisonReport *report)
{
    const Comparison *comparison = report->comparison;
    put_delta(document, comparison);
    put_proofs(put_list(document, "proofs"), &comparison->results);
    put_changes(document, &comparison->changes);
    put_findings(document, comparison);
    put_assembly_diff(document, &comparison->assembly, report->top);
    put_settings(put_list(document, "settings"), comparison);
    put_lists(document, comparison, report->top);
    put_profile(put_map(document, "a"), &comparison->profiles[SIDE_A], report->top);
    put_profile(put_map(document, "b"), &comparison->profiles[SIDE_B], report->top);
    if (report->has_patch)
        put_patch(document, &comparison->patches.patch);
}

void write_comparison_document(Output *out, const ComparisonReport *report)
{
    const Comparison *comparison = report->comparison;
    DocNode *document = document_new(out->arena);
    Summary summary = summary_with(out->arena, &report->provenance, comparison);
    put_string(document, "verdict", verdict_name(comparison->verdict));
    put_string(document, "summary", summary.text);
    put_string(document, "outlook", outlook_name(outlook_of(comparison)));
    put_string(document, "results",
               results_name(overall_results(comparison, report->provenance.branch)));
    put_provenance(document, &report->provenance, comparison);
    if (report->failures.count)
        put_failures(put_list(document, "failed_gates"), &report->failures);
    if (summary.notes.count)
        put_strings(document, "notes", &summary.notes);
    put_problems(document, comparison);
    if (comparison->lacks_ptx) {
        for (int side = 0; side < SIDES; side++)
            put_string(put_map(document, side_key(side)), "path", comparison->profiles[side].path);
    } else {
        put_ptx(document, report);
    }
    put_sass_diff(document, &comparison->sass, report->top);
    write_document(out, document);
}
