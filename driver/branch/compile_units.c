#include "driver/branch/compile_units.h"

#include "driver/branch/missing_files.h"
#include "driver/branch/other_targets.h"
#include "driver/compile/kept_ptx.h"
#include "input/scan.h"

/* Each follows the names of one file, or of several. */
static const char *const MOTIVES[][2] = {
    [MOTIVE_EDITED] = {"changed", "changed"},
    [MOTIVE_READS_CHANGE] = {"reads a changed file", "read a changed file"},
    [MOTIVE_FLAGS] = {"has other flags", "have other flags"},
    [MOTIVE_UNKNOWN] = {"may read a changed file", "may read a changed file"},
};

static bool is_listed(const Unit *unit)
{
    return unit->listed[SIDE_A].count || unit->listed[SIDE_B].count;
}

static void note_flags(Review *review, const Recipe *recipe)
{
    FOR_EACH (const Flag, flag, &recipe->flags)
        if (equals(flag->name, "-G"))
            add_new_string(
                review->arena, &review->notes,
                "The build has -G, so this is unoptimised code; -p can name a release build.");
}

/* Returns whether the unit has a variant with that motive. */
static bool enqueue(Review *review, const Unit *unit, Motive motive, Compilations *all)
{
    uint32_t count = all->count;
    FOR_EACH (Variant, variant, &unit->variants) {
        for (int side = 0; side < SIDES && variant->motive == motive; side++) {
            if (!has_side(variant, side))
                continue;
            ask_for_line_info(review->arena, &variant->sides[side].recipe);
            note_flags(review, &variant->sides[side].recipe);
            ARRAY_PUSH(review->arena, all, &variant->sides[side]);
        }
    }
    return all->count > count;
}

/* A source that a build leaves out waits until it is known whether another includes it. */
static bool has_to_wait(const Review *review, const Unit *unit)
{
    return has_database(review) && !is_listed(unit) && !is_named(review, unit_name(unit));
}

static bool has_compiled(const Variant *variant)
{
    return variant->motive != MOTIVE_NONE &&
           (!has_side(variant, SIDE_A) || variant->sides[SIDE_A].result) &&
           (!has_side(variant, SIDE_B) || variant->sides[SIDE_B].result);
}

static void record_readings(Review *review)
{
    FOR_EACH (const Unit, unit, &review->units)
        FOR_EACH (const Variant, variant, &unit->variants)
            for (int side = 0; side < SIDES; side++)
                if (has_compiled(variant) && has_side(variant, side))
                    record_reading(review, &variant->sides[side]);
}

static bool compile_round(Review *review, bool of_waiting, Error *error)
{
    Arena *arena = review->arena;
    Compilations all = {0};
    Text purpose = {.arena = arena};
    for (Motive motive = 0; motive < MOTIVE_NONE; motive++) {
        Strings names = {0};
        FOR_EACH (const Unit, unit, &review->units)
            if (has_to_wait(review, unit) == of_waiting && enqueue(review, unit, motive, &all))
                ARRAY_PUSH(arena, &names, unit_name(unit));
        if (!names.count)
            continue;
        text_separate(&purpose, "; ");
        text_format(&purpose, "%s %s", first_and_others(arena, &names, "file"),
                    MOTIVES[motive][names.count > 1]);
    }
    if (!compile_supplying_files(review, &all, text_string(&purpose), error))
        return false;
    if (all.count)
        record_readings(review);
    return true;
}

static void withdraw(const Unit *unit)
{
    FOR_EACH (Variant, variant, &unit->variants)
        variant->motive = MOTIVE_NONE;
}

static bool is_included(const Review *review, const Unit *unit)
{
    return !is_listed(unit) && names_contain(&review->included, unit_name(unit));
}

/* With no build to ask, a .cu file that another includes was compiled by itself too. It is a mere
 * part if that failed, or if the change split it off or merged it in. */
static bool is_mere_part(const Review *review, const Unit *unit)
{
    bool is_lone = !unit->paths[SIDE_A] || !unit->paths[SIDE_B];
    return is_included(review, unit) &&
           (!has_compiled(&unit->variants.items[0]) ||
            (is_lone && !strstr(both_texts(review->arena, review, unit_name(unit)), "int main(")));
}

static const char *remedy_for(const Review *review, const Unit *unit, const Compilation *failed)
{
    if (has_database(review) && !is_listed(unit))
        return "The build leaves it out; name a build that has it with -p, or --ignore it.";
    if (strstr(failed->failure, STRAYED) && !review->scope.is_configured)
        return "Give --configure.";
    if (failed->hint)
        return failed->hint;
    if (lacks_a_file(failed->failure) && !review->scope.is_configured)
        return "If the build generates that file, build once or give --configure.";
    return "Mend that, or --ignore the file.";
}

/* Does nothing if both sides compiled. */
static void leave_failed(Review *review, const Unit *unit, const Variant *variant)
{
    const Compilation *a = &variant->sides[SIDE_A], *b = &variant->sides[SIDE_B];
    const Compilation *failed = b->failure ? b : a;
    if (!failed->failure)
        return;
    const char *complaint = first_complaint(review->arena, failed->failure);
    if (a->failure && b->failure)
        leave_unreviewed(review, unit_name(unit), "It compiles on neither side: %s %s", complaint,
                         remedy_for(review, unit, failed));
    else if (a->failure && b->result && !lacks_a_file(a->failure) && !strstr(a->failure, STRAYED))
        leave_unreviewed(review, unit_name(unit),
                         "It does not compile on side %s: %s Choose a base on which it does, or "
                         "--ignore the file.",
                         a->side, complaint);
    else
        leave_unreviewed(review, unit_name(unit), "It does not compile on side %s: %s %s",
                         failed->side, complaint, remedy_for(review, unit, failed));
}

/* Then the flags or the compiler are likely to be wrong, and the whole message is needed. */
static bool check_anything_compiled(Review *review, Error *error)
{
    const Compilation *first = NULL;
    FOR_EACH (const Unit, unit, &review->units) {
        FOR_EACH (const Variant, variant, &unit->variants) {
            if (variant->sides[SIDE_A].result || variant->sides[SIDE_B].result)
                return true;
            if (!first && variant->motive < MOTIVE_UNKNOWN && !unit->is_optional &&
                !is_ignored(review, unit_name(unit)))
                first = &variant->sides[has_side(variant, SIDE_B) ? SIDE_B : SIDE_A];
        }
    }
    return !first || fail_like(review->arena, first, error);
}

static bool has_device_code(const NamedInput *operand)
{
    static const char *const MARKS[] = {".entry", ".func", ".global", ".const"};
    for (size_t i = 0; operand->path && i < COUNT_OF(MARKS); i++) {
        CodeSearch search = code_search(operand->content, MARKS[i]);
        if (code_search_next(&search) < operand->content.end)
            return true;
    }
    return false;
}

static bool add_pair(Review *review, const Unit *unit, const Variant *variant, FilePairs *pairs,
                     Error *error)
{
    const char *old_path = unit->paths[SIDE_A], *name = unit_name(unit);
    uint32_t number = (uint32_t)(variant - unit->variants.items) + 1;
    const char *kept_as = number > 1 ? arena_format(review->arena, "%s.%u", name, number) : name;
    FilePair pair = {name, old_path && !equals(old_path, name) ? old_path : NULL,
                     .has_added_line_info = variant->has_added_line_info};
    for (int side = 0; side < SIDES; side++) {
        const char *ptx = variant->sides[side].result;
        if (!has_side(variant, side))
            continue;
        pair.sides[side] =
            (NamedInput){unit->paths[side], {ptx, ptx + strlen(ptx)}, &variant->sides[side]};
        if (!keep_ptx(review->arena, review->options, side, kept_as, ptx, error))
            return false;
    }
    if (has_device_code(&pair.sides[SIDE_A]) || has_device_code(&pair.sides[SIDE_B]))
        ARRAY_PUSH(review->arena, pairs, pair);
    return true;
}

static bool gather_unit(Review *review, const Unit *unit, FilePairs *pairs, Error *error)
{
    bool is_compiled = false;
    FOR_EACH (const Variant, variant, &unit->variants) {
        is_compiled |= has_compiled(variant);
        if (has_compiled(variant) && !add_pair(review, unit, variant, pairs, error))
            return false;
        if (variant->motive != MOTIVE_NONE)
            leave_failed(review, unit, variant);
    }
    review->scope.compiled += is_compiled;
    return true;
}

/* The same PTX may then run in other blocks. */
static bool may_launch_otherwise(const Review *review, const Unit *unit)
{
    const char *path = unit->paths[SIDE_B];
    if (!path || !unit->paths[SIDE_A] || !names_contain(&review->changed_names, path))
        return false;
    Text source = snapshot_read(review->arena, &review->snapshots[SIDE_B], path);
    return strstr(text_string(&source), "<<<");
}

/* Names and edited lines are wanted only where there will be something to report. */
static bool read_changed_code(Review *review, Error *error)
{
    Compilations changed = {0};
    FOR_EACH (const Unit, unit, &review->units) {
        FOR_EACH (Variant, variant, &unit->variants) {
            const char *a = variant->sides[SIDE_A].result, *b = variant->sides[SIDE_B].result;
            bool differs = has_compiled(variant) &&
                           (!(a && b && equals(a, b)) || may_launch_otherwise(review, unit));
            for (int side = 0; side < SIDES && differs; side++)
                if (has_side(variant, side))
                    ARRAY_PUSH(review->arena, &changed, &variant->sides[side]);
        }
    }
    return read_own_code(review->arena, &changed, review->options, review->request, error);
}

bool compile_units(Review *review, FilePairs *pairs, Error *error)
{
    if (!compile_round(review, false, error))
        return false;
    FOR_EACH (const Unit, unit, &review->units)
        if (has_to_wait(review, unit) ? is_included(review, unit) : is_mere_part(review, unit))
            withdraw(unit);
    if (!compile_round(review, true, error) || !check_anything_compiled(review, error) ||
        !compile_other_targets(review, error) || !read_changed_code(review, error))
        return false;
    record_readings(review);
    FOR_EACH (const Unit, unit, &review->units)
        if (!gather_unit(review, unit, pairs, error))
            return false;
    return true;
}
