#include "driver/branch/renames.h"

#include "analyze/facts/place.h"
#include "support/hash.h"

enum { LEAST_LIKENESS = 50, SAME_NAME = 30, SHORTEST_TELLING_LINE = 4 };

typedef struct {
    Unit *unit;
    ARRAY(uint64_t) lines; /* hashed and sorted */
} Lone;

typedef ARRAY(Lone) Lones;

typedef struct {
    Unit *removed, *added;
    uint32_t likeness;
} Rename;

static int compare_hashes(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static Lones lone_units(Arena *arena, const Snapshot *snapshot, const Units *units, int side)
{
    Lones lones = {0};
    FOR_EACH (Unit, unit, units) {
        if (unit->paths[side ^ 1])
            continue;
        Lone lone = {.unit = unit};
        Text text = snapshot_read(arena, snapshot, unit->paths[side]);
        Strings lines = split_at(arena, text_string(&text), '\n');
        FOR_EACH (const char *, line, &lines) {
            const char *code = *line + strspn(*line, " \t");
            if (strcspn(code, "\r") >= SHORTEST_TELLING_LINE)
                ARRAY_PUSH(arena, &lone.lines, hash_bytes(code, strcspn(code, "\r")));
        }
        ARRAY_SORT(&lone.lines, compare_hashes);
        ARRAY_PUSH(arena, &lones, lone);
    }
    return lones;
}

/* In percent, and more for the same name. */
static uint32_t likeness_of(const Lone *a, const Lone *b)
{
    uint32_t shared = 0;
    for (uint32_t i = 0, j = 0; i < a->lines.count && j < b->lines.count;) {
        int order = COMPARE(a->lines.items[i], b->lines.items[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    bool has_same_name =
        equals(without_folders(unit_name(a->unit)), without_folders(unit_name(b->unit)));
    return 200 * shared / MAX(a->lines.count + b->lines.count, 1) + (has_same_name ? SAME_NAME : 0);
}

static int compare_renames(const void *a, const void *b)
{
    const Rename *first = a, *second = b;
    return first->likeness != second->likeness ? COMPARE(second->likeness, first->likeness)
           : first->removed != second->removed ? COMPARE(first->removed, second->removed)
                                               : COMPARE(first->added, second->added);
}

void join_renamed_units(Review *review)
{
    Arena *arena = review->arena;
    Units *units = &review->units;
    Lones removed = lone_units(arena, &review->snapshots[SIDE_A], units, SIDE_A);
    Lones added = lone_units(arena, &review->snapshots[SIDE_B], units, SIDE_B);
    ARRAY(Rename) renames = {0};
    FOR_EACH (const Lone, a, &removed) {
        FOR_EACH (const Lone, b, &added) {
            uint32_t likeness = likeness_of(a, b);
            if (likeness >= LEAST_LIKENESS)
                ARRAY_PUSH(arena, &renames, (Rename){a->unit, b->unit, likeness});
        }
    }
    ARRAY_SORT(&renames, compare_renames);
    FOR_EACH (const Rename, rename, &renames) {
        if (rename->removed->paths[SIDE_A] && !rename->added->paths[SIDE_A]) {
            rename->added->paths[SIDE_A] = rename->removed->paths[SIDE_A];
            rename->added->listed[SIDE_A] = rename->removed->listed[SIDE_A];
            rename->removed->paths[SIDE_A] = NULL;
        }
    }
    uint32_t kept = 0;
    FOR_EACH (const Unit, unit, units)
        if (unit_name(unit))
            units->items[kept++] = *unit;
    units->count = kept;
}
