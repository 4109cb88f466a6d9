#include "analyze/compare/counts.h"

#include "support/hash.h"
#include "support/text.h"

void counts_add(Arena *arena, Counts *counts, const char *name, int64_t count)
{
    uint32_t row = *map_at(arena, &counts->row_of_name, hash_string(name), counts->rows.count);
    if (row == counts->rows.count)
        ARRAY_PUSH(arena, &counts->rows, (Count){name, 0});
    counts->rows.items[row].count += count;
}

void counts_add_all(Arena *arena, Counts *total, const Counts *part)
{
    uint32_t first_new = total->rows.count;
    FOR_EACH (const Count, row, &part->rows)
        counts_add(arena, total, row->name, row->count);
    for (uint32_t i = first_new; i < total->rows.count; i++)
        total->rows.items[i].name = arena_string(arena, total->rows.items[i].name);
}

static int compare_counts(const void *left, const void *right)
{
    const Count *a = left, *b = right;
    bool is_call_a = a->count && ends_with(a->name, "()"),
         is_call_b = b->count && ends_with(b->name, "()");
    if (is_call_a != is_call_b)
        return is_call_a ? -1 : 1;
    return llabs(a->count) != llabs(b->count) ? COMPARE(llabs(b->count), llabs(a->count))
                                              : strcmp(a->name, b->name);
}

void counts_sort(Counts *counts)
{
    ARRAY_SORT(&counts->rows, compare_counts);
    while (counts->rows.count && !ARRAY_LAST(&counts->rows)->count)
        counts->rows.count--;
}

int64_t counts_total(const Counts *counts)
{
    int64_t total = 0;
    FOR_EACH (const Count, row, &counts->rows)
        total += row->count;
    return total;
}
