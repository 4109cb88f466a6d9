/* `ptxdiff show`: one file as a canonical listing. */
#include "cli/commands.h"
#include "driver/machine/machine_code.h"
#include "parser/parse.h"
#include "report/views/listing_report.h"

/* Only folding needs more than the parser. */
static bool list_stored(const Options *options, const InputModule *stored, Arena *arena,
                        Listing *listing, Error *error)
{
    Analysis analysis = {0};
    bool is_read = options->fold ? analyze_module(stored, &analysis, error)
                                 : parse_module(stored, &analysis.module, error);
    if (is_read)
        list_module(arena, &analysis.module, options->fold ? &analysis : NULL, options->function,
                    listing);
    analysis_free(&analysis);
    return is_read;
}

static void add_as_comments(Arena *arena, const Strings *notes, Listing *listing)
{
    ListingPart part = {0};
    FOR_EACH (const char *, note, notes)
        ARRAY_PUSH(arena, &part.lines, arena_format(arena, "// %s", *note));
    if (notes->count)
        ARRAY_PUSH(arena, listing, part);
}

Status run_show(const Options *options, Output *out, Error *error)
{
    const char *path = options->operands.items[0];
    Input input;
    Listing listing = {0};
    Strings notes = {0};
    bool is_read = open_only_operand(out->arena, options, &input, error);
    for (uint32_t i = 0; is_read && i < input.modules.count; i++)
        is_read = list_stored(options, &input.modules.items[i], out->arena, &listing, error);
    Request request = request_from(options);
    if (input.is_machine_code)
        is_read = list_machine_code(out->arena, &input, &request, &listing, &notes, error);
    if (is_read && !listing.count && !input.is_machine_code)
        is_read = fail(error, "%s: no function matches '%s'", path, options->function);
    add_as_comments(out->arena, &notes, &listing);
    add_as_comments(out->arena, &input.notes, &listing);
    input_close(&input);
    if (!is_read)
        return STATUS_BAD_INPUT;
    write_listing(out, &listing);
    return STATUS_OK;
}
