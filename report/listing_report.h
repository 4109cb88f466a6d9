/* The report of `ptxdiff show`. */
#ifndef REPORT_LISTING_REPORT_H
#define REPORT_LISTING_REPORT_H

#include "analyze/listing/listing.h"
#include "report/output.h"

void write_listing(Output *out, const Listing *listing);

#endif
