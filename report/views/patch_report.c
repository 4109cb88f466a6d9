#include "report/views/patch_report.h"

#include "analyze/facts/symbols.h"
#include "report/format/page.h"
#include "support/printable.h"

/* GitHub refuses a comment of more than 65,536 characters. */
enum { COMMENT_LIMIT = 65000, COMMENT_RESERVE = 3000, LONGEST_COMMENT_LINE = 300 };

static const char *signed_line(Arena *arena, const PatchRow *row)
{
    const char *a = row->cells[SIDE_A].text, *b = row->cells[SIDE_B].text, *text = b ? b : a;
    size_t length = strlen(text);
    char *line = arena_alloc(arena, length + 2);
    line[0] = !a ? '+' : !b ? '-' : ' ';
    memcpy(line + 1, text, length + 1);
    return line;
}

static const char *hunk_cause(const Hunk *hunk)
{
    return hunk->cause == UNEXPLAINED ? NULL : cause_id(hunk->cause);
}

/* ---- YAML and JSON ---- */

static void put_hunk(DocNode *hunks, const Hunk *hunk)
{
    DocNode *map = put_map(hunks, NULL);
    put_integer(map, "a_line", hunk->line[SIDE_A]);
    put_integer(map, "b_line", hunk->line[SIDE_B]);
    put_string(map, "source", hunk->source);
    put_string(map, "cause", hunk_cause(hunk));
    if (hunk->address)
        put_string(map, "address", hunk->address);
    DocNode *lines = put_list(map, "lines");
    FOR_EACH (const PatchRow, row, &hunk->rows)
        put_string(lines, NULL, signed_line(map->arena, row));
}

static void put_count(DocNode *map, const char *key, uint32_t count)
{
    if (count)
        put_integer(map, key, count);
}

static void put_function(DocNode *functions, const FunctionPatch *function)
{
    DocNode *map = put_map(functions, NULL);
    if (function->file)
        put_string(map, "file", function->file);
    put_string(map, "function",
               function->function ? demangle(map->arena, function->function) : NULL);
    put_count(map, "ftz_added", function->minor.ftz_added);
    put_count(map, "ftz_dropped", function->minor.ftz_dropped);
    put_count(map, "retyped_registers", function->minor.retyped_registers);
    put_count(map, "reordered", function->minor.reordered);
    put_count(map, "reallocated", function->minor.reallocated);
    put_count(map, "respelled_moves", function->minor.respelled);
    put_count(map, "omitted_lines", function->omitted_rows);
    DocNode *hunks = put_list(map, "hunks");
    FOR_EACH (const Hunk, hunk, &function->hunks)
        put_hunk(hunks, hunk);
}

void put_patch(DocNode *document, const Patch *patch)
{
    DocNode *map = put_map(document, "patch");
    put_integer(map, "omitted_functions", patch->omitted_functions);
    DocNode *functions = put_list(map, "functions");
    FOR_EACH (const FunctionPatch, function, &patch->functions)
        put_function(functions, function);
}

/* ---- Pages ---- */

/* "scale(float*) in kernels/a.ptx" */
static const char *patch_title(Arena *arena, const FunctionPatch *function)
{
    const char *name = function->function ? short_name(arena, function->function) : "module scope";
    return function->file ? arena_format(arena, "%s in %s", name, function->file) : name;
}

Strings patch_notes(Arena *arena, const FunctionPatch *function)
{
    const struct {
        uint32_t count;
        const char *noun, *rest;
    } COUNTS[] = {
        {function->minor.ftz_added, "instruction", "only gained .ftz"},
        {function->minor.ftz_dropped, "instruction", "only lost .ftz"},
        {function->minor.retyped_registers, "register", "changed type"},
        {function->minor.reordered, "instruction", "only changed places"},
        {function->minor.reallocated, "instruction", "only changed registers, shown as B's"},
        {function->minor.respelled, "move", "only changed between MOV and IMAD.MOV"},
        {function->omitted_rows, "more line", "left out"},
    };
    Strings notes = {0};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++)
        if (COUNTS[i].count)
            ARRAY_PUSH(arena, &notes,
                       arena_format(arena, "%s %s", counted(arena, COUNTS[i].count, COUNTS[i].noun),
                                    COUNTS[i].rest));
    return notes;
}

typedef struct {
    Output *out;
    Strings lines;
    size_t room;
    uint32_t dropped; /* lines that found no room */
} Diff;

static const char *for_comment(Arena *arena, const char *line)
{
    line = printable(arena, line);
    return strlen(line) <= LONGEST_COMMENT_LINE ? line : cut_to(arena, line, LONGEST_COMMENT_LINE);
}

static void add_line(Diff *diff, const char *line)
{
    if (diff->out->format == FORMAT_MARKDOWN)
        line = for_comment(diff->out->arena, line);
    if (diff->dropped || strlen(line) >= diff->room) {
        diff->dropped++;
        return;
    }
    diff->room -= strlen(line) + 1;
    ARRAY_PUSH(diff->out->arena, &diff->lines, line);
}

static const char *hunk_head(Arena *arena, const char *title, const Hunk *hunk)
{
    uint32_t counts[SIDES] = {0};
    FOR_EACH (const PatchRow, row, &hunk->rows)
        for (int side = 0; side < SIDES; side++)
            counts[side] += row->cells[side].text != NULL;
    Text head = {.arena = arena};
    text_format(&head, "@@ -%u,%u +%u,%u @@ %s", hunk->line[SIDE_A], counts[SIDE_A],
                hunk->line[SIDE_B], counts[SIDE_B], title);
    if (hunk->source)
        text_format(&head, " at %s", hunk->source);
    if (hunk_cause(hunk) || hunk->address)
        text_format(&head, " [%s]", hunk->address ? hunk->address : hunk_cause(hunk));
    return text_string(&head);
}

static void add_function(Diff *diff, const FunctionPatch *function)
{
    Arena *arena = diff->out->arena;
    const char *title = patch_title(arena, function);
    FOR_EACH (const Hunk, hunk, &function->hunks) {
        add_line(diff, hunk_head(arena, title, hunk));
        FOR_EACH (const PatchRow, row, &hunk->rows)
            add_line(diff, signed_line(arena, row));
    }
    Strings notes = patch_notes(arena, function);
    for (uint32_t i = 0; i < notes.count; i++)
        add_line(diff, arena_format(arena, "\\ %s in %s", notes.items[i], title));
}

static size_t room_left(const Output *out)
{
    size_t used = out->text.length + COMMENT_RESERVE;
    return out->format == FORMAT_MARKDOWN ? COMMENT_LIMIT - MIN(used, COMMENT_LIMIT) : SIZE_MAX;
}

static void page_omissions(Output *out, const Patch *patch, uint32_t dropped)
{
    Arena *arena = out->arena;
    bool is_cut = patch->omitted_functions;
    FOR_EACH (const FunctionPatch, function, &patch->functions)
        is_cut |= function->omitted_rows > 0;
    if (patch->omitted_functions)
        page_paragraph(out, NULL,
                       arena_format(arena, "Left out: %s.",
                                    counted(arena, patch->omitted_functions, "changed function")));
    if (dropped)
        page_paragraph(out, NULL,
                       arena_format(arena, "A comment has no room for %s; --format text has.",
                                    counted(arena, dropped, "more line")));
    if (is_cut)
        page_paragraph(out, NULL, "--top all shows the whole patch.");
}

void page_patch(Output *out, const char *title, const Patch *patch, const char *const paths[SIDES])
{
    if (!patch->functions.count && !patch->omitted_functions)
        return;
    Diff diff = {.out = out, .room = room_left(out)};
    add_line(&diff, arena_format(out->arena, "--- %s", paths[SIDE_A]));
    add_line(&diff, arena_format(out->arena, "+++ %s", paths[SIDE_B]));
    FOR_EACH (const FunctionPatch, function, &patch->functions)
        add_function(&diff, function);
    page_fold(out, title);
    page_code(out, "diff", &diff.lines);
    page_omissions(out, patch, diff.dropped);
    page_fold_end(out);
}
