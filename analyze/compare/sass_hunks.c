#include "analyze/compare/sass_hunks.h"

#include "analyze/compare/patches.h"
#include "analyze/compare/sass_profile.h"

#include <inttypes.h>

enum { CONTEXT_STEPS = 2 };

/* A step of either side, or of both. */
typedef struct {
    uint32_t steps[SIDES];
} SassRow;

typedef ARRAY(SassRow) SassRows;

static bool is_changed_row(const SassRow *row)
{
    return row->steps[SIDE_A] == NONE || row->steps[SIDE_B] == NONE;
}

/* What has only moved stands where B has it. */
static SassRows merge_steps(Arena *arena, const SassCode code[SIDES], const SassMatch *match)
{
    SassRows rows = {0};
    for (uint32_t a = 0, b = 0; a < code[SIDE_A].steps.count || b < code[SIDE_B].steps.count;) {
        if (a < code[SIDE_A].steps.count && !match->is_in_order[a]) {
            if (match->partners[SIDE_A][a] == NONE)
                ARRAY_PUSH(arena, &rows, (SassRow){{a, NONE}});
            a++;
            continue;
        }
        uint32_t partner = match->partners[SIDE_B][b];
        ARRAY_PUSH(arena, &rows, (SassRow){{partner, b++}});
        a += partner == a;
    }
    return rows;
}

static const char *place_in_code(Arena *arena, const SassCode *code, const SassStep *step)
{
    Name target = code->function->target;
    return arena_format(arena, "%s%s0x%04" PRIx64,
                        target == NONE ? "" : sass_text(code->listing, target),
                        target == NONE ? "" : " ", step->listed->address);
}

static void add_row_to(Arena *arena, const SassCode code[SIDES], const SassRow *row, Hunk *hunk)
{
    PatchRow shown = {0};
    for (int side = SIDES; side-- > 0;) {
        if (row->steps[side] == NONE)
            continue;
        const SassStep *step = &code[side].steps.items[row->steps[side]];
        shown.cells[side] = (PatchCell){step_text(arena, &code[side], step, NULL),
                                        step->listed->line, OWNER_OTHER_CODE};
        hunk->line[side] = hunk->line[side] ? hunk->line[side] : step->listed->line;
        if (!hunk->address && side == SIDE_B && step->listed->address != NO_ADDRESS)
            hunk->address = place_in_code(arena, &code[side], step);
        if (!hunk->source && is_changed_row(row) && step->listed->source != NONE)
            hunk->source = sass_text(code[side].listing, step->listed->source);
    }
    ARRAY_PUSH(arena, &hunk->rows, shown);
}

static bool is_near_change(const SassRows *rows, uint32_t at)
{
    for (uint32_t i = at - MIN(at, CONTEXT_STEPS); i <= at + CONTEXT_STEPS && i < rows->count; i++)
        if (is_changed_row(&rows->items[i]))
            return true;
    return false;
}

FunctionPatch sass_patch(Arena *arena, const SassCode code[SIDES], const SassMatch *match,
                         const Request *request)
{
    FunctionPatch patch = {.function =
                               sass_function_name(code[SIDE_B].listing, code[SIDE_B].function),
                           .weight = match->changed[SIDE_A] + match->changed[SIDE_B],
                           .minor = {.reordered = match->reordered,
                                     .reallocated = match->reallocated,
                                     .respelled = match->respelled}};
    SassRows rows = merge_steps(arena, code, match);
    uint32_t room = most_patch_rows(request);
    bool is_in_hunk = false;
    for (uint32_t at = 0; at < rows.count; at++) {
        bool is_shown = is_near_change(&rows, at);
        patch.omitted_rows += is_shown && !room;
        if (is_shown && room && !is_in_hunk)
            ARRAY_PUSH(arena, &patch.hunks, (Hunk){.cause = UNEXPLAINED});
        if (is_shown && room && patch.hunks.count) {
            add_row_to(arena, code, &rows.items[at], ARRAY_LAST(&patch.hunks));
            room--;
        }
        is_in_hunk = is_shown;
    }
    return patch;
}

Strings sass_lines(Arena *arena, const SassCode *code)
{
    Strings lines = {0};
    uint32_t *labels = ARENA_NEW(arena, uint32_t, code->steps.count), count = 0;
    Name source = NONE;
    for (uint32_t at = 0; at < code->steps.count; at++)
        labels[at] = code->steps.items[at].is_target ? count++ : NONE;
    for (uint32_t at = 0; at < code->steps.count; at++) {
        const SassStep *step = &code->steps.items[at];
        bool has_new_source = step->listed->source != NONE && step->listed->source != source;
        source = step->listed->source;
        if (step->is_target)
            ARRAY_PUSH(arena, &lines, arena_format(arena, ".L%u:", labels[at]));
        ARRAY_PUSH(arena, &lines,
                   arena_format(arena, "    %s;%s%s", step_text(arena, code, step, labels),
                                has_new_source ? " // " : "",
                                has_new_source ? sass_text(code->listing, source) : ""));
    }
    return lines;
}
