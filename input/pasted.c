/* PTX as people paste it, from a terminal, a log, a web page or a program. The wrappings come off
 * from the outside in: colours, a prefix on each line, Markdown fences, string literals. */
#include "input/forms.h"
#include "input/prose.h"
#include "input/scan.h"
#include "support/limits.h"

#define COLOUR_START "\033["
#define NO_BREAK_SPACE "\xC2\xA0"

/* Comments and strings may hold any bytes, so those do not count. */
static bool shows_in_code(Bytes text, const char *mark)
{
    CodeSearch search = code_search(bytes_head(text, MEBIBYTE), mark);
    return code_search_next(&search) < search.text.end;
}

/* Returns the text as it is, unless it starts with a code that colours or clears the line. */
static Bytes after_colour(Bytes text)
{
    Bytes rest = text;
    if (!accept_token(&rest, COLOUR_START))
        return text;
    rest = after_any(rest, "0123456789;:");
    return accept_token(&rest, "m") || accept_token(&rest, "K") ? rest : text;
}

Excerpt without_display_codes(Input *input, Excerpt shown)
{
    bool has_colours = shows_in_code(shown.text, COLOUR_START);
    if (!has_colours && !shows_in_code(shown.text, NO_BREAK_SPACE))
        return shown;
    ExcerptBuilder plain = rewriter(&input->arena, &shown.lines);
    for (Bytes rest = shown.text; rest.start < rest.end;) {
        const char *place = rest.start;
        rest = after_colour(rest);
        if (rest.start == place)
            rewrite_char(&plain, accept_token(&rest, NO_BREAK_SPACE) ? ' ' : *rest.start++, place);
    }
    note_unwrapping(input, has_colours ? "a terminal's colour codes were removed"
                                       : "no-break spaces were read as spaces");
    return rewrite_finish(&plain, shown.text.end);
}

/* "```ptx" or "~~~", but neither "```inline```" nor the "~~~^~~" under a compiler's message. */
static bool is_fence(Bytes line)
{
    Bytes mark = after_spaces(line);
    if (!bytes_start_with(mark, "```") && !bytes_start_with(mark, "~~~"))
        return false;
    Bytes language = after_any(mark, *mark.start == '`' ? "`" : "~");
    return !bytes_contain(language, "`") && !bytes_contain(language, "^");
}

/* The lines up to the next fence. `rest` moves past that fence. */
static Bytes take_to_fence(Bytes *rest)
{
    Bytes taken = *rest;
    while (rest->start < rest->end && !is_fence(first_line(*rest)))
        *rest = after_line(*rest);
    taken.end = rest->start;
    *rest = after_line(*rest);
    return taken;
}

/* Code outside the fences may belong to the same module, and so cannot be left out. */
static bool is_fenced(Bytes text)
{
    bool has_block = false;
    while (text.start < text.end) {
        if (has_code(take_to_fence(&text)))
            return false;
        has_block |= bytes_size(take_to_fence(&text)) > 0;
    }
    return has_block;
}

/* Blocks without PTX are passed over: source, commands, machine code. */
static bool read_block(Input *input, Excerpt block, Error *error)
{
    uint32_t earlier = input->modules.count;
    if (!starts_with_code(block.text) || !has_code(block.text)) {
        if (!read_embedded(input, block, error))
            return false;
        if (input->modules.count > earlier || !has_code(block.text) || describe_text(block.text))
            return true;
    }
    return read_ptx_text(input, block.text, &block.lines, error);
}

static bool read_fences(Input *input, Excerpt page, Error *error)
{
    note_unwrapping(input, "only its Markdown code blocks with PTX were read");
    for (Bytes rest = page.text; rest.start < rest.end;) {
        take_to_fence(&rest);
        Bytes block = take_to_fence(&rest);
        origin_of(&page.lines, block.start);
        if (!read_block(input, (Excerpt){block, page.lines}, error))
            return false;
        if (bytes_size(block) && block.end == page.text.end)
            note_unwrapping(input, "its last code block is never closed, so it may be cut short");
    }
    return true;
}

bool read_pasted(Input *input, Excerpt *pasted, Error *error)
{
    *pasted = without_log_prefix(input, *pasted);
    return is_fenced(pasted->text) ? read_fences(input, *pasted, error)
                                   : read_embedded(input, *pasted, error);
}
