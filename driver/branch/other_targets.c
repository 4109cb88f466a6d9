#include "driver/branch/other_targets.h"

#include "driver/branch/missing_files.h"
#include "driver/branch/source_code.h"

/* Code asks for the target by these, directly or through the macros of CUB and libcu++. */
static const char *const TARGET_WORDS[] = {"__CUDA_ARCH", "PTX_ARCH", "NV_IF_", "NV_DISPATCH"};
static const char *const FEATURE_WORDS[] = {"_ARCH_FEAT", "_ARCH_SPECIFIC", "_ARCH_FAMILY",
                                            "NV_HAS_FEATURE"};

enum { FIRST_WITH_FEATURES = 90 }; /* sm_90a */

typedef struct {
    Variant *variant;
    Strings files;   /* of the project, that it reads */
    Strings targets; /* the first is "", for the default */
    Variant *probes; /* one for each */
    Variant extra;   /* for the targets that were chosen */
} TargetSurvey;

typedef struct {
    Review *review;
    ARRAY(TargetSurvey) surveys;
    Strings known;       /* targets */
    Strings conditional; /* the files with an edit under a condition, if flags are only guessed */
    Names reached;       /* the files of the variants for which some target's lines differ */
} TargetSearch;

static bool mentions_any(const Review *review, const Strings *files, const char *const *words,
                         size_t count)
{
    bool is_found = false;
    for (uint32_t i = 0; i < files->count && !is_found; i++) {
        Arena scratch = {0};
        const char *text = both_texts(&scratch, review, files->items[i]);
        for (size_t word = 0; word < count; word++)
            is_found |= strstr(text, words[word]) != NULL;
        arena_free(&scratch);
    }
    return is_found;
}

static bool has_conditional_edit(const Review *review, const char *path)
{
    uint64_t hashes[SIDES];
    Arena scratch = {0};
    for (int side = 0; side < SIDES; side++) {
        Text text = snapshot_read(&scratch, &review->snapshots[side], path);
        hashes[side] =
            hash_conditional_code(&scratch, without_comments(&scratch, text_string(&text)));
    }
    arena_free(&scratch);
    return hashes[SIDE_A] != hashes[SIDE_B];
}

static bool reads_any(const Strings *files, const Strings *wanted)
{
    FOR_EACH (const char *, file, files)
        if (has_string(wanted, *file))
            return true;
    return false;
}

static void add_known_targets(TargetSearch *s, const Recipe *recipe, TargetSurvey *survey)
{
    Arena *arena = s->review->arena;
    Error found_before;
    if (!s->known.count)
        s->known =
            known_targets(arena, locate_compiler(arena, recipe, &found_before), recipe->dialect);
    bool has_features =
        mentions_any(s->review, &survey->files, FEATURE_WORDS, COUNT_OF(FEATURE_WORDS));
    FOR_EACH (const char *, target, &s->known) {
        ARRAY_PUSH(arena, &survey->targets, *target);
        if (has_features && strtoll(*target, NULL, 10) >= FIRST_WITH_FEATURES)
            ARRAY_PUSH(arena, &survey->targets, arena_format(arena, "%sa", *target));
    }
}

static bool has_chosen_target(const Review *review, const Recipe *recipe)
{
    const char *unchosen =
        review->scope.is_configured ? review->configuration.default_target : NULL;
    if (review->request->arch || !unchosen)
        return review->request->arch || flag_with_role(&recipe->flags, ROLE_TARGET);
    Strings targets = targets_of(review->arena, recipe->compiler, recipe, NULL);
    return targets.count > 1 || (*targets.items[0] && !equals(targets.items[0], unchosen));
}

static void consider(TargetSearch *s, Variant *variant)
{
    Review *review = s->review;
    TargetSurvey survey = {.variant = variant};
    const Recipe *recipe = &variant->sides[has_side(variant, SIDE_B) ? SIDE_B : SIDE_A].recipe;
    if (has_chosen_target(review, recipe))
        return;
    for (int side = 0; side < SIDES; side++) {
        if (has_side(variant, side) && !variant->sides[side].result)
            return;
        Strings files = files_read_by(review->arena, review, &variant->sides[side]);
        ARRAY_APPEND(review->arena, &survey.files, &files);
    }
    ARRAY_PUSH(review->arena, &survey.targets, "");
    if (mentions_any(review, &survey.files, TARGET_WORDS, COUNT_OF(TARGET_WORDS)))
        add_known_targets(s, recipe, &survey);
    if (survey.targets.count > 1 || reads_any(&survey.files, &s->conditional))
        ARRAY_PUSH(review->arena, &s->surveys, survey);
}

static void add_sides(Arena *arena, Variant *copy, Product product, Strings targets,
                      Compilations *all)
{
    for (int side = 0; side < SIDES && targets.count; side++) {
        copy->sides[side].product = product;
        copy->sides[side].targets = targets;
        if (has_side(copy, side))
            ARRAY_PUSH(arena, all, &copy->sides[side]);
    }
}

static bool preprocess_all(TargetSearch *s, Error *error)
{
    Arena *arena = s->review->arena;
    Compilations all = {0};
    FOR_EACH (TargetSurvey, survey, &s->surveys) {
        survey->probes = ARENA_NEW(arena, Variant, survey->targets.count);
        for (uint32_t i = 0; i < survey->targets.count; i++) {
            survey->probes[i] = *survey->variant;
            add_sides(arena, &survey->probes[i], PRODUCT_PREPROCESSED,
                      (Strings){&survey->targets.items[i], 1, 1}, &all);
        }
    }
    return compile_supplying_files(s->review, &all, "to learn which targets reach the change",
                                   error);
}

/* The oldest target of each group that sees the same lines, if those differ between the sides. A
 * target that the compiler or the project refuses has no lines on either. */
static Strings choose_targets(TargetSearch *s, const TargetSurvey *survey)
{
    Arena *arena = s->review->arena;
    Strings chosen = {0};
    Names groups = {0};
    for (uint32_t i = 0; i < survey->targets.count; i++) {
        const char *a = survey->probes[i].sides[SIDE_A].result,
                   *b = survey->probes[i].sides[SIDE_B].result;
        a = a ? a : "", b = b ? b : "";
        if (!names_include(arena, &groups, arena_format(arena, "%s %s", a, b)) || equals(a, b))
            continue;
        FOR_EACH (const char *, file, &survey->files)
            names_include(arena, &s->reached, *file);
        if (i > 0)
            ARRAY_PUSH(arena, &chosen, survey->targets.items[i]);
    }
    return chosen;
}

static void add_modules(Arena *arena, Compilation *all, const Compilation *more)
{
    all->failure = more->failure;
    all->result = more->failure ? NULL : arena_format(arena, "%s%s", all->result, more->result);
    ARRAY_APPEND(arena, &all->readings, &more->readings);
}

static bool compile_chosen(TargetSearch *s, Error *error)
{
    Arena *arena = s->review->arena;
    Compilations all = {0};
    FOR_EACH (TargetSurvey, survey, &s->surveys) {
        survey->extra = *survey->variant;
        add_sides(arena, &survey->extra, PRODUCT_PTX, choose_targets(s, survey), &all);
    }
    if (!compile_supplying_files(s->review, &all, "other targets than the default reach the change",
                                 error))
        return false;
    FOR_EACH (const TargetSurvey, survey, &s->surveys)
        for (int side = 0; side < SIDES; side++)
            if (has_side(&survey->extra, side) && survey->extra.sides[side].targets.count)
                add_modules(arena, &survey->variant->sides[side], &survey->extra.sides[side]);
    return true;
}

static void leave_unreached(TargetSearch *s)
{
    FOR_EACH (const TargetSurvey, survey, &s->surveys)
        FOR_EACH (const char *, path, &s->conditional)
            if (!names_contain(&s->reached, *path) &&
                reads_any(&survey->files, &(Strings){path, 1, 1}))
                leave_unreviewed(s->review, *path,
                                 "The edit is under an #if that no target reaches with these "
                                 "flags. Give the project's own, with --configure, -p or --flags.");
}

bool compile_other_targets(Review *review, Error *error)
{
    TargetSearch s = {.review = review};
    FOR_EACH (const char *, path, &review->changed)
        if (!has_database(review) && is_in_paths(review, *path) &&
            has_conditional_edit(review, *path))
            ARRAY_PUSH(review->arena, &s.conditional, *path);
    FOR_EACH (const Unit, unit, &review->units)
        FOR_EACH (Variant, variant, &unit->variants)
            if (variant->motive != MOTIVE_NONE)
                consider(&s, variant);
    if (!preprocess_all(&s, error) || !compile_chosen(&s, error))
        return false;
    leave_unreached(&s);
    return true;
}
