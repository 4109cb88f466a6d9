/* A project's own code, as the preprocessor left it, in lines and tokens. */
#ifndef DRIVER_SOURCE_TOKENS_H
#define DRIVER_SOURCE_TOKENS_H

#include "parser/module.h"
#include "support/text.h"

typedef struct {
    const char *file; /* without folders */
    uint32_t number;
    uint64_t hash; /* blind to white space */
    Range tokens;
} CodeLine;

/* Each sign is a token by itself, but for `::` and `<<<`. */
typedef struct {
    Name name;
    uint32_t line;           /* an index into lines */
    uint32_t partner;        /* of a bracket: the one that closes or opens it; else NONE */
    uint32_t bracket;        /* the innermost that is open, namespaces aside; or NONE */
    uint32_t earlier, later; /* the nearest tokens with the same text, or NONE */
} CodeToken;

typedef struct {
    Arena *arena;
    Names names;
    ARRAY(CodeLine) lines;
    ARRAY(CodeToken) tokens;
    Indices first_with; /* by Name */
} OwnCode;

/* From `first` up to `end`. */
typedef struct {
    uint32_t first, end;
} Tokens;

typedef ARRAY(Tokens) TokenLists;

/* `text` is as own_code_in gives it. */
OwnCode read_tokens(Arena *arena, const char *text);

/* "" beyond either end. */
static inline const char *token_text(const OwnCode *code, uint32_t at)
{
    return at < code->tokens.count ? names_text(&code->names, code->tokens.items[at].name) : "";
}

static inline bool is_token(const OwnCode *code, uint32_t at, const char *list)
{
    return at < code->tokens.count && is_one_of(token_text(code, at), list);
}

bool is_identifier(const OwnCode *code, uint32_t at);

/* The first token with that text, or NONE. */
uint32_t first_token(const OwnCode *code, const char *text);

/* The next token, past a pair of brackets if one opens here. */
uint32_t after_token(const OwnCode *code, uint32_t at);

/* Past template arguments if they start here, and else `at` itself. */
uint32_t after_arguments(const OwnCode *code, uint32_t at);

/* The first token of the list outside brackets and template arguments, or else the end. */
uint32_t find_token(const OwnCode *code, Tokens tokens, const char *list);

/* What a pair of brackets holds. */
Tokens inside_brackets(const OwnCode *code, uint32_t open);

TokenLists split_at_commas(const OwnCode *code, Tokens tokens);

/* The first token of the statement or declaration that holds a token. */
uint32_t start_of_statement(const OwnCode *code, uint32_t at);

#endif
