/* The variables outside functions. nvcc writes every table and string as bytes. */
#include "analyze/changes/edit.h"
#include "analyze/facts/debris.h"
#include "analyze/facts/symbols.h"
#include "support/text.h"

enum { LONGEST_QUOTE = 61, MOST_BYTES = 1 << 20 };

/* The start of a string; NULL if the variable holds no text. */
static const char *text_in(Arena *arena, const Module *module, const Variable *variable)
{
    Text text = {.arena = arena};
    if (variable_form(module, variable)->type.bits != 8 ||
        !starts_with(name_text(module, variable->name), "$str"))
        return NULL;
    FOR_EACH_INDEX (i, variable->initializer) {
        const Operand *byte = &module->operands.items[i];
        if (byte->kind == OPERAND_INTEGER && (char)byte->value && text.length <= LONGEST_QUOTE)
            text_add_char(&text, (char)byte->value);
    }
    return text_string(&text);
}

static unsigned word_width(const Form *form)
{
    int64_t alignment = declared_alignment(form);
    return form->type.bits != 8                ? 1
           : alignment == 8                    ? 8
           : alignment == 4 || alignment == 16 ? 4
                                               : 1;
}

typedef struct {
    ARRAY(uint64_t) words;
    Type type;
} Elements;

/* Bytes are read in words of the table's alignment, as floats where every one of them is a likely
 * float. There are none if it holds anything but numbers. */
static Elements elements_of(Arena *arena, const Module *module, const Variable *table)
{
    const Form *form = variable_form(module, table);
    unsigned width = word_width(form), filled = 0;
    Elements elements = {.type = {form->type.kind, (uint8_t)MIN(form->type.bits * width, 64)}};
    FOR_EACH_INDEX (i, table->initializer) {
        const Operand *element = &module->operands.items[i];
        if (is_group(element))
            continue;
        if (!is_number(element) || table->initializer.count > MOST_BYTES)
            return (Elements){0};
        if (filled % width == 0)
            ARRAY_PUSH(arena, &elements.words, (uint64_t)element->value & mask_of(form->type.bits));
        else
            *ARRAY_LAST(&elements.words) |= (uint64_t)(element->value & 0xFF)
                                            << 8 * (filled % width);
        filled++;
    }
    bool are_floats = width > 1;
    FOR_EACH (const uint64_t, word, &elements.words)
        are_floats = are_floats && (!*word || is_likely_float(*word, elements.type.bits));
    elements.type.kind = are_floats ? KIND_FLOAT : elements.type.kind;
    return elements;
}

/* Zeros at the end may be left out of either. */
static void compare_elements(Edit *e, Clause *clause, const Variable *const tables[SIDES])
{
    Elements sides[] = {elements_of(e->arena, module_on(e, SIDE_A), tables[SIDE_A]),
                        elements_of(e->arena, module_on(e, SIDE_B), tables[SIDE_B])};
    int64_t first = 0, differing = 0;
    if (!sides[SIDE_A].words.count || !sides[SIDE_B].words.count ||
        sides[SIDE_A].type.bits != sides[SIDE_B].type.bits)
        return;
    for (uint32_t i = MAX(sides[SIDE_A].words.count, sides[SIDE_B].words.count); i-- > 0;) {
        uint64_t words[SIDES];
        for (int side = 0; side < SIDES; side++)
            words[side] = i < sides[side].words.count ? sides[side].words.items[i] : 0;
        if (words[SIDE_A] == words[SIDE_B])
            continue;
        first = i;
        differing++;
    }
    for (int side = 0; differing && side < SIDES; side++) {
        uint64_t word = first < sides[side].words.count ? sides[side].words.items[first] : 0;
        Type type = sides[side].type;
        clause->values[side] =
            intern(e->table, (Value){VALUE_CONSTANT, .type = type,
                                     .number = type.bits > 8 ? sign_extended(word, type.bits)
                                                             : (int64_t)word});
        clause->numbers[side] = side == SIDE_A ? first : differing;
        clause->predicate = SAYS_ELEMENT;
    }
}

/* Separate compilation makes every variable visible, and changes nothing else about it. */
static bool only_linkage_differs(const ScopeRow *row)
{
    const char *rest[SIDES];
    for (int side = 0; side < SIDES; side++) {
        if (!row->items[side])
            return false;
        rest[side] = row->texts[side] +
                     (starts_with(row->texts[side], ".visible ") ? strlen(".visible ") : 0);
    }
    return equals(rest[SIDE_A], rest[SIDE_B]);
}

static const Variable *variable_of(const Edit *e, const ScopeRow *row, int side)
{
    return row->items[side] && row->items[side]->kind == ITEM_VARIABLE
               ? &module_on(e, side)->variables.items[row->items[side]->id]
               : NULL;
}

/* Beside another build, a table that both sides have is still compared, unless it is a routine's.
 */
static bool is_own_table(const Edit *e, const ScopeRow *row, int side,
                         const Variable *const tables[SIDES])
{
    CauseId cause = e->d->causes[side][row->statements[side]];
    if (variable_form(module_on(e, side), tables[side])->space == SPACE_SHARED ||
        e->d->sides[side]->owners[row->statements[side]] == OWNER_ROUTINE)
        return false;
    /* An assert's text is in the diff. */
    if (e->d->sides[side]->source.is_known &&
        e->d->sides[side]->owners[row->statements[side]] == OWNER_ASSERT)
        return false;
    return cause == UNEXPLAINED || cause == CAUSE_STATIC_DATA ||
           (tables[side ^ 1] &&
            e->d->sides[side]->owners[row->statements[side]] == OWNER_STATIC_DATA &&
            !row->items[side]->is_anonymous);
}

/* A function's static variable has the function's name in its own. */
static bool follows_its_function(Edit *e, const ScopeRow *row, const Variable *const tables[SIDES])
{
    const char *texts[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const char *name = tables[side] ? name_text(module_on(e, side), tables[side]->name) : "";
        if (!starts_with(name, "_ZZ"))
            return false;
        texts[side] = replace_all(e->arena, row->texts[side], without_noise(e->arena, name),
                                  variable_name(e->arena, name));
    }
    return equals(texts[SIDE_A], texts[SIDE_B]);
}

static void compare_table(Edit *e, const ScopeRow *row)
{
    const Variable *tables[] = {variable_of(e, row, SIDE_A), variable_of(e, row, SIDE_B)};
    int side = tables[SIDE_B] ? SIDE_B : SIDE_A;
    if (!tables[side] || !is_own_table(e, row, side, tables) ||
        follows_its_function(e, row, tables) ||
        (!tables[side ^ 1] && is_idle_object(e->d->sides[side], tables[side])))
        return;
    const Module *module = module_on(e, side);
    Change change = {CHANGE_OF_CONSTANT, .uses = 1};
    Clause *clause = add_clause(e, &change, SAYS_VARIABLE);
    clause->name = variable_name(e->arena, name_text(module, tables[side]->name));
    clause->side = tables[side ^ 1] ? NO_SIDE : side;
    for (int each = 0; each < SIDES; each++) {
        if (!tables[each])
            continue;
        const Module *own = module_on(e, each);
        clause->numbers[each] = (int64_t)MIN(variable_size(own, tables[each]), INT64_MAX);
        point_to(e, &change, each, row->statements[each]);
        change.bytes +=
            sign_of(each) * (int64_t)statement_bytes(own, statement_at(own, row->statements[each]));
    }
    bool has_one_size = tables[side ^ 1] && clause->numbers[SIDE_A] == clause->numbers[SIDE_B];
    if (text_in(e->arena, module, tables[side]))
        *clause =
            (Clause){SAYS_STRING, .side = side, .name = text_in(e->arena, module, tables[side])};
    else if (has_one_size)
        compare_elements(e, clause, tables);
    /* Two compilers declare one table in other words. */
    if (clause->predicate != SAYS_VARIABLE || !has_one_size || !compilers_differ(e->d))
        ARRAY_PUSH(e->arena, &e->changes, change);
}

void compare_tables(Edit *e)
{
    FOR_EACH (const ScopeRow, row, &e->d->scope)
        if (row->is_changed && !only_linkage_differs(row))
            compare_table(e, row);
}
