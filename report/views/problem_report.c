#include "report/views/problem_report.h"

#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/finding.h"
#include "report/views/fix_report.h"
#include "report/words/problem_words.h"

void put_witness(DocNode *map, const Problem *problem)
{
    const Sighting *sighting = problem->sighting;
    if (!sighting)
        return;
    if (sighting->assumes)
        put_string(map, "assumes", sighting->assumes);
    DocNode *witness = put_map(map, "witness");
    put_string(witness, "block", sighting->block);
    if (sighting->array)
        put_string(witness, "array", sighting->array);
    if (sighting->kind != WITNESS_DIVERGENCE)
        put_integer(witness, "offset", sighting->offset);
    DocNode *threads = put_list(witness, "threads");
    for (int i = 0; i < (sighting->kind <= WITNESS_DIVERGENCE ? 2 : 1); i++) {
        DocNode *thread = put_map(threads, NULL);
        put_string(thread, "thread", sighting->threads[i].thread);
        put_string(thread, "does", deed_name(sighting->threads[i].deed));
        put_integer(thread, "line", sighting->threads[i].line);
        if (sighting->threads[i].source)
            put_string(thread, "source", sighting->threads[i].source);
    }
}

static Fix row_fix(Arena *arena, const Comparison *comparison, const ProblemRow *row)
{
    return problem_fix(arena, &row->problem, comparison->profiles[row->side].build.producer);
}

void put_problems(DocNode *document, const Comparison *comparison)
{
    DocNode *list = put_list(document, "problems");
    FOR_EACH (const ProblemRow, row, &comparison->problems.rows) {
        DocNode *map = put_map(list, NULL);
        put_string(map, "id", check_wording(row->problem.id)->id);
        put_string(map, "side", side_key(row->side));
        put_string(map, "severity", severity_name(row->problem.severity));
        put_string(map, "function", row->problem.function);
        if (row->instances > 1)
            put_integer(map, "instances", row->instances);
        if (row->file)
            put_string(map, "file", row->file);
        put_integer(map, "line", row->problem.line);
        put_string(map, "message", row->problem.message);
        put_witness(map, &row->problem);
        put_fix(map, row_fix(map->arena, comparison, row));
    }
}

void page_problems_left_out(Output *out, const Comparison *comparison, uint32_t top)
{
    uint32_t count = comparison->problems.rows.count;
    if (count > top)
        page_paragraph(out, NULL,
                       arena_format(out->arena, "--format yaml lists %s.",
                                    counted(out->arena, count - top, "more problem")));
}

void page_problems(Output *out, const Comparison *comparison, uint32_t top)
{
    Findings findings = problem_findings(out->arena, comparison, top);
    const char *last_fix = "";
    FOR_EACH (const ShownFinding, finding, &findings) {
        if (!finding->is_in_summary)
            page_paragraph(out, finding->label, finding->brief);
        if (finding->fix.text && !equals(finding->fix.text, last_fix))
            page_paragraph(out, arena_format(out->arena, "Fix for %s", finding->wording.id),
                           last_fix = finding->fix.text);
    }
    page_problems_left_out(out, comparison, top);
}
