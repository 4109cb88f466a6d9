#include "report/views/hazard_report.h"

#include "report/views/figures.h"
#include "report/views/fix_report.h"
#include "report/words/hazard_words.h"

enum { EVIDENCE_IN_DOCUMENT = 5 };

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
