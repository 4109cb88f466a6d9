#include "report/words/change_words.h"

#include "report/words/change_text.h"
#include "support/text.h"

#include <ctype.h>

enum {
    LONGEST_NAME = 60,
    LONGEST_QUALIFIED = 40,
    LONGEST_TELLING = 200,
    MOST_NAMED = 3,
    LONGEST_BESIDE_SOURCE = 80,
    MOST_ROWS_OF_SMALL_EDIT = 4
};

const char *name_with_instances(Arena *arena, const ChangeRow *row)
{
    const char *name = strlen(row->pattern) > LONGEST_NAME ? row->family : row->pattern;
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

uint32_t count_configurations(const Changes *changes, const ChangeRow *lead)
{
    uint32_t count = 0;
    if (!is_tile_language(lead->producer))
        return 1;
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        if (row->original != lead->original || !starts_group(changes, row))
            continue;
        if (!equals(row->family, lead->family))
            return 1;
        count++;
    }
    return count;
}

const char *names_sharing(Arena *arena, const Changes *changes, const ChangeRow *lead)
{
    Roll roll = {0};
    uint32_t configurations = count_configurations(changes, lead);
    if (configurations > 1)
        return arena_format(arena, "%s (%u configurations)", lead->family, configurations);
    FOR_EACH (const ChangeRow, row, &changes->rows)
        if (row->original == lead->original && starts_group(changes, row) && has_room(&roll))
            ARRAY_PUSH(
                arena, &roll.first,
                row->file && !equals(row->file, lead->file)
                    ? arena_format(arena, "%s in %s", name_with_instances(arena, row), row->file)
                    : name_with_instances(arena, row));
    return roll_text(arena, roll);
}

const char *other_functions_sentence(Arena *arena, const Changes *changes)
{
    Roll roll = {0};
    FOR_EACH (const ChangeRow, row, &changes->rows) {
        if (!row->original || !starts_group(changes, row) ||
            row->change.clauses.items->subject == OF_SETTINGS_ALONE)
            continue;
        if (count_configurations(changes, row) > 1) {
            if (row->original == row->group && has_room(&roll))
                ARRAY_PUSH(arena, &roll.first, names_sharing(arena, changes, row));
        } else if (has_room(&roll)) {
            ARRAY_PUSH(arena, &roll.first,
                       row->file ? arena_format(arena, "%s in %s", row->family, row->file)
                                 : row->family);
        }
    }
    return roll.count ? arena_format(arena, "Also changed: %s.", roll_text(arena, roll)) : NULL;
}

/* The first sentence, and of a long one the first clause. The list of changes has it whole. */
static const char *gist(Arena *arena, const char *text)
{
    const char *end = text;
    while ((end = strstr(end + 1, ". ")) && !isupper((unsigned char)end[2]))
        continue;
    text = end ? arena_copy(arena, text, (size_t)(end + 1 - text)) : text;
    const char *cut = strlen(text) > LONGEST_TELLING ? strstr(text, "; ") : NULL;
    return cut ? arena_format(arena, "%.*s; and more.", (int)(cut - text), text) : text;
}

/* Most counts of accesses and calls owe something to the compiler's copies of a loop, and the plain
 * count of instructions that follows the rows says it better. */
static bool has_sure_counts(const Change *change)
{
    FOR_EACH (const Clause, clause, &change->clauses) {
        int64_t most = MAX(clause->numbers[SIDE_A], clause->numbers[SIDE_B]),
                least = MIN(clause->numbers[SIDE_A], clause->numbers[SIDE_B]);
        bool is_local =
            clause->articles[clause->side == SIDE_A ? SIDE_A : SIDE_B].space == SPACE_LOCAL;
        if (is_local || (clause->predicate == SAYS_REPLACEMENT ? !least || most % least
                                                               : most > 2 || clause->count))
            return false;
    }
    return true;
}

static bool is_short_and_whole(const char *text)
{
    return strlen(text) <= LONGEST_BESIDE_SOURCE && !strstr(text, "...") &&
           !strstr(text, "longer expression") && !strstr(text, "another way");
}

static bool is_telling_value(const ChangeRow *row, const char *text, uint32_t rows)
{
    ChangeKind kind = row->change.kind;
    if (row->change.clauses.items->predicate == SAYS_TEST && !strchr(text, ':'))
        return false;
    if (row->is_consequence)
        return !strstr(text, "longer expression");
    return (rows <= MOST_ROWS_OF_SMALL_EDIT || kind <= CHANGE_OF_LOOP ||
            kind == CHANGE_OF_CONSTANT) &&
           is_short_and_whole(text);
}

static bool is_telling_synchronisation(const ChangeRow *row, const char *text)
{
    Predicate first = row->change.clauses.items->predicate;
    if (row->change.kind == CHANGE_OF_BARRIER)
        return first == SAYS_COUNT || !row->is_one_of_many;
    if (first == SAYS_COUNT)
        return row->change.kind == CHANGE_OF_ATOMIC && has_sure_counts(&row->change) &&
               strlen(text) <= LONGEST_BESIDE_SOURCE;
    return !row->is_one_of_many && (first != SAYS_PLACE || !row->is_consequence);
}

bool is_left_to_source(const ChangeRow *row, const char *text, uint32_t rows)
{
    const Clause *clause = row->change.clauses.items;
    Predicate first = clause->predicate;
    if (first >= SAYS_LONE_PARAMETER)
        return first == SAYS_UNKNOWN;
    if (row->change.kind <= CHANGE_OF_WARP)
        return !is_telling_synchronisation(row, text);
    if (first == SAYS_FLOAT_CENSUS && equals(clause->name, "f64"))
        return true; /* the count that follows has them */
    if (first == SAYS_UNROLLING)
        return !clause->numbers[SIDE_A] || row->is_one_of_many;
    if ((row->is_one_of_many && row->change.kind > CHANGE_OF_TENSOR) || first == SAYS_LONE_LOOP ||
        first == SAYS_MOVED)
        return true;
    if (first == SAYS_COUNT || first == SAYS_REPLACEMENT)
        return !has_sure_counts(&row->change);
    return (first <= SAYS_TYPE || (first >= SAYS_START && first <= SAYS_COURSE)) &&
           !is_telling_value(row, text, rows);
}

const ChangeRow *gravest_row(const Changes *changes)
{
    FOR_EACH (const ChangeRow, row, &changes->rows)
        if (!is_moot(row))
            return row;
    return NULL;
}

const char *change_sentence(Arena *arena, const Changes *changes, const ChangeRow *row)
{
    if (row && row->change.clauses.items->subject == OF_SETTINGS_ALONE)
        return NULL;                    /* the sentence on the settings has said it */
    if (row && row->function[0] == '(') /* it stands outside functions */
        return gist(arena, change_text(arena, row));
    return row ? arena_format(arena, "%s: %s", names_sharing(arena, changes, row),
                              gist(arena, change_text(arena, row)))
               : NULL;
}

const char *unchanged_sentence(Arena *arena, const Changes *changes)
{
    return changes->unchanged_kernels
               ? arena_format(arena, "%s %s unchanged.",
                              counted(arena, changes->unchanged_kernels, "other kernel"),
                              changes->unchanged_kernels == 1 ? "is" : "are")
               : NULL;
}
