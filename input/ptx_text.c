/* Splits text into modules at its `.version` directives. */
#include "input/forms.h"
#include "input/scan.h"

/* In `a.version` the word is a part of something else. */
static bool is_directive(Bytes text, const char *word)
{
    bool continues_name =
        word > text.start && (is_letter(word[-1]) || is_digit(word[-1]) || word[-1] == '_');
    return !continues_name && starts_with_version(bytes_from(text, word));
}

static const char *next_version(CodeSearch *search)
{
    const char *word = code_search_next(search);
    while (word < search->text.end && !is_directive(search->text, word))
        word = code_search_next(search);
    return word;
}

/* Where the module that opens with `opening` parts from the one before it: at a NUL or a
 * byte-order mark if one shows where the files were joined, or else at the start of the line. */
static const char *boundary(const char *previous, const char *opening)
{
    Bytes before = {previous, opening};
    while (before.end > before.start && is_space(before.end[-1]))
        before.end--;
    if (bytes_end_with(before, UTF8_MARK))
        return before.end - strlen(UTF8_MARK);
    if (before.end > before.start && before.end[-1] == '\0')
        return before.end;
    const char *newline = memrchr(before.end, '\n', (size_t)(opening - before.end));
    return newline ? newline + 1 : opening;
}

static uint32_t line_of(LineCounter *lines, const char *place)
{
    lines->line += count_newlines((Bytes){lines->place, place});
    lines->place = place;
    return lines->line;
}

static bool add_text(Input *input, Bytes text, LineCounter *lines, Error *error)
{
    text = without_trailing_nuls(without_utf8_mark(text));
    InputModule module = {.stored = text.start,
                          .stored_size = bytes_size(text),
                          .size = bytes_size(text),
                          .first_line = lines ? line_of(lines, text.start) : 0};
    return add_module(input, module, error);
}

bool read_ptx_text(Input *input, Bytes text, LineCounter *lines, Error *error)
{
    CodeSearch search = code_search(text, ".version");
    input->has_ptx |= starts_like_module(text);
    next_version(&search); /* all before the first one belongs to the first module */
    for (const char *version; (version = next_version(&search)) < text.end;) {
        const char *end = boundary(text.start, search.comments ? search.comments : version);
        if (!add_text(input, (Bytes){text.start, end}, lines, error))
            return false;
        text.start = end;
    }
    return add_text(input, text, lines, error);
}
