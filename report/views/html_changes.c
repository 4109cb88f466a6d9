/* What the code does differently: a list for each function, with links to the lines of each side.
 */
#include "report/format/page.h"
#include "report/views/change_report.h"
#include "report/views/html_parts.h"
#include "report/words/change_text.h"
#include "report/words/change_words.h"

/* Each link takes room among the listings, so only the first rows link to several lines. */
enum { ROWS_WITH_LINES = 20, MOST_LINES = 4, MOST_ROWS = 200 };

typedef struct {
    WebPage *page;
    Lessons lessons;
    uint32_t written, left_out; /* rows */
} ChangeWriter;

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
    for (uint32_t i = 0; i < MIN(row->sources.count, SOURCES_ON_PAGE); i++) {
        const SourcePlace *source = &row->sources.items[i];
        html_between(out,
                     source->text ? "<pre class=quote><span class=aside>" : " <span class=aside>",
                     source->label, source->side == SIDE_A ? " in A</span>" : "</span>");
        if (source->text)
            html_between(out, "  ", source->text, "</pre>");
    }
}

static void add_row(ChangeWriter *w, const ChangeRow *row, const ChangeRow *lead)
{
    Output *out = w->page->out;
    const Lesson *lesson = lesson_on(&w->lessons, change_kind_id(row->change.kind));
    const char *other = other_function(out->arena, row, lead);
    text_add(&out->text, "<li><strong>");
    html_link(out, link_to_lesson(out->arena, lesson->kind, lesson->topic),
              change_kind_id(row->change.kind));
    text_add(&out->text, "</strong>");
    if (other)
        html_between(out, ", in <code>", other, "</code>");
    text_add(&out->text, ": ");
    html_prose(out, change_text(out->arena, row));
    for (int side = 0; side < SIDES; side++)
        add_lines(w->page, row, side, w->written < ROWS_WITH_LINES ? MOST_LINES : 1);
    add_sources(out, row);
    text_add(&out->text, "\n");
    w->written++;
}

/* Rows in a fold are written only while the page has room. */
static void add_rows(ChangeWriter *w, const RowList *rows, const ChangeRow *lead, bool are_folded)
{
    text_add(&w->page->out->text, "<ul>");
    FOR_EACH (const ChangeRow *, row, rows) {
        if (are_folded && w->written >= MOST_ROWS)
            w->left_out++;
        else
            add_row(w, *row, lead);
    }
    text_add(&w->page->out->text, "</ul>\n");
}

static void add_name(WebPage *page, const ChangeRow *lead, const char *place)
{
    int side = lead->lines[SIDE_B].count ? SIDE_B : SIDE_A;
    Citation whole = {.listing = lead->lines[side].count ? lead->citations[side][0].listing : NULL,
                      .row = NONE};
    text_add(&page->out->text, "<p class=function-name>");
    html_link(page->out, link_to(page, whole), place);
    text_add(&page->out->text, "</p>");
}

static void add_function(ChangeWriter *w, const FunctionChanges *function)
{
    Output *out = w->page->out;
    RowList folded = {0};
    ARRAY_APPEND(out->arena, &folded, &function->cut);
    ARRAY_APPEND(out->arena, &folded, &function->quoted);
    add_name(w->page, function->lead, function->place);
    add_rows(w, &function->told, function->lead, false);
    if (function->work)
        page_paragraph(out, NULL, function->work);
    if (function->pointed_quotes.count)
        page_code(out, "cuda", &function->pointed_quotes);
    if (!folded.count)
        return;
    page_fold(out,
              counted(out->arena, folded.count, function->told.count ? "more change" : "change"));
    add_rows(w, &folded, function->lead, true);
    page_fold_end(out);
}

static void add_left_out(ChangeWriter *w, const Changes *changes, const ChangeChoice *choice)
{
    Output *out = w->page->out;
    page_fold(out, arena_format(out->arena, "The changes in %s",
                                counted(out->arena, choice->left_out.count, "more function")));
    FOR_EACH (const RowList, rows, &choice->left_out) {
        if (w->written >= MOST_ROWS) {
            w->left_out += rows->count;
            continue;
        }
        add_name(w->page, rows->items[0], place_of_changes(out->arena, changes, rows->items[0]));
        add_rows(w, rows, rows->items[0], true);
    }
    page_fold_end(out);
}

void html_changes(WebPage *page, const Comparison *comparison, uint32_t most_rows)
{
    Output *out = page->out;
    ChangeChoice choice = choose_changes(out->arena, comparison, most_rows);
    if (!choice.functions.count && !choice.new_kernels.count)
        return;
    ChangeWriter w = {.page = page, .lessons = all_lessons(out->arena)};
    text_add(&out->text,
             "<details class=\"card changes\" id=changes open><summary>What changed</summary>\n");
    page_new_kernels(out, &choice);
    FOR_EACH (const FunctionChanges, function, &choice.functions)
        add_function(&w, function);
    if (choice.left_out.count)
        add_left_out(&w, &comparison->changes, &choice);
    if (w.left_out)
        page_paragraph(
            out, NULL,
            arena_format(
                out->arena,
                "Left out: %s. --function NAME picks some, and --format yaml has them all.",
                counted(out->arena, w.left_out, "change")));
    page_fold_end(out);
}
