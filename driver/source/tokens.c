#include "driver/source/tokens.h"

#include "input/scan.h"
#include "support/hash.h"

/* No declaration is followed further, so that no search is long. */
enum { LONGEST_SEARCH = 512 };

typedef struct {
    OwnCode code;
    Indices open, last_with;
    uint32_t bracket;
} Tokenizer;

static bool is_word_char(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static size_t token_length(const char *text)
{
    size_t length = 1;
    if (*text == '"' || *text == '\'') {
        for (; text[length] && text[length] != *text; length++)
            length += text[length] == '\\' && text[length + 1];
        return length + (text[length] != '\0');
    }
    if (!is_word_char(*text))
        return starts_with(text, "<<<") ? 3 : starts_with(text, "::") ? 2 : 1;
    while (is_word_char(text[length]) ||
           (is_digit(*text) && text[length] && strchr(".'", text[length])))
        length++;
    return length;
}

static bool opens_namespace(const OwnCode *code, uint32_t brace)
{
    uint32_t start = start_of_statement(code, brace);
    return is_token(code, brace, "{") &&
           (find_token(code, (Tokens){start, brace}, "namespace") < brace ||
            (is_token(code, start, "extern") && start + 2 == brace));
}

static void match_bracket(Tokenizer *t, uint32_t at)
{
    CodeToken *tokens = t->code.tokens.items;
    if (is_token(&t->code, at, "( [ {")) {
        ARRAY_PUSH(t->code.arena, &t->open, at);
        t->bracket = opens_namespace(&t->code, at) ? t->bracket : at;
    } else if (is_token(&t->code, at, ") ] }") && t->open.count) {
        uint32_t open = t->open.items[--t->open.count];
        tokens[open].partner = at;
        tokens[at].partner = open;
        t->bracket = tokens[at].bracket = tokens[open].bracket;
    }
}

static void add_token(Tokenizer *t, const char *text, size_t length)
{
    OwnCode *code = &t->code;
    uint32_t at = code->tokens.count;
    Name name = names_intern(code->arena, &code->names, text, length);
    if (name == code->first_with.count) {
        ARRAY_PUSH(code->arena, &code->first_with, at);
        ARRAY_PUSH(code->arena, &t->last_with, NONE);
    }
    uint32_t earlier = t->last_with.items[name];
    ARRAY_PUSH(code->arena, &code->tokens,
               (CodeToken){name, code->lines.count - 1, NONE, t->bracket, earlier, NONE});
    if (earlier != NONE)
        code->tokens.items[earlier].later = at;
    t->last_with.items[name] = at;
    ARRAY_LAST(&code->lines)->tokens.count++;
    if (!is_word_char(*text))
        match_bracket(t, at);
}

/* Of a directive only the words count, and it ends as a statement does. */
static void add_line(Tokenizer *t, const char *line)
{
    OwnCode *code = &t->code;
    char *text;
    uint32_t number = (uint32_t)strtoull(line, &text, 10);
    text += *text == '\t';
    size_t file_length = strcspn(text, "\t");
    ARRAY_PUSH(
        code->arena, &code->lines,
        (CodeLine){arena_copy(code->arena, text, file_length), number, 0, {code->tokens.count, 0}});
    text += file_length + strspn(text + file_length, " \t");
    bool is_directive = *text == '#';
    for (size_t length; *(text += strspn(text, " \t\r\f\v")); text += length) {
        length = token_length(text);
        CodeLine *own = ARRAY_LAST(&code->lines);
        own->hash = hash_mix(own->hash, hash_bytes(text, length));
        if (!is_directive || is_word_char(*text))
            add_token(t, text, length);
    }
    if (is_directive)
        add_token(t, ";", 1);
}

OwnCode read_tokens(Arena *arena, const char *text)
{
    Tokenizer t = {.code.arena = arena, .bracket = NONE};
    Strings lines = split_at(arena, text, '\n');
    FOR_EACH (const char *, line, &lines)
        add_line(&t, *line);
    return t.code;
}

bool is_identifier(const OwnCode *code, uint32_t at)
{
    return is_word_char(*token_text(code, at)) && !is_digit(*token_text(code, at));
}

uint32_t first_token(const OwnCode *code, const char *text)
{
    Name name = names_find(&code->names, text, strlen(text));
    return name == NONE ? NONE : code->first_with.items[name];
}

uint32_t after_token(const OwnCode *code, uint32_t at)
{
    uint32_t partner = at < code->tokens.count ? code->tokens.items[at].partner : NONE;
    return (partner != NONE && partner > at ? partner : at) + 1;
}

/* A `<` that nothing closes is a comparison. */
uint32_t after_arguments(const OwnCode *code, uint32_t at)
{
    if (!is_token(code, at, "<") || !is_identifier(code, at - 1))
        return at;
    int depth = 0;
    for (uint32_t i = at, steps = 0; steps < LONGEST_SEARCH && !is_token(code, i, "; ) ] } {");
         i = after_token(code, i), steps++) {
        depth += is_token(code, i, "<") - is_token(code, i, ">");
        if (!depth)
            return i + 1;
    }
    return at;
}

uint32_t find_token(const OwnCode *code, Tokens tokens, const char *list)
{
    uint32_t at = tokens.first;
    while (at < tokens.end && !is_token(code, at, list))
        at = MAX(after_token(code, at), after_arguments(code, at));
    return MIN(at, tokens.end);
}

Tokens inside_brackets(const OwnCode *code, uint32_t open)
{
    return (Tokens){open + 1, MAX(after_token(code, open) - 1, open + 1)};
}

TokenLists split_at_commas(const OwnCode *code, Tokens tokens)
{
    TokenLists lists = {0};
    while (tokens.first < tokens.end) {
        uint32_t comma = find_token(code, tokens, ",");
        ARRAY_PUSH(code->arena, &lists, (Tokens){tokens.first, comma});
        tokens.first = comma + 1;
    }
    return lists;
}

uint32_t start_of_statement(const OwnCode *code, uint32_t at)
{
    for (uint32_t steps = 0; at && steps < LONGEST_SEARCH && !is_token(code, at - 1, "; { } (");
         steps++)
        at = MIN(at - 1, code->tokens.items[at - 1].partner);
    return at;
}
