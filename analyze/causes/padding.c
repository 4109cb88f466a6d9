#include "analyze/causes/padding.h"

#include "input/bytes.h"

enum { SAMPLE_SIZE = 512, MORE_COMMENT_PER_INSTRUCTION = 6 };

typedef struct {
    int64_t padding, comments;
} PaddingCounts;

static uint32_t length_of_comment(const char *c, const char *end)
{
    bool is_block = c[0] == '/' && c[1] == '*';
    if (!is_block && c[0] != '#' && !(c[0] == '/' && c[1] == '/'))
        return 0;
    if (!is_block)
        return (uint32_t)(bytes_find_char((Bytes){c, end}, '\n') - c);
    const char *close = bytes_find((Bytes){MIN(c + 2, end), end}, "*/");
    return (uint32_t)((close < end ? close + 2 : end) - c);
}

static uint32_t length_of_string(const char *c, const char *end)
{
    const char *close = c + 1;
    while (close < end && *close != '"')
        close += 1 + (*close == '\\');
    return (uint32_t)(MIN(close + 1, end) - c);
}

static void measure(const Module *module, const Statement *statement, PaddingCounts *counts)
{
    const char *end = module->text + statement->end;
    int64_t padding = 0;
    for (const char *c = module->text + statement_begin(module, statement); c < end;) {
        uint32_t comment = length_of_comment(c, end);
        padding += comment ? comment : (unsigned char)*c <= ' ';
        counts->comments += comment;
        c += comment ? comment : *c == '"' ? length_of_string(c, end) : 1;
    }
    counts->padding += padding;
}

typedef struct {
    int64_t count, indentation, carriage_returns, comments;
} Style;

static Style sample_style(const Module *module)
{
    Style style = {0};
    PaddingCounts counts = {0};
    for (uint32_t i = 0; i < module->statements.count;
         i += 1 + module->statements.count / SAMPLE_SIZE) {
        const Statement *statement = statement_at(module, i);
        if (!is_instruction(statement))
            continue;
        style.count++;
        for (const char *c = module->text + statement->start - 1; *c == ' ' || *c == '\t'; c--)
            style.indentation++;
        style.carriage_returns += module->text[statement->end - 2] == '\r';
        measure(module, statement, &counts);
    }
    style.comments = counts.comments;
    return style;
}

int64_t padding_of(const Module *module, const Statement *statement)
{
    PaddingCounts counts = {0};
    measure(module, statement, &counts);
    return counts.padding;
}

int side_with_more_padding(const Analysis *const sides[SIDES])
{
    Style a = sample_style(&sides[SIDE_A]->module), b = sample_style(&sides[SIDE_B]->module);
    int64_t both = a.count * b.count,
            indentation = b.indentation * a.count - a.indentation * b.count,
            line_ends = b.carriage_returns * a.count - a.carriage_returns * b.count,
            comments = b.comments * a.count - a.comments * b.count;
    bool differ = 2 * llabs(indentation) > both || 2 * llabs(line_ends) > both ||
                  llabs(comments) > MORE_COMMENT_PER_INSTRUCTION * both;
    return differ ? side_with(indentation + line_ends + comments) : NO_SIDE;
}

bool has_carriage_returns(const Module *module)
{
    return sample_style(module).carriage_returns;
}
