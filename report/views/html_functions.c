/* The table of functions: a row for each instance, which functions.js lets the reader search and
 * sort.
 */
#include "report/format/page.h"
#include "report/views/html_parts.h"

enum { MOST_ROWS = 4000, LONGEST_SYMBOL = 400 /* functions.js cuts what it searches for alike */ };

static const char *status_of(const FunctionListing *listing)
{
    if (!listing->has_side[SIDE_A] || !listing->has_side[SIDE_B])
        return change_name(listing->has_side[SIDE_A] ? REMOVED : ADDED);
    return change_name(listing->old_name ? RENAMED : CHANGED);
}

static const char *address_of_listing(WebPage *page, const FunctionListing *listing)
{
    if (listing->is_changed && !is_listing_shown(page, listing))
        return "left-out";
    return link_to(page, (Citation){.listing = listing, .row = NONE});
}

static void add_number(Output *out, int64_t value, bool is_signed)
{
    text_format(&out->text, "<td class=number>%s%s", is_signed && value > 0 ? "+" : "",
                with_commas(out->arena, value));
}

/* What a reader may search for beside the row's own text: symbols, and the routines in use. */
static const char *search_words(const WebPage *page, const FunctionListing *listing)
{
    Arena *arena = page->out->arena;
    const char *symbols[] = {listing->function, listing->old_name};
    Strings words = {0};
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        if (symbols[i] && !equals(symbols[i], page->titles.items[listing->number - 1]))
            ARRAY_PUSH(arena, &words,
                       arena_copy(arena, symbols[i], MIN(strlen(symbols[i]), LONGEST_SYMBOL)));
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++)
        if (listing->uses_routine[routine])
            ARRAY_PUSH(arena, &words, routine_name(routine));
    return join_with(arena, &words, " ");
}

static void add_row(WebPage *page, const FunctionListing *listing, bool has_files)
{
    Output *out = page->out;
    Size size = page->paths[SIDE_A] ? size_minus(listing->sizes[SIDE_B], listing->sizes[SIDE_A])
                                    : listing->sizes[SIDE_B];
    html_between(out, "<tr data-words=\"", search_words(page, listing), "\"><td class=code>");
    html_link(out, address_of_listing(page, listing), page->titles.items[listing->number - 1]);
    if (has_files)
        html_between(out, "<td class=code>",
                     listing->file     ? listing->file
                     : listing->module ? listing->module
                                       : "",
                     "");
    add_number(out, size.bytes, page->paths[SIDE_A]);
    add_number(out, size.instructions, page->paths[SIDE_A]);
    if (page->paths[SIDE_A]) {
        for (int side = 0; side < SIDES; side++)
            add_number(out, listing->sizes[side].bytes, false);
        text_format(&out->text, "<td>%s<td>%s", status_of(listing), cause_id(listing->cause));
    }
    text_add(&out->text, "\n");
}

static bool has_row(const FunctionListing *listing)
{
    return listing->is_changed || listing->old_name;
}

static void add_titles(const WebPage *page, bool has_files)
{
    Text *text = &page->out->text;
    text_add(text, "<h2 id=functions>Functions</h2>\n<div class=\"scroll tall\"><table "
                   "class=\"data functions\"><thead><tr><th>function");
    text_add(text, has_files ? "<th>in" : "");
    text_add(text, "<th class=number>bytes<th class=number>instructions");
    if (page->paths[SIDE_A])
        text_add(text, "<th class=number>bytes in A<th class=number>bytes in B<th>status<th>cause");
    text_add(text, "<tbody>\n");
}

void html_functions(WebPage *page)
{
    const Listings *listings = page->listings;
    uint32_t rows = 0, rest = 0;
    int64_t rest_bytes = 0;
    bool has_files = false;
    for (uint32_t i = 0; i < listings->count; i++)
        has_files |= listings->items[i]->file || listings->items[i]->module;
    for (uint32_t i = 0; i < listings->count; i++) {
        const FunctionListing *listing = listings->items[i];
        if (!has_row(listing))
            continue;
        if (!rows)
            add_titles(page, has_files);
        if (rows++ < MOST_ROWS || listing->room) {
            add_row(page, listing, has_files);
            continue;
        }
        rest++;
        rest_bytes +=
            listing->sizes[SIDE_B].bytes - (page->paths[SIDE_A] ? listing->sizes[SIDE_A].bytes : 0);
    }
    text_add(&page->out->text, rows ? "</table></div>\n" : "");
    if (rest)
        page_paragraph(page->out, NULL,
                       arena_format(page->out->arena,
                                    "Left out: %s, with %s%s. --function NAME picks some.",
                                    counted(page->out->arena, rest, "more function"),
                                    page->paths[SIDE_A] && rest_bytes > 0 ? "+" : "",
                                    counted(page->out->arena, rest_bytes, "byte")));
}
