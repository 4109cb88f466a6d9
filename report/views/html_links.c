/* Addresses in the code, and which rows the page shows because of them. */
#include "analyze/facts/symbols.h"
#include "analyze/facts/titles.h"
#include "report/views/figures.h"
#include "report/views/html_parts.h"

WebPage open_web_page(Output *out, const Listings *listings, const char *path_a, const char *path_b)
{
    WebPage page = {.out = out, .listings = listings, .paths = {path_a, path_b}};
    for (uint32_t i = 0; i < listings->count; i++) {
        const char *function = listings->items[i]->function;
        ARRAY_PUSH(out->arena, &page.names,
                   function ? demangle(out->arena, function) : "(outside functions)");
    }
    page.titles = function_titles(out->arena, &page.names);
    return page;
}

static uint64_t key_of(const FunctionListing *listing, uint32_t position)
{
    return (uint64_t)listing->number << 32 | position;
}

static int compare_positions(const void *position, const void *row)
{
    return COMPARE(*(const uint32_t *)position, ((const ListingRow *)row)->position);
}

const ListingRow *kept_row(const FunctionListing *listing, uint32_t position)
{
    return listing->rows.count ? bsearch(&position, listing->rows.items, listing->rows.count,
                                         sizeof(ListingRow), compare_positions)
                               : NULL;
}

const char *line_id(Arena *arena, const FunctionListing *listing, const ListingRow *row, int side)
{
    return arena_format(arena, "f%u-%s%u", listing->number, side_key(side), row->cells[side].line);
}

const char *link_to(WebPage *page, Citation citation)
{
    Arena *arena = page->out->arena;
    const FunctionListing *listing = citation.listing;
    if (!listing)
        return NULL;
    const ListingRow *row = kept_row(listing, citation.row);
    map_put(arena, &page->linked, key_of(listing, NONE), true);
    if (!row)
        return arena_format(arena, "f%u", listing->number);
    for (uint32_t i = row->position - MIN(row->position, ROWS_ROUND_CITATION);
         i <= row->position + ROWS_ROUND_CITATION; i++)
        map_put(arena, &page->linked, key_of(listing, i), true);
    return line_id(arena, listing, row, citation.side);
}

Citation first_row_where(const WebPage *page, bool (*is_wanted)(const ListingRow *, unsigned),
                         unsigned value)
{
    for (uint32_t i = 0; i < page->listings->count; i++) {
        const FunctionListing *listing = page->listings->items[i];
        FOR_EACH (const ListingRow, row, &listing->rows) {
            int side = row->cells[SIDE_B].text ? SIDE_B : SIDE_A;
            if (is_wanted(row, value))
                return (Citation){side, row->cells[side].line, listing, row->position};
        }
    }
    return (Citation){0};
}

const char *link_to_file(WebPage *page, const char *file)
{
    for (uint32_t i = 0; i < page->listings->count; i++) {
        const FunctionListing *listing = page->listings->items[i];
        if (listing->file && equals(listing->file, file))
            return arena_format(page->out->arena, "file-%s",
                                link_to(page, (Citation){.listing = listing, .row = NONE}));
    }
    return NULL;
}

bool is_listing_shown(const WebPage *page, const FunctionListing *listing)
{
    return listing->room || map_get(&page->linked, key_of(listing, NONE)) != NONE;
}

/* A function that a link leads to shows its first change, however full the page is. */
bool is_row_shown(const WebPage *page, const FunctionListing *listing, const ListingRow *row)
{
    return row->rank < MAX(listing->room, MIN(listing->needed, FIRST_ROWS)) ||
           map_get(&page->linked, key_of(listing, row->position)) != NONE;
}
