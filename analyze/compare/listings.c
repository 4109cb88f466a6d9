/* Chooses the functions to list, finds the function of each citation, and shares out the room. */
#include "analyze/compare/keep.h"
#include "analyze/compare/listing_rows.h"
#include "support/parallel.h"

/* In rows, of about 300 bytes each. */
enum {
    ROOM_ON_PAGE = 10000,
    PLAIN_ROOM = 15000, /* for changed rows beyond that, which take a third as much */
    ROWS_FOR_HEAD = 3,
    NAME_BYTES_PER_ROW = 100,
    INSIDE_LINES_PER_ROW = 4
};

typedef struct {
    const Difference *d;
    FunctionListing *listings; /* by part, as are the tasks */
    ListingTask *tasks;
} ListingWork;

static int64_t weight_of(const FunctionListing *listing)
{
    return listing->is_changed
               ? 1 + llabs(listing->sizes[SIDE_B].bytes - listing->sizes[SIDE_A].bytes)
               : 0;
}

/* Edited functions, then new and gone ones, then the module scope, then what has not changed. */
static int rank_of(const FunctionListing *listing)
{
    if (!listing->is_changed || !listing->function)
        return listing->is_changed ? 2 : 3;
    return !listing->has_side[SIDE_A] || !listing->has_side[SIDE_B];
}

static int compare_listings(const void *left, const void *right)
{
    const FunctionListing *a = *(FunctionListing *const *)left,
                          *b = *(FunctionListing *const *)right;
    if (a->file_weight != b->file_weight)
        return COMPARE(b->file_weight, a->file_weight);
    if (a->file && b->file && !equals(a->file, b->file))
        return strcmp(a->file, b->file);
    if (rank_of(a) != rank_of(b))
        return COMPARE(rank_of(a), rank_of(b));
    return weight_of(a) != weight_of(b) ? COMPARE(weight_of(b), weight_of(a))
                                        : COMPARE(a->number, b->number);
}

/* ---- One pair of modules ---- */

/* The first statement on a line or after it. */
static uint32_t statement_on_line(const Module *module, uint32_t line)
{
    uint32_t low = 0, high = module->statements.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (statement_at(module, middle)->line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The part that holds a statement: 0, the module scope's, if no compared function does. */
static uint32_t part_with(const Difference *d, int side, uint32_t statement)
{
    const Function *functions = d->sides[side]->module.functions.items;
    uint32_t low = 0, high = d->sides[side]->module.functions.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (statement < functions[middle].statements.first)
            high = middle;
        else if (!range_holds(functions[middle].statements, statement))
            low = middle + 1;
        else
            return functions[middle].has_body && d->part_of[side][middle] != NONE
                       ? d->part_of[side][middle]
                       : 0;
    }
    return 0;
}

static void hand_out(Arena *scratch, const ListingWork *work, Citation *citation)
{
    uint32_t statement = statement_on_line(&work->d->sides[citation->side]->module, citation->line);
    uint32_t part = part_with(work->d, citation->side, statement);
    citation->listing = &work->listings[part];
    citation->row = NONE;
    ARRAY_PUSH(scratch, &work->tasks[part].cited, (Cited){citation, statement});
}

static FunctionListing describe(Arena *arena, const Difference *d, const Part *part,
                                bool is_profile)
{
    const Analysis *named = d->sides[d->lone_side == SIDE_A ? SIDE_A : SIDE_B];
    FunctionListing listing = {
        .function = part->pair ? arena_string(arena, newest_name(d, part)) : NULL,
        .module = named->is_one_of_many
                      ? arena_format(arena, "%s, %s", named->module.name, named->build.target)
                      : NULL,
        .is_changed =
            is_profile ? part->pair != NULL : part->is_changed && (part->pair || d->counts_scope),
        .old_name = part->pair && is_renamed(d, part)
                        ? arena_string(arena, name_text(&d->sides[SIDE_A]->module,
                                                        function_of(d, part, SIDE_A)->name))
                        : NULL,
        .is_unused = is_profile && part->pair && !facts_of(d, part, SIDE_B)->is_reached,
        .cause = part->main_cause,
        .number = (uint32_t)(part - d->parts.items)};
    for (int side = 0; side < SIDES; side++) {
        listing.has_side[side] =
            part->pair ? part->pair->function[side] != NONE : d->lone_side != (side ^ 1);
        listing.sizes[side] = is_profile && part->pair && side == SIDE_B
                                  ? facts_of(d, part, side)->size
                                  : part->sizes[side];
        if (part->pair && listing.has_side[side])
            FOR_EACH_INDEX (i, facts_of(d, part, side)->sites)
                listing.uses_routine[d->sides[side]->sites.items[i].routine] = true;
    }
    return listing;
}

static bool is_listed(const ListingWork *work, uint32_t part)
{
    return work->listings[part].is_changed || work->listings[part].old_name ||
           work->tasks[part].cited.count;
}

static void list_part(void *context, uint32_t index)
{
    const ListingWork *work = context;
    ListingTask *task = &work->tasks[index];
    if (is_listed(work, index) && task->part->pair)
        list_function(task);
    else if (is_listed(work, index) && !task->is_profile)
        list_module_scope(task);
}

/* No function can get more of the page than this, so it need not keep more. */
static uint32_t most_rows(const FunctionListing *listing, uint32_t place, uint32_t room,
                          const Request *request)
{
    if (!listing->is_changed)
        return 0;
    return request->most_functions == NONE ? NONE : MAX(room / (place + 1), FIRST_ROWS);
}

Listings list_functions(Arena *arena, const Difference *d, const Citations *citations,
                        bool is_profile)
{
    Arena scratch = {0};
    Listings listings = {0};
    ListingWork work = {d, ARENA_NEW(arena, FunctionListing, d->parts.count),
                        ARENA_NEW(&scratch, ListingTask, d->parts.count)};
    for (uint32_t i = 0; i < d->parts.count; i++) {
        work.listings[i] = describe(arena, d, &d->parts.items[i], is_profile);
        work.tasks[i] = (ListingTask){.d = d,
                                      .part = &d->parts.items[i],
                                      .listings = work.listings,
                                      .is_profile = is_profile};
    }
    for (uint32_t i = 0; i < citations->count; i++)
        if (citations->items[i]->line)
            hand_out(&scratch, &work, citations->items[i]);
    for (uint32_t i = 0; i < d->parts.count; i++)
        if (is_listed(&work, i))
            ARRAY_PUSH(arena, &listings, &work.listings[i]);
    ARRAY_SORT(&listings, compare_listings);
    for (uint32_t i = 0; i < listings.count; i++) {
        ListingTask *task = &work.tasks[listings.items[i]->number];
        task->most_rows = most_rows(listings.items[i], i, ROOM_ON_PAGE, d->request);
        task->most_plain_rows =
            most_rows(listings.items[i], i, ROOM_ON_PAGE + PLAIN_ROOM, d->request);
    }
    parallel_for(d->parts.count, d->request->threads, list_part, &work);
    for (uint32_t i = 0; i < d->parts.count; i++)
        arena_adopt(arena, &work.tasks[i].arena);
    arena_free(&scratch);
    return listings;
}

/* ---- The whole page ---- */

/* The rows follow in listings_add. A listing that is only spoken of has none. */
static FunctionListing *copy_of(Arena *arena, FunctionListing *listing)
{
    if (!listing->copy) {
        listing->copy = keep_bytes(arena, listing, sizeof *listing);
        KEEP_STRINGS(arena, &listing->copy->function, &listing->copy->old_name,
                     &listing->copy->module);
    }
    return listing->copy;
}

void keep_citation(Arena *arena, Citation *citation)
{
    if (citation->listing)
        citation->listing = copy_of(arena, (FunctionListing *)citation->listing);
}

static void keep_cell(Arena *arena, ListingCell *cell)
{
    KEEP_STRINGS(arena, &cell->text, &cell->own_text, &cell->note);
    KEEP_ITEMS(arena, &cell->inside);
    FOR_EACH (const char *, line, &cell->inside)
        KEEP_STRINGS(arena, line);
    keep_citation(arena, &cell->noted);
}

static void keep_listing(Arena *arena, FunctionListing **listing)
{
    *listing = copy_of(arena, *listing);
    KEEP_ITEMS(arena, &(*listing)->rows);
    FOR_EACH (ListingRow, row, &(*listing)->rows)
        for (int side = 0; side < SIDES; side++)
            keep_cell(arena, &row->cells[side]);
}

void listings_add(Arena *arena, Listings *total, const Listings *part)
{
    KEEP_APPENDED(arena, total, part, keep_listing);
}

/* The listings of a file still follow each other. */
static void weigh_files(const Listings *listings)
{
    for (uint32_t first = 0, end = 0; first < listings->count; first = end) {
        int64_t weight = 0;
        for (; end < listings->count && listings->items[end]->file == listings->items[first]->file;
             end++)
            weight += weight_of(listings->items[end]);
        for (uint32_t i = first; i < end; i++)
            listings->items[i]->file_weight = weight;
    }
}

static void number_in_order(const Listings *listings)
{
    for (uint32_t i = 0; i < listings->count; i++)
        listings->items[i]->number = i + 1;
}

static void grow_to(FunctionListing *listing, int64_t rows, int64_t *left)
{
    int64_t more = MIN(MIN(rows, listing->ranks_kept) - listing->room, *left);
    listing->room += (uint32_t)MAX(more, 0);
    *left -= MAX(more, 0);
}

/* As many functions as fit in two thirds of the room show their first change. */
static void give_first_rows(const Listings *listings, int64_t *left)
{
    int64_t reserve = *left / 3;
    for (uint32_t i = 0; i<listings->count && * left> reserve; i++) {
        FunctionListing *listing = listings->items[i];
        if (!listing->is_changed)
            continue;
        *left -= ROWS_FOR_HEAD +
                 (listing->function ? (int64_t)strlen(listing->function) / NAME_BYTES_PER_ROW : 0);
        grow_to(listing, MIN(listing->needed, FIRST_ROWS), left);
    }
}

/* Each in turn may take a quarter of what is left, so one long function cannot take it all, and
 * then the rest. */
static void give_changes(const Listings *listings, bool with_context, int64_t *left)
{
    for (int64_t share = 4; share; share /= 4)
        for (uint32_t i = 0; i < listings->count; i++) {
            FunctionListing *listing = listings->items[i];
            uint32_t wanted = with_context ? listing->needed : listing->urgent;
            if (listing->room)
                grow_to(listing, MIN(wanted, listing->room + *left / share), left);
        }
}

static void give_plain_rows(const Listings *listings)
{
    uint32_t left = PLAIN_ROOM;
    for (uint32_t i = 0; i < listings->count; i++) {
        FunctionListing *listing = listings->items[i];
        uint32_t wanted = listing->room ? MAX(listing->plain_ranks_kept, listing->room) : 0;
        listing->plain_room = MIN(wanted, listing->room + left);
        FOR_EACH (const ListingRow, row, &listing->rows)
            left -= row->kind != ROW_SAME && row->rank >= listing->room &&
                    row->rank < listing->plain_room;
    }
}

static void give_insides(const Listings *listings, int64_t *left)
{
    for (uint32_t i = 0; i < listings->count; i++) {
        FunctionListing *listing = listings->items[i];
        int64_t cost = listing->inside_lines / INSIDE_LINES_PER_ROW;
        listing->shows_insides = listing->room && cost <= *left;
        *left -= listing->shows_insides ? cost : 0;
    }
}

/* The unchanged lines of a function come all together, or not at all. */
static void give_unchanged_lines(const Listings *listings, int64_t *left)
{
    for (uint32_t i = 0; i < listings->count; i++) {
        FunctionListing *listing = listings->items[i];
        if (listing->room && listing->ranks_kept == listing->row_count &&
            listing->row_count - listing->room <= *left)
            grow_to(listing, listing->row_count, left);
    }
}

void listings_finish(Listings *listings, const Request *request)
{
    int64_t left = request->most_functions == NONE ? INT64_MAX / 2 : ROOM_ON_PAGE;
    number_in_order(listings);
    weigh_files(listings);
    ARRAY_SORT(listings, compare_listings);
    number_in_order(listings);
    give_first_rows(listings, &left);
    give_changes(listings, false, &left);
    give_changes(listings, true, &left);
    give_insides(listings, &left);
    give_unchanged_lines(listings, &left);
    give_plain_rows(listings);
}
