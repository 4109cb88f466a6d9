/* A number is a hash of the least context that tells a local from the others: for a register the
 * line that first mentions it and that line's sources, for a label the lines that follow. Only
 * locals that are alike at every depth are told apart by their order. */
#include "analyze/canon/numbers.h"

#include "analyze/canon/line_keys.h"
#include "analyze/canon/spell.h"
#include "support/hash.h"
#include "support/map.h"

/* Deeper context leaves fewer locals alike, but an edit then renames more of its successors. */
enum { DEEPEST = 1 };
enum { LOWEST_NUMBER = 1000, LOWEST_OF_LONGEST = 100000000 };

typedef struct {
    uint32_t local, line, position;
    uint64_t key;
    bool is_unique;
} FirstWrite;

typedef ARRAY(FirstWrite) FirstWrites;

static FirstWrites find_first_writes(Arena *arena, const Body *body, const Shapes *shapes)
{
    FirstWrites first_writes = {0};
    bool *is_born = ARENA_NEW(arena, bool, local_limit(body));
    for (uint32_t line = 0; line < body->lines.count; line++) {
        FOR_EACH_INDEX (i, shapes->uses_of[line]) {
            Use use = shapes->uses.items[i];
            if (is_born[use.local] || (local_form(body, use.local) == NONE && !use.is_written))
                continue;
            is_born[use.local] = true;
            ARRAY_PUSH(arena, &first_writes,
                       (FirstWrite){use.local, line, i - shapes->uses_of[line].first, 0, false});
        }
    }
    return first_writes;
}

static uint64_t context_key(const Body *body, const Shapes *shapes, const FirstWrite *first_write,
                            int depth)
{
    if (local_form(body, first_write->local) != NONE)
        return hash_mix(shapes->keys[depth][first_write->line], first_write->position);
    return hash_mix(first_write->key,
                    shapes->keys[0][MIN(first_write->line + 1 + depth, body->lines.count - 1)]);
}

static void refine(Arena *arena, const Body *body, const Shapes *shapes, FirstWrites *first_writes,
                   int depth)
{
    Map counts = {0};
    FOR_EACH (FirstWrite, first_write, first_writes) {
        if (!first_write->is_unique) {
            first_write->key = context_key(body, shapes, first_write, depth);
            ++*map_at(arena, &counts, first_write->key, 0);
        }
    }
    FOR_EACH (FirstWrite, first_write, first_writes)
        first_write->is_unique = first_write->is_unique || map_get(&counts, first_write->key) == 1;
}

/* A local whose number is taken gets a longer one, so it seldom takes another's in turn. */
static uint32_t take_number(Arena *arena, Map *taken, const char *prefix, uint64_t key)
{
    for (uint32_t lowest = LOWEST_NUMBER;; lowest *= lowest < LOWEST_OF_LONGEST ? 10 : 1) {
        key = hash_mix(key, lowest);
        uint32_t number = lowest + (uint32_t)(key % (9 * lowest));
        if (!(*map_at(arena, taken, hash_mix(hash_string(prefix), number), 0))++)
            return number;
    }
}

uint32_t *stable_numbers(Arena *arena, const Body *body)
{
    Shapes shapes = find_shapes(arena, body);
    FirstWrites first_writes = find_first_writes(arena, body, &shapes);
    for (int depth = 0; depth <= DEEPEST; depth++)
        refine(arena, body, &shapes, &first_writes, depth);
    uint32_t *numbers = ARENA_NEW(arena, uint32_t, local_limit(body));
    Map twins = {0}, taken = {0};
    FOR_EACH (const FirstWrite, first_write, &first_writes) {
        uint32_t place =
            first_write->is_unique ? 0 : (*map_at(arena, &twins, first_write->key, 0))++;
        numbers[first_write->local] =
            take_number(arena, &taken, local_prefix(body, first_write->local),
                        hash_mix(first_write->key, place));
    }
    return numbers;
}
