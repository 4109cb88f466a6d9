/* The profile as a web page: its advice first, then its figures, and the code last. */
#include "report/format/page.h"
#include "report/views/html_parts.h"
#include "report/views/kernel_table.h"
#include "report/views/loop_report.h"
#include "report/views/main_loop_report.h"
#include "report/views/profile_report.h"

/* The code that a piece of advice would remove, where that stands in functions. */
static const Owner OWNER_OF_CAUSE[CAUSE_COUNT] = {
    [CAUSE_PRECISE_MATH] = OWNER_ROUTINE,
    [CAUSE_DOUBLE_PRECISION] = OWNER_DOUBLE,
    [CAUSE_ASSERTS] = OWNER_ASSERT,
    [CAUSE_PRINTF] = OWNER_PRINTF,
    [CAUSE_BOUNDS_CHECKS] = OWNER_BOUNDS_CHECK,
    [CAUSE_LOCAL_MEMORY] = OWNER_LOCAL_MEMORY,
};

static bool has_owner(const ListingRow *row, unsigned owner)
{
    return row->cells[SIDE_B].owner == owner;
}

static bool is_precise_site(const ListingRow *row, unsigned routine)
{
    return row->cells[SIDE_B].routine == routine && has_owner(row, OWNER_ROUTINE);
}

/* Line info and debug data are everywhere, and have no place. */
static Citation place_for(const WebPage *page, const Profile *profile, CauseId cause)
{
    const HazardEvidenceList *divisions =
        &profile->hazards.of[HAZARD_PRECISE_DIVISION].evidence[SIDE_B];
    Citation first = first_row_where(page, has_owner, OWNER_OF_CAUSE[cause]);
    if (cause == CAUSE_PRECISE_MATH && !first.listing && divisions->count)
        return divisions->items[0].citation;
    for (uint32_t i = 0; cause == CAUSE_UNUSED_FUNCTIONS && i < page->listings->count; i++)
        if (page->listings->items[i]->is_unused)
            return (Citation){.listing = page->listings->items[i], .row = NONE};
    return first;
}

static void write_findings(WebPage *page, const Profile *profile, uint32_t top)
{
    Output *out = page->out;
    Findings all = advice_findings(out->arena, profile),
             hazards = profile_hazard_findings(out->arena, profile, top);
    if (!all.count)
        page_paragraph(out, "No advice",
                       hazards.count
                           ? "ptxdiff knows of no flag that would make this file smaller."
                           : "ptxdiff knows of no flag that would make this file smaller, "
                             "and it found no hazard.");
    FOR_EACH (const ShownFinding, advice, &all)
        html_finding(page, advice, place_for(page, profile, advice->cause));
    FOR_EACH (const ShownFinding, hazard, &hazards)
        html_finding(page, hazard, (Citation){0});
}

/* A routine's name leads to its lesson, and the number of its sites to the first. */
static void write_routines(WebPage *page, const Profile *profile)
{
    Output *out = page->out;
    Table table = routine_table(out, profile);
    uint32_t row = 0;
    for (Routine routine = 0; routine < ROUTINE_COUNT; routine++) {
        const RoutineProfile *use = &profile->routines[routine];
        if (use->sites)
            table_link(out, &table, row, 2,
                       link_to(page, first_row_where(page, is_precise_site, routine)));
        for (int forms = (use->sites > 0) + (use->fast_sites > 0); forms > 0; forms--)
            table_link(out, &table, row++, 0,
                       link_to_lesson(out->arena, TOPIC_ROUTINE, routine_name(routine)));
    }
    page_table(out, &table);
    page_odd_opcodes(out, profile);
    if (!profile->madc_hi.rows.count)
        return;
    text_add(&out->text, "<p class=more>");
    html_link(out, link_to_lesson(out->arena, TOPIC_OPCODE, "madc"), "Lesson on madc.hi");
    text_add(&out->text, "</p>\n");
}

static void write_loops(WebPage *page, const Profile *profile, uint32_t top)
{
    LoopProfiles listed = {0};
    Table table = loop_table(page->out, profile, top, &listed);
    for (uint32_t i = 0; i < listed.count; i++)
        table_link(page->out, &table, i, table.column_count - 1,
                   link_to(page, listed.items[i].citation));
    if (listed.count)
        page_heading(page->out, "Loops");
    page_table(page->out, &table);
    page_profile_main_loops(page->out, &profile->hazards.main_loops, top);
}

void html_profile(Output *out, const Profile *profile, uint32_t top)
{
    WebPage page = open_web_page(out, &profile->patches.listings, NULL, profile->path);
    html_between(out, "<h1>", profile_title(out->arena, profile), "</h1>\n");
    Strings notes = profile_notes(out->arena, profile);
    page_list(out, &notes);
    write_findings(&page, profile, top);
    page_heading(out, "Where the bytes are");
    page_paragraph(out, "Build", describe_build(out->arena, profile));
    page_owners(out, profile);
    write_routines(&page, profile);
    write_loops(&page, profile, top);
    page_kernels(out, &profile->assembly, top);
    html_functions(&page);
    html_listings(&page);
}
