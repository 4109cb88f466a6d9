/* A page for the terminal. */
#include "report/format/page_style.h"

enum { LINE_WIDTH = 100, WIDEST_CELL = 56 };

static const char BOLD[] = "1", RED[] = "31", GREEN[] = "32", CYAN[] = "36", FAINT[] = "2";

static void add_coloured(Output *out, const char *colour, const char *text)
{
    if (out->has_colour && colour && *text)
        text_format(&out->text, "\033[%sm%s\033[0m", colour, text);
    else
        text_add(&out->text, text);
}

static void start_block(Output *out)
{
    text_separate(&out->text, "\n");
}

static void add_wrapped(Output *out, const char *text, size_t column, int indent)
{
    for (bool is_first = true; *text; is_first = false) {
        size_t length = strcspn(text, " ");
        if (!is_first && column + 1 + length > LINE_WIDTH) {
            text_format(&out->text, "\n%*s", indent, "");
            column = (size_t)indent;
        } else if (!is_first) {
            text_add_char(&out->text, ' ');
            column++;
        }
        text_add_bytes(&out->text, text, length);
        column += length;
        text += length + (text[length] == ' ');
    }
    text_add_char(&out->text, '\n');
}

static void heading(Output *out, const char *title)
{
    start_block(out);
    add_coloured(out, BOLD, title);
    text_add_char(&out->text, '\n');
}

static void paragraph(Output *out, const char *label, const char *text)
{
    start_block(out);
    const char *lead = label ? arena_format(out->arena, "%s: ", label) : "";
    add_coloured(out, BOLD, lead);
    add_wrapped(out, text, strlen(lead), label ? 2 : 0);
}

static void list(Output *out, const Strings *items)
{
    for (uint32_t i = 0; i < items->count; i++) {
        text_add(&out->text, "  - ");
        add_wrapped(out, items->items[i], 4, 4);
    }
}

/* Only the first column and the last may run long. */
static const char *cell_text(Output *out, const Table *table, uint32_t row, uint32_t column)
{
    const char *text = row ? table->cells.items[(row - 1) * table->column_count + column]
                           : table->columns[column].title;
    if (!column || column + 1 == table->column_count || strlen(text) <= WIDEST_CELL)
        return text;
    return cut_to(out->arena, text, WIDEST_CELL - 3);
}

static void add_cell(Output *out, ColumnKind kind, const char *text, size_t width, bool is_title)
{
    int padding = (int)(width - strlen(text));
    const char *bar_colour = *text == '-' ? GREEN : RED;
    text_format(&out->text, "  %*s", kind == COLUMN_NUMBER ? padding : 0, "");
    add_coloured(out, is_title ? FAINT : kind == COLUMN_BAR ? bar_colour : NULL, text);
    text_format(&out->text, "%*s", kind == COLUMN_NUMBER ? 0 : padding, "");
}

static void table(Output *out, const Table *t)
{
    uint32_t rows = t->cells.count / t->column_count + 1;
    size_t *widths = ARENA_NEW(out->arena, size_t, t->column_count);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t c = 0; c < t->column_count; c++)
            widths[c] = MAX(widths[c], strlen(cell_text(out, t, row, c)));
    start_block(out);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t c = 0; c < t->column_count; c++)
            add_cell(out, t->columns[c].kind, cell_text(out, t, row, c), widths[c], row == 0);
        while (out->text.length && out->text.bytes[out->text.length - 1] == ' ')
            out->text.length--;
        text_add_char(&out->text, '\n');
    }
}

static void code(Output *out, const char *language, const Strings *lines)
{
    bool is_diff = equals(language, "diff");
    start_block(out);
    for (uint32_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        const char *colour = *line == '-' ? RED : *line == '+' ? GREEN : *line == '@' ? CYAN : NULL;
        text_add(&out->text, is_diff || !*line ? "" : "    ");
        add_coloured(out, is_diff ? colour : NULL, line);
        text_add_char(&out->text, '\n');
    }
}

const PageStyle TEXT_STYLE = {heading, paragraph, list, table, code, heading, ""};
