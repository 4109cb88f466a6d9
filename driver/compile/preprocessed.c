#include "driver/compile/preprocessed.h"

#include "analyze/facts/place.h"
#include "input/scan.h"
#include "support/hash.h"
#include "support/paths.h"

#include <inttypes.h>

/* The file of a line marker, `# 12 "k.cu" 2` or `#line 12 "k.cu"`. NULL for any other line. */
static const char *file_of_marker(Arena *arena, const char *line)
{
    const char *first = strchr(line, '"'), *last = strrchr(line, '"');
    if (first == last ||
        !(starts_with(line, "#line ") || (starts_with(line, "# ") && is_digit(line[2]))))
        return NULL;
    const char *name = arena_copy(arena, first + 1, (size_t)(last - first - 1));
    return with_slashes(arena, replace_all(arena, name, "\\\\", "\\"));
}

uint64_t hash_own_lines(Arena *arena, const char *text, const Snapshot *snapshot, Strings *files)
{
    Strings lines = split_at(arena, text, '\n');
    uint64_t hash = 0;
    bool is_own = false;
    FOR_EACH (const char *, line, &lines) {
        const char *file = **line == '#' ? file_of_marker(arena, *line) : NULL;
        if (file) {
            is_own = *file != '<' && !is_absolute(snapshot_relative(arena, snapshot, file));
            if (*file != '<' && !ends_with(file, "/")) /* neither <built-in> nor the folder */
                ARRAY_PUSH(arena, files, file);
        } else if (is_own) {
            for (const char *c = snapshot_neutral(arena, snapshot, *line); *c; c++)
                hash = is_space(*c) ? hash : hash_mix(hash, (unsigned char)*c);
        }
    }
    return hash;
}

/* A macro of a system header breaks its line into pieces, with markers between them. */
const char *own_code_in(Arena *arena, const char *text, const Snapshot *snapshot, Strings *files)
{
    Strings lines = split_at(arena, text, '\n');
    Text code = {.arena = arena};
    const char *own = NULL, *last_file = "";
    uint64_t number = 0, last_number = 0;
    FOR_EACH (const char *, line, &lines) {
        const char *file = **line == '#' ? file_of_marker(arena, *line) : NULL;
        if (file) {
            bool is_real = *file != '<' && !ends_with(file, "/");
            own = is_real && !is_system_header(file) ? without_folders(file) : NULL;
            number = strtoull(*line + strcspn(*line, "0123456789"), NULL, 10);
            if (is_real)
                ARRAY_PUSH(arena, files, file);
            continue;
        }
        if (own && (*line)[strspn(*line, " \t\r")]) {
            if (number != last_number || !equals(own, last_file))
                text_format(&code, "%s%" PRIu64 "\t%s\t", code.length ? "\n" : "", number, own);
            text_format(&code, " %s", snapshot_neutral(arena, snapshot, *line));
            last_file = own;
            last_number = number;
        }
        number++;
    }
    text_add(&code, code.length ? "\n" : "");
    return text_string(&code);
}
