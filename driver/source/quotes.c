#include "driver/source/quotes.h"

#include "input/scan.h"
#include "support/os/disk.h"
#include "support/paths.h"

enum { LONGEST_QUOTE = 160 };

/* The files of one side, each read once. */
typedef struct {
    Arena *arena;
    SourceOrigin origin;
    Names paths;
    ARRAY(Strings) lines; /* numbered like the paths */
} SourceTexts;

/* A #line directive can name any file, and a review may be posted for all to see. So of a tree only
 * its own files are read. */
static Text read_source(const SourceTexts *texts, const char *path)
{
    Arena *arena = texts->arena;
    const Snapshot *snapshot = texts->origin.snapshot;
    const Entry *entry = snapshot ? tree_find(snapshot->tree, path_from(arena, "", path)) : NULL;
    if (entry && entry->kind == ENTRY_FILE)
        return snapshot_read(arena, snapshot, entry->path);
    return texts->origin.is_on_disk && file_facts(path).is_file ? read_whole_file(arena, path)
                                                                : (Text){.arena = arena};
}

/* Without the white space round it. NULL if there is no such line, or it is blank. */
static const char *source_text(Arena *arena, SourceTexts *texts, const char *path, uint32_t number)
{
    Name file = names_intern(texts->arena, &texts->paths, path, strlen(path));
    if (file == texts->lines.count) {
        Text text = read_source(texts, path);
        ARRAY_PUSH(texts->arena, &texts->lines, split_at(texts->arena, text_string(&text), '\n'));
    }
    const Strings *lines = &texts->lines.items[file];
    const char *line = number && number <= lines->count ? lines->items[number - 1] : "";
    Bytes code = after_spaces((Bytes){line, line + strlen(line)});
    while (bytes_size(code) && is_space(code.end[-1]))
        code.end--;
    char *quote = arena_copy(arena, code.start, bytes_size(code));
    for (char *tab = quote; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return *quote ? cut_to(arena, quote, LONGEST_QUOTE) : NULL;
}

void quote_sources(Arena *arena, const SourceOrigin origins[SIDES], Comparison *comparison)
{
    Arena scratch = {0};
    SourceTexts texts[SIDES] = {{.arena = &scratch, .origin = origins[SIDE_A]},
                                {.arena = &scratch, .origin = origins[SIDE_B]}};
    FOR_EACH (ChangeRow, row, &comparison->changes.rows)
        FOR_EACH (SourcePlace, place, &row->sources)
            if (place->path)
                place->text = source_text(arena, &texts[place->side], place->path, place->line);
    arena_free(&scratch);
}
