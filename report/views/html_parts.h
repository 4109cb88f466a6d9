/* The parts of a report that only the web page has. Findings come first and link to their code; the
 * listings come last, and hold every row that a link leads to. */
#ifndef REPORT_VIEWS_HTML_PARTS_H
#define REPORT_VIEWS_HTML_PARTS_H

#include "report/format/html.h"
#include "report/views/comparison_report.h"
#include "report/views/finding.h"
#include "support/map.h"

/* ---- Whole pages, without their frame ---- */

void html_comparison(Output *out, const ComparisonReport *report);
void html_profile(Output *out, const Profile *profile, uint32_t top);
void html_problem(Output *out, const CheckedModule *module, const Problem *problem,
                  const char *text);

/* ---- html_links.c ---- */

typedef struct {
    Output *out;
    const Listings *listings;
    const char *paths[SIDES]; /* a profile has side B alone, and NULL for A */
    Strings names, titles;    /* of the listings: demangled, and short */
    Map linked;               /* the rows and listings that links lead to */
    bool has_card[CAUSE_COUNT];
    const Patch *sass; /* the patch of the machine code, or NULL */
} WebPage;

WebPage open_web_page(Output *out, const Listings *listings, const char *path_a,
                      const char *path_b);

/* The address of a citation, which the listings will then hold. NULL if it has no place. */
const char *link_to(WebPage *page, Citation citation);

/* The first kept row that `is_wanted`, in the order of the page; else a citation without a place.
 */
Citation first_row_where(const WebPage *page, bool (*is_wanted)(const ListingRow *, unsigned),
                         unsigned value);

/* The address of a file's listings; NULL if it has none. */
const char *link_to_file(WebPage *page, const char *file);

/* The id of a row's line on one side. */
const char *line_id(Arena *arena, const FunctionListing *listing, const ListingRow *row, int side);

/* NULL if that row was not kept. */
const ListingRow *kept_row(const FunctionListing *listing, uint32_t position);

bool is_listing_shown(const WebPage *page, const FunctionListing *listing);
bool is_row_shown(const WebPage *page, const FunctionListing *listing, const ListingRow *row);

/* ---- html_findings.c ---- */

/* A card, which is open if the finding is in full. Its `why` leads to `place`, if that is one. */
void html_finding(WebPage *page, const ShownFinding *finding, Citation place);

/* ---- html_code.c ---- */

/* Marks the words that the opposite line, if there is one, does not have. */
void html_code(Output *out, Arena *scratch, const ListingCell *cell, const char *opposite);

/* A line with its long names, and its tail if that is long too, cut short. */
const char *short_line(Arena *arena, const char *text);

/* ---- Others, a file each ---- */

/* The rows that choose_changes does not tell are folded. */
void html_changes(WebPage *page, const Comparison *comparison, uint32_t most_rows);

/* A bar for the size of A, one for each cause, and one for the size of B. */
void html_walk(Output *out, const Comparison *comparison);

/* The lanes of a warp on their sectors or banks, for each side that the evidence has. */
void html_lanes(const WebPage *page, const HazardEvidence *evidence);

/* The two threads of a race, and the barriers round them. Nothing for any other problem. */
void html_race(Output *out, const Sighting *sighting);

/* The table of functions. Like the listings, it comes after all links to code. */
void html_functions(WebPage *page);
void html_listings(const WebPage *page);

/* html_gaps.c: what stands for the rows of a listing that have no room. `gap` holds their
 * positions. */
void html_gap(const WebPage *page, const FunctionListing *listing, Range gap, uint32_t changes);

/* Sums up the changed lines that a listing lacks, and says how to get every line. */
void html_rest(const WebPage *page, const FunctionListing *listing);

/* The address of a lesson. html_lessons adds each lesson that the page so far links to. */
const char *link_to_lesson(Arena *arena, TopicKind kind, const char *topic);
void html_lessons(Output *out);

#endif
