/* What the code does differently: a list for each function, with links to the lines of each side.
 */
#include "report/format/page.h"
#include "report/views/html_parts.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"

/* Each link takes room among the listings, so only the first rows link to several lines. */
enum { ROWS_WITH_LINES = 20, MOST_LINES = 4, MOST_SOURCES = 2, MOST_ROWS = 200 };

static void add_lines(WebPage *page, const ChangeRow *row, int side, uint32_t most)
{
    Output *out = page->out;
    for (uint32_t i = 0; i < MIN(row->lines[side].count, most); i++) {
        if (i && row->lines[side].items[i] == row->lines[side].items[i - 1])
            continue;
        text_add(&out->text, i ? ", " : " <span class=lines>");
        html_link(out, link_to(page, row->citations[side][i]),
                  arena_format(out->arena, "%s%s%u", i ? "" : side_name(side), i ? "" : " line ",
                               row->lines[side].items[i]));
    }
    text_add(&out->text, row->lines[side].count ? "</span>" : "");
}

static void add_sources(Output *out, const ChangeRow *row)
{
    for (uint32_t i = 0; i < MIN(row->sources.count, MOST_SOURCES); i++) {
        const SourcePlace *source = &row->sources.items[i];
        html_between(out,
                     source->text ? "<pre class=quote><span class=aside>" : " <span class=aside>",
                     source->label, source->side == SIDE_A ? " in A</span>" : "</span>");
        if (source->text)
            html_between(out, "  ", source->text, "</pre>");
    }
}

static void add_row(WebPage *page, const Lessons *lessons, const ChangeRow *row,
                    const ChangeRow *lead, uint32_t most_lines)
{
    Output *out = page->out;
    const Lesson *lesson = lesson_on(lessons, change_kind_id(row->change.kind));
    text_add(&out->text, "<li><strong>");
    html_link(out, link_to_lesson(out->arena, lesson->kind, lesson->topic),
              change_kind_id(row->change.kind));
    text_add(&out->text, "</strong>");
    if (!equals(row->function, lead->function) || row->instances != lead->instances)
        html_between(out, ", in <code>", name_with_instances(out->arena, row), "</code>");
    text_add(&out->text, ": ");
    html_prose(out, change_text(out->arena, row));
    for (int side = 0; side < SIDES; side++)
        add_lines(page, row, side, most_lines);
    add_sources(out, row);
    text_add(&out->text, "\n");
}

static void add_function(WebPage *page, const ChangeRow *row)
{
    Output *out = page->out;
    int side = row->lines[SIDE_B].count ? SIDE_B : SIDE_A;
    Citation whole = {.listing = row->lines[side].count ? row->citations[side][0].listing : NULL,
                      .row = NONE};
    text_add(&out->text, "<p class=function-name>");
    if (row->file)
        html_between(out, "", row->file, ": ");
    html_link(out, link_to(page, whole), name_with_instances(out->arena, row));
    text_add(&out->text, "</p><ul>");
}

static void add_rows(WebPage *page, const Changes *changes, uint32_t first, uint32_t end)
{
    Lessons lessons = all_lessons(page->out->arena);
    const ChangeRow *lead = NULL;
    for (uint32_t i = first; i < MIN(end, changes->rows.count); i++) {
        const ChangeRow *row = &changes->rows.items[i];
        if (!lead || lead->group != row->group) {
            text_add(&page->out->text, lead ? "</ul>\n" : "");
            add_function(page, lead = row);
        }
        add_row(page, &lessons, row, lead, i < ROWS_WITH_LINES ? MOST_LINES : 1);
    }
    text_add(&page->out->text, "</ul>\n");
}

void html_changes(WebPage *page, const Changes *changes, uint32_t rows_open)
{
    Output *out = page->out;
    uint32_t count = changes->rows.count, open = count > rows_open + 1 ? rows_open : count;
    if (!count)
        return;
    text_format(&out->text,
                "<details class=\"card changes\" id=changes open><summary>What changed <span "
                "class=aside>in %s</span></summary>\n",
                counted(out->arena, changed_functions(changes), "function"));
    add_rows(page, changes, 0, open);
    if (open < count) {
        page_fold(out, counted(out->arena, count - open, "more change"));
        add_rows(page, changes, open, MOST_ROWS);
        if (count > MOST_ROWS)
            page_paragraph(
                out, NULL,
                arena_format(
                    out->arena,
                    "Left out: %s. --function NAME picks some, and --format yaml has them all.",
                    counted(out->arena, count - MOST_ROWS, "change")));
        page_fold_end(out);
    }
    page_fold_end(out);
}
