/* What stands for the rows of a listing that have no room: a gap that opens to its changed lines as
 * plain text, and a sum of those that the page lacks altogether. */
#include "report/views/html_parts.h"

static bool is_plain(const WebPage *page, const FunctionListing *listing, const ListingRow *row)
{
    return row->kind != ROW_SAME && row->rank < listing->plain_room &&
           !is_row_shown(page, listing, row);
}

/* The kept rows whose positions lie in a range. */
static Range kept_in(const FunctionListing *listing, Range positions)
{
    uint32_t low = 0, high = listing->rows.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (listing->rows.items[middle].position < positions.first)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < listing->rows.count && range_holds(positions, listing->rows.items[high].position))
        high++;
    return (Range){low, high - low};
}

/* A's lines stand beside B's, row by row. Returns how many rows there are. */
static uint32_t add_plain_rows(const WebPage *page, const FunctionListing *listing, Range gap)
{
    Output *out = page->out;
    Range kept = kept_in(listing, gap);
    uint32_t count = 0;
    FOR_EACH_INDEX (i, kept)
        count += is_plain(page, listing, &listing->rows.items[i]);
    for (int side = 0; side < SIDES && count; side++) {
        text_add(&out->text, side == SIDE_A ? "<div class=plain><pre>\n" : "<pre>\n");
        FOR_EACH_INDEX (i, kept) {
            const ListingCell *cell = &listing->rows.items[i].cells[side];
            if (!is_plain(page, listing, &listing->rows.items[i]))
                continue;
            if (cell->text)
                text_format(&out->text, "%u %c ", cell->line, side == SIDE_A ? '-' : '+');
            html_between(out, "", short_line(out->arena, cell->text), "\n");
        }
        text_add(&out->text, side == SIDE_A ? "</pre>" : "</pre></div>");
    }
    return count;
}

void html_gap(const WebPage *page, const FunctionListing *listing, Range gap, uint32_t changes)
{
    Output *out = page->out;
    bool is_pair = page->paths[SIDE_A] != NULL;
    if (!gap.count)
        return;
    text_format(&out->text, "<tr class=gap><td colspan=%d>", is_pair ? 4 : 2);
    if (!changes) {
        text_format(&out->text, "%s left out\n",
                    counted(out->arena, gap.count, is_pair ? "unchanged line" : "line"));
        return;
    }
    text_format(&out->text, "<details><summary>%s", counted(out->arena, changes, "changed line"));
    if (changes < gap.count)
        text_format(&out->text, " among %s", with_commas(out->arena, gap.count));
    text_add(&out->text, "</summary>");
    uint32_t lacking = changes - add_plain_rows(page, listing, gap);
    if (lacking)
        text_format(&out->text, "<a href=\"#f%u-rest\">No room for %s: see their sum</a>",
                    listing->number,
                    lacking == changes ? "them" : counted(out->arena, lacking, "more line"));
    text_add(&out->text, "</details>\n");
}

/* " In B: 300 float-arithmetic, 12 integers." */
static void add_owners(Output *out, int side, const uint32_t lines[OWNER_COUNT])
{
    Counts owners = {0};
    for (Owner owner = 0; owner < OWNER_COUNT; owner++)
        if (lines[owner])
            counts_add(out->arena, &owners, owner_name(owner), lines[owner]);
    counts_sort(&owners);
    FOR_EACH (const Count, row, &owners.rows) {
        if (row == owners.rows.items)
            text_format(&out->text, " In %s:", side_name(side));
        text_format(&out->text, " %s %s%c", with_commas(out->arena, row->count), row->name,
                    row == ARRAY_LAST(&owners.rows) ? '.' : ',');
    }
}

void html_rest(const WebPage *page, const FunctionListing *listing)
{
    Output *out = page->out;
    uint32_t lacking = listing->change_count, lines[SIDES][OWNER_COUNT];
    memcpy(lines, listing->changed_lines, sizeof lines);
    FOR_EACH (const ListingRow, row, &listing->rows) {
        if (row->kind == ROW_SAME ||
            !(is_row_shown(page, listing, row) || is_plain(page, listing, row)))
            continue;
        lacking--;
        for (int side = 0; side < SIDES; side++)
            lines[side][row->cells[side].owner] -= row->cells[side].text != NULL;
    }
    text_format(&out->text, "<p class=\"aside rest\" id=f%u-rest>", listing->number);
    if (lacking) {
        text_format(&out->text, "The page has no room for %s of these %s.",
                    with_commas(out->arena, lacking),
                    counted(out->arena, listing->change_count, "changed line"));
        for (int side = 0; side < SIDES; side++)
            add_owners(out, side, lines[side]);
    }
    text_add(&out->text, " For every line, add <code>--top all");
    if (listing->function)
        html_between(out, " --function '", listing->function, "'");
    text_add(&out->text, "</code></p>\n");
}
