/* The actions of the grammar: they append to a Module. Private to parser/. */
#ifndef PARSER_BUILDER_H
#define PARSER_BUILDER_H

#include "lexer/scanner.h"
#include "parser/fragment.h"
#include "parser/module.h"
#include "support/text.h"

typedef struct Builder {
    Module *module;
    Scanner scanner;
    Indices form_of_name;    /* NONE for other names */
    Text qualifiers;         /* of the declaration or function being read */
    Function signature;      /* the head or call prototype being read */
    uint32_t first_operand;  /* the first one that no statement holds yet */
    uint32_t first_variable; /* likewise */
    uint32_t function;       /* the one whose body is being read, or NONE */
    uint32_t numbered_labels;
    AssumedRegisters assumed; /* those still to be declared */
    const char *problem;
    Span problem_span;
} Builder;

/* Returns true if `problem` is NULL. Otherwise records it as the reason why parsing stops. */
bool check(Builder *b, Span span, const char *problem);

/* These record a problem that quotes the token, and return false. */
bool reject_token(Builder *b, Span token, const char *expected);
bool reject_dotted_name(Builder *b, Span token);

/* A mnemonic may hold colons, so the label `a.b:` is scanned as one. */
static inline bool check_not_label(Builder *b, Span token)
{
    return b->module->text[token.end - 1] != ':' ||
           reject_dotted_name(b, (Span){token.start, token.end - 1, token.line});
}

static inline Span spanning(Span first, Span last)
{
    return (Span){first.start, last.end, first.line};
}

/* The span of a token that ends in a semicolon leaves it out, as an error does. */
static inline Span with_semicolon(Span first, Span last)
{
    return (Span){first.start, last.end + 1, first.line};
}

static inline void add_operand(Builder *b, Operand operand)
{
    operand.flags &= ~IS_UNSIGNED;
    ARRAY_PUSH(&b->module->arena, &b->module->operands, operand);
}

void join_last(Builder *b, Joint joint);
Range operands_from(const Builder *b, uint32_t first);
uint32_t open_group(Builder *b, OperandKind kind, Joint joint);
void close_group(Builder *b, uint32_t group);
/* Adds the first half of `a|b`, and returns the second for the caller to add. */
Operand add_pair(Builder *b, Operand first, Operand second);
bool add_offset(Builder *b, uint32_t group, Operand offset, Span span);
bool add_dimension(Builder *b, Operand length, Span span);
bool add_numbered_labels(Builder *b, Name stem, uint64_t count, Span span);

bool join_names(Builder *b, Name *first, Name second, Span span);
uint32_t form_named(Builder *b, Name name);
void add_qualifier(Builder *b, Name name);
void add_qualifier_number(Builder *b, const char *before, uint64_t value);
bool check_qualifiers(Builder *b, Span span);
uint32_t take_qualifiers(Builder *b);

void add_statement(Builder *b, StatementKind kind, uint32_t id, Span span);
void add_directive(Builder *b, StatementKind kind, Name name, Span span);
void add_version(Builder *b, Name name, Span span, Span digits);
bool add_instruction(Builder *b, Name mnemonic, Span span);
void add_variable(Builder *b, uint32_t form, Name name, uint32_t copies, Range dimensions,
                  Range initializer);
void add_declaration(Builder *b, Span span);

void begin_signature(Builder *b, uint32_t form);
void add_attribute(Builder *b, Name name, uint32_t first_operand);
void add_prototype(Builder *b, Span span);
bool add_head(Builder *b, Span span);
void end_function(Builder *b, bool has_body);

#endif
