#include "analyze/canon/outline.h"

#include "analyze/canon/order.h"
#include "analyze/facts/symbols.h"
#include "support/text.h"

const char *unique_name(Arena *arena, NamePool *pool, const char *wanted)
{
    Name name = names_intern(arena, &pool->taken, wanted, strlen(wanted));
    if (name == pool->requests.count)
        ARRAY_PUSH(arena, &pool->requests, 0);
    uint32_t request = ++pool->requests.items[name];
    return request == 1 ? wanted
                        : unique_name(arena, pool, arena_format(arena, "%s$%u", wanted, request));
}

/* "$str" for `$str$3`, if the compiler made the name up. NULL otherwise. */
static const char *anonymous_stem(const Module *module, const Variable *variable)
{
    static const char *const STEMS[] = {"$str", "_$_str", "__unnamed"};
    const char *name = name_text(module, variable->name);
    if (variable_form(module, variable)->modifiers & (MOD_EXTERN | MOD_EXPORTED))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
        const char *rest = starts_with(name, STEMS[i]) ? name + strlen(STEMS[i]) : NULL;
        if (rest && !rest[strspn(rest, "0123456789$_")])
            return STEMS[i];
    }
    return NULL;
}

static void add_item(Arena *arena, Outline *outline, ItemKind kind, uint32_t id, const char *name)
{
    ARRAY_PUSH(arena, &outline->items,
               (Item){.kind = kind, .id = id, .stem = without_path_hashes(arena, name)});
}

static void add_variable(Arena *arena, Outline *outline, uint32_t index)
{
    const Module *module = outline->module;
    const Variable *variable = &module->variables.items[index];
    const char *stem = variable->copies == NONE ? anonymous_stem(module, variable) : NULL;
    add_item(arena, outline, ITEM_VARIABLE, index, stem ? stem : name_text(module, variable->name));
    ARRAY_LAST(&outline->items)->is_anonymous = stem != NULL;
}

/* Which functions need a forward declaration depends on their order, so it is noise too.
 * `heads` keeps, by function, the text that a matching declaration would have. */
static bool is_forward_declaration(Arena *arena, const Module *module, const Function *function,
                                   const char **heads)
{
    const Function *definition = &module->functions.items[function->definition];
    const char **head = &heads[function->definition];
    if (function == definition)
        return false;
    if (!*head)
        *head =
            arena_format(arena, "%s%s", nameless_text(arena, module, definition->statements.first),
                         definition->has_body ? ";" : "");
    return equals(nameless_text(arena, module, function->statements.first), *head);
}

/* Each of the next two returns the last statement that it has dealt with. */
static uint32_t add_function(Arena *arena, Outline *outline, uint32_t index, const char **heads)
{
    const Module *module = outline->module;
    const Function *function = &module->functions.items[index];
    if (!is_forward_declaration(arena, module, function, heads))
        add_item(arena, outline, function->has_body ? ITEM_DEFINED : ITEM_DECLARED, index,
                 name_text(module, function->name));
    return range_end(function->statements) - 1;
}

static uint32_t add_section(Arena *arena, Outline *outline, uint32_t index)
{
    const Module *module = outline->module;
    const char *name = name_text(module, operand_at(module, statement_at(module, index), 0)->id);
    bool is_debug_data = starts_with(name, ".debug_");
    for (;; index++) {
        if (!is_debug_data)
            add_item(arena, outline, ITEM_SECTION, index, "");
        if (statement_at(module, index)->kind == STATEMENT_CLOSE)
            return index;
    }
}

static void add_directive(Arena *arena, Outline *outline, uint32_t index)
{
    const Module *module = outline->module;
    Name subject = operand_name(module, operand_at(module, statement_at(module, index), 0));
    add_item(arena, outline, ITEM_DIRECTIVE, index, name_text(module, subject));
}

static void collect_items(Arena *arena, Outline *outline)
{
    const Module *module = outline->module;
    const char **heads = ARENA_NEW(arena, const char *, module->functions.count);
    for (uint32_t i = 0; i < module->variables.count; i++)
        if (module->variables.items[i].function == NONE)
            add_variable(arena, outline, i);
    for (uint32_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = statement_at(module, i);
        if (statement->kind == STATEMENT_FUNCTION)
            i = add_function(arena, outline, statement->id, heads);
        else if (statement->kind == STATEMENT_SECTION)
            i = add_section(arena, outline, i);
        else if (statement->kind == STATEMENT_HEADER)
            add_item(arena, outline, ITEM_HEADER, i, "");
        else if (statement->kind == STATEMENT_DIRECTIVE)
            add_directive(arena, outline, i);
    }
}

/* A string is named after its content, so that a new one leaves the others' names alone. */
static const char *wanted_name(Arena *arena, const Item *item)
{
    return item->is_anonymous
               ? arena_format(arena, "%s$%06u", item->stem, (unsigned)(item->content % 1000000))
               : item->stem;
}

static void name_items(Arena *arena, Outline *outline)
{
    const Module *module = outline->module;
    NamePool pool = {0};
    outline->variable_names = ARENA_NEW(arena, const char *, module->variables.count);
    outline->function_names = ARENA_NEW(arena, const char *, module->functions.count);
    FOR_EACH (const Item, item, &outline->items) {
        if (item->kind == ITEM_VARIABLE)
            outline->variable_names[item->id] = unique_name(arena, &pool, wanted_name(arena, item));
        else if (is_function_item(item) && module->functions.items[item->id].definition == item->id)
            outline->function_names[item->id] = unique_name(arena, &pool, item->stem);
    }
}

/* The prefixes of nvcc where it has one; otherwise the type itself, as in `%v4_u32_`. */
static const char *register_prefix(Arena *arena, const char *form)
{
    static const char *const USUAL[][2] = {
        {".reg .pred", "%p"}, {".reg .b16", "%rs"}, {".reg .b32", "%r"},
        {".reg .b64", "%rd"}, {".reg .f32", "%f"},  {".reg .f64", "%fd"},
    };
    for (size_t i = 0; i < COUNT_OF(USUAL); i++)
        if (equals(form, USUAL[i][0]))
            return USUAL[i][1];
    Text prefix = {.arena = arena};
    text_add_char(&prefix, '%');
    for (const char *c = form + (starts_with(form, ".reg ") ? strlen(".reg ") : 0); *c; c++)
        if (*c != '.')
            text_add_char(&prefix, *c == ' ' ? '_' : *c);
    text_add_char(&prefix, '_');
    return text_string(&prefix);
}

static void describe_forms(Arena *arena, Outline *outline)
{
    const Module *module = outline->module;
    outline->register_prefixes = ARENA_NEW(arena, const char *, module->forms.count);
    outline->form_keys = ARENA_NEW(arena, FormKeys, module->forms.count);
    for (uint32_t i = 0; i < module->forms.count; i++) {
        const Form *form = &module->forms.items[i];
        outline->form_keys[i] = read_form_keys(form);
        if (form->space == SPACE_REG)
            outline->register_prefixes[i] = register_prefix(arena, form->text);
    }
}

Outline outline_module(Arena *arena, const Module *module)
{
    Outline outline = {.module = module};
    collect_items(arena, &outline);
    order_items(arena, &outline);
    name_items(arena, &outline);
    describe_forms(arena, &outline);
    return outline;
}

static bool is_undeclared(const Module *module, uint32_t reg)
{
    const Variable *variable = &module->variables.items[module->registers.items[reg].variable];
    const Statement *declaration = statement_at(module, variable->statement);
    return declaration->start == declaration->end;
}

/* Returns them by register, and adds their names to `names`. */
static const bool *find_inputs(Arena *arena, const Module *module, Names *names)
{
    bool *is_input = ARENA_NEW(arena, bool, module->registers.count),
         *is_set = ARENA_NEW(arena, bool, module->registers.count);
    FOR_EACH (const Statement, statement, &module->statements) {
        FOR_EACH_OPERAND (operand, module, statement) {
            if (!(operand->flags & IS_READ) || is_set[operand->id] ||
                !is_undeclared(module, operand->id))
                continue;
            const char *name = name_text(module, operand_name(module, operand));
            names_intern(arena, names, name, strlen(name));
            is_input[operand->id] = true;
        }
        FOR_EACH_OPERAND (operand, module, statement)
            if (operand->flags & IS_WRITTEN)
                is_set[operand->id] = true;
    }
    return is_input;
}

void name_shared_inputs(Arena *arena, Outline *a, Outline *b)
{
    if (!a->module->is_fragment || !b->module->is_fragment)
        return;
    Names of_a = {0}, of_b = {0};
    const bool *in_a = find_inputs(arena, a->module, &of_a),
               *in_b = find_inputs(arena, b->module, &of_b);
    bool are_same = of_a.entries.count == of_b.entries.count;
    FOR_EACH (const NameEntry, name, &of_a.entries)
        are_same &= names_find(&of_b, name->text, name->length) != NONE;
    a->is_named_input = are_same ? in_a : NULL;
    b->is_named_input = are_same ? in_b : NULL;
}
