#include "report/words/change_words.h"

#include "report/words/change_text.h"
#include "support/text.h"

enum { LONGEST_NAME = 60, LONGEST_QUALIFIED = 40, LONGEST_TELLING = 200, MOST_NAMED = 3 };

const char *name_with_instances(Arena *arena, const ChangeRow *row)
{
    const char *name = strlen(row->function) > LONGEST_NAME ? row->family : row->function;
    if (strlen(name) > LONGEST_QUALIFIED && !strchr(name, '<') && strrchr(name, ':'))
        name = strrchr(name, ':') + 1;
    return row->instances > 1 ? arena_format(arena, "%s (%u instances)", name, row->instances)
                              : name;
}

/* Counts them all, but names only the first few. */
typedef struct {
    Strings first;
    uint32_t count;
} Roll;

static bool starts_group(const Changes *changes, const ChangeRow *row)
{
    return row == changes->rows.items || row[-1].group != row->group;
}

static bool has_room(Roll *roll)
{
    return roll->count++ < MOST_NAMED;
}

static const char *roll_text(Arena *arena, Roll roll)
{
    if (roll.count > roll.first.count)
        ARRAY_PUSH(arena, &roll.first,
                   arena_format(arena, "and %u more", roll.count - roll.first.count));
    return join_with(arena, &roll.first, ", ");
}

const char *names_sharing(Arena *arena, const Changes *changes, const ChangeRow *lead)
{
    Roll roll = {0};
    FOR_EACH (const ChangeRow, row, &changes->rows)
        if (row->original == lead->group && starts_group(changes, row) && has_room(&roll))
            ARRAY_PUSH(arena, &roll.first, name_with_instances(arena, row));
    return roll_text(arena, roll);
}

static void add_other_functions(Text *text, const Changes *changes, uint32_t first_group)
{
    Roll roll = {0};
    FOR_EACH (const ChangeRow, row, &changes->rows)
        if (row->original >= first_group && starts_group(changes, row) && has_room(&roll))
            ARRAY_PUSH(text->arena, &roll.first,
                       row->file ? arena_format(text->arena, "%s in %s", row->family, row->file)
                                 : row->family);
    if (roll.count)
        text_format(text, " Also changed: %s.", roll_text(text->arena, roll));
}

/* A long row is cut at a clause. The list of changes has it whole. */
static const char *gist(Arena *arena, const char *text)
{
    const char *cut = strlen(text) > LONGEST_TELLING ? strstr(text, "; ") : NULL;
    return cut ? arena_format(arena, "%.*s; and more.", (int)(cut - text), text) : text;
}

uint32_t distinct_functions(const Changes *changes)
{
    uint32_t count = 0;
    FOR_EACH (const ChangeRow, row, &changes->rows)
        count += row->original == row->group && starts_group(changes, row);
    return count;
}

/* With several functions, each gets one row before the first gets its second. */
const char *change_sentences(Arena *arena, const Changes *changes, uint32_t most)
{
    Text text = {.arena = arena};
    uint32_t next_group = 0, told = 0;
    bool has_several = distinct_functions(changes) > 1;
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        bool is_first = starts_group(changes, row);
        if (told == most || text.length > LONGEST_TELLING)
            break;
        if (row->original != row->group || (has_several && !is_first))
            continue;
        text_separate(&text, " ");
        if (is_first)
            text_format(&text, "%s: ", names_sharing(arena, changes, row));
        text_add(&text, gist(arena, change_text(arena, row)));
        next_group = row->group + 1;
        told++;
    }
    add_other_functions(&text, changes, next_group);
    return told ? text_string(&text) : NULL;
}

const char *unchanged_sentence(Arena *arena, const Changes *changes)
{
    return changes->unchanged_kernels
               ? arena_format(arena, "%s %s unchanged.",
                              counted(arena, changes->unchanged_kernels, "other kernel"),
                              changes->unchanged_kernels == 1 ? "is" : "are")
               : NULL;
}
