#include "analyze/match/siblings.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_CANDIDATES = 64, MOST_SIBLINGS = 8 };

typedef struct {
    const FunctionPair *pair;
    Strings arguments;
    int64_t instructions;
    /* Against the instance in hand: */
    uint32_t other_arguments;
    int64_t distance;
} Instance;

typedef ARRAY(Instance) Instances;

/* Returns the key of its template, or 0 if it is no instance. */
static uint64_t read_instance(Arena *arena, const Analysis *analysis, uint32_t index,
                              Instance *instance)
{
    const Module *module = &analysis->module;
    const char *name = demangle(arena, name_text(module, module->functions.items[index].name));
    instance->arguments = template_arguments(arena, instance_name(arena, name));
    instance->instructions = analysis->functions[index].size.instructions;
    return instance->arguments.count ? hash_string(base_name(arena, name)) : 0;
}

static int nearest_first(const void *left, const void *right)
{
    const Instance *a = left, *b = right;
    if (a->other_arguments != b->other_arguments)
        return COMPARE(a->other_arguments, b->other_arguments);
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(a->pair, b->pair);
}

static void choose_nearest(Arena *arena, FunctionPair *lone, const Instance *own, Instances *family)
{
    FOR_EACH (Instance, other, family) {
        other->distance = llabs(other->instructions - own->instructions);
        other->other_arguments = 0;
        for (uint32_t i = 0; i < own->arguments.count; i++)
            other->other_arguments += i >= other->arguments.count ||
                                      !equals(own->arguments.items[i], other->arguments.items[i]);
    }
    ARRAY_SORT(family, nearest_first);
    for (uint32_t i = 0; i < MIN(family->count, MOST_SIBLINGS); i++)
        ARRAY_PUSH(arena, &lone->siblings, family->items[i].pair);
}

static void find_on_side(Arena *arena, const Analysis *analysis, int side, FunctionPairs *pairs)
{
    Arena scratch = {0};
    ARRAY(Instances) families = {0};
    Map family_of = {0};
    FOR_EACH (const FunctionPair, pair, pairs) {
        Instance instance = {.pair = pair};
        uint64_t key = pair->function[SIDE_A] != NONE && pair->function[SIDE_B] != NONE
                           ? read_instance(&scratch, analysis, pair->function[side], &instance)
                           : 0;
        uint32_t family = key ? *map_at(&scratch, &family_of, key, families.count) : NONE;
        if (family == families.count)
            ARRAY_PUSH(&scratch, &families, (Instances){0});
        if (family != NONE && families.items[family].count < MOST_CANDIDATES)
            ARRAY_PUSH(&scratch, &families.items[family], instance);
    }
    FOR_EACH (FunctionPair, pair, pairs) {
        Instance own = {.pair = pair};
        uint32_t family =
            pair->function[side ^ 1] == NONE
                ? map_get(&family_of, read_instance(&scratch, analysis, pair->function[side], &own))
                : NONE;
        if (family < families.count)
            choose_nearest(arena, pair, &own, &families.items[family]);
    }
    arena_free(&scratch);
}

void find_siblings(Arena *arena, const Analysis *const sides[SIDES], FunctionPairs *pairs)
{
    bool has_lone[SIDES] = {false, false};
    FOR_EACH (const FunctionPair, pair, pairs)
        for (int side = 0; side < SIDES; side++)
            has_lone[side] |= pair->function[side ^ 1] == NONE;
    for (int side = 0; side < SIDES; side++)
        if (has_lone[side])
            find_on_side(arena, sides[side], side, pairs);
}
