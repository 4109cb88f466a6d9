#include "report/views/provenance_report.h"

#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/words/confirmation.h"
#include "report/words/summary.h"
#include "support/printable.h"

bool is_quiet_branch(const Provenance *provenance, const Comparison *comparison)
{
    return provenance->branch && comparison->verdict != VERDICT_DIFFERENT;
}

const char *summary_with(Arena *arena, const Provenance *provenance, const Comparison *comparison)
{
    if (!is_quiet_branch(provenance, comparison))
        return summarize(arena, comparison);
    uint32_t compiled = provenance->branch->compiled;
    return arena_format(arena, "No change to device code between %s and %s (%s compiled).",
                        side_label(comparison, SIDE_A), side_label(comparison, SIDE_B),
                        compiled ? counted(arena, compiled, "file") : "no file");
}

void page_quiet_branch(Output *out, const Provenance *provenance, const Comparison *comparison)
{
    Text line = {.arena = out->arena};
    text_add(&line, summary_with(out->arena, provenance, comparison));
    FOR_EACH (const char *, note, &comparison->notes)
        text_format(&line, " %s", *note);
    if (out->format == FORMAT_TEXT) /* a paragraph would be wrapped */
        text_format(&out->text, "%s\n", printable(out->arena, text_string(&line)));
    else
        page_paragraph(out, NULL, text_string(&line));
}

static void put_branch(DocNode *map, const BranchScope *branch)
{
    put_string(map, "base", branch->commits[SIDE_A]);
    put_string(map, "head", branch->commits[SIDE_B]);
    put_string(map, "database", branch->database);
    put_integer(map, "compiled", branch->compiled);
}

static void put_confirmation(DocNode *map, const Confirmation *confirmation,
                             const Comparison *before)
{
    const Comparison *remaining = confirmation->remaining;
    put_strings(map, "flags", &confirmation->added);
    if (confirmation->dropped.count)
        put_strings(map, "dropped", &confirmation->dropped);
    put_string(map, "verdict", verdict_name(remaining->verdict));
    put_integer(map, "bytes", remaining_bytes(confirmation));
    put_string(map, "side", side_key(confirmation->side));
    if (remaining->verdict == VERDICT_DIFFERENT)
        put_string(map, "cause", cause_id(main_cause_of(remaining)));
    put_string(map, "text", describe_confirmation(map->arena, confirmation, before));
}

void put_provenance(DocNode *document, const Provenance *provenance, const Comparison *comparison)
{
    if (provenance->confirmation)
        put_confirmation(put_map(document, "confirmed"), provenance->confirmation, comparison);
    if (provenance->branch)
        put_branch(put_map(document, "review"), provenance->branch);
}

void page_confirmation(Output *out, const Provenance *provenance, const Comparison *comparison)
{
    const Confirmation *confirmation = provenance->confirmation;
    if (confirmation)
        page_paragraph(out,
                       confirmation->remaining->verdict == VERDICT_DIFFERENT ? "Not confirmed"
                                                                             : "Confirmed",
                       describe_confirmation(out->arena, confirmation, comparison));
}
