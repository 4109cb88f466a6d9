/* Myers's search for the fewest edits. After MOST_EDITS it keeps the path that got furthest and
 * starts again from there, so the time is linear however much differs. */
#include "support/sequence.h"

enum { MOST_EDITS = 96, UNREACHED = -1 };

/* A path with `edits` edits, `deletions` of them keys of A and the rest keys of B. */
typedef struct {
    int edits, deletions;
} Path;

typedef struct {
    Sequence a, b; /* what is left of them */
    uint32_t *partners, passed_b;
    int64_t reach[MOST_EDITS + 1][MOST_EDITS + 1]; /* by Path: how many keys of A it has passed */
} PathSearch;

static int64_t passed_in_b(Path path, int64_t passed_in_a)
{
    return passed_in_a - path.deletions + (path.edits - path.deletions);
}

/* Where a path stands just after its last edit, and the path before that edit. */
static int64_t after_edit(const PathSearch *s, Path path, Path *before)
{
    if (!path.edits)
        return 0;
    const int64_t *reach = s->reach[path.edits - 1];
    int64_t deleted = UNREACHED, inserted = UNREACHED;
    if (path.deletions > 0 && reach[path.deletions - 1] != UNREACHED &&
        reach[path.deletions - 1] < s->a.count)
        deleted = reach[path.deletions - 1] + 1;
    if (path.deletions < path.edits && passed_in_b(path, reach[path.deletions]) <= s->b.count)
        inserted = reach[path.deletions];
    *before = (Path){path.edits - 1, path.deletions - (deleted > inserted)};
    return MAX(deleted, inserted);
}

/* Returns how many keys of both sides the path has passed. */
static int64_t extend(PathSearch *s, Path path)
{
    int64_t a = after_edit(s, path, &(Path){0}), b = passed_in_b(path, a);
    while (a != UNREACHED && a < s->a.count && b < s->b.count && s->a.keys[a] == s->b.keys[b])
        a++, b++;
    s->reach[path.edits][path.deletions] = a;
    return a == UNREACHED ? UNREACHED : a + b;
}

/* Of paths that get equally far, the one that leaves the most even remainders. */
static Path furthest_path(PathSearch *s)
{
    int64_t count_a = s->a.count, count_b = s->b.count;
    int64_t furthest = UNREACHED, least_skew = 0;
    Path best = {0, 0};
    for (int edits = 0; edits <= MOST_EDITS; edits++) {
        /* No path passes more keys than a side has. The next round looks just beyond these. */
        int fewest = (int)MAX(edits - count_b, 0), most = (int)MIN(edits, count_a);
        s->reach[edits][MAX(fewest - 1, 0)] = s->reach[edits][MIN(most + 1, edits)] = UNREACHED;
        for (int deletions = fewest; deletions <= most; deletions++) {
            int64_t passed = extend(s, (Path){edits, deletions});
            int64_t skew = llabs(count_a - count_b + edits - 2 * deletions);
            if (passed > furthest || (passed == furthest && skew < least_skew)) {
                best = (Path){edits, deletions};
                furthest = passed;
                least_skew = skew;
            }
        }
        if (furthest >= count_a + count_b)
            break;
    }
    return best;
}

static void pair_along(const PathSearch *s, Path path)
{
    for (Path before; path.edits >= 0; path = before) {
        before = (Path){-1, 0};
        for (int64_t a = after_edit(s, path, &before); a < s->reach[path.edits][path.deletions];
             a++)
            s->partners[a] = s->passed_b + (uint32_t)passed_in_b(path, a);
    }
}

static void skip(Sequence *sequence, int64_t count)
{
    *sequence = (Sequence){sequence->keys + count, sequence->count - (uint32_t)count};
}

void align_sequences(Sequence a, Sequence b, uint32_t *partners)
{
    PathSearch s;
    s.a = a;
    s.b = b;
    for (s.partners = partners; s.a.count && s.b.count;) {
        s.passed_b = b.count - s.b.count;
        Path path = furthest_path(&s);
        pair_along(&s, path);
        int64_t passed = s.reach[path.edits][path.deletions];
        s.partners += passed;
        skip(&s.a, passed);
        skip(&s.b, passed_in_b(path, passed));
    }
}

bool *longest_ascent(Arena *arena, const uint32_t *values, uint32_t count)
{
    /* ends[n] is where the run of n + 1 values with the lowest last value ends. */
    uint32_t *ends = new_indices(arena, count), *previous = new_indices(arena, count), length = 0;
    bool *is_in_run = ARENA_NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] == NONE)
            continue;
        uint32_t high = length, low = length && values[ends[length - 1]] < values[i] ? length : 0;
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            if (values[ends[middle]] < values[i])
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? ends[low - 1] : NONE;
        ends[low] = i;
        length += low == length;
    }
    for (uint32_t i = length ? ends[length - 1] : NONE; i != NONE; i = previous[i])
        is_in_run[i] = true;
    return is_in_run;
}
