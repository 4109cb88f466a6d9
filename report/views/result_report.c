#include "report/views/result_report.h"

#include "report/views/figures.h"
#include "report/words/result_words.h"

void put_results(DocNode *map, const ResultRow *row)
{
    const char *conditions = same_when(map->arena, row);
    put_string(map, "results", results_name(results_of(&row->proof)));
    if (conditions)
        put_string(map, "same_when", conditions);
}

static void put_places(DocNode *parent, const char *key, const char *const places[SIDES])
{
    DocNode *map = places[SIDE_A] || places[SIDE_B] ? put_map(parent, key) : NULL;
    for (int side = 0; side < SIDES; side++)
        if (places[side])
            put_string(map, side_key(side), places[side]);
}

static void put_operations(DocNode *list, const Precision *precision)
{
    for (int side = 0; side < SIDES; side++) {
        Inexactnesses own = precision->only[side] | losses_of(precision, side);
        for (Inexactness i = 0; i < INEXACTNESS_COUNT; i++) {
            if (!(own & inexactness_bit(i)))
                continue;
            put_string(put_map(list, NULL), "side", side_key(side));
            put_string(list->last, "operation", inexactness_name(i));
            put_string(list->last, "error", stated_error(i));
        }
    }
}

static void put_proof(DocNode *map, const ResultRow *row)
{
    const Precision *precision = &row->proof.precision;
    put_string(map, "function", row->function);
    if (row->file)
        put_string(map, "file", row->file);
    put_results(map, row);
    put_string(map, "text",
               arena_format(map->arena, "The results are %s%s.", results_text(map->arena, row),
                            row->is_by_assembler ? ": the machine code is the same" : ""));
    put_places(map, "differs_at", row->odd_places);
    if (conditional_results(&row->proof) != RESULTS_ROUNDING)
        return;
    if (less_exact_side(precision) != NO_SIDE)
        put_string(map, "less_exact", side_key(less_exact_side(precision)));
    put_places(map, "rounds_at", row->rounding_places);
    put_operations(put_list(map, "operations"), precision);
}

void put_proofs(DocNode *list, const ResultRows *rows)
{
    FOR_EACH (const ResultRow, row, rows)
        put_proof(put_map(list, NULL), row);
}
