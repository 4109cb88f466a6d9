#include "report/views/figures.h"

const char *side_key(int side)
{
    return side == SIDE_A ? "a" : "b";
}

const char *signed_number(Output *out, int64_t value)
{
    return arena_format(out->arena, "%s%s", value > 0 ? "+" : "", with_commas(out->arena, value));
}

const char *rest_name(Arena *arena, uint32_t count, const char *noun)
{
    return arena_format(arena, "(%s)", counted(arena, count, arena_format(arena, "more %s", noun)));
}

void put_size(DocNode *map, Size size)
{
    put_integer(map, "bytes", size.bytes);
    put_integer(map, "instructions", size.instructions);
}

void put_counts(DocNode *parent, const char *key, const Counts *counts, uint32_t top)
{
    DocNode *map = put_map(parent, key);
    int64_t rest = 0;
    for (uint32_t i = 0; i < counts->rows.count; i++) {
        if (i < top)
            put_integer(map, counts->rows.items[i].name, counts->rows.items[i].count);
        else
            rest += counts->rows.items[i].count;
    }
    if (counts->rows.count > top)
        put_integer(map, "(others)", rest);
}

void put_rest(DocNode *list, const char *key, const char *name, Size size)
{
    DocNode *map = put_map(list, NULL);
    put_string(map, key, name);
    put_size(map, size);
}
