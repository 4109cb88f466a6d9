#include "analyze/compare/change_rows.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/listings.h"
#include "analyze/facts/titles.h"
#include "support/hash.h"
#include "support/map.h"

/* All that is told of one function or template. */
typedef struct {
    uint32_t index;
    ChangeKind gravest;
    bool is_lone;
    int64_t bytes;
    uint32_t rows_of_kind[CHANGE_KIND_COUNT];
} Family;

static void keep_row(Arena *arena, ChangeRow *row)
{
    KEEP_STRINGS(arena, &row->function, &row->pattern, &row->family, &row->symbol);
    keep_clauses(arena, &row->change);
    row->work = keep_bytes(arena, row->work, SIDES * sizeof *row->work);
    KEEP_ITEMS(arena, &row->sources);
    FOR_EACH (SourcePlace, source, &row->sources)
        KEEP_STRINGS(arena, &source->label, &source->path);
    for (int side = 0; side < SIDES; side++) {
        uint32_t cited = row->citations[side] ? row->lines[side].count : 0;
        KEEP_ITEMS(arena, &row->lines[side]);
        row->citations[side] = keep_bytes(arena, row->citations[side], cited * sizeof(Citation));
        for (uint32_t i = 0; i < cited; i++)
            keep_citation(arena, &row->citations[side][i]);
    }
}

void changes_add(Arena *arena, Changes *total, const Changes *part)
{
    uint32_t first = total->rows.count;
    KEEP_APPENDED(arena, &total->rows, &part->rows, keep_row);
    for (uint32_t i = first; i < total->rows.count; i++)
        total->rows.items[i].module += first;
    ARRAY_APPEND(arena, &total->kernel_states, &part->kernel_states);
    total->changed_instructions += part->changed_instructions;
    for (Fate fate = 0; fate < FATE_COUNT; fate++)
        total->fates[fate] += part->fates[fate];
}

void changes_name_file(Changes *changes, const char *path)
{
    FOR_EACH (ChangeRow, row, &changes->rows)
        row->file = path;
    FOR_EACH (KernelState, kernel, &changes->kernel_states)
        kernel->key = hash_mix(kernel->key, hash_string(path));
}

static uint64_t family_key(const ChangeRow *row)
{
    return hash_mix(hash_string(row->family), hash_string(row->file ? row->file : ""));
}

static uint64_t edit_key(const ChangeRow *row)
{
    return hash_mix(family_key(row), change_key(&row->change, false));
}

static void fold_instances(Arena *arena, Changes *changes)
{
    Map row_of = {0}, seen = {0}, counted_in = {0};
    uint32_t kept = 0;
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        /* Two rows of one instance that read alike stay two. Another target adds no instance. */
        uint64_t instance = hash_mix(edit_key(row), hash_string(row->symbol));
        uint32_t repeat = (*map_at(arena, &seen, hash_mix(instance, row->module), 0))++;
        bool is_new = !(*map_at(arena, &counted_in, hash_mix(instance, repeat), 0))++;
        uint32_t index = *map_at(arena, &row_of, hash_mix(edit_key(row), repeat), kept);
        ChangeRow *first = &changes->rows.items[index];
        if (index == kept) {
            changes->rows.items[kept++] = *row;
            continue;
        }
        first->instances += is_new;
        if (is_new)
            first->pattern = common_pattern(arena, first->pattern, row->pattern);
        first->keeps_machine_code &= row->keeps_machine_code;
        first->change.bytes += row->change.bytes;
        first->change.may_be |= row->change.may_be;
        first->instances_vary |= change_key(&first->change, true) != change_key(&row->change, true);
    }
    changes->rows.count = kept;
    FOR_EACH (ChangeRow, row, &changes->rows)
        if (row->instances > 1)
            row->function = row->family;
}

static int gravest_first(const void *left, const void *right)
{
    const Family *a = left, *b = right;
    if (a->is_lone != b->is_lone)
        return COMPARE(a->is_lone, b->is_lone);
    if (a->gravest != b->gravest)
        return COMPARE(a->gravest, b->gravest);
    return a->bytes != b->bytes ? COMPARE(b->bytes, a->bytes) : COMPARE(a->index, b->index);
}

static int commonest_first(const void *left, const void *right)
{
    const ChangeRow *a = left, *b = right;
    return a->instances != b->instances ? COMPARE(b->instances, a->instances)
                                        : COMPARE(a->rank, b->rank);
}

/* Each kind gets a row before any gets its second. */
static int reading_order(const void *left, const void *right)
{
    const ChangeRow *a = left, *b = right;
    if (a->group != b->group)
        return COMPARE(a->group, b->group);
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->change.kind, b->change.kind);
}

static void group_by_family(Arena *arena, Changes *changes)
{
    ARRAY(Family) families = {0};
    ARRAY_RESERVE(arena, &families, changes->rows.count);
    Map family_of = {0};
    FOR_EACH (ChangeRow, row, &changes->rows) {
        row->group = *map_at(arena, &family_of, family_key(row), families.count);
        if (row->group == families.count)
            ARRAY_PUSH(arena, &families, (Family){row->group, row->change.kind, true, 0, {0}});
        Family *family = &families.items[row->group];
        family->gravest = MIN(family->gravest, row->change.kind);
        family->is_lone &= row->is_lone;
        family->bytes += llabs(row->change.bytes);
        row->rank = family->rows_of_kind[row->change.kind]++;
    }
    ARRAY_SORT(&families, gravest_first);
    uint32_t *place = new_indices(arena, families.count);
    for (uint32_t i = 0; i < families.count; i++)
        place[families.items[i].index] = i;
    FOR_EACH (ChangeRow, row, &changes->rows)
        row->group = place[row->group];
}

uint32_t rows_of_group(const Changes *changes, uint32_t first)
{
    uint32_t end = first;
    while (end < changes->rows.count &&
           changes->rows.items[end].group == changes->rows.items[first].group)
        end++;
    return end - first;
}

/* Without source lines, two rows that read alike may be two edits. A reader who has the diff needs
 * to hear only once of a new parameter. */
static uint64_t telling_key(const ChangeRow *row)
{
    if (!row->sources.count && !(row->change.kind == CHANGE_OF_SIGNATURE && row->has_sources))
        return family_key(row);
    uint64_t key =
        hash_mix(change_key(&row->change, true), hash_string(row->file ? row->file : ""));
    FOR_EACH (const SourcePlace, source, &row->sources)
        key = hash_mix(hash_mix(key, hash_string(source->label)), source->side);
    return hash_mix(key, row->change.kind);
}

/* Equal for the same edit to copies of a function in several files, and to the configurations of a
 * Triton kernel. */
static uint64_t copy_key(const ChangeRow *row)
{
    Change change = row->change;
    change.uses = is_tile_language(row->producer) ? 1 : change.uses;
    return hash_mix(change_key(&change, true), row->has_sources || is_tile_language(row->producer)
                                                   ? hash_string(row->family)
                                                   : family_key(row));
}

static void find_originals(Arena *arena, Changes *changes)
{
    Map group_of = {0};
    for (uint32_t first = 0, count; first < changes->rows.count; first += count) {
        ChangeRow *rows = &changes->rows.items[first];
        uint64_t told = 0, copied = 1;
        count = rows_of_group(changes, first);
        for (uint32_t i = 0; i < count; i++) {
            told = hash_mix(told, telling_key(&rows[i]));
            copied = hash_mix(copied, copy_key(&rows[i]));
        }
        uint32_t original = MIN(map_get(&group_of, told), map_get(&group_of, copied));
        original = MIN(original, rows->group);
        map_at(arena, &group_of, told, original);
        map_at(arena, &group_of, copied, original);
        for (uint32_t i = 0; i < count; i++)
            rows[i].original = original;
    }
}

static void count_kernels(Changes *changes)
{
    Arena scratch = {0};
    Map all = {0}, changed = {0};
    FOR_EACH (const KernelState, kernel, &changes->kernel_states) {
        map_put(&scratch, &all, kernel->key, true);
        if (kernel->is_changed)
            map_put(&scratch, &changed, kernel->key, true);
    }
    changes->kernels = all.count;
    changes->unchanged_kernels = all.count - changed.count;
    arena_free(&scratch);
}

void changes_sort(Arena *arena, Changes *changes)
{
    count_kernels(changes);
    fold_instances(arena, changes);
    for (uint32_t i = 0; i < changes->rows.count; i++)
        changes->rows.items[i].rank = i;
    ARRAY_SORT(&changes->rows, commonest_first);
    group_by_family(arena, changes);
    ARRAY_SORT(&changes->rows, reading_order);
    find_originals(arena, changes);
}
