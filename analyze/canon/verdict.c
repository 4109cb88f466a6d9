/* Both modules are printed line by line in a spelling in which no two things share a name, and the
 * text is compared. Hashes only put items in order, so a collision cannot hide a difference. */
#include "analyze/canon/verdict.h"

#include "analyze/canon/spell.h"
#include "support/map.h"

typedef struct {
    Speller speller; /* first, so that the printer's context is the LineReader too */
    Outline outline;
    Text line;
    Printer printer;
    /* Of the current function: */
    Body body;
    uint32_t *numbers, count; /* by local, then by variable, in order of appearance */
    /* To compare one function, whatever its name: */
    uint32_t root;        /* NONE when the whole module is compared */
    ARRAY(Operand) needs; /* the functions and variables that it mentions, directly or not */
    Map is_needed;
} LineReader;

static uint32_t number_in_order(void *context, const Body *body, uint32_t local)
{
    LineReader *reader = context;
    if (!reader->numbers[local]) {
        reader->numbers[local] = ++reader->count;
        if (local_form(body, local) != NONE)
            text_add(&reader->line, body->module->forms.items[local_form(body, local)].text);
        if (local < body->function->registers.count)
            text_add(&reader->line,
                     input_name(&reader->outline, body->function->registers.first + local));
    }
    return reader->numbers[local];
}

/* The variable behind an operand, counted from the function's first; NONE if it is not its own. */
static uint32_t own_variable(const Body *body, const Operand *named)
{
    if (!body || (named->kind != OPERAND_VARIABLE && named->kind != OPERAND_REGISTER) ||
        local_of(body, named) != NONE)
        return NONE;
    uint32_t variable = named->kind == OPERAND_VARIABLE
                            ? named->id
                            : body->module->registers.items[named->id].variable;
    variable -= body->function->variables.first;
    return variable < body->function->variables.count ? variable : NONE;
}

static void note_need(LineReader *reader, const Operand *named)
{
    Arena *arena = reader->line.arena;
    bool is_item = named->kind == OPERAND_FUNCTION ||
                   (named->kind == OPERAND_VARIABLE && reader->outline.variable_names[named->id]);
    if (is_item &&
        !(*map_at(arena, &reader->is_needed, (uint64_t)named->id << 8 | named->kind, 0))++)
        ARRAY_PUSH(arena, &reader->needs, *named);
}

/* One function by itself has no `.alias` line to show what a name stands for. */
static void spell_aliasee(const Printer *printer, const Operand *named)
{
    if (named->kind != OPERAND_FUNCTION)
        return;
    Operand aliasee = {.kind = OPERAND_FUNCTION,
                       .id = printer->module->functions.items[named->id].aliasee};
    if (aliasee.id != NONE) {
        text_add_char(printer->out, '=');
        spell_canonically(printer, &aliasee);
        note_need(printer->context, &aliasee);
    }
}

/* A canonical name may be one that the file uses for something else, so the kind is spelled too. */
static void spell_exactly(const Printer *printer, const Operand *named)
{
    LineReader *reader = printer->context;
    const Body *body = reader->speller.body;
    uint32_t variable = own_variable(body, named);
    bool is_local = body && local_of(body, named) != NONE;
    text_add_char(printer->out, (char)(is_local ? '#' : 1 + named->kind));
    if (variable != NONE)
        text_add_integer(printer->out, number_in_order(reader, body, local_limit(body) + variable));
    if (reader->root == NONE) {
        spell_canonically(printer, named);
    } else if (variable == NONE && (named->kind != OPERAND_FUNCTION || named->id != reader->root)) {
        spell_canonically(printer, named);
        note_need(reader, named);
        spell_aliasee(printer, named);
    }
}

static void open_reader(Arena *arena, LineReader *reader, Outline outline)
{
    *reader = (LineReader){.outline = outline, .root = NONE};
    reader->speller = (Speller){&reader->outline, NULL, number_in_order, reader};
    reader->line = (Text){.arena = arena};
    reader->printer = (Printer){&reader->line, outline.module, spell_exactly, reader};
}

static void enter_function(Arena *arena, LineReader *reader, uint32_t function)
{
    Body *body = &reader->body;
    *body = read_body(arena, &reader->outline, function, NULL);
    reader->speller.body = body;
    reader->numbers =
        ARENA_NEW(arena, uint32_t, local_limit(body) + body->function->variables.count);
    reader->count = 0;
}

static bool take_same_line(LineReader *a, LineReader *b)
{
    bool is_same = a->line.length == b->line.length &&
                   memcmp(text_string(&a->line), text_string(&b->line), a->line.length) == 0;
    a->line.length = b->line.length = 0;
    return is_same;
}

static bool same_function(LineReader *a, LineReader *b, uint32_t function_a, uint32_t function_b)
{
    Arena arena = {0};
    enter_function(&arena, a, function_a);
    enter_function(&arena, b, function_b);
    bool is_same = a->body.lines.count == b->body.lines.count;
    for (uint32_t i = 0; is_same && i < a->body.lines.count; i++) {
        print_line(&a->printer, a->body.lines.items[i]);
        print_line(&b->printer, b->body.lines.items[i]);
        is_same = take_same_line(a, b);
    }
    a->speller.body = b->speller.body = NULL;
    arena_free(&arena);
    return is_same;
}

static bool same_item(LineReader *a, LineReader *b, uint32_t place)
{
    const Item *item_a = &a->outline.items.items[place], *item_b = &b->outline.items.items[place];
    if (item_a->kind != item_b->kind || !equals(item_a->stem, item_b->stem))
        return false;
    if (is_function_item(item_a))
        return same_function(a, b, item_a->id, item_b->id);
    print_item(&a->printer, item_a);
    print_item(&b->printer, item_b);
    return take_same_line(a, b);
}

bool are_outlines_equivalent(const Outline *a, const Outline *b)
{
    /* Only registers in use are counted, and nearly every change of code changes their number. */
    if (a->module->registers.count != b->module->registers.count ||
        a->items.count != b->items.count)
        return false;
    Arena arena = {0};
    LineReader reader_a, reader_b;
    open_reader(&arena, &reader_a, *a);
    open_reader(&arena, &reader_b, *b);
    bool is_same = true;
    for (uint32_t i = 0; is_same && i < a->items.count; i++)
        is_same = same_item(&reader_a, &reader_b, i);
    arena_free(&arena);
    return is_same;
}

bool are_equivalent(const Module *a, const Module *b)
{
    Arena arena = {0};
    Outline of_a = outline_module(&arena, a), of_b = outline_module(&arena, b);
    name_shared_inputs(&arena, &of_a, &of_b);
    bool is_same = are_outlines_equivalent(&of_a, &of_b);
    arena_free(&arena);
    return is_same;
}

static bool same_need(LineReader *a, LineReader *b, uint32_t place)
{
    Operand of_a = a->needs.items[place], of_b = b->needs.items[place];
    if (of_a.kind == OPERAND_FUNCTION)
        return same_function(a, b, of_a.id, of_b.id);
    print_variable(&a->printer, of_a.id);
    print_variable(&b->printer, of_b.id);
    return take_same_line(a, b);
}

bool are_functions_equivalent(const Outline *a, uint32_t function_a, const Outline *b,
                              uint32_t function_b, Reach reach)
{
    if (a->module->functions.items[function_a].registers.count !=
        b->module->functions.items[function_b].registers.count)
        return false;
    Arena arena = {0};
    LineReader reader_a, reader_b;
    open_reader(&arena, &reader_a, *a);
    open_reader(&arena, &reader_b, *b);
    reader_a.root = function_a;
    reader_b.root = function_b;
    bool is_same = same_function(&reader_a, &reader_b, function_a, function_b);
    if (reach == WITH_ALL_IT_NEEDS)
        is_same &= equals(a->module->target, b->module->target) &&
                   a->module->has_debug_target == b->module->has_debug_target &&
                   a->module->address_size == b->module->address_size;
    /* Equal lines mention equal names, so the two lists stay in step. */
    for (uint32_t i = 0; is_same && reach == WITH_ALL_IT_NEEDS && i < reader_a.needs.count; i++)
        is_same = same_need(&reader_a, &reader_b, i);
    arena_free(&arena);
    return is_same;
}
