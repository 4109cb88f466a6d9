#include "report/views/hazard_report.h"

#include "report/format/page.h"
#include "report/views/figures.h"
#include "report/views/fix_report.h"
#include "report/words/hazard_words.h"

enum { EVIDENCE_IN_DOCUMENT = 5, EVIDENCE_ON_PAGE = 3 };

static Strings first_evidence(Arena *arena, const HazardRow *row, uint32_t most)
{
    Strings lines = {0};
    for (uint32_t i = 0; i < row->evidence->count && lines.count < most; i++)
        add_new_string(arena, &lines, row->evidence->items[i].text);
    return lines;
}

static void put_words(DocNode *map, const HazardRow *row, Fix fix)
{
    Strings lines = first_evidence(map->arena, row, EVIDENCE_IN_DOCUMENT);
    put_string(map, "why", why_for(row->wording, fix.producer));
    put_strings(map, "evidence", &lines);
    const char *assumption = hazard_assumption(map->arena, row);
    if (assumption)
        put_string(map, "assumes", assumption);
    put_fix(map, fix);
    put_string(map, "tradeoff", hazard_tradeoff(map->arena, row, fix.producer));
}

void put_hazards(DocNode *document, const Comparison *comparison)
{
    DocNode *list = put_list(document, "hazards");
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows) {
        DocNode *map = put_map(list, NULL);
        put_string(map, "id", row->wording->id);
        put_string(map, "side", side_key(row->side));
        put_string(map, "weight", row->heavy ? "heavy" : "light");
        put_integer(map, "a", row->result->count[SIDE_A]);
        put_integer(map, "b", row->result->count[SIDE_B]);
        put_words(map, row, hazard_fix(map->arena, comparison, row));
    }
}

void put_profile_hazards(DocNode *document, const Profile *profile)
{
    DocNode *list = put_list(document, "hazards");
    HazardRows rows = rank_hazards(&profile->hazards);
    FOR_EACH (const HazardRow, row, &rows) {
        DocNode *map = put_map(list, NULL);
        put_string(map, "id", row->wording->id);
        put_integer(map, "count", row->result->count[row->side]);
        put_words(map, row, fix_for_file(map->arena, row->wording, profile));
    }
}

static void page_row(Output *out, const HazardRow *row, const char *label, Fix fix, bool is_brief)
{
    const char *assumption = hazard_assumption(out->arena, row);
    if (is_brief) {
        page_paragraph(out, label,
                       arena_format(out->arena, "%s. %s%s%s", row->evidence->items[0].text,
                                    assumption ? assumption : "", assumption ? " " : "", fix.text));
        return;
    }
    Strings points = first_evidence(out->arena, row, EVIDENCE_ON_PAGE);
    if (assumption)
        ARRAY_PUSH(out->arena, &points, assumption);
    page_paragraph(out, label, why_for(row->wording, fix.producer));
    page_list(out, &points);
    if (row->evidence->items->is_intended)
        return;
    page_fix(out, fix);
    page_paragraph(out, "Trade-off", tradeoff_of(row->wording, fix.producer));
}

void page_hazards(Output *out, const Comparison *comparison, bool is_brief)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows) {
        bool is_first = row == rows.items;

        page_row(out, row,
                 arena_format(out->arena, "Hazard %s in %s", row->wording->id,
                              row->side == SIDE_A ? "A" : "B"),
                 hazard_fix(out->arena, comparison, row),
                 out->format == FORMAT_TEXT && !(is_first && (row->heavy || !is_brief)));
    }
}

void page_new_hazards(Output *out, const Comparison *comparison, bool are_heavy)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    FOR_EACH (const HazardRow, row, &rows)
        if (row->side == SIDE_B && (row->heavy != NULL) == are_heavy)
            page_row(out, row, arena_format(out->arena, "Hazard %s in B", row->wording->id),
                     hazard_fix(out->arena, comparison, row), false);
}

void page_profile_hazards(Output *out, const Profile *profile, uint32_t top)
{
    HazardRows rows = rank_hazards(&profile->hazards);
    Text rest = {.arena = out->arena};
    for (uint32_t i = 0; i < rows.count; i++) {
        const HazardRow *row = &rows.items[i];
        if (i < top) {
            page_row(out, row, arena_format(out->arena, "Hazard %s", row->wording->id),
                     fix_for_file(out->arena, row->wording, profile),
                     out->format == FORMAT_TEXT && i > 0);
            continue;
        }
        text_separate(&rest, ", ");
        text_add(&rest, row->wording->id);
    }
    if (rest.length)
        page_paragraph(out, "Lighter hazards", text_string(&rest));
}
