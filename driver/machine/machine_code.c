#include "driver/machine/machine_code.h"

#include "analyze/compare/keep.h"
#include "analyze/compare/sass_hunks.h"
#include "analyze/facts/symbols.h"
#include "driver/batch.h"
#include "driver/machine/disassemble.h"

/* A cubin or a listing of one side. */
typedef struct {
    InputModule stored;
    int side;
    SassListing listing;
} CodeUnit;

typedef struct {
    Arena scratch;
    const Request *request;
    ARRAY(CodeUnit) units;
    uint32_t identical; /* pairs of cubins that were set aside */
} CodeReading;

static void add_units(CodeReading *work, const Input *input, int side)
{
    const char *arch = work->request->arch;
    for (uint32_t i = 0; input && i < input->machine_code.count; i++) {
        const InputModule *code = &input->machine_code.items[i];
        if (!arch || !code->real_target ||
            code->real_target == strtoull(arch + strcspn(arch, "0123456789"), NULL, 10))
            ARRAY_PUSH(&work->scratch, &work->units, (CodeUnit){*code, .side = side});
    }
}

static bool read_unit(void *context, Task *task, Error *error)
{
    CodeReading *work = context;
    CodeUnit *unit = &work->units.items[task->index];
    return read_sass(&unit->stored, work->request->ptxas[unit->side], &unit->listing, error);
}

static bool read_units(CodeReading *work, SassEntries entries[SIDES], Error *error)
{
    if (!run_batch(work->request, &(Batch){work->units.count, work, .run = read_unit}, error))
        return false;
    FOR_EACH (const CodeUnit, unit, &work->units)
        select_sass(&work->scratch, &unit->listing, work->request, unit->side,
                    &entries[unit->side]);
    return true;
}

static void close_reading(CodeReading *work)
{
    FOR_EACH (CodeUnit, unit, &work->units)
        arena_free(&unit->listing.arena);
    arena_free(&work->scratch);
}

static void note_input(Arena *arena, const Input *input, Strings *notes)
{
    keep_new_strings(arena, notes, &input->notes);
    if (input->unread_code && input->machine_code.items->is_cubin)
        ARRAY_PUSH(arena, notes,
                   arena_format(
                       arena, "%s also holds GPU code in a form that is not read, such as LTO-IR.",
                       input->path));
}

static void note_prose_of_units(Arena *arena, const CodeReading *work, Strings *notes)
{
    FOR_EACH (const CodeUnit, unit, &work->units)
        if (unit->listing.lines_left_out)
            ARRAY_PUSH(arena, notes,
                       arena_format(arena, "%s: left out as no machine code: %s, from line %u.",
                                    unit->stored.name,
                                    counted(arena, unit->listing.lines_left_out, "line"),
                                    unit->listing.first_left_out));
}

bool select_nothing(Arena *arena, const char *subject, const Request *request, Error *error)
{
    const char *target = request->arch ? arena_format(arena, " for %s", request->arch) : "";
    return request->function
               ? fail(error, "%s: no function%s matches '%s'", subject, target, request->function)
               : fail(error, "%s: no function has machine code%s", subject, target);
}

/* ---- Comparisons ---- */

static bool are_same_bytes(const InputModule *a, const InputModule *b)
{
    return a->stored_size == b->stored_size && !memcmp(a->stored, b->stored, a->stored_size);
}

/* Two releases of a library share many cubins, and nvdisasm is slow. */
static void set_identical_aside(CodeReading *work)
{
    Map first_of_a = {0};
    uint32_t count = work->units.count, *next = new_indices(&work->scratch, count), kept = 0;
    bool *is_aside = ARENA_NEW(&work->scratch, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        const CodeUnit *unit = &work->units.items[i];
        uint32_t *first = map_at(&work->scratch, &first_of_a,
                                 hash_bytes(unit->stored.stored, unit->stored.stored_size), NONE);
        if (unit->side == SIDE_A) {
            next[i] = *first;
            *first = i;
        } else if (*first != NONE && unit->stored.is_cubin &&
                   are_same_bytes(&work->units.items[*first].stored, &unit->stored)) {
            is_aside[i] = is_aside[*first] = true;
            *first = next[*first];
            work->identical++;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (!is_aside[i])
            work->units.items[kept++] = work->units.items[i];
    work->units.count = kept;
}

static bool check_pair(const SassEntries entries[SIDES], const Request *request, Error *error)
{
    for (int side = 0; side < SIDES; side++)
        if (request->pair[side] && !entries[side].count)
            return fail(error, "ptxdiff: --pair: no function of %s's machine code is named '%s'",
                        side_name(side), request->pair[side]);
    return true;
}

static bool compare_units(Arena *arena, CodeReading *work, Comparison *comparison, Error *error)
{
    const Request *request = work->request;
    SassEntries entries[SIDES] = {0};
    if (!request->function)
        set_identical_aside(work);
    bool is_valid = read_units(work, entries, error) && check_pair(entries, request, error);
    if (is_valid) {
        comparison->sass =
            compare_sass(arena, entries, request,
                         request->wants_patch || request->wants_listings || request->wants_sass);
        comparison->sass.identical_cubins = work->identical;
        note_prose_of_units(arena, work, &comparison->notes);
    }
    close_reading(work);
    return is_valid;
}

static bool compare_shipped(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                            Comparison *comparison, Error *error)
{
    CodeReading work = {.request = request};
    for (int side = 0; side < SIDES; side++) {
        add_units(&work, inputs[side], side);
        if (inputs[side])
            note_input(arena, inputs[side], &comparison->notes);
    }
    return compare_units(arena, &work, comparison, error);
}

static bool are_one_text(const Input *const inputs[SIDES])
{
    return inputs[SIDE_A] && inputs[SIDE_B] && inputs[SIDE_A]->machine_code.count == 1 &&
           inputs[SIDE_B]->machine_code.count == 1 &&
           are_same_bytes(inputs[SIDE_A]->machine_code.items, inputs[SIDE_B]->machine_code.items);
}

bool compare_machine_code(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                          Comparison *comparison, Error *error)
{
    SassDiff *sass = &comparison->sass;
    *comparison = (Comparison){.lacks_ptx = true};
    if (!compare_shipped(arena, inputs, request, comparison, error))
        return false;
    for (int side = 0; side < SIDES; side++) {
        comparison->profiles[side].path =
            inputs[side] ? arena_string(arena, inputs[side]->path) : NULL;
        sass->lone_bytes[side] = sass->code_bytes[side];
        if (inputs[side] && inputs[side]->modules.count)
            ARRAY_PUSH(arena, &comparison->notes,
                       arena_format(arena, "Only %s has PTX, so their cubins were compared.",
                                    inputs[side]->path));
    }
    bool is_identical = !sass->equivalent || (are_one_text(inputs) && !request->pair[SIDE_A]);
    comparison->verdict = sass_differs(sass) ? VERDICT_DIFFERENT
                          : is_identical     ? VERDICT_IDENTICAL
                                             : VERDICT_EQUIVALENT;
    return true;
}

bool differ_in_cubins(const Input *const inputs[SIDES], const Request *request, bool counts_all)
{
    CodeReading work = {.request = request};
    uint64_t sums[SIDES] = {0};
    for (int side = 0; side < SIDES; side++)
        add_units(&work, inputs[side], side);
    FOR_EACH (const CodeUnit, unit, &work.units) {
        const InputModule *cubin = &unit->stored;
        if (cubin->has_ptx_beside && !counts_all)
            continue;
        sums[unit->side] += hash_bytes(cubin->stored, cubin->stored_size);
        if (cubin->file)
            file_release(cubin->file, (Bytes){cubin->stored, cubin->stored + cubin->stored_size});
    }
    close_reading(&work);
    return sums[SIDE_A] != sums[SIDE_B];
}

void list_unexplained_cubins(Arena *arena, const Comparison *part, const char *path,
                             Comparison *total)
{
    if (!part->has_unexplained_cubins)
        return;
    if (!part->sass.is_of_shipped) {
        ARRAY_PUSH(arena, &total->unread_changes, path);
        ARRAY_PUSH(arena, &total->not_compared,
                   arena_format(arena, "cubins in %s that differ, which --sass compares", path));
    } else if (sass_differs(&part->sass)) {
        ARRAY_PUSH(arena, &total->machine_changes, path);
    }
}

bool ship_cubins(const Input *const inputs[SIDES])
{
    return inputs[SIDE_A] && inputs[SIDE_B] && inputs[SIDE_A]->machine_code.count &&
           inputs[SIDE_B]->machine_code.count;
}

bool add_shipped_sass(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                      Comparison *comparison, Error *error)
{
    if (!compare_shipped(arena, inputs, request, comparison, error))
        return false;
    comparison->sass.is_of_shipped = true;
    for (int side = 0; side < SIDES && comparison->has_unexplained_cubins; side++)
        comparison->sass.lone_bytes[side] = comparison->sass.code_bytes[side];
    comparison->differs_below_ptx =
        sass_differs(&comparison->sass) && comparison->ptx_verdict != VERDICT_DIFFERENT;
    if (comparison->differs_below_ptx)
        comparison->verdict = VERDICT_DIFFERENT;
    return true;
}

bool add_assembled_sass(Arena *arena, const Analysis *const sides[SIDES], const Request *request,
                        Comparison *comparison, Error *error)
{
    CodeReading work = {.request = request};
    for (int side = 0; side < SIDES; side++)
        if (sides[side] &&
            !sides[side]->machine.cubin.length) /* it is built alike, or a note says why not */
            return true;
    for (int side = 0; side < SIDES; side++) {
        const Text *cubin = sides[side] ? &sides[side]->machine.cubin : NULL;
        if (cubin)
            ARRAY_PUSH(&work.scratch, &work.units,
                       (CodeUnit){{sides[side]->module.name, cubin->bytes, cubin->length,
                                   cubin->length, .is_cubin = true},
                                  .side = side});
    }
    /* The module was selected already, and may be assembled for a later target. */
    Request selection = *request;
    selection.arch = NULL;
    work.request = &selection;
    return compare_units(arena, &work, comparison, error);
}

/* ---- One input ---- */

typedef void CodeVisitor(Arena *arena, const SassCode *code, void *result);

/* Leaves the units open. */
static bool visit_functions(Arena *arena, CodeReading *work, const Input *input, CodeVisitor *visit,
                            void *result, Error *error)
{
    SassEntries entries[SIDES] = {0};
    add_units(work, input, SIDE_A);
    if (!read_units(work, entries, error))
        return false;
    FOR_EACH (const SassEntry, entry, &entries[SIDE_A]) {
        Arena scratch = {0};
        SassCode code = decode_function(&scratch, entry->decoder, entry->function);
        visit(arena, &code, result);
        arena_free(&scratch);
    }
    return entries[SIDE_A].count || (!work->request->function && !work->request->arch) ||
           select_nothing(arena, input->path, work->request, error);
}

static void add_sass_kernel(Arena *arena, const SassCode *code, void *result)
{
    Arena scratch = {0};
    SassKernel kernel = profile_sass(&scratch, code);
    keep_sass_kernel(arena, &kernel);
    ARRAY_PUSH(arena, &((SassProfile *)result)->kernels, kernel);
    arena_free(&scratch);
}

bool profile_machine_code(Arena *arena, const Input *input, const Request *request,
                          SassProfile *profile, Error *error)
{
    CodeReading work = {.request = request};
    *profile = (SassProfile){.path = arena_string(arena, input->path)};
    bool is_valid = visit_functions(arena, &work, input, add_sass_kernel, profile, error);
    note_input(arena, input, &profile->notes);
    note_prose_of_units(arena, &work, &profile->notes);
    sort_sass_profile(profile);
    close_reading(&work);
    return is_valid;
}

static void add_sass_part(Arena *arena, const SassCode *code, void *result)
{
    const char *name = demangle(arena, sass_function_name(code->listing, code->function));
    Name target = code->function->target;
    ARRAY_PUSH(arena, (Listing *)result,
               (ListingPart){target == NONE ? arena_string(arena, name)
                                            : arena_format(arena, "%s for %s", name,
                                                           sass_text(code->listing, target)),
                             sass_lines(arena, code)});
}

bool list_machine_code(Arena *arena, const Input *input, const Request *request, Listing *listing,
                       Strings *notes, Error *error)
{
    CodeReading work = {.request = request};
    bool is_valid = visit_functions(arena, &work, input, add_sass_part, listing, error);
    note_prose_of_units(arena, &work, notes);
    close_reading(&work);
    return is_valid;
}
