#include "report/views/provenance_report.h"

#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/words/confirmation.h"
#include "report/words/review_words.h"
#include "report/words/summary.h"
#include "support/printable.h"

bool is_quiet_branch(const Provenance *provenance, const Comparison *comparison)
{
    return provenance->branch && comparison->verdict != VERDICT_DIFFERENT;
}

Summary summary_with(Arena *arena, const Provenance *provenance, const Comparison *comparison)
{
    SummaryDraft draft = {.arena = arena};
    if (provenance->branch)
        draft_review(&draft, provenance->branch, comparison);
    else
        draft_comparison(&draft, comparison);
    Summary summary = finish_draft(&draft);
    Strings notes = all_notes(arena, comparison);
    add_new_strings(arena, &notes, &summary.notes);
    return (Summary){summary.text, notes};
}

void page_unreviewed(Output *out, const Provenance *provenance)
{
    enum { MOST_LISTED = 20 };
    Strings items = {0};
    uint32_t count = provenance->branch ? provenance->branch->unreviewed.count : 0;
    for (uint32_t i = 0; i < MIN(count, MOST_LISTED); i++) {
        const Unreviewed *file = &provenance->branch->unreviewed.items[i];
        ARRAY_PUSH(out->arena, &items, arena_format(out->arena, "%s: %s", file->path, file->why));
    }
    if (count > MOST_LISTED)
        ARRAY_PUSH(
            out->arena, &items,
            arena_format(out->arena, "%u more, which --format yaml lists.", count - MOST_LISTED));
    page_list(out, &items);
}

void page_quiet_branch(Output *out, const Provenance *provenance, const Comparison *comparison)
{
    Text line = {.arena = out->arena};
    text_add(&line, summary_with(out->arena, provenance, comparison).text);
    FOR_EACH (const char *, note, &comparison->notes)
        text_format(&line, " %s", *note);
    /* A paragraph would be wrapped. */
    if (out->format == FORMAT_TEXT && !provenance->branch->unreviewed.count)
        text_format(&out->text, "%s\n", printable(out->arena, text_string(&line)));
    else
        page_paragraph(out, NULL, text_string(&line));
    page_unreviewed(out, provenance);
}

static void put_flag_change(DocNode *map, const FlagChange *change)
{
    put_strings(map, "added", &change->added);
    put_strings(map, "dropped", &change->dropped);
    put_strings(map, "files", &change->files);
    put_strings(map, "build_files", &change->build_files);
}

static void put_branch(DocNode *map, const BranchScope *branch)
{
    put_string(map, "base", branch->commits[SIDE_A]);
    put_string(map, "head", branch->commits[SIDE_B]);
    put_string(map, "database", branch->database);
    put_bool(map, "configured", branch->is_configured);
    put_integer(map, "compiled", branch->compiled);
    DocNode *unreviewed = put_list(map, "unreviewed");
    FOR_EACH (const Unreviewed, file, &branch->unreviewed) {
        put_string(put_map(unreviewed, NULL), "path", file->path);
        put_string(unreviewed->last, "why", file->why);
    }
    if (branch->ignored.count)
        put_strings(map, "ignored", &branch->ignored);
    DocNode *flags = branch->flag_changes.count ? put_list(map, "flags") : NULL;
    FOR_EACH (const FlagChange, change, &branch->flag_changes)
        put_flag_change(put_map(flags, NULL), change);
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
