#include "input/string_literals.h"

#include "input/scan.h"

enum { LONGEST_DELIMITER = 16 }; /* of a raw string in C++ */

typedef struct {
    const char *content;
    char closing[LONGEST_DELIMITER + 3];
    bool is_raw, spans_lines;
} Quoting;

/* The letters and hashes straight before a quote, as in `br#"`. */
static Bytes marks_before(Bytes source, const char *quote)
{
    Bytes marks = {quote, quote};
    while (marks.start > source.start && bytes_size(marks) < LONGEST_DELIMITER &&
           (is_name_char(marks.start[-1]) || marks.start[-1] == '#'))
        marks.start--;
    return marks;
}

/* Prose has stray quotes too. One opens a string of several lines only where a value can stand. */
static bool follows_operator(Bytes source, const char *place)
{
    Bytes before = before_spaces((Bytes){source.start, place});
    return before.start == before.end || bytes_end_with(before, "return") ||
           starts_with_any(last_byte(before), "=(,+[{");
}

static void close_with(Quoting *quoting, Bytes part)
{
    memcpy(quoting->closing + strlen(quoting->closing), part.start, bytes_size(part));
}

/* `R"ptx(...)ptx"` */
static bool read_cpp_raw_quoting(Bytes rest, Quoting *quoting)
{
    Bytes room = bytes_head(bytes_from(rest, rest.start + 1), LONGEST_DELIMITER + 1);
    Bytes delimiter = {room.start, bytes_find_char(room, '(')};
    if (delimiter.end == room.end || bytes_find_char(delimiter, '"') < delimiter.end)
        return false;
    *quoting = (Quoting){delimiter.end + 1, ")", true, true};
    close_with(quoting, delimiter);
    close_with(quoting, bytes_head(rest, 1));
    return true;
}

/* False for an apostrophe, or a lifetime in Rust. */
static bool read_quoting(Bytes source, const char *quote, Quoting *quoting)
{
    Bytes rest = bytes_from(source, quote), marks = marks_before(source, quote);
    Bytes letters = {marks.start, bytes_find_char(marks, '#')};
    if (*quote == '"' && bytes_end_with(marks, "R") && read_cpp_raw_quoting(rest, quoting))
        return true;
    if (after_any(letters, "rbufcRBUFL8").start < letters.end ||
        (*quote == '\'' && starts_with_any(last_byte((Bytes){source.start, quote}), "&<")))
        return false;
    bool is_triple = bytes_start_with(rest, "\"\"\"") || bytes_start_with(rest, "'''");
    Bytes quotes = bytes_head(rest, is_triple ? 3 : 1);
    bool has_raw_mark = bytes_contain(letters, "r") || bytes_contain(letters, "R");
    *quoting = (Quoting){.content = quotes.end,
                         .is_raw = *quote == '`' || has_raw_mark,
                         .spans_lines = is_triple ||
                                        (*quote != '\'' && follows_operator(source, marks.start))};
    close_with(quoting, quotes);
    if (has_raw_mark)
        close_with(quoting, bytes_from(marks, letters.end));
    return true;
}

static bool read_literal(Bytes source, const char *quote, Literal *literal)
{
    Quoting quoting;
    if (!read_quoting(source, quote, &quoting))
        return false;
    Bytes rest = bytes_from(source, quoting.content);
    while (rest.start < rest.end && !bytes_start_with(rest, quoting.closing) &&
           (quoting.spans_lines || *rest.start != '\n')) {
        bool is_escape = !quoting.is_raw && *rest.start == '\\';
        rest.start = bytes_head(rest, is_escape ? 2U + bytes_start_with(rest, "\\\r\n") : 1).end;
    }
    bool is_closed = bytes_start_with(rest, quoting.closing);
    *literal = (Literal){.content = {quoting.content, rest.start},
                         .start = quote,
                         .end = rest.start + (is_closed ? strlen(quoting.closing) : 0),
                         .is_raw = quoting.is_raw,
                         .is_closed = is_closed};
    return true;
}

static bool is_quote(Bytes text)
{
    return starts_with_any(text, "\"'`");
}

/* Literals are joined by `+`, `<<` or nothing. Rust's concat! has commas between lines. */
static const char *joined_quote(Bytes source, const Literal *last)
{
    Bytes rest = bytes_from(source, last->end);
    const char *joints = bytes_end_with(last->content, "\\n") ? "+<\\," : "+<\\";
    for (const char *before = NULL; rest.start != before;) {
        before = rest.start;
        rest = after_any(after_spaces_and_comments(rest), joints);
    }
    rest.start = after_any(bytes_head(rest, LONGEST_DELIMITER), "rbuR8#").start;
    return is_quote(rest) ? rest.start : NULL;
}

bool next_string(Arena *arena, Bytes source, const char **place, JoinedLiterals *string)
{
    Bytes rest = bytes_from(source, *place);
    Literal literal = {0};
    while (rest.start < rest.end && !(is_quote(rest) && read_literal(source, rest.start, &literal)))
        rest.start =
            starts_with_comment(rest) ? after_spaces_and_comments(rest).start : rest.start + 1;
    string->count = 0;
    for (bool has_more = rest.start < rest.end; has_more;) {
        ARRAY_PUSH(arena, string, literal);
        *place = literal.end;
        const char *quote = literal.is_closed ? joined_quote(source, &literal) : NULL;
        has_more = quote && read_literal(source, quote, &literal);
    }
    return string->count;
}

static unsigned read_code(Bytes *rest, unsigned base, size_t most_digits)
{
    unsigned code = 0;
    for (const char *end = bytes_head(*rest, most_digits).end;
         rest->start < end && digit_value(*rest->start) < base; rest->start++)
        code = code * base + digit_value(*rest->start);
    return code;
}

/* Decodes the escape at the start of `rest`, and returns what follows it. One that is not known
 * keeps its backslash. */
static Bytes decode_escape(ExcerptBuilder *value, Bytes rest)
{
    static const char LETTERS[] = "ntrfv\\\"'/?", MEANINGS[] = "\n\t\r\f\v\\\"'/?";
    const char *backslash = rest.start++;
    Bytes after = bytes_from(rest, bytes_head(rest, 1).end);
    unsigned code = NONE;
    if (starts_with_any(rest, "\r\n"))
        return after_line(rest);
    if (starts_with_any(rest, LETTERS)) {
        code = (unsigned char)MEANINGS[strchr(LETTERS, *rest.start) - LETTERS];
    } else if (starts_with_any(rest, "xu") && after.start < after.end &&
               digit_value(*after.start) < 16) {
        code = read_code(&after, 16, *rest.start == 'x' ? 2 : 4);
    } else if (starts_with_any(rest, "01234567")) {
        after = rest;
        code = read_code(&after, 8, 3);
    }
    rewrite_char(value, code <= UINT8_MAX ? (char)code : '\\', backslash);
    return code <= UINT8_MAX ? after : rest;
}

Excerpt string_value(Arena *arena, const JoinedLiterals *string, LineCounter *lines)
{
    ExcerptBuilder value = rewriter(arena, lines);
    FOR_EACH (const Literal, literal, string) {
        for (Bytes rest = literal->content; rest.start < rest.end;) {
            Bytes plain = {rest.start, literal->is_raw ? rest.end : bytes_find_char(rest, '\\')};
            rewrite_copy(&value, plain);
            rest.start = plain.end;
            if (rest.start < rest.end)
                rest = decode_escape(&value, rest);
        }
    }
    return rewrite_finish(&value, ARRAY_LAST(string)->content.end);
}
