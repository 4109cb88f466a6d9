#include "parser/resolve.h"

#include "support/limits.h"
#include "support/map.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

/* Declarations in force form a stack. Each name knows the innermost one that declares it. */
typedef struct {
    Name name;
    OperandKind kind;
    uint32_t id;
    uint32_t shadowed; /* the binding that this one hides */
    uint32_t scope;    /* how many braces are open round it */
    bool is_stem;      /* the `%r` of `%r<9>` */
} Binding;

/* Indices into the stack count from 1, so that zeroed memory means "not declared". */
typedef struct {
    uint32_t exact, stem;
    uint32_t reg;    /* the register that the name last meant, plus one... */
    uint32_t epoch;  /* ...which still holds if this is the resolver's epoch */
    Name own_stem;   /* the `%r` of `%r12`, or NONE... */
    uint32_t number; /* ...and its 12 */
} Resolution;

typedef struct {
    Module *module;
    Arena scratch;
    ARRAY(Binding) bindings;
    Resolution *meanings; /* by Name */
    uint32_t *next_label; /* by statement: chains a `{` to the labels directly within it */
    uint32_t scope, epoch;
    uint32_t first_register; /* of the current function */
    Map displaced;           /* (variable, name) to a register whose name was reused meanwhile */
} Resolver;

static uint32_t *innermost(Resolver *r, const Binding *binding)
{
    Resolution *meaning = &r->meanings[binding->name];
    return binding->is_stem ? &meaning->stem : &meaning->exact;
}

/* A stem can hide any number of names, so it ends the epoch. A plain name hides only itself. */
static void forget_cached(Resolver *r, const Binding *binding)
{
    if (binding->is_stem)
        r->epoch++;
    else
        r->meanings[binding->name].epoch = 0;
}

static void bind(Resolver *r, Name name, OperandKind kind, uint32_t id, bool is_stem)
{
    Binding binding = {name, kind, id, 0, r->scope, is_stem};
    binding.shadowed = *innermost(r, &binding);
    *innermost(r, &binding) = r->bindings.count;
    ARRAY_PUSH(&r->scratch, &r->bindings, binding);
    forget_cached(r, &binding);
}

static void close_scope(Resolver *r)
{
    for (; ARRAY_LAST(&r->bindings)->scope == r->scope; r->bindings.count--) {
        const Binding *binding = ARRAY_LAST(&r->bindings);
        *innermost(r, binding) = binding->shadowed;
        forget_cached(r, binding);
    }
    r->scope--;
}

static void bind_variables(Resolver *r, uint32_t first, uint32_t statement)
{
    const Module *module = r->module;
    for (uint32_t i = first; i < module->variables.count; i++) {
        const Variable *variable = &module->variables.items[i];
        if (variable->statement != statement)
            break;
        bool is_register = variable_form(module, variable)->space == SPACE_REG;
        bind(r, variable->name, is_register ? OPERAND_REGISTER : OPERAND_VARIABLE, i,
             variable->copies != NONE);
    }
}

/* Labels hold throughout their scope, even before they appear. */
static void bind_labels(Resolver *r, uint32_t open)
{
    for (uint32_t label = r->next_label[open]; label; label = r->next_label[label])
        bind(r, statement_at(r->module, label)->id, OPERAND_LABEL, label, false);
}

static void chain_labels(Resolver *r, const Function *function)
{
    uint32_t opens[MAX_NESTING + 1] = {0}, depth = 0;
    FOR_EACH_INDEX (i, function->statements) {
        StatementKind kind = statement_at(r->module, i)->kind;
        if (kind == STATEMENT_OPEN) {
            opens[++depth] = i;
        } else if (kind == STATEMENT_CLOSE) {
            depth--;
        } else if (kind == STATEMENT_LABEL) {
            r->next_label[i] = r->next_label[opens[depth]];
            r->next_label[opens[depth]] = i;
        }
    }
}

static void split_off_number(const Names *names, Name name, Resolution *meaning)
{
    const char *text = names_text(names, name);
    size_t length = names_length(names, name);
    uint64_t number = 0, scale = 1;
    for (; length && isdigit((unsigned char)text[length - 1]) && scale <= INT32_MAX; scale *= 10)
        number += scale * (uint64_t)(text[--length] - '0');
    meaning->own_stem = scale > 1 ? names_find(names, text, length) : NONE;
    meaning->number = (uint32_t)MIN(number, UINT32_MAX);
}

static uint32_t stem_binding(const Resolver *r, const Resolution *meaning)
{
    uint32_t binding = meaning->own_stem == NONE ? 0 : r->meanings[meaning->own_stem].stem;
    for (unsigned depth = 0; binding && depth < MAX_NESTING; depth++) {
        if (meaning->number < r->module->variables.items[r->bindings.items[binding].id].copies)
            return binding;
        binding = r->bindings.items[binding].shadowed;
    }
    return 0;
}

/* `%r12` is declared by itself or by `%r<N>`, whichever is innermost. */
static uint32_t find_binding(const Resolver *r, Name name)
{
    uint32_t numbered = stem_binding(r, &r->meanings[name]);
    return MAX(r->meanings[name].exact, numbered);
}

static uint64_t register_key(Register reg)
{
    return (uint64_t)reg.variable << 32 | reg.name;
}

static uint32_t find_register(Resolver *r, Register wanted)
{
    Module *module = r->module;
    uint32_t last = r->meanings[wanted.name].reg - 1;
    if (last != NONE && last >= r->first_register) {
        if (module->registers.items[last].variable == wanted.variable)
            return last;
        map_put(&r->scratch, &r->displaced, register_key(module->registers.items[last]), last);
        uint32_t earlier = map_get(&r->displaced, register_key(wanted));
        if (earlier != NONE && earlier >= r->first_register)
            return earlier;
    }
    ARRAY_PUSH(&module->arena, &module->registers, wanted);
    return module->registers.count - 1;
}

static inline bool resolve_as(Resolver *r, Operand *operand, Name name)
{
    Resolution *meaning = &r->meanings[name];
    if (meaning->epoch != r->epoch) {
        uint32_t found = find_binding(r, name);
        const Binding *binding = &r->bindings.items[found];
        if (binding->kind != OPERAND_REGISTER) {
            /* A numbered variable, as in `.local .b32 t<4>`, stays a plain symbol. */
            if (!found || binding->is_stem)
                return false;
            operand->kind = binding->kind;
            operand->id = binding->id;
            return true;
        }
        meaning->reg = find_register(r, (Register){name, binding->id}) + 1;
        meaning->epoch = r->epoch;
    }
    operand->kind = OPERAND_REGISTER;
    operand->id = meaning->reg - 1;
    return true;
}

/* Returns 0 when there is no room: real PTX has a few dozen selectors at most. */
static uint8_t selector_number(Module *module, const char *text)
{
    uint32_t i = 0;
    while (i < module->selectors.count && strcmp(module->selectors.items[i], text) != 0)
        i++;
    if (i == module->selectors.count && i < UINT8_MAX)
        ARRAY_PUSH(&module->arena, &module->selectors, text);
    return (uint8_t)(i + 1);
}

static void resolve_operand(Resolver *r, Operand *operand)
{
    if (resolve_as(r, operand, operand->id))
        return;
    const char *text = name_text(r->module, operand->id), *dot = strchr(text, '.');
    Name base = dot ? names_find(&r->module->names, text, (size_t)(dot - text)) : NONE;
    if (base != NONE && find_binding(r, base)) {
        uint8_t selector = selector_number(r->module, dot);
        if (selector && resolve_as(r, operand, base))
            operand->selector = selector;
    }
}

static uint8_t first_operand_flags(const Form *form, const Operand *first)
{
    if (form->first_operand == FIRST_READ || first->kind == OPERAND_ADDRESS ||
        (form->opcode == OP_CALL && first->kind != OPERAND_LIST))
        return IS_READ;
    return form->first_operand == FIRST_BOTH ? IS_READ | IS_WRITTEN : IS_WRITTEN;
}

static void mark_accesses(const Form *form, Operand *operand, const Operand *end)
{
    if (operand < end && operand->flags & IS_GUARD) {
        operand->flags |= operand->kind == OPERAND_REGISTER ? IS_READ : 0;
        operand++;
    }
    if (operand == end)
        return;
    uint8_t first_flags = first_operand_flags(form, operand);
    const Operand *first_end = operand_after(operand);
    first_end += first_end < end && first_end->joint == JOINT_BAR;
    for (; operand < end; operand++)
        if (operand->kind == OPERAND_REGISTER)
            operand->flags |= operand >= first_end ? IS_READ
                              : operand->selector  ? first_flags | IS_READ
                                                   : first_flags;
}

static void resolve_statement(Resolver *r, const Statement *statement)
{
    Operand *first = r->module->operands.items + statement->operands.first;
    Operand *end = first + statement->operands.count;
    for (Operand *operand = first; operand < end; operand++)
        if (operand->kind == OPERAND_SYMBOL)
            resolve_operand(r, operand);
    if (is_instruction(statement))
        mark_accesses(form_of(r->module, statement), first, end);
}

static bool refers_to_names(const Statement *statement)
{
    return is_instruction(statement) || statement->kind == STATEMENT_DECLARATION ||
           statement->kind == STATEMENT_DIRECTIVE;
}

/* Registers are numbered afresh for each function, even those declared at module scope. */
static void start_registers(Resolver *r)
{
    r->first_register = r->module->registers.count;
    r->epoch++;
}

static void resolve_function(Resolver *r, Function *function)
{
    start_registers(r);
    chain_labels(r, function);
    r->scope++;
    bind_variables(r, function->variables.first, function->statements.first);
    FOR_EACH_INDEX (i, function->statements) {
        const Statement *statement = statement_at(r->module, i);
        if (statement->kind == STATEMENT_DECLARATION)
            bind_variables(r, statement->id, i);
        if (refers_to_names(statement)) {
            resolve_statement(r, statement);
        } else if (statement->kind == STATEMENT_OPEN) {
            r->scope++;
            bind_labels(r, i);
        } else if (statement->kind == STATEMENT_CLOSE) {
            close_scope(r);
        }
    }
    close_scope(r);
    function->registers =
        (Range){r->first_register, r->module->registers.count - r->first_register};
}

static void bind_functions(Resolver *r)
{
    Module *module = r->module;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        uint32_t known = r->meanings[function->name].exact;
        if (!known || function->has_body)
            bind(r, function->name, OPERAND_FUNCTION, i, false);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        Function *function = &module->functions.items[i];
        uint32_t binding = r->meanings[function->name].exact;
        function->definition = function->has_body ? i : r->bindings.items[binding].id;
    }
}

/* Calls `visit` on each statement outside any function. */
static void visit_module_scope(Resolver *r, void (*visit)(Resolver *, const Statement *))
{
    const Module *module = r->module;
    for (uint32_t i = 0; i < module->statements.count; i++) {
        const Statement *statement = statement_at(module, i);
        if (statement->kind == STATEMENT_FUNCTION)
            i += module->functions.items[statement->id].statements.count - 1;
        else if (refers_to_names(statement))
            visit(r, statement);
    }
}

static void bind_declaration(Resolver *r, const Statement *statement)
{
    if (statement->kind == STATEMENT_DECLARATION)
        bind_variables(r, statement->id, statement_index(r->module, statement));
}

/* `.alias f, g;` gives f the body of g. */
static void bind_alias(Resolver *r, const Statement *statement)
{
    Module *module = r->module;
    if (statement->kind != STATEMENT_DIRECTIVE || statement->operands.count != 2 ||
        !equals(form_of(module, statement)->text, ".alias"))
        return;
    const Operand *alias = operand_at(module, statement, 0), *aliasee = alias + 1;
    if (alias->kind == OPERAND_FUNCTION && aliasee->kind == OPERAND_FUNCTION) {
        module->functions.items[alias->id].aliasee = aliasee->id;
        module->has_aliases = true;
    }
}

void resolve_names(Module *module)
{
    Resolver r = {.module = module, .epoch = 1};
    r.meanings = ARENA_NEW(&r.scratch, Resolution, module->names.entries.count);
    for (Name name = 0; name < module->names.entries.count; name++)
        split_off_number(&module->names, name, &r.meanings[name]);
    r.next_label = ARENA_NEW(&r.scratch, uint32_t, module->statements.count);
    ARRAY_PUSH(&r.scratch, &r.bindings, (Binding){0});
    bind_functions(&r);
    visit_module_scope(&r, bind_declaration);
    visit_module_scope(&r, resolve_statement);
    visit_module_scope(&r, bind_alias);
    for (uint32_t i = 0; i < module->functions.count; i++)
        resolve_function(&r, &module->functions.items[i]);
    arena_free(&r.scratch);
}
