#include "driver/branch/variants.h"

#include "support/os/disk.h"
#include "support/paths.h"

static const char NO_DATABASE[] = "No compile_commands.json was found: -p names one, --configure "
                                  "makes one, and --flags gives flags.";

Flags comparable_flags(Arena *arena, const Snapshot *snapshot, const Recipe *recipe)
{
    Flags flags = flags_relative_to(arena, &recipe->flags, snapshot_root(snapshot));
    FOR_EACH (Flag, flag, &flags) {
        Strings words = {0};
        FOR_EACH (const char *, word, &flag->words)
            ARRAY_PUSH(arena, &words, snapshot_neutral(arena, snapshot, *word));
        flag->words = words;
    }
    return flags;
}

static const char *spelled_command(Arena *arena, const Snapshot *snapshot, const Recipe *recipe)
{
    Flags flags = comparable_flags(arena, snapshot, recipe);
    Strings words = words_of_flags(arena, &flags);
    ARRAY_PUSH(arena, &words, snapshot_neutral(arena, snapshot, recipe->compiler));
    return join_with(arena, &words, "\n");
}

bool has_same_command(Arena *arena, const Variant *variant)
{
    const Compilation *a = &variant->sides[SIDE_A], *b = &variant->sides[SIDE_B];
    return equals(spelled_command(arena, a->snapshot, &a->recipe),
                  spelled_command(arena, b->snapshot, &b->recipe));
}

/* The user's own flags name folders of the checkout, for which a copy has its own. */
static void lead_into_copy(Arena *arena, const Snapshot *copy, Recipe *recipe)
{
    Flags relative = flags_relative_to(arena, &recipe->flags, copy->tree->root);
    for (uint32_t i = 0; i < relative.count; i++) {
        const Flag *original = &recipe->flags.items[i];
        const char *path = relative.items[i].value;
        if (path != original->value && !tree_find(copy->tree->working, path) &&
            !file_facts(path_in(arena, copy->folder, path)).exists)
            relative.items[i] = *original; /* git ignores it */
    }
    recipe->flags = relative;
}

static bool plan_side(Review *review, const Unit *unit, int side, const Recipe *from_build,
                      Variant *variant, Error *error)
{
    Arena *arena = review->arena;
    Compilation *compilation = &variant->sides[side];
    Recipe *recipe = &compilation->recipe;
    *compilation =
        (Compilation){.snapshot = &review->snapshots[side],
                      .side = arena_format(arena, "%s (%s)", side_name(side), review->labels[side]),
                      .hint = from_build ? NULL : NO_DATABASE,
                      .may_fail = true};
    if (!make_recipe(arena, from_build, review->options, NULL, recipe, error))
        return false;
    recipe->source = unit->paths[side];
    variant->has_added_line_info |= !flag_with_role(&recipe->flags, ROLE_LINE_INFO);
    if (compilation->snapshot->is_copy)
        lead_into_copy(arena, compilation->snapshot, recipe);
    Strings folders = from_build
                          ? (Strings){0}
                          : guess_includes(arena, &review->graphs[side], recipe->source).folders;
    FOR_EACH (const char *, folder, &folders)
        add_last_resort_folder(arena, recipe, *folder);
    return true;
}

typedef struct {
    const Recipe *sides[SIDES]; /* NULL for the compiler's defaults, or for a side that lacks it */
    bool is_lone;
} RecipePair;

typedef ARRAY(RecipePair) RecipePairs;

/* Lower is nearer. */
static uint32_t distance_between(const Review *review, const Recipe *a, const Recipe *b)
{
    Arena scratch = {0};
    const Snapshot *first = &review->snapshots[SIDE_A], *second = &review->snapshots[SIDE_B];
    Flags before = comparable_flags(&scratch, first, a),
          after = comparable_flags(&scratch, second, b);
    bool is_same_object = a->object && b->object &&
                          equals(snapshot_neutral(&scratch, first, a->object),
                                 snapshot_neutral(&scratch, second, b->object));
    uint32_t distance = is_same_object ? 0 : 1 + edits_between(&scratch, &before, &after).count;
    arena_free(&scratch);
    return distance;
}

typedef struct {
    uint32_t sides[SIDES], distance;
} RecipeMatch;

static int compare_distances(const void *a, const void *b)
{
    return COMPARE(((const RecipeMatch *)a)->distance, ((const RecipeMatch *)b)->distance);
}

/* The nearest are paired first. What is left over was added or removed. */
static RecipePairs pair_own_recipes(const Review *review, const Unit *unit)
{
    Arena *arena = review->arena;
    const Recipes *a = &unit->listed[SIDE_A], *b = &unit->listed[SIDE_B];
    bool *is_taken[SIDES] = {ARENA_NEW(arena, bool, a->count), ARENA_NEW(arena, bool, b->count)};
    ARRAY(RecipeMatch) matches = {0};
    RecipePairs pairs = {0};
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++)
            ARRAY_PUSH(arena, &matches,
                       (RecipeMatch){{i, j}, distance_between(review, &a->items[i], &b->items[j])});
    ARRAY_SORT(&matches, compare_distances);
    FOR_EACH (const RecipeMatch, match, &matches) {
        uint32_t i = match->sides[SIDE_A], j = match->sides[SIDE_B];
        if (is_taken[SIDE_A][i] || is_taken[SIDE_B][j])
            continue;
        is_taken[SIDE_A][i] = is_taken[SIDE_B][j] = true;
        ARRAY_PUSH(arena, &pairs, (RecipePair){{&a->items[i], &b->items[j]}, false});
    }
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < unit->listed[side].count; i++) {
            RecipePair lone = {.is_lone = true};
            lone.sides[side] = &unit->listed[side].items[i];
            if (!is_taken[side][i])
                ARRAY_PUSH(arena, &pairs, lone);
        }
    }
    return pairs;
}

/* With one database, both sides get its recipes for the new name, or else for the old. A file that
 * no build lists gets the flags of the nearest. */
static RecipePairs pair_recipes(const Review *review, const Unit *unit)
{
    const Recipes *listed = &unit->listed[unit->listed[SIDE_B].count ? SIDE_B : SIDE_A];
    if (review->scope.is_configured && listed->count)
        return pair_own_recipes(review, unit);
    RecipePairs pairs = {0};
    RecipePair borrowed = {0};
    FOR_EACH (const Recipe, recipe, listed)
        ARRAY_PUSH(review->arena, &pairs, (RecipePair){{recipe, recipe}, false});
    for (int side = 0; side < SIDES && !pairs.count; side++)
        borrowed.sides[side] = nearest_recipe(
            &review->databases[side],
            path_from(review->arena, snapshot_root(&review->snapshots[side]), unit_name(unit)));
    if (!pairs.count)
        ARRAY_PUSH(review->arena, &pairs, borrowed);
    return pairs;
}

/* Two targets often compile a source alike, and once is enough. */
static bool is_new_variant(Arena *arena, const Variant *variant, Names *seen)
{
    const char *commands[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Compilation *own = &variant->sides[side];
        commands[side] =
            has_side(variant, side) ? spelled_command(arena, own->snapshot, &own->recipe) : "";
    }
    bool is_new = names_include(arena, seen,
                                arena_format(arena, "%s\t%s", commands[SIDE_A], commands[SIDE_B]));
    names_include(arena, seen, arena_format(arena, "%s\t", commands[SIDE_A]));
    names_include(arena, seen, arena_format(arena, "\t%s", commands[SIDE_B]));
    return is_new;
}

static bool plan_unit(Review *review, Unit *unit, Error *error)
{
    RecipePairs pairs = pair_recipes(review, unit);
    Names seen = {0};
    FOR_EACH (const RecipePair, pair, &pairs) {
        Variant variant = {.motive = MOTIVE_NONE};
        for (int side = 0; side < SIDES; side++)
            if (unit->paths[side] && (!pair->is_lone || pair->sides[side]) &&
                !plan_side(review, unit, side, pair->sides[side], &variant, error))
                return false;
        if (pairs.count == 1 || is_new_variant(review->arena, &variant, &seen))
            ARRAY_PUSH(review->arena, &unit->variants, variant);
    }
    return true;
}

bool plan_variants(Review *review, Error *error)
{
    FOR_EACH (Unit, unit, &review->units)
        if (!plan_unit(review, unit, error))
            return false;
    return true;
}
