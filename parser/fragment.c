#include "parser/fragment.h"

#include "parser/builder.h"
#include "parser/constants.h"
#include "parser/immediates.h"

static const char DIGITS[] = "0123456789";

/* How NVVM and LLVM name their registers. */
static const struct {
    const char *stem, *qualifiers;
} USUAL_REGISTERS[] = {
    {"%p", ".reg .pred"}, {"%rs", ".reg .b16"}, {"%r", ".reg .b32"},  {"%rd", ".reg .b64"},
    {"%rl", ".reg .b64"}, {"%f", ".reg .f32"},  {"%fd", ".reg .f64"}, {"%fl", ".reg .f64"},
    {"%h", ".reg .b16"},  {"%hh", ".reg .b32"}, {"%SP", ".reg .b64"}, {"%SPL", ".reg .b64"},
};

static Name name_of(Builder *b, const char *text)
{
    return names_intern(&b->module->arena, &b->module->names, text, strlen(text));
}

static Span empty_after(Span span)
{
    return (Span){span.end, span.end, span.line};
}

void add_unknown_header(Builder *b, Span start)
{
    static const char *const DIRECTIVES[] = {".version", ".target"};
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES); i++) {
        add_operand(b, symbol(name_of(b, "unknown")));
        add_directive(b, STATEMENT_HEADER, name_of(b, DIRECTIVES[i]), start);
    }
    b->module->address_size = 64;
    b->module->is_fragment = true;
}

void open_bare_function(Builder *b, Span start)
{
    begin_signature(b, form_named(b, name_of(b, ".entry")));
    b->signature.name = name_of(b, "fragment");
    add_head(b, start);
    add_statement(b, STATEMENT_OPEN, 0, start);
    declare_assumed_registers(b, start);
}

void declare_assumed_registers(Builder *b, Span brace)
{
    Range none = operands_from(b, b->module->operands.count);
    for (; b->assumed.count && b->assumed.items->function == b->function; b->assumed.items++) {
        add_variable(b, form_named(b, name_of(b, b->assumed.items->qualifiers)),
                     name_of(b, b->assumed.items->name), NONE, none, none);
        add_declaration(b, empty_after(brace));
        b->assumed.count--;
    }
}

static const char *usual_qualifiers(const char *name)
{
    size_t length = strcspn(name, DIGITS);
    if (name[length + strspn(name + length, DIGITS)])
        return NULL;
    for (size_t i = 0; i < COUNT_OF(USUAL_REGISTERS); i++)
        if (strlen(USUAL_REGISTERS[i].stem) == length && starts_with(name, USUAL_REGISTERS[i].stem))
            return USUAL_REGISTERS[i].qualifiers;
    return NULL;
}

typedef struct {
    Arena *arena;
    const Module *module;
    uint32_t function;
    uint32_t *found_in; /* by Name: the last function that was found to use it */
    AssumedRegisters found;
} RegisterSearch;

/* A name of another style is a register if it is written or guards: `qualifiers` is then set. */
static void consider(RegisterSearch *search, const Operand *operand, const char *qualifiers)
{
    if (operand->kind != OPERAND_SYMBOL || search->found_in[operand->id] == search->function)
        return;
    const char *name = name_text(search->module, operand->id);
    qualifiers = usual_qualifiers(name) ? usual_qualifiers(name) : qualifiers;
    if (!qualifiers || equals(name, "_") || strchr(name, '.'))
        return;
    search->found_in[operand->id] = search->function;
    ARRAY_PUSH(search->arena, &search->found,
               (AssumedRegister){search->function, arena_string(search->arena, name), qualifiers});
}

/* NULL unless the instruction writes its first operand. */
static const char *result_qualifiers(const Form *form, const Operand *first)
{
    if (!first || form->first_operand != FIRST_WRITTEN || form->opcode == OP_CALL ||
        first->kind == OPERAND_ADDRESS)
        return NULL;
    Type type = operand_type(form, 0, first);
    type = type.kind ? type : form->type;
    return type.kind == KIND_PRED ? ".reg .pred"
           : type.bits == 64      ? ".reg .b64"
           : type.bits == 16      ? ".reg .b16"
                                  : ".reg .b32";
}

static void search_instruction(RegisterSearch *search, const Statement *instruction)
{
    const Operand *first = operand_at(search->module, instruction, 0);
    const char *of_result = result_qualifiers(form_of(search->module, instruction), first);
    FOR_EACH_OPERAND (operand, search->module, instruction) {
        bool is_predicate = operand->flags & IS_GUARD || operand->joint == JOINT_BAR;
        consider(search, operand,
                 is_predicate                                  ? ".reg .pred"
                 : of_result && operand < operand_after(first) ? of_result
                                                               : NULL);
    }
}

/* In a function that kept its declarations, a register without one is a fault of the code. */
static bool has_declarations(const Module *module, const Function *function)
{
    const Statement *head = statement_at(module, function->statements.first);
    bool is_bare = head->start == head->end;
    FOR_EACH_INDEX (i, function->variables)
        if (!is_bare && module->variables.items[i].copies != NONE)
            return true;
    return false;
}

AssumedRegisters find_undeclared_registers(Arena *arena, const Module *module)
{
    RegisterSearch search = {arena, module,
                             .found_in = new_indices(arena, module->names.entries.count)};
    for (; search.function < module->functions.count; search.function++) {
        const Function *function = &module->functions.items[search.function];
        if (has_declarations(module, function))
            continue;
        FOR_EACH_STATEMENT (statement, module, function)
            if (is_instruction(statement))
                search_instruction(&search, statement);
    }
    return search.found;
}
