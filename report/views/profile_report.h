/* The report on one file. `top` is how many rows a list may have before one row sums up the rest.
 */
#ifndef REPORT_VIEWS_PROFILE_REPORT_H
#define REPORT_VIEWS_PROFILE_REPORT_H

#include "analyze/compare/profile.h"
#include "report/format/document.h"
#include "report/format/page.h"

/* In any format. */
void write_profile(Output *out, const Profile *profile, uint32_t top);

/* Without the hazards, as a comparison holds it. */
void put_profile(DocNode *map, const Profile *profile, uint32_t top);

void write_profile_page(Output *out, const Profile *profile, uint32_t top);

/* Parts that the web page uses too: */
const char *profile_title(Arena *arena, const Profile *profile);
void page_owners(Output *out, const Profile *profile);
Table routine_table(Output *out, const Profile *profile); /* a row for each form in use */
void page_odd_opcodes(Output *out, const Profile *profile);

/* Comparisons use this too. */
const char *describe_build(Arena *arena, const Profile *profile);

#endif
