/* Functions side by side. Each line has an address, the colour of its owner and its loops. */
#include "report/format/page.h"
#include "report/views/html_parts.h"
#include "report/views/patch_report.h"

enum { LONGEST_NAME = 1200, DEEPEST_LOOP = 6, SHORTEST_FOLD = 4, ROWS_OPEN_AT_FIRST = 800 };

typedef struct {
    const WebPage *page;
    Output *out;
    const FunctionListing *listing;
    int first_side;
    Map lines_with_id;
    CauseId cause; /* of the last changed row */
    Arena scratch;
} ListingWriter;

/* ---- One line ---- */

static void add_tag(ListingWriter *w, const char *address, const char *text)
{
    text_add(&w->out->text, " <small>");
    html_link(w->out, address, text);
    text_add(&w->out->text, "</small>");
}

static void add_inside(ListingWriter *w, const ListingCell *cell)
{
    text_add(&w->out->text, "</summary><pre>");
    for (uint32_t i = 0; i < cell->inside.count; i++)
        html_between(w->out, "", short_line(&w->scratch, cell->inside.items[i]), "\n");
    text_add(&w->out->text, "</pre></details>");
}

/* A note makes no room for what it speaks of. */
static const char *address_if_shown(ListingWriter *w, Citation noted)
{
    if (!noted.listing || !noted.listing->number || !is_listing_shown(w->page, noted.listing))
        return NULL;
    if (noted.row == NONE)
        return arena_format(&w->scratch, "f%u", noted.listing->number);
    const ListingRow *row = kept_row(noted.listing, noted.row);
    return row && is_row_shown(w->page, noted.listing, row)
               ? line_id(&w->scratch, noted.listing, row, noted.side)
               : NULL;
}

static bool differs_out_of_sight(ListingWriter *w, const ListingRow *row)
{
    const char *a = row->cells[SIDE_A].text, *b = row->cells[SIDE_B].text;
    return row->kind > ROW_MINOR && a && b && !equals(a, b) &&
           equals(short_line(&w->scratch, a), short_line(&w->scratch, b));
}

static void add_tags(ListingWriter *w, const ListingRow *row, int side)
{
    const ListingCell *cell = &row->cells[side];
    if (cell->routine != NO_ROUTINE)
        add_tag(w, link_to_lesson(&w->scratch, TOPIC_ROUTINE, routine_name(cell->routine)),
                "lesson");
    if (cell->opens_loop)
        add_tag(w, NULL,
                arena_format(
                    &w->scratch, "loop, depth %u%s%s", cell->depth, cell->trips ? ", " : "",
                    cell->trips
                        ? counted(&w->scratch, (int64_t)MIN(cell->trips, INT64_MAX), "iteration")
                        : ""));
    if (cell->note)
        add_tag(w, address_if_shown(w, cell->noted), cell->note);
    else if (differs_out_of_sight(w, row))
        add_tag(w, NULL, "it differs in the part left out");
    if (row->kind <= ROW_MINOR || row->cause == w->cause ||
        (side == SIDE_A && row->cells[SIDE_B].text))
        return;
    w->cause = row->cause;
    if (row->cause != UNEXPLAINED)
        add_tag(w,
                w->page->has_card[row->cause]
                    ? arena_format(&w->scratch, "cause-%s", cause_id(row->cause))
                    : NULL,
                cause_id(row->cause));
}

static void add_cell(ListingWriter *w, const ListingRow *row, int side)
{
    const ListingCell *cell = &row->cells[side];
    Text *text = &w->out->text;
    if (!cell->text) {
        text_add(text, "<th><td>");
        return;
    }
    /* Statements may share a line, and then the first has its address. */
    if (++*map_at(&w->scratch, &w->lines_with_id, (uint64_t)cell->line * SIDES + side, 0) == 1)
        text_format(text, "<th id=%s>%u", line_id(&w->scratch, w->listing, row, side), cell->line);
    else
        text_format(text, "<th>%u", cell->line);
    text_format(text, "<td class=\"%s%s\"", owner_name(cell->owner), cell->is_copy ? " copy" : "");
    if (cell->depth)
        text_format(text, " style=--depth:%u", MIN(cell->depth, DEEPEST_LOOP));
    text_add(text, ">");
    const ListingCell *other = &row->cells[side ^ 1];
    bool is_comparable = (row->kind == ROW_OPPOSED || row->kind == ROW_MINOR) &&
                         (cell->routine == NO_ROUTINE) == (other->routine == NO_ROUTINE);
    bool unfolds = cell->inside.count && w->listing->shows_insides;
    text_add(text, unfolds ? "<details><summary>" : "");
    html_code(w->out, &w->scratch, cell, is_comparable ? other->text : NULL);
    add_tags(w, row, side);
    if (unfolds)
        add_inside(w, cell);
}

/* ---- One function ---- */

static void add_row(ListingWriter *w, const ListingRow *row)
{
    static const char *const TAGS[] = {[ROW_SAME] = "<tr>",
                                       [ROW_MINOR] = "<tr class=\"changed minor\">",
                                       [ROW_CHANGED] = "<tr class=changed>",
                                       [ROW_OPPOSED] = "<tr class=\"changed opposed\">"};
    text_add(&w->out->text, TAGS[row->kind]);
    for (int side = w->first_side; side < SIDES; side++)
        add_cell(w, row, side);
    text_add(&w->out->text, "\n");
    if (row->kind == ROW_SAME)
        w->cause = UNEXPLAINED;
}

/* Whether a row is only there for those who unfold it. */
static bool is_far(const ListingWriter *w, const ListingRow *row)
{
    return row->rank >= w->listing->needed && row->rank < w->listing->room;
}

/* The shown rows that follow each other from `first`, all far or all near. */
static uint32_t run_from(const ListingWriter *w, const ListingRow *first)
{
    uint32_t count = 1, left = (uint32_t)(w->listing->rows.items + w->listing->rows.count - first);
    while (count < left && first[count].position == first->position + count &&
           is_row_shown(w->page, w->listing, first + count) &&
           is_far(w, first + count) == is_far(w, first))
        count++;
    return count;
}

/* Returns how many rows are left out. */
static uint32_t add_rows(ListingWriter *w)
{
    uint32_t position = 0, changes = 0, shown = 0;
    text_add(&w->out->text, "<tbody>"); /* few of these: a browser is slow with thousands */
    for (uint32_t i = 0; i < w->listing->rows.count;) {
        const ListingRow *first = &w->listing->rows.items[i];
        if (!is_row_shown(w->page, w->listing, first)) {
            i++;
            continue;
        }
        uint32_t count = run_from(w, first);
        html_gap(w->page, w->listing, (Range){position, first->position - position},
                 first->changes_before - changes);
        bool folds = is_far(w, first) && count >= SHORTEST_FOLD;
        text_add(&w->out->text, folds ? "<tbody class=far>" : "");
        for (const ListingRow *row = first; row < first + count; row++) {
            add_row(w, row);
            position = row->position + 1;
            changes = row->changes_before + (row->kind != ROW_SAME);
        }
        text_add(&w->out->text, folds ? "<tbody>" : "");
        shown += count;
        i += count;
    }
    html_gap(w->page, w->listing, (Range){position, w->listing->row_count - position},
             w->listing->change_count - changes);
    return w->listing->row_count - shown;
}

static void add_head(ListingWriter *w, bool is_open)
{
    const FunctionListing *listing = w->listing;
    const char *title = w->page->titles.items[listing->number - 1],
               *name = w->page->names.items[listing->number - 1];
    text_format(&w->out->text, "<details class=\"function%s\" id=f%u%s><summary>",
                listing->is_changed ? "" : " unchanged", listing->number, is_open ? " open" : "");
    html_between(w->out, "<code>", title, "</code> <span class=aside>");
    if (listing->module)
        html_between(w->out, "", listing->module, "; ");
    if (w->first_side == SIDE_B)
        text_add(&w->out->text,
                 counted(&w->scratch, listing->sizes[SIDE_B].instructions, "instruction"));
    else
        text_add(&w->out->text, listing->is_changed
                                    ? counted(&w->scratch, listing->change_count, "changed line")
                                    : "no instruction differs");
    text_add(&w->out->text, "</span></summary>\n");
    if (!equals(title, name))
        html_between(w->out, "<p class=name>",
                     strlen(name) > LONGEST_NAME ? cut_to(&w->scratch, name, LONGEST_NAME) : name,
                     "</p>\n");
}

static void add_notes(ListingWriter *w, uint32_t left_out)
{
    const FunctionListing *listing = w->listing;
    Strings notes = patch_notes(&w->scratch, &(FunctionPatch){.minor = listing->minor});
    page_list(w->out, &notes);
    if (listing->is_changed && (left_out || (listing->inside_lines && !listing->shows_insides)))
        html_rest(w->page, listing);
}

static bool is_patch_of(const FunctionPatch *patch, const FunctionListing *listing)
{
    return listing->function && patch->file == listing->file && !listing->module &&
           equals(patch->function, listing->function);
}

/* The machine code of a function stands under its PTX. With no `listing`, that of all others. */
static void add_machine_code_patch(const WebPage *page, const FunctionListing *listing)
{
    Patch own = {.omitted_functions = listing || !page->sass ? 0 : page->sass->omitted_functions};
    for (uint32_t i = 0; page->sass && i < page->sass->functions.count; i++) {
        const FunctionPatch *patch = &page->sass->functions.items[i];
        bool is_wanted = !listing || is_patch_of(patch, listing);
        for (uint32_t j = 0; !listing && is_wanted && j < page->listings->count; j++)
            is_wanted = !is_patch_of(patch, page->listings->items[j]) ||
                        !is_listing_shown(page, page->listings->items[j]);
        if (is_wanted)
            ARRAY_PUSH(page->out->arena, &own.functions, *patch);
    }
    page_patch(page->out, SASS_PATCH_TITLE, &own, page->paths);
}

static void add_function(const WebPage *page, const FunctionListing *listing, bool is_open)
{
    ListingWriter w = {.page = page,
                       .out = page->out,
                       .listing = listing,
                       .first_side = page->paths[SIDE_A] ? SIDE_A : SIDE_B,
                       .cause = UNEXPLAINED};
    uint32_t left_out = 0;
    add_head(&w, is_open);
    if (listing->rows.count) {
        text_add(&w.out->text, w.first_side == SIDE_A ? "<table class=\"listing pair\"><thead><tr>"
                                                      : "<table class=listing><thead><tr>");
        for (int side = w.first_side; side < SIDES; side++) {
            text_format(&w.out->text, "<th>%s", w.first_side == SIDE_A ? side_name(side) : "");
            html_between(w.out, "<td>",
                         listing->has_side[side] ? page->paths[side] : "does not have it", "");
        }
        left_out = add_rows(&w);
        text_add(&w.out->text, "</table>\n");
    }
    add_notes(&w, left_out);
    add_machine_code_patch(page, listing);
    page_fold_end(w.out);
    arena_free(&w.scratch);
}

/* ---- All of them ---- */

static void add_legend(const WebPage *page)
{
    bool is_present[OWNER_COUNT] = {0};
    for (uint32_t i = 0; i < page->listings->count; i++)
        FOR_EACH (const ListingRow, row, &page->listings->items[i]->rows)
            for (int side = 0; side < SIDES; side++)
                is_present[row->cells[side].owner] |= row->cells[side].text != NULL;
    text_add(&page->out->text, "<div class=legend>");
    for (Owner owner = 0; owner < OWNER_DECLARATION; owner++) {
        if (!is_present[owner])
            continue;
        text_format(&page->out->text, "<span class=\"%s\">", owner_name(owner));
        html_link(page->out,
                  owner == OWNER_ROUTINE
                      ? link_to_lesson(page->out->arena, TOPIC_ROUTINE, "libdevice")
                      : NULL,
                  owner_name(owner));
        text_add(&page->out->text, "</span>");
    }
    text_add(&page->out->text, "<span class=looped>one bar for each loop</span></div>\n");
}

static void add_left_out(const WebPage *page)
{
    Output *out = page->out;
    int64_t functions = 0, lines = 0;
    for (uint32_t i = 0; i < page->listings->count; i++) {
        const FunctionListing *listing = page->listings->items[i];
        if (!listing->is_changed || is_listing_shown(page, listing))
            continue;
        functions++;
        lines += page->paths[SIDE_A] ? listing->change_count : listing->row_count;
    }
    if (!functions)
        return;
    text_add(&out->text, "<p id=left-out>");
    html_prose(
        out, arena_format(out->arena,
                          "The page has no room for the %s of %s. --function NAME picks "
                          "some, and --top all lifts the limit.",
                          counted(out->arena, lines, page->paths[SIDE_A] ? "changed line" : "line"),
                          counted(out->arena, functions, "more function")));
    text_add(&out->text, "</p>\n");
}

void html_listings(const WebPage *page)
{
    Output *out = page->out;
    uint32_t shown = 0, open_rows = 0;
    const char *file = NULL;
    for (uint32_t i = 0, first_of_file = 0; i < page->listings->count; i++) {
        const FunctionListing *listing = page->listings->items[i];
        first_of_file =
            listing->file == page->listings->items[first_of_file]->file ? first_of_file : i;
        if (!is_listing_shown(page, listing))
            continue;
        if (!shown++) {
            text_add(&out->text, "<h2 id=code>Code</h2>\n");
            add_legend(page);
        }
        if (listing->file != file) {
            text_format(&out->text, "<h3 class=file id=file-f%u>", first_of_file + 1);
            html_between(out, "", file = listing->file, "</h3>\n");
        }
        /* Laying out rows is what makes a page slow to open. */
        open_rows += MIN(listing->room, listing->needed);
        add_function(page, listing, listing->is_changed && open_rows <= ROWS_OPEN_AT_FIRST);
    }
    add_left_out(page);
    add_machine_code_patch(page, NULL);
}
