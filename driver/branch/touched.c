#include "driver/branch/touched.h"

#include "driver/branch/build_files.h"
#include "driver/branch/file_kinds.h"
#include "driver/branch/missing_files.h"
#include "driver/branch/variants.h"

typedef struct {
    const Unit *unit;
    Variant *variant;
    Compilation scan;
    bool is_outside; /* of the user's paths */
} Inquiry;

typedef struct {
    Review *review;
    ARRAY(Inquiry) inquiries;
    /* The changed files in the user's paths, which bring in the sources outside that read them. */
    Names triggers;
    bool has_indirect_trigger; /* one that no reading of side B could name */
    bool has_changed_header;   /* or a script that may generate one */
    FileView base;
} TouchSearch;

static bool is_included_part(Review *review, const char *path)
{
    if (strstr(both_texts(review->arena, review, path), "int main("))
        return false;
    FOR_EACH (const Unit, unit, &review->units) {
        if (unit->paths[SIDE_B] && equals(unit->paths[SIDE_B], path) && unit->listed[SIDE_B].count)
            return false;
    }
    return true;
}

/* A program, or a source of the build, that is named as a path stands for itself alone. */
static void survey_changes(TouchSearch *s)
{
    Review *review = s->review;
    FOR_EACH (const char *, path, &review->changed) {
        const Entry *now = tree_find(review->snapshots[SIDE_B].tree, *path);
        s->has_changed_header |= is_script(*path) ? is_named_by_build(review, *path)
                                                  : may_be_included(*path) && !is_c_source(*path);
        if (!is_in_paths(review, *path) ||
            (is_named(review, *path) && is_c_source(*path) && !is_included_part(review, *path)))
            continue;
        names_include(review->arena, &s->triggers, *path);
        s->has_indirect_trigger |=
            !now || now->kind != ENTRY_FILE || (review->scope.is_configured && !is_c_family(*path));
    }
}

/* The scan also tells whether any source reads a generated file. */
static bool is_scan_needed(Review *review)
{
    FOR_EACH (const char *, path, &review->changed)
        if (may_be_included(*path) || (is_script(*path) && is_named_by_build(review, *path)))
            return true;
    return review->scope.is_configured;
}

/* What is known without the compiler. */
static Motive plain_motive(const Review *review, const Unit *unit, const Variant *variant)
{
    if (!unit->paths[SIDE_A] || !unit->paths[SIDE_B] || has_changed(review, unit->paths[SIDE_A]) ||
        !equals(unit->paths[SIDE_A], unit->paths[SIDE_B]))
        return MOTIVE_EDITED;
    if (!has_side(variant, SIDE_A) || !has_side(variant, SIDE_B))
        return MOTIVE_FLAGS;
    return review->scope.is_configured && !has_same_command(review->arena, variant) ? MOTIVE_FLAGS
                                                                                    : MOTIVE_NONE;
}

static void start_inquiries(TouchSearch *s)
{
    Review *review = s->review;
    bool may_scan = is_scan_needed(review);
    FOR_EACH (const Unit, unit, &review->units) {
        bool is_outside =
            !is_in_paths(review, unit->paths[SIDE_A]) && !is_in_paths(review, unit->paths[SIDE_B]);
        FOR_EACH (Variant, variant, &unit->variants) {
            variant->motive = is_outside ? MOTIVE_NONE : plain_motive(review, unit, variant);
            Compilation scan = variant->sides[has_side(variant, SIDE_B) ? SIDE_B : SIDE_A];
            scan.product = PRODUCT_DEPENDENCIES;
            if (may_scan && variant->motive == MOTIVE_NONE &&
                (!is_outside || s->triggers.entries.count))
                ARRAY_PUSH(review->arena, &s->inquiries,
                           (Inquiry){unit, variant, scan, is_outside});
        }
    }
}

static bool holds_any(const Names *set, const Strings *files)
{
    FOR_EACH (const char *, file, files)
        if (names_contain(set, *file))
            return true;
    return false;
}

/* A source of a build ought to compile, so there any changed header or build file is a doubt. */
static bool may_read_change(TouchSearch *s, const Inquiry *inquiry)
{
    Review *review = s->review;
    const Names *changes = inquiry->is_outside ? &s->triggers : &review->changed_names;
    bool is_open = has_database(review) && !inquiry->is_outside;
    for (int side = 0; side < SIDES; side++) {
        const char *path = inquiry->unit->paths[side];
        IncludeGuess guess =
            path ? guess_includes(review->arena, &review->graphs[side], path) : (IncludeGuess){0};
        if (holds_any(changes, &guess.files))
            return true;
        is_open |= guess.includes_by_macro;
    }
    return is_open &&
           (s->has_changed_header || (review->scope.is_configured && s->has_indirect_trigger));
}

static bool holds_on_base(TouchSearch *s, const Compilation *scan)
{
    FOR_EACH (const Reading, reading, &scan->readings)
        if (!reading_holds(&s->base, reading))
            return false;
    return true;
}

static Motive conclude_inquiry(TouchSearch *s, const Inquiry *inquiry)
{
    Review *review = s->review;
    if (inquiry->scan.failure)
        return may_read_change(s, inquiry) ? MOTIVE_UNKNOWN : MOTIVE_NONE;
    Motive motive = plain_motive(review, inquiry->unit, inquiry->variant);
    if (motive == MOTIVE_NONE && holds_on_base(s, &inquiry->scan)) {
        record_reading(review, &inquiry->scan);
        return MOTIVE_NONE;
    }
    if (inquiry->is_outside && !s->has_indirect_trigger) {
        Strings files = files_read_by(review->arena, review, &inquiry->scan);
        if (!holds_any(&s->triggers, &files))
            return MOTIVE_NONE;
    }
    return motive == MOTIVE_NONE ? MOTIVE_READS_CHANGE : motive;
}

static void list_unscanned(const TouchSearch *s)
{
    Review *review = s->review;
    FOR_EACH (const Inquiry, inquiry, &s->inquiries)
        if (inquiry->scan.failure && inquiry->variant->motive == MOTIVE_NONE &&
            !inquiry->is_outside && !is_ignored(review, unit_name(inquiry->unit)) &&
            !names_contain(&review->included, unit_name(inquiry->unit)))
            ARRAY_PUSH(review->arena, &review->unscanned, unit_name(inquiry->unit));
}

bool find_touched(Review *review, Error *error)
{
    TouchSearch s = {review,
                     .base = {.arena = review->arena, .snapshot = &review->snapshots[SIDE_A]}};
    Compilations scans = {0};
    survey_changes(&s);
    start_inquiries(&s);
    FOR_EACH (Inquiry, inquiry, &s.inquiries)
        ARRAY_PUSH(review->arena, &scans, &inquiry->scan);
    if (!compile_supplying_files(review, &scans, "to learn which files read a changed one", error))
        return false;
    FOR_EACH (const Inquiry, inquiry, &s.inquiries)
        inquiry->variant->motive = conclude_inquiry(&s, inquiry);
    list_unscanned(&s);
    return true;
}
