/* The report on one file. `top` is how many rows a list may have before one row sums up the rest.
 */
#ifndef REPORT_PROFILE_REPORT_H
#define REPORT_PROFILE_REPORT_H

#include "analyze/profile/profile.h"
#include "report/document.h"

void put_profile(Value *map, const Profile *profile, uint32_t top);
void write_profile_page(Output *out, const Profile *profile, uint32_t top);

/* Parts that the comparison uses too: */
void put_size(Value *map, Size size);
void put_counts(Value *parent, const char *key, const Counts *counts, uint32_t top);
const char *describe_build(Arena *arena, const Build *build);
void write_assembly(Output *out, const Profile *profile, uint32_t top);

/* "(12 more functions)" */
const char *rest_name(Arena *arena, uint32_t count, const char *noun);

#endif
