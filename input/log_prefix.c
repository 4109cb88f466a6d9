/* A log, a quotation or a numbered listing puts a prefix before each line. Times and line numbers
 * change from one line to the next, so two prefixes match if only their digits and padding differ.
 */
#include "input/forms.h"
#include "input/prose.h"
#include "input/scan.h"

enum { LONGEST_PREFIX = 200 };

static const char DIGITS[] = "0123456789", BLANKS[] = " \t";

/* Returns the line as it is if it lacks the prefix. Indentation after the prefix stays. */
static Bytes after_prefix(Bytes line, Bytes prefix)
{
    Bytes rest = after_any(line, BLANKS);
    prefix = after_any(prefix, BLANKS);
    while (after_any(prefix, BLANKS).start < prefix.end) {
        const char *run = is_digit(*prefix.start)   ? DIGITS
                          : is_space(*prefix.start) ? BLANKS
                                                    : NULL;
        if (rest.start == rest.end ||
            (run ? !starts_with_any(rest, run) : *rest.start != *prefix.start))
            return line;
        rest = run ? after_any(rest, run) : bytes_from(rest, rest.start + 1);
        prefix = run ? after_any(prefix, run) : bytes_from(prefix, prefix.start + 1);
    }
    return bytes_from(rest, after_any(bytes_head(rest, bytes_size(prefix)), BLANKS).start);
}

/* What stands before a statement in the line; empty if nothing does. Within a comment or a string,
 * a statement is only quoted. */
static Bytes prefix_of(Bytes line)
{
    Bytes rest = bytes_head(line, LONGEST_PREFIX);
    for (; rest.start < rest.end && !starts_with_comment(rest) && *rest.start != '"';
         rest.start++) {
        Bytes after = bytes_from(line, rest.start + 1);
        if (starts_with_any(rest, " \t:|])>+#") &&
            is_statement_line(bytes_head(after, LONGEST_PREFIX)))
            return (Bytes){line.start, after.start + (!is_space(*rest.start) &&
                                                      starts_with_any(after, BLANKS))};
    }
    return (Bytes){line.start, line.start};
}

/* A message of several lines may have its prefix on the first alone. */
static bool goes_on_with(Bytes rest, Bytes prefix)
{
    Bytes next = first_line(after_spaces(rest));
    return after_prefix(next, prefix).start > next.start || bytes_start_with(next, ".target");
}

static Bytes find_prefix(Bytes text)
{
    for (; text.start < text.end && !is_statement_line(first_line(text)); text = after_line(text)) {
        Bytes prefix = prefix_of(first_line(text));
        if (bytes_size(prefix) && goes_on_with(after_line(text), prefix))
            return prefix;
    }
    return (Bytes){text.start, text.start};
}

/* A line without the prefix stays as it is, so that one within a module is an error. */
Excerpt without_log_prefix(Input *input, Excerpt log)
{
    Bytes prefix = find_prefix(log.text);
    if (!bytes_size(prefix))
        return log;
    ExcerptBuilder lines = rewriter(&input->arena, &log.lines);
    for (Bytes rest = log.text; rest.start < rest.end; rest = after_line(rest))
        rewrite_copy(&lines, after_prefix(first_line(rest), prefix));
    prefix = before_spaces(after_spaces(prefix));
    note_unwrapping(input,
                    arena_format(&input->arena, "a prefix such as `%.*s` was taken off its lines",
                                 (int)bytes_size(prefix), prefix.start));
    return rewrite_finish(&lines, log.text.end);
}
