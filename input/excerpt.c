#include "input/excerpt.h"

#include "input/scan.h"

Excerpt whole_file(Bytes text)
{
    return (Excerpt){text, {.place = text.start, .line_start = text.start, .line = 1}};
}

FilePlace origin_of(LineCounter *lines, const char *place)
{
    uint32_t passed = count_newlines((Bytes){lines->place, place});
    if (passed) {
        for (lines->line_start = place; lines->line_start[-1] != '\n';)
            lines->line_start--;
        lines->line += passed;
        if (lines->origin)
            lines->origin += passed;
    }
    lines->place = place;
    FilePlace line = lines->origin ? *lines->origin : (FilePlace){lines->line, 0};
    return (FilePlace){line.line, line.column + (uint32_t)(place - lines->line_start)};
}

ExcerptBuilder rewriter(Arena *arena, LineCounter *from)
{
    return (ExcerptBuilder){.from = from, .text.arena = arena};
}

static void enter_line(ExcerptBuilder *rewriter, const char *place)
{
    if (!rewriter->is_within_line)
        ARRAY_PUSH(rewriter->text.arena, &rewriter->origins, origin_of(rewriter->from, place));
    rewriter->is_within_line = true;
}

void rewrite_copy(ExcerptBuilder *rewriter, Bytes piece)
{
    for (; piece.start < piece.end; piece = after_line(piece)) {
        Bytes line = first_line(piece);
        enter_line(rewriter, line.start);
        text_add_bytes(&rewriter->text, line.start, bytes_size(line));
        rewriter->is_within_line = line.end[-1] != '\n';
    }
}

void rewrite_char(ExcerptBuilder *rewriter, char c, const char *place)
{
    enter_line(rewriter, place);
    text_add_char(&rewriter->text, c);
    rewriter->is_within_line = c != '\n';
}

Excerpt rewrite_finish(ExcerptBuilder *rewriter, const char *end)
{
    enter_line(rewriter, end);
    const char *start = text_string(&rewriter->text);
    Excerpt excerpt = whole_file((Bytes){start, start + rewriter->text.length});
    excerpt.lines.origin = rewriter->origins.items;
    return excerpt;
}
