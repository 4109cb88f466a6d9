#include "driver/source/constant_values.h"

#include "input/scan.h"

enum { MOST_STEPS = 256, LARGEST = 1 << 24 };

static const char INTEGER_TYPES[] = "int unsigned long short size_t uint uint32_t int32_t auto";

typedef struct {
    const OwnCode *code;
    unsigned steps;
} Evaluator;

static Extents evaluate(Evaluator *e, Tokens tokens);

static Extents integer(int64_t value)
{
    return (Extents){value >= 0 && value <= LARGEST, {value, 1, 1}};
}

static Extents evaluate_list(Evaluator *e, uint32_t open)
{
    TokenLists list = split_at_commas(e->code, inside_brackets(e->code, open));
    if (list.count == 1)
        return evaluate(e, list.items[0]);
    Extents extents = {list.count && list.count <= AXES, {1, 1, 1}};
    for (uint32_t axis = 0; axis < list.count && extents.is_known; axis++) {
        Extents one = evaluate(e, list.items[axis]);
        extents.is_known = one.is_known;
        extents.of[axis] = one.of[0];
    }
    return extents;
}

static bool is_assigned_at(const OwnCode *code, uint32_t at)
{
    uint32_t next = at + 1 + 2 * is_token(code, at + 1, ".");
    bool is_doubled = equals(token_text(code, next), token_text(code, next + 1));
    bool follows_doubled = equals(token_text(code, at - 1), token_text(code, at - 2));
    return (is_token(code, next, "=") && !is_doubled) ||
           (is_token(code, next, "+ - * / % | & ^") && is_token(code, next + 1, "=")) ||
           (is_token(code, next, "< >") && is_doubled && is_token(code, next + 2, "=")) ||
           (is_token(code, next, "+ -") && is_doubled) ||
           (is_token(code, at - 1, "+ - >") && follows_doubled) ||
           (is_token(code, at - 1, "&") && !follows_doubled);
}

static bool is_declaration(const OwnCode *code, uint32_t at)
{
    if (is_token(code, at - 1, ") { [")) /* after decltype, in an enum, a capture or a binding */
        return (is_token(code, at + 1, "=") && !is_token(code, at + 2, "=")) ||
               is_token(code, at - 2, "auto enum");
    if (is_token(code, at - 1, ","))
        return is_token(code, at + 1, "= ( { ;") && !is_token(code, at + 2, "=");
    return is_token(code, at - 1, "&") ||
           (is_identifier(code, at - 1) && !is_token(code, at - 1, "return else case"));
}

/* The nearest in a block that is still open. A parameter list counts as part of what holds it. */
static uint32_t find_declaration(const OwnCode *code, uint32_t use)
{
    const CodeToken *tokens = code->tokens.items;
    for (uint32_t at = tokens[use].earlier; at != NONE; at = tokens[at].earlier) {
        uint32_t block = tokens[at].bracket;
        while (block != NONE && !is_token(code, block, "{"))
            block = tokens[block].bracket;
        if ((block == NONE || tokens[block].partner > use) && is_declaration(code, at))
            return at;
    }
    return NONE;
}

/* Whether it, or a member, stands alone where a reference may be bound to it. */
static bool may_escape_at(const OwnCode *code, uint32_t at)
{
    uint32_t bracket = code->tokens.items[at].bracket,
             next = at + 1 + 2 * is_token(code, at + 1, ".");
    Tokens before = {start_of_statement(code, at), at};
    if (!is_token(code, at - 1, "( , { = ? :") || !is_token(code, next, ") , } ; :"))
        return false;
    if (is_token(code, bracket, "(") || is_token(code, at - 1, "{") || is_token(code, next, "}"))
        return !is_token(code, bracket - 1, "dim3") && !is_token(code, bracket - 2, "dim3");
    return find_token(code, before, "&") < at;
}

/* Where a variable gets its only value: where it is declared, or in one plain statement of the same
 * block. NONE if there is no such place. */
static uint32_t find_setting(const OwnCode *code, uint32_t declared)
{
    const CodeToken *tokens = code->tokens.items;
    uint32_t block = tokens[declared].bracket;
    uint32_t setting = is_token(code, declared + 1, "= ( {") ? declared : NONE;
    if (find_token(code, (Tokens){start_of_statement(code, declared), declared},
                   "const constexpr") < declared)
        return setting;
    /* Only a function's own variable can be seen not to change. */
    if (block == NONE || !is_token(code, block - 1, ") { } ; : else do const"))
        return NONE;
    for (uint32_t at = tokens[declared].later; at < tokens[block].partner; at = tokens[at].later) {
        if (may_escape_at(code, at))
            return NONE;
        if (!is_assigned_at(code, at))
            continue;
        if (setting != NONE || tokens[at].bracket != block || !is_token(code, at - 1, "; }") ||
            !is_token(code, at + 1, "="))
            return NONE;
        setting = at;
    }
    return setting;
}

/* Namespaces and classes are not told apart, so a name outside functions must be declared once. */
static bool has_rival(const OwnCode *code, uint32_t declared)
{
    const CodeToken *tokens = code->tokens.items;
    if (tokens[declared].bracket != NONE)
        return false;
    for (uint32_t at = first_token(code, token_text(code, declared)); at != NONE;
         at = tokens[at].later)
        if (at != declared && is_declaration(code, at))
            return true;
    return false;
}

static Extents evaluate_variable(Evaluator *e, uint32_t use)
{
    const OwnCode *code = e->code;
    uint32_t at = find_declaration(code, use);
    if (at == NONE || is_token(code, code->tokens.items[at].bracket, "( ["))
        return (Extents){0};
    Tokens head = {start_of_statement(code, at), at};
    uint32_t setting = find_setting(code, at);
    if (setting >= use || has_rival(code, at) ||
        find_token(code, head, "template char bool") < at ||
        MIN(find_token(code, head, INTEGER_TYPES), find_token(code, head, "dim3")) == at)
        return (Extents){0};
    if (is_token(code, setting + 1, "( {"))
        return evaluate_list(e, setting + 1);
    Tokens rest = {setting + 2, code->tokens.count};
    return evaluate(e, (Tokens){rest.first, find_token(code, rest, ", ;")});
}

static Extents evaluate_atom(Evaluator *e, Tokens tokens)
{
    const OwnCode *code = e->code;
    uint32_t at = tokens.first, count = tokens.end - at;
    const char *text = token_text(code, at);
    if (count == 1 && is_digit(*text)) {
        char *suffix;
        int64_t value = strtoll(text, &suffix, 0);
        return suffix[strspn(suffix, "uUlL")] ? (Extents){0} : integer(value);
    }
    if (count == 1 && is_identifier(code, at))
        return evaluate_variable(e, at);
    if (count == 3 && is_token(code, at + 1, ".") && is_token(code, at + 2, "x y z")) {
        Extents whole = evaluate_variable(e, at);
        return whole.is_known ? integer(whole.of[*token_text(code, at + 2) - 'x']) : whole;
    }
    if (is_token(code, at, "(") && split_at_commas(code, inside_brackets(code, at)).count > 1)
        return (Extents){0}; /* the comma operator */
    at += is_token(code, at, "dim3");
    return is_token(code, at, "( {") && after_token(code, at) == tokens.end ? evaluate_list(e, at)
                                                                            : (Extents){0};
}

static Extents apply(char sign, int64_t a, int64_t b)
{
    switch (sign) {
    case '+':
        return integer(a + b);
    case '-':
        return integer(a - b);
    case '*':
        return integer(a * b);
    case '<':
        return b < 32 ? integer(a << b) : (Extents){0};
    default:
        return b ? integer(sign == '/' ? a / b : a % b) : (Extents){0};
    }
}

/* Splits at the last of the operators that bind least. */
static Extents evaluate(Evaluator *e, Tokens tokens)
{
    static const char *const LEVELS[] = {"<", "+ -", "* / %"};
    if (tokens.first >= tokens.end || ++e->steps > MOST_STEPS)
        return (Extents){0};
    for (size_t level = 0; level < COUNT_OF(LEVELS); level++) {
        uint32_t last = NONE;
        for (uint32_t at = tokens.first; at < tokens.end; at = after_token(e->code, at))
            last = is_token(e->code, at, LEVELS[level]) ? at : last;
        if (last == NONE)
            continue;
        bool is_shift = level == 0 && is_token(e->code, last - 1, "<");
        Extents a = evaluate(e, (Tokens){tokens.first, last - is_shift}),
                b = evaluate(e, (Tokens){last + 1, tokens.end});
        return a.is_known && b.is_known && (level || is_shift)
                   ? apply(*token_text(e->code, last), a.of[0], b.of[0])
                   : (Extents){0};
    }
    return evaluate_atom(e, tokens);
}

Extents evaluate_extents(const OwnCode *code, Tokens expression)
{
    return evaluate(&(Evaluator){code, 0}, expression);
}
