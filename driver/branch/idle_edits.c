#include "driver/branch/idle_edits.h"

#include "analyze/facts/place.h"
#include "driver/branch/source_code.h"
#include "input/scan.h"

/* One side of a file. */
typedef struct {
    DeviceFunctions functions;
    Indices lines; /* that have code in any module */
} FileCoverage;

/* Of the module, the numbers of the .file directives that end with the name. */
static Indices file_numbers(Arena *arena, Bytes module, const char *name)
{
    Indices numbers = {0};
    const char *below = arena_format(arena, "/%s\"", name),
               *alone = arena_format(arena, "\"%s\"", name);
    for (const char *c = module.start;
         (c = bytes_find(bytes_from(module, c), ".file")) < module.end; c++) {
        Bytes line = first_line(bytes_from(module, c));
        if (bytes_contain(line, below) || bytes_contain(line, alone))
            ARRAY_PUSH(arena, &numbers, (uint32_t)strtoull(c + strlen(".file"), NULL, 10));
    }
    return numbers;
}

/* The mark is followed by the numbers of a file and a line. */
static void add_lines(Arena *arena, Bytes module, const char *mark, uint32_t file, Indices *lines)
{
    for (const char *c = module.start; (c = bytes_find(bytes_from(module, c), mark)) < module.end;
         c++) {
        char *rest;
        if (strtoull(c + strlen(mark), &rest, 10) == file && rest > c + strlen(mark))
            ARRAY_PUSH(arena, lines, (uint32_t)strtoull(rest, NULL, 10));
    }
}

static Indices lines_with_code(Arena *arena, const FilePairs *pairs, int side, const char *path)
{
    Indices lines = {0};
    FOR_EACH (const FilePair, pair, pairs) {
        for (Bytes rest = pair->sides[side].content; rest.start < rest.end;) {
            Bytes module = {rest.start, bytes_find(bytes_from(rest, rest.start + 1), "\n.version")};
            Indices files = file_numbers(arena, module, without_folders(path));
            FOR_EACH (const uint32_t, file, &files) {
                add_lines(arena, module, ".loc", *file, &lines);
                add_lines(arena, module, "inlined_at", *file, &lines);
            }
            rest.start = module.end;
        }
    }
    return lines;
}

/* Without lines, as after #line, a kernel still leaves its name. */
static bool gives_code(Arena *arena, const FilePairs *pairs, int side, const FileCoverage *file,
                       const DeviceFunction *function)
{
    const char *mangled = arena_format(arena, "%zu%s", strlen(function->name), function->name);
    const char *plain = arena_format(arena, " %s(", function->name);
    FOR_EACH (const uint32_t, line, &file->lines)
        if (*line >= function->first_line && *line <= function->last_line)
            return true;
    FOR_EACH (const FilePair, pair, pairs) {
        Bytes ptx = pair->sides[side].content;
        if (!file->lines.count && ptx.start &&
            (bytes_contain(ptx, mangled) || bytes_contain(ptx, plain)))
            return true;
    }
    return false;
}

static bool is_used_anywhere(Arena *arena, const Review *review, const char *name)
{
    uint32_t mentions = 0;
    for (Name i = 0; i < review->read.entries.count && mentions < 2; i++) {
        Text text = snapshot_read(arena, &review->snapshots[SIDE_B], names_text(&review->read, i));
        const char *code =
            strstr(text_string(&text), name) ? without_comments(arena, text_string(&text)) : "";
        for (const char *c = code; (c = strstr(c, name)); c++)
            mentions += (c == code || !is_name_char(c[-1])) && !is_name_char(c[strlen(name)]);
    }
    return mentions > 1;
}

static bool is_edited(const DeviceFunctions *before, const DeviceFunction *function)
{
    FOR_EACH (const DeviceFunction, old, before)
        if (old->hash == function->hash)
            return false;
    return true;
}

/* A function of one statement may be inlined without a trace. One that gave code on side A alone
 * shows in the comparison. A build that gave no -rdc has no use for an exported one. */
static bool is_idle(Arena *arena, const Review *review, const FilePairs *pairs,
                    const FileCoverage files[SIDES], const DeviceFunction *function)
{
    if ((function->kind == DEVICE_EXPORTED && has_database(review)) ||
        gives_code(arena, pairs, SIDE_B, &files[SIDE_B], function))
        return false;
    uint32_t namesakes = 0;
    bool gave_code = false;
    FOR_EACH (const DeviceFunction, old, &files[SIDE_A].functions) {
        namesakes += equals(old->name, function->name);
        gave_code |= equals(old->name, function->name) &&
                     gives_code(arena, pairs, SIDE_A, &files[SIDE_A], old);
    }
    return !(gave_code && namesakes == 1) &&
           (function->kind == DEVICE_KERNEL || function->statements > 1 ||
            !is_used_anywhere(arena, review, function->name));
}

void account_for_functions(Review *review, const FilePairs *pairs, const char *path)
{
    Arena scratch = {0};
    FileCoverage files[SIDES] = {0};
    Strings idle = {0};
    for (int side = 0; side < SIDES; side++) {
        Text text = snapshot_read(&scratch, &review->snapshots[side], path);
        files[side].functions =
            device_functions_in(&scratch, without_comments(&scratch, text_string(&text)));
        if (files[side].functions.count)
            files[side].lines = lines_with_code(&scratch, pairs, side, path);
    }
    FOR_EACH (const DeviceFunction, function, &files[SIDE_B].functions)
        if (is_edited(&files[SIDE_A].functions, function) &&
            is_idle(&scratch, review, pairs, files, function))
            add_new_string(&scratch, &idle, function->name);
    if (idle.count)
        leave_unreviewed(
            review, path,
            "No code comes from %s, which changed: nothing instantiates or calls %s "
            "with these flags. Add a source that does, such as a test, %sor --ignore "
            "the file.",
            first_and_others(&scratch, &idle, "function"), idle.count > 1 ? "them" : "it",
            has_database(review) ? "" : "give the project's flags with --configure or -p, ");
    arena_free(&scratch);
}
