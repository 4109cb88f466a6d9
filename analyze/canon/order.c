#include "analyze/canon/order.h"

#include "parser/print.h"
#include "support/hash.h"
#include "support/map.h"

static void spell_nothing(const Printer *printer, const Operand *named)
{
    (void)printer, (void)named;
}

const char *nameless_text(Arena *arena, const Module *module, uint32_t statement)
{
    Text text = {.arena = arena};
    print_statement(&(Printer){&text, module, spell_nothing, NULL},
                    statement_at(module, statement));
    return text_string(&text);
}

static uint64_t content_hash(Arena *arena, const Module *module, const Item *item)
{
    Text text = {.arena = arena};
    Printer printer = {&text, module, spell_nothing, NULL};
    if (item->kind == ITEM_VARIABLE)
        print_variable(&printer, item->id);
    if (is_function_item(item))
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[item->id])
            if (is_instruction(statement) || statement->kind == STATEMENT_FUNCTION)
                print_statement(&printer, statement);
    return hash_string(text_string(&text));
}

static int compare_keys(const Item *a, const Item *b)
{
    int order = a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->stem, b->stem);
    order = order ? order : COMPARE(a->content, b->content);
    return order ? order : COMPARE(a->first_use, b->first_use);
}

static int compare_items(const void *left, const void *right)
{
    const Item *a = left, *b = right;
    int order = compare_keys(a, b);
    return order ? order : COMPARE(a->id, b->id);
}

/* The places of the variables and functions that the order so far does not tell apart. */
static Indices find_ties(Arena *arena, Outline *outline)
{
    ARRAY_SORT(&outline->items, compare_items);
    Indices ties = {0};
    for (uint32_t i = 0; i < outline->items.count; i++) {
        const Item *item = &outline->items.items[i];
        bool is_tied = (i > 0 && !compare_keys(item - 1, item)) ||
                       (i + 1 < outline->items.count && !compare_keys(item, item + 1));
        if (is_tied && (item->kind == ITEM_VARIABLE || is_function_item(item)))
            ARRAY_PUSH(arena, &ties, i);
    }
    return ties;
}

/* A search from the items whose place is known to the tied ones that they refer to. */
typedef struct {
    Arena *arena;
    Outline *outline;
    Map tied; /* from a reference to the place of its item */
    Indices queue;
} TieSearch;

static uint64_t reference(OperandKind kind, uint32_t id)
{
    return (uint64_t)kind << 32 | id;
}

static void reach_operands(TieSearch *search, Range operands)
{
    FOR_EACH_INDEX (i, operands) {
        const Operand *operand = &search->outline->module->operands.items[i];
        uint32_t place = map_get(&search->tied, reference(operand->kind, operand->id));
        if (place != NONE && search->outline->items.items[place].first_use == NONE) {
            search->outline->items.items[place].first_use = search->queue.count;
            ARRAY_PUSH(search->arena, &search->queue, place);
        }
    }
}

static void reach_from(TieSearch *search, const Item *item)
{
    const Module *module = search->outline->module;
    if (item->kind == ITEM_VARIABLE)
        reach_operands(search, module->variables.items[item->id].initializer);
    if (item->kind == ITEM_DEFINED)
        FOR_EACH_STATEMENT (statement, module, &module->functions.items[item->id])
            reach_operands(search, statement->operands);
}

static void number_by_first_use(Arena *arena, Outline *outline, const Indices *ties)
{
    TieSearch search = {.arena = arena, .outline = outline};
    FOR_EACH (const uint32_t, place, ties) {
        Item *item = &outline->items.items[*place];
        OperandKind kind = item->kind == ITEM_VARIABLE ? OPERAND_VARIABLE : OPERAND_FUNCTION;
        map_put(arena, &search.tied, reference(kind, item->id), *place);
        item->first_use = NONE;
    }
    for (uint32_t i = 0; i < outline->items.count; i++)
        if (outline->items.items[i].first_use != NONE)
            ARRAY_PUSH(arena, &search.queue, i);
    for (uint32_t i = 0; i < search.queue.count; i++)
        reach_from(&search, &outline->items.items[search.queue.items[i]]);
}

/* Content and uses are looked at only where names leave a doubt, which is rare. */
void order_items(Arena *arena, Outline *outline)
{
    FOR_EACH (Item, item, &outline->items)
        if (item->is_anonymous)
            item->content = content_hash(arena, outline->module, item);
    Indices ties = find_ties(arena, outline);
    FOR_EACH (const uint32_t, place, &ties) {
        Item *item = &outline->items.items[*place];
        item->content = content_hash(arena, outline->module, item);
    }
    ties = find_ties(arena, outline);
    if (ties.count) {
        number_by_first_use(arena, outline, &ties);
        ARRAY_SORT(&outline->items, compare_items);
    }
}
