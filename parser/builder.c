#include "parser/builder.h"

#include "parser/constants.h"
#include "support/limits.h"

#include <inttypes.h>

/* Mnemonics spelled with spaces are joined piece by piece, which is quadratic in their length. */
enum { LONGEST_JOINED_NAME = 256 };

bool check(Builder *b, Span span, const char *problem)
{
    if (problem) {
        b->problem = problem;
        b->problem_span = span;
    }
    return !problem;
}

static const char *quoted(Builder *b, Span token)
{
    enum { LONGEST_QUOTED = 60 };
    Arena *arena = &b->module->arena;
    const char *text = b->module->text + token.start;
    /* A comma's token takes the blanks after it too. */
    text = arena_copy(arena, text, *text == ',' ? 1 : token.end - token.start);
    return arena_format(arena, "'%s'", cut_to(arena, text, LONGEST_QUOTED));
}

bool reject_token(Builder *b, Span token, const char *expected)
{
    return check(b, token,
                 arena_format(&b->module->arena, "expected %s, found %s", expected,
                              token.start == token.end ? "end of file" : quoted(b, token)));
}

bool reject_dotted_name(Builder *b, Span token)
{
    return check(b, token,
                 arena_format(&b->module->arena, "the name %s has a dot, which PTX does not allow",
                              quoted(b, token)));
}

static bool within_limit(Builder *b, Span span, uint64_t count, unsigned limit, const char *what)
{
    return count <= limit ||
           check(b, span,
                 arena_format(&b->module->arena, "more %s than the limit of %u", what, limit));
}

void join_last(Builder *b, Joint joint)
{
    ARRAY_LAST(&b->module->operands)->joint = joint;
}

Range operands_from(const Builder *b, uint32_t first)
{
    return (Range){first, b->module->operands.count - first};
}

uint32_t open_group(Builder *b, OperandKind kind, Joint joint)
{
    add_operand(b, (Operand){.kind = kind, .joint = joint});
    return b->module->operands.count - 1;
}

void close_group(Builder *b, uint32_t group)
{
    b->module->operands.items[group].id = operands_from(b, group + 1).count;
}

Operand add_pair(Builder *b, Operand first, Operand second)
{
    add_operand(b, first);
    second.joint = JOINT_BAR;
    return second;
}

bool add_offset(Builder *b, uint32_t group, Operand offset, Span span)
{
    b->module->operands.items[group].value = offset.value;
    return check(b, span, offset.kind == OPERAND_INTEGER ? NULL : "expected an integer offset");
}

bool add_dimension(Builder *b, Operand length, Span span)
{
    add_operand(b, length);
    bool is_valid = length.kind == OPERAND_INTEGER && length.value >= 0;
    return check(b, span, is_valid ? NULL : "expected the length of the array");
}

static Name intern(Builder *b, const char *text, size_t length)
{
    return names_intern(&b->module->arena, &b->module->names, text, length);
}

/* `L<3>` in a list of targets stands for L0, L1, L2. */
bool add_numbered_labels(Builder *b, Name stem, uint64_t count, Span span)
{
    uint64_t length = names_length(&b->module->names, stem);
    uint64_t total = b->numbered_labels + MIN(count, MAX_NAME_LENGTH + 1U) * length;
    if (!within_limit(b, span, total, MAX_NAME_LENGTH, "characters of numbered labels"))
        return false;
    b->numbered_labels = (uint32_t)total;
    for (uint64_t i = 0; i < count; i++) {
        char *label = arena_format(&b->module->arena, "%s%" PRIu64, name_text(b->module, stem), i);
        add_operand(b, symbol(intern(b, label, strlen(label))));
    }
    return true;
}

bool join_names(Builder *b, Name *first, Name second, Span span)
{
    const char *joined = arena_format(&b->module->arena, "%s%s", name_text(b->module, *first),
                                      name_text(b->module, second));
    *first = intern(b, joined, strlen(joined));
    return within_limit(b, span, strlen(joined), LONGEST_JOINED_NAME, "characters of modifiers");
}

uint32_t form_named(Builder *b, Name name)
{
    Module *module = b->module;
    while (b->form_of_name.count <= name)
        ARRAY_PUSH(&module->arena, &b->form_of_name, NONE);
    if (b->form_of_name.items[name] == NONE) {
        b->form_of_name.items[name] = module->forms.count;
        ARRAY_PUSH(&module->arena, &module->forms, decode_form(name_text(module, name)));
    }
    return b->form_of_name.items[name];
}

void add_qualifier(Builder *b, Name name)
{
    text_separate(&b->qualifiers, " ");
    text_add(&b->qualifiers, name_text(b->module, name));
}

void add_qualifier_number(Builder *b, const char *before, uint64_t value)
{
    text_format(&b->qualifiers, "%s%" PRIu64, before, value);
}

/* A listing repeats them for each variable of a declaration. */
bool check_qualifiers(Builder *b, Span span)
{
    return within_limit(b, span, b->qualifiers.length, LONGEST_JOINED_NAME,
                        "characters of modifiers");
}

uint32_t take_qualifiers(Builder *b)
{
    Name name = intern(b, b->qualifiers.bytes, b->qualifiers.length);
    b->qualifiers.length = 0;
    return form_named(b, name);
}

void add_statement(Builder *b, StatementKind kind, uint32_t id, Span span)
{
    Module *module = b->module;
    Range operands = operands_from(b, b->first_operand);
    ARRAY_PUSH(&module->arena, &module->statements,
               (Statement){kind, id, operands, span.start, span.end, span.line, NONE});
    b->first_operand = module->operands.count;
    b->first_variable = module->variables.count;
}

void add_directive(Builder *b, StatementKind kind, Name name, Span span)
{
    add_statement(b, kind, form_named(b, name), span);
}

/* The version is kept as it is spelled, since 8.10 is not 8.1. */
void add_version(Builder *b, Name name, Span span, Span digits)
{
    add_operand(b, symbol(intern(b, b->module->text + digits.start, digits.end - digits.start)));
    add_directive(b, STATEMENT_HEADER, name, span);
}

bool add_instruction(Builder *b, Name mnemonic, Span span)
{
    add_directive(b, STATEMENT_INSTRUCTION, mnemonic, span);
    uint32_t operand_count = ARRAY_LAST(&b->module->statements)->operands.count;
    return within_limit(b, span, operand_count, MAX_OPERANDS, "operands");
}

void add_variable(Builder *b, uint32_t form, Name name, uint32_t copies, Range dimensions,
                  Range initializer)
{
    Module *module = b->module;
    ARRAY_PUSH(&module->arena, &module->variables,
               (Variable){name, form, module->statements.count, b->function, copies, dimensions,
                          initializer});
}

void add_declaration(Builder *b, Span span)
{
    add_statement(b, STATEMENT_DECLARATION, b->first_variable, span);
}

void begin_signature(Builder *b, uint32_t form)
{
    const Module *module = b->module;
    if (b->function == NONE)
        b->function = module->functions.count;
    b->signature = (Function){.form = form,
                              .is_kernel = has_modifier(&module->forms.items[form], "entry"),
                              .aliasee = NONE,
                              .attributes.first = module->attributes.count,
                              .statements.first = module->statements.count,
                              .variables.first = module->variables.count};
}

void add_attribute(Builder *b, Name name, uint32_t first_operand)
{
    ARRAY_PUSH(&b->module->arena, &b->module->attributes,
               (Attribute){name, operands_from(b, first_operand)});
    b->signature.attributes.count++;
}

void add_prototype(Builder *b, Span span)
{
    ARRAY_PUSH(&b->module->arena, &b->module->prototypes, b->signature);
    add_statement(b, STATEMENT_PROTOTYPE, b->module->prototypes.count - 1, span);
}

bool add_head(Builder *b, Span span)
{
    ARRAY_PUSH(&b->module->arena, &b->module->functions, b->signature);
    add_statement(b, STATEMENT_FUNCTION, b->function, span);
    return within_limit(b, span, b->module->functions.count, MAX_FUNCTIONS, "functions");
}

void end_function(Builder *b, bool has_body)
{
    Function *function = ARRAY_LAST(&b->module->functions);
    function->has_body = has_body;
    function->statements.count = b->module->statements.count - function->statements.first;
    function->variables.count = b->module->variables.count - function->variables.first;
    b->function = NONE;
}
