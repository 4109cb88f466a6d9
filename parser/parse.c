#include "parser/parse.h"

#include "input/demangled.h"
#include "parser/builder.h"
#include "parser/grammar.h"
#include "parser/immediates.h"
#include "parser/locations.h"
#include "parser/resolve.h"

/* How much of a long line an error shows on each side of the caret. */
enum { CONTEXT_BYTES = 60 };

typedef struct {
    const InputModule *stored;
    Module *module;
    Error *error;
} Parsing;

/* While a module is parsed, its lines count from 0. */
static FilePlace origin_of_line(const InputModule *stored, uint32_t line)
{
    return stored->origins ? stored->origins[line] : (FilePlace){stored->first_line + line, 0};
}

static uint32_t line_start(const Module *module, uint32_t offset)
{
    const char *newline = bytes_last_newline((Bytes){module->text, module->text + offset});
    return newline ? (uint32_t)(newline + 1 - module->text) : 0;
}

/* Shows one character for each byte, so the caret lines up and no byte can drive the terminal. */
static bool fail_at(const Parsing *p, Span span, const char *problem)
{
    Module *module = p->module;
    uint32_t column = span.start - line_start(module, span.start);
    uint32_t shown = MIN(column, CONTEXT_BYTES);
    uint32_t end = MIN(module->size, span.start + CONTEXT_BYTES);
    Text line = {.arena = &module->arena};
    for (uint32_t i = span.start - shown; i < end && module->text[i] != '\n'; i++) {
        char c = module->text[i];
        text_add_char(&line, c == '\t' || c == '\r' ? ' ' : c < ' ' || c > '~' ? '?' : c);
    }
    FilePlace origin = origin_of_line(p->stored, span.line);
    return fail(p->error, "%s:%u:%u: %s\n%s\n%*s^", module->name, origin.line,
                origin.column + column + 1, problem, text_string(&line), (int)shown, "");
}

static bool check_no_nul(const Parsing *p)
{
    uint32_t offset = (uint32_t)strlen(p->module->text), line = 0;
    if (offset == p->module->size)
        return true;
    for (uint32_t i = 0; i < offset; i++)
        line += p->module->text[i] == '\n';
    return fail_at(p, (Span){offset, offset, line},
                   "a NUL byte within the text: the file is damaged");
}

/* The scanner finds plain words where C++ names stand, and reads their spelling from the text. */
static char *masked_copy(Module *module)
{
    char *copy = memcpy(arena_alloc(&module->arena, module->size + 2), module->text, module->size);
    mask_demangled_names((Bytes){module->text, module->text + module->size}, copy);
    return copy;
}

/* Arrays that need not grow are not copied. Compiler output seldom has more than this. */
static void reserve_arrays(Module *module)
{
    enum { BYTES_A_STATEMENT = 28, BYTES_AN_OPERAND = 9 };
    ARRAY_RESERVE(&module->arena, &module->statements, module->size / BYTES_A_STATEMENT);
    ARRAY_RESERVE(&module->arena, &module->operands, module->size / BYTES_AN_OPERAND);
}

static bool read_statements(const Parsing *p, char *text, AssumedRegisters assumed)
{
    static const int FIRST_TOKENS[] = {
        [EXTENT_FUNCTIONS] = FUNCTIONS_FOLLOW, [EXTENT_INSTRUCTIONS] = INSTRUCTIONS_FOLLOW};
    Module *module = p->module;
    Builder b = {
        .module = module, .qualifiers.arena = &module->arena, .function = NONE, .assumed = assumed};
    reserve_arrays(module);
    b.scanner = (Scanner){.arena = &module->arena,
                          .names = &module->names,
                          .spelling = text,
                          .first_token = FIRST_TOKENS[p->stored->extent]};
    scanner_open(&b.scanner, p->stored->has_demangled_names ? masked_copy(module) : text,
                 module->size);
    bool is_valid = ptx_parse(&b) == 0;
    scanner_close(&b.scanner);
    if (b.scanner.problem)
        return fail_at(p, b.scanner.problem_span, b.scanner.problem);
    if (!is_valid)
        return fail_at(p, b.problem_span, b.problem);
    add_statement(&b, STATEMENT_END, 0, (Span){module->size, module->size, b.scanner.line});
    return true;
}

/* A comment after a statement, and the line end, belong to that statement. */
static void extend_to_line_end(const Module *module, Statement *statement)
{
    const char *rest = module->text + statement->end;
    while (*rest == ' ' || *rest == '\t' || *rest == '\r')
        rest++;
    if (rest[0] == '/' && rest[1] == '/')
        rest += strcspn(rest, "\n");
    if (*rest == '\n')
        statement->end = (uint32_t)(rest + 1 - module->text);
}

static void read_header(Module *module, const Statement *statement)
{
    const char *directive = form_of(module, statement)->text;
    FOR_EACH_OPERAND (operand, module, statement) {
        if (equals(directive, ".address_size"))
            module->address_size = (unsigned)operand->value;
        else if (equals(directive, ".version"))
            module->version = name_text(module, operand->id);
        else if (equals(name_text(module, operand->id), "debug"))
            module->has_debug_target = true;
        else if (!module->target)
            module->target = name_text(module, operand->id);
    }
}

/* A statement that the parser supplied stays empty, where the one before it ends. */
static void settle(const Parsing *p, Statement *statement)
{
    if (statement->start < statement->end) {
        extend_to_line_end(p->module, statement);
    } else if (statement->kind != STATEMENT_END) {
        statement->start = statement->end = statement_begin(p->module, statement);
        statement->line = statement->start ? statement[-1].line : origin_of_line(p->stored, 0).line;
        return;
    }
    statement->line = origin_of_line(p->stored, statement->line).line;
}

static bool finish(const Parsing *p)
{
    Module *module = p->module;
    Statement second = *statement_at(module, 1);
    FOR_EACH (Statement, statement, &module->statements) {
        settle(p, statement);
        if (statement->kind == STATEMENT_HEADER)
            read_header(module, statement);
    }
    if (!module->target)
        return fail_at(p, (Span){second.start, second.end, second.line},
                       "expected '.target' and an architecture");
    read_locations(module);
    resolve_names(module);
    normalise_immediates(module);
    return true;
}

static bool parse_once(const Parsing *p, AssumedRegisters assumed)
{
    Source source;
    Module *module = p->module;
    *module = (Module){.address_size = 32};
    if (!input_unpack(p->stored, &module->arena, &source, p->error))
        return false;
    module->name = arena_string(&module->arena, source.name);
    module->text = source.bytes;
    module->size = (uint32_t)source.size;
    return check_no_nul(p) && read_statements(p, source.bytes, assumed) && finish(p);
}

/* A fragment that lacks the declarations of its registers is parsed a second time, with them. */
bool parse_module(const InputModule *stored, Module *module, Error *error)
{
    Parsing parsing = {stored, module, error};
    bool is_valid = parse_once(&parsing, (AssumedRegisters){0});
    if (!is_valid || !module->is_fragment)
        return is_valid;
    Arena scratch = {0};
    AssumedRegisters undeclared = find_undeclared_registers(&scratch, module);
    if (undeclared.count) {
        module_free(module);
        is_valid = parse_once(&parsing, undeclared);
    }
    arena_free(&scratch);
    return is_valid;
}

bool parse_text(const char *name, const char *text, size_t size, Module *module, Error *error)
{
    InputModule stored = {
        .name = name, .stored = text, .stored_size = size, .size = size, .first_line = 1};
    return parse_module(&stored, module, error);
}

void module_free(Module *module)
{
    arena_free(&module->arena);
}
