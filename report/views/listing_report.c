#include "report/views/listing_report.h"

#include "report/format/document.h"
#include "report/format/page.h"
#include "support/printable.h"

static DocNode *listing_document(Arena *arena, const Listing *listing)
{
    DocNode *document = document_new(arena), *parts = put_list(document, "listing");
    FOR_EACH (const ListingPart, part, listing) {
        DocNode *map = put_map(parts, NULL);
        put_string(map, "function", part->function);
        put_strings(map, "lines", &part->lines);
    }
    return document;
}

/* As text, the listing is PTX and nothing else. */
static void write_plain_part(Output *out, const ListingPart *part)
{
    text_separate(&out->text, "\n");
    if (part->function)
        text_format(&out->text, "// %s\n", printable(out->arena, part->function));
    for (uint32_t i = 0; i < part->lines.count; i++) {
        text_add(&out->text, printable(out->arena, part->lines.items[i]));
        text_add_char(&out->text, '\n');
    }
}

static void write_page_part(Output *out, const ListingPart *part)
{
    if (part->function)
        page_heading(out, part->function);
    page_code(out, "ptx", &part->lines);
}

void write_listing(Output *out, const Listing *listing)
{
    if (wants_document(out))
        write_document(out, listing_document(out->arena, listing));
    else
        FOR_EACH (const ListingPart, part, listing)
            (out->format == FORMAT_TEXT ? write_plain_part : write_page_part)(out, part);
}
