/* Text that may have been taken out of a wrapping, and where each of its lines stood in the file.
 */
#ifndef INPUT_EXCERPT_H
#define INPUT_EXCERPT_H

#include "input/input.h"
#include "support/text.h"

/* Follows a text front to back, so that finding many places takes one pass. */
typedef struct {
    const char *place, *line_start;
    uint32_t line;
    const FilePlace *origin; /* of the line that holds `place`, then of the next ones. NULL if the
                             text is the file's own */
} LineCounter;

typedef struct {
    Bytes text;
    LineCounter lines;
} Excerpt;

Excerpt whole_file(Bytes text);

/* `place` must not lie before one that was asked for earlier. */
FilePlace origin_of(LineCounter *lines, const char *place);

/* Builds an excerpt from pieces of another, which are added in their order. */
typedef struct {
    LineCounter *from;
    Text text;
    ARRAY(FilePlace) origins;
    bool is_within_line;
} ExcerptBuilder;

ExcerptBuilder rewriter(Arena *arena, LineCounter *from);
void rewrite_copy(ExcerptBuilder *rewriter, Bytes piece);

/* Adds a character that stands for what is at `place`. */
void rewrite_char(ExcerptBuilder *rewriter, char c, const char *place);

/* `end` is where the last piece ends. */
Excerpt rewrite_finish(ExcerptBuilder *rewriter, const char *end);

#endif
