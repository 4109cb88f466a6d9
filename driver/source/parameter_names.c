#include "driver/source/parameter_names.h"

#include "analyze/facts/place.h"
#include "analyze/facts/symbols.h"
#include "analyze/values/alias.h"
#include "analyze/values/frame.h"
#include "driver/source/layouts.h"
#include "support/map.h"

enum { MOST_QUALIFIERS = 32, MOST_HEAD_LINES = 8, WORD_BYTES = 4 };

typedef struct {
    SourceParameter source;
    uint32_t size;        /* 0 if the declaration does not settle it */
    uint32_t struct_size; /* that goes with the members */
    bool is_pointer;
} DeclaredParameter;

typedef struct {
    const CodeLine *head, *end;
    ARRAY(DeclaredParameter) parameters;
} SourceDefinition;

typedef ARRAY(SourceDefinition) SourceDefinitions;

typedef struct {
    const Graphs *graphs;
    Module *module;
    const OwnCode *code;
    Map index_of; /* by the first token with a function's name */
    ARRAY(SourceDefinitions) definitions;
} DeclarationSearch;

static DeclaredParameter read_parameter_declaration(DeclarationSearch *n, Tokens tokens)
{
    Arena *arena = &n->module->arena;
    Declarator declarator = read_declarator(n->code, tokens);
    DeclaredParameter parameter = {0};
    if (declarator.name != NONE)
        parameter.source.name = arena_string(arena, token_text(n->code, declarator.name));
    if (declarator.is_pointer || declarator.dimensions != NONE) {
        parameter.size = n->module->address_size / 8;
        parameter.is_pointer = true;
        return parameter;
    }
    Layout layout = layout_of(n->code, declarator.type);
    parameter.size = scalar_size(n->code, declarator.type);
    parameter.struct_size = layout.size;
    FOR_EACH (SourceMember, member, &layout.members) {
        member->name = arena_string(arena, member->name);
        ARRAY_PUSH(arena, &parameter.source.members, *member);
    }
    return parameter;
}

/* The brace of the body, if the parenthesis at `open` holds the parameters of a definition. */
static uint32_t find_body(const OwnCode *code, uint32_t open)
{
    uint32_t at = after_token(code, open);
    for (int i = 0; i < MOST_QUALIFIERS && !is_token(code, at, "{ ; , ) ] } = ? ."); i++)
        at = MAX(after_token(code, at), after_arguments(code, at));
    return is_token(code, open, "(") && is_token(code, at, "{") ? at : NONE;
}

/* A parameter pack stands for any number of parameters, so its function is left out. */
static SourceDefinitions find_definitions(DeclarationSearch *n, uint32_t first)
{
    const OwnCode *code = n->code;
    const CodeToken *tokens = code->tokens.items;
    SourceDefinitions found = {0};
    for (uint32_t at = first; at != NONE; at = tokens[at].later) {
        uint32_t open = after_arguments(code, at + 1), body = find_body(code, open);
        if (body == NONE || tokens[body].partner == NONE)
            continue;
        Tokens list = inside_brackets(code, open);
        if (find_token(code, list, ".") < list.end)
            continue;
        SourceDefinition definition = {&code->lines.items[tokens[at].line],
                                       &code->lines.items[tokens[tokens[body].partner].line],
                                       {0}};
        TokenLists parameters = split_at_commas(code, list);
        FOR_EACH (const Tokens, parameter, &parameters)
            ARRAY_PUSH(code->arena, &definition.parameters,
                       read_parameter_declaration(n, *parameter));
        ARRAY_PUSH(code->arena, &found, definition);
    }
    return found;
}

/* A function's code may start `slack` lines above its name. */
static bool holds_function(const Module *module, const SourceDefinition *definition,
                           const Function *function, uint32_t slack)
{
    FOR_EACH_STATEMENT (statement, module, function) {
        if (!is_instruction(statement) || statement->location == NONE)
            continue;
        const Location *own =
            &module->locations.items[module->locations.items[statement->location].outermost];
        const char *path = source_path(module, own->file);
        if (path && own->line)
            return equals(without_folders(path), definition->head->file) &&
                   own->line + slack >= definition->head->number &&
                   own->line <= definition->end->number;
    }
    return true;
}

/* To a function that only its own module calls, the compiler may pass what a pointer leads to. */
static bool is_still_pointer(const DeclarationSearch *n, const Function *function,
                             uint32_t position)
{
    if (function->is_kernel || n->module->forms.items[function->form].modifiers & MOD_EXPORTED)
        return true;
    Frame *frame = frame_of(graph_of(n->graphs, function->definition));
    FOR_EACH_STATEMENT (statement, n->module, function) {
        const Operand *address = address_of(n->module, statement);
        const Value *base = address && form_of(n->module, statement)->space != SPACE_PARAM
                                ? address_base(address_value(frame, address))
                                : NULL;
        if (base && is_symbol(base, SYMBOL_PARAMETER) && parameter_position(base) == position)
            return true;
    }
    return false;
}

/* NULL unless the declaration fits. A member function has `this` first, and a device function gets
 * a whole word for anything smaller. */
static SourceParameter *fit_parameters(DeclarationSearch *n, const SourceDefinition *definition,
                                       const Function *function, const char *demangled)
{
    const Module *module = n->module;
    uint32_t declared = definition->parameters.count, count = function->parameters.count;
    bool has_this = !function->is_kernel && count == declared + 1 && strstr(demangled, "::");
    if (count != declared + has_this ||
        (strchr(demangled, '(') && parameter_types(n->code->arena, demangled).count != declared))
        return NULL;
    SourceParameter *fitted = ARENA_NEW(&n->module->arena, SourceParameter, count);
    if (has_this)
        *fitted = (SourceParameter){"this", .may_be_replaced = !is_still_pointer(n, function, 0)};
    for (uint32_t i = 0; i < declared; i++) {
        const DeclaredParameter *parameter = &definition->parameters.items[i];
        const Variable *passed =
            &module->variables.items[function->parameters.first + has_this + i];
        uint64_t size = variable_size(module, passed);
        if (parameter->size && size != parameter->size &&
            (function->is_kernel || size != MAX(parameter->size, WORD_BYTES)))
            return NULL;
        fitted[has_this + i] = parameter->source;
        fitted[has_this + i].may_be_replaced =
            parameter->is_pointer && !is_still_pointer(n, function, has_this + i);
        fitted[has_this + i].is_aggregate = passed->dimensions.count && size > WORD_BYTES;
        if (size != parameter->struct_size)
            fitted[has_this + i].members.count = 0;
    }
    return fitted;
}

static bool have_same_names(const SourceParameter *a, const SourceParameter *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!equals(a[i].name ? a[i].name : "", b[i].name ? b[i].name : ""))
            return false;
    return true;
}

static const SourceParameter *find_names(DeclarationSearch *n, const Function *function,
                                         uint32_t slack)
{
    Arena *arena = n->code->arena;
    const char *demangled = demangle(arena, name_text(n->module, function->name));
    uint32_t first = first_token(n->code, unqualified_name(arena, demangled));
    uint32_t index = *map_at(arena, &n->index_of, first, n->definitions.count);
    if (index == n->definitions.count) {
        SourceDefinitions found = find_definitions(n, first);
        ARRAY_PUSH(arena, &n->definitions, found);
    }
    const SourceParameter *agreed = NULL;
    FOR_EACH (const SourceDefinition, definition, &n->definitions.items[index]) {
        const SourceParameter *fitted = holds_function(n->module, definition, function, slack)
                                            ? fit_parameters(n, definition, function, demangled)
                                            : NULL;
        if (fitted && agreed && !have_same_names(agreed, fitted, function->parameters.count))
            return NULL;
        agreed = fitted ? fitted : agreed;
    }
    return agreed;
}

/* Some values were asked for before there were names. */
static void name_values(const DeclarationSearch *n, const Function *function)
{
    ValueTable *table = frame_of(graph_of(n->graphs, function->definition))->table;
    FOR_EACH (const Value *, value, &table->values)
        if (is_symbol(*value, SYMBOL_PARAMETER))
            ((Value *)*value)->name = parameter_name(
                table->arena, function, parameter_position(*value), (uint32_t)(*value)->number);
}

void name_parameters(Analysis *analysis, const OwnCode *code)
{
    DeclarationSearch search = {&analysis->graphs, &analysis->module, .code = code};
    FOR_EACH (Function, function, &analysis->module.functions) {
        if (!function->has_body || !function->parameters.count)
            continue;
        const SourceParameter *found = find_names(&search, function, 0);
        function->declared = found ? found : find_names(&search, function, MOST_HEAD_LINES);
        if (function->declared)
            name_values(&search, function);
    }
}
