#include "parser/print.h"

#include <inttypes.h>

static void print_name(const Printer *p, const Operand *named)
{
    if (p->spell)
        p->spell(p, named);
    else
        text_add(p->out, name_text(p->module, operand_name(p->module, named)));
}

static void print_declared(const Printer *p, OperandKind kind, uint32_t id)
{
    print_name(p, &(Operand){.kind = kind, .id = id});
}

static void print_operands(const Printer *p, const Operand *first, uint32_t count)
{
    static const char *const JOINTS[] = {
        [JOINT_COMMA] = ", ",   [JOINT_BAR] = "|",   [JOINT_MINUS] = "-",
        [JOINT_EQUALS] = " = ", [JOINT_SPACE] = " ", [JOINT_ADJACENT] = "",
    };
    for (const Operand *operand = first; operand < first + count;
         operand = operand_after(operand)) {
        if (operand > first)
            text_add(p->out, JOINTS[operand->joint]);
        print_operand(p, operand);
    }
}

static void print_range(const Printer *p, const char *before, Range operands)
{
    if (operands.count) {
        text_add(p->out, before);
        print_operands(p, &p->module->operands.items[operands.first], operands.count);
    }
}

static void print_group(const Printer *p, const Operand *group)
{
    static const char *const BRACKETS[] = {
        [OPERAND_ADDRESS] = "[]", [OPERAND_VECTOR] = "{}", [OPERAND_LIST] = "()"};
    text_add_char(p->out, BRACKETS[group->kind][0]);
    print_operands(p, group + 1, group->id);
    text_add_char(p->out, BRACKETS[group->kind][1]);
}

static void print_number(Text *out, const Operand *number)
{
    if (number->kind == OPERAND_F32)
        text_format(out, "0f%08" PRIX32, (uint32_t)number->value);
    else if (number->kind == OPERAND_F64)
        text_format(out, "0d%016" PRIX64, (uint64_t)number->value);
    else
        text_add_integer(out, number->value);
}

void print_operand(const Printer *p, const Operand *operand)
{
    if (is_number(operand)) {
        print_number(p->out, operand);
        return;
    }
    if (operand->flags & (IS_NOT | IS_NEGATED))
        text_add_char(p->out, operand->flags & IS_NOT ? '!' : '-');
    if (is_group(operand))
        print_group(p, operand);
    else
        print_name(p, operand);
    if (operand->selector)
        text_add(p->out, p->module->selectors.items[operand->selector - 1]);
    if (operand->value) {
        text_add_char(p->out, '+');
        text_add_integer(p->out, operand->value);
    }
}

static void print_operation(const Printer *p, const Statement *statement)
{
    Range operands = statement->operands;
    const Operand *guard = guard_of(p->module, statement);
    if (guard) {
        text_add_char(p->out, '@');
        print_operand(p, guard);
        text_add_char(p->out, ' ');
        operands = (Range){operands.first + 1, operands.count - 1};
    }
    text_add(p->out, form_of(p->module, statement)->text);
    print_range(p, " ", operands);
}

static void print_declarator(const Printer *p, uint32_t index)
{
    const Variable *variable = &p->module->variables.items[index];
    text_add_char(p->out, ' ');
    print_declared(p, OPERAND_VARIABLE, index);
    if (variable->copies != NONE)
        text_format(p->out, "<%u>", variable->copies);
    FOR_EACH_INDEX (i, variable->dimensions) {
        text_add_char(p->out, '[');
        if (p->module->operands.items[i].value >= 0)
            text_add_integer(p->out, p->module->operands.items[i].value);
        text_add_char(p->out, ']');
    }
    print_range(p, " = ", variable->initializer);
}

void print_variable(const Printer *p, uint32_t index)
{
    text_add(p->out, variable_form(p->module, &p->module->variables.items[index])->text);
    print_declarator(p, index);
}

static void print_declaration(const Printer *p, const Statement *statement)
{
    const Module *module = p->module;
    uint32_t index = statement_index(module, statement);
    print_variable(p, statement->id);
    for (uint32_t i = statement->id + 1;
         i < module->variables.count && module->variables.items[i].statement == index; i++) {
        text_add_char(p->out, ',');
        print_declarator(p, i);
    }
}

static void print_parameters(const Printer *p, Range parameters)
{
    text_add(p->out, " (");
    FOR_EACH_INDEX (i, parameters) {
        text_add(p->out, i > parameters.first ? ", " : "");
        print_variable(p, i);
    }
    text_add_char(p->out, ')');
}

static void print_signature(const Printer *p, const Function *function, Operand name)
{
    text_add(p->out, p->module->forms.items[function->form].text);
    if (function->results.count)
        print_parameters(p, function->results);
    text_add_char(p->out, ' ');
    print_name(p, &name);
    if (function->has_parameter_list)
        print_parameters(p, function->parameters);
    FOR_EACH_INDEX (i, function->attributes) {
        const Attribute *attribute = &p->module->attributes.items[i];
        const char *directive = name_text(p->module, attribute->name);
        text_format(p->out, " %s", directive);
        print_range(p, " ", attribute->operands);
        text_add(p->out, equals(directive, ".pragma") ? ";" : "");
    }
    text_add(p->out, function->has_body ? "" : ";");
}

static void print_function(const Printer *p, const Statement *statement)
{
    const Function *function = &p->module->functions.items[statement->id];
    print_signature(p, function, (Operand){.kind = OPERAND_FUNCTION, .id = function->definition});
}

static void print_prototype(const Printer *p, const Statement *statement)
{
    const Function *prototype = &p->module->prototypes.items[statement->id];
    print_signature(p, prototype, (Operand){.kind = OPERAND_SYMBOL, .id = prototype->name});
}

static void print_label(const Printer *p, const Statement *statement)
{
    print_declared(p, OPERAND_LABEL, statement_index(p->module, statement));
}

void print_statement(const Printer *p, const Statement *statement)
{
    static const struct {
        void (*print)(const Printer *, const Statement *);
        const char *ending;
    } KINDS[] = {
        [STATEMENT_INSTRUCTION] = {print_operation, ";"},
        [STATEMENT_HEADER] = {print_operation, ""},
        [STATEMENT_DIRECTIVE] = {print_operation, ";"},
        [STATEMENT_LOC] = {print_operation, ""},
        [STATEMENT_FILE] = {print_operation, ""},
        [STATEMENT_SECTION] = {print_operation, " {"},
        [STATEMENT_DATA] = {print_operation, ""},
        [STATEMENT_LABEL] = {print_label, ":"},
        [STATEMENT_DECLARATION] = {print_declaration, ";"},
        [STATEMENT_FUNCTION] = {print_function, ""},
        [STATEMENT_PROTOTYPE] = {print_prototype, ""},
        [STATEMENT_OPEN] = {NULL, "{"},
        [STATEMENT_CLOSE] = {NULL, "}"},
        [STATEMENT_END] = {NULL, ""},
    };
    if (KINDS[statement->kind].print)
        KINDS[statement->kind].print(p, statement);
    text_add(p->out, KINDS[statement->kind].ending);
}

void print_module(Text *out, const Module *module)
{
    Printer printer = {.out = out, .module = module};
    FOR_EACH (const Statement, statement, &module->statements) {
        print_statement(&printer, statement);
        text_add(out, statement->kind == STATEMENT_END ? "" : "\n");
    }
}
