#include "report/views/loop_report.h"

#include "analyze/facts/symbols.h"
#include "report/format/page.h"
#include "report/views/figures.h"

void put_loops(DocNode *function, const LoopProfiles *loops)
{
    DocNode *list = loops->count ? put_list(function, "loops") : NULL;
    FOR_EACH (const LoopProfile, loop, loops) {
        DocNode *map = put_map(list, NULL);
        put_integer(map, "line", loop->line);
        if (loop->source)
            put_string(map, "source", loop->source);
        put_integer(map, "depth", loop->depth);
        if (loop->trips)
            put_integer(map, "trips", (int64_t)MIN(loop->trips, INT64_MAX));
        if (loop->step)
            put_integer(map, "step", loop->step);
        for (WorkKind kind = 0; kind < WORK_KIND_COUNT; kind++)
            put_integer(map, work_kind_name(kind), loop->work[kind]);
    }
}

static void add_row(Output *out, Table *table, const char *function, const LoopProfile *loop)
{
    Arena *arena = out->arena;
    const uint32_t *work = loop->work;
    TABLE_ROW(out, table, with_commas(arena, loop->depth),
              loop->trips ? with_commas(arena, (int64_t)MIN(loop->trips, INT64_MAX)) : "?",
              with_commas(arena, work[WORK_LOADS]),
              with_commas(arena, work[WORK_STORES] + work[WORK_ATOMICS]),
              with_commas(arena, work[WORK_ARITHMETIC]), with_commas(arena, work[WORK_BARRIERS]),
              arena_format(arena, "%s, line %u%s%s", function, loop->line, loop->source ? ", " : "",
                           loop->source ? loop->source : ""));
}

Table loop_table(Output *out, const Profile *profile, uint32_t top, LoopProfiles *listed)
{
    static const Column COLUMNS[] = {{"depth", COLUMN_NUMBER},
                                     {"iterations", COLUMN_NUMBER},
                                     {"loads", COLUMN_NUMBER},
                                     {"stores", COLUMN_NUMBER},
                                     {"arithmetic", COLUMN_NUMBER},
                                     {"barriers", COLUMN_NUMBER},
                                     {"one iteration of the loop in", COLUMN_CODE}};
    Table table = TABLE_OF(COLUMNS);
    uint32_t functions = 0, rest = 0;
    FOR_EACH (const FunctionProfile, function, &profile->functions) {
        uint32_t shown =
            function->loops.count && functions++ < top ? MIN(function->loops.count, top) : 0;
        for (uint32_t i = 0; i < shown; i++) {
            add_row(out, &table, short_name(out->arena, function->name), &function->loops.items[i]);
            ARRAY_PUSH(out->arena, listed, function->loops.items[i]);
        }
        rest += function->loops.count - shown;
    }
    if (rest)
        TABLE_ROW(out, &table, "", "", "", "", "", "", rest_name(out->arena, rest, "loop"));
    return table;
}
