/* Where both sides are padded alike, the padding of a statement belongs to whatever added it.
 * Between two styles, totals.c moves the padding of all partners here. */
#include "analyze/causes/claims.h"
#include "analyze/causes/padding.h"

/* A counter in a comment that gained a digit is no finding. */
enum { FEWEST_BYTES = 16 };

static int64_t padding_in(const Module *module, Range statements)
{
    int64_t bytes = 0;
    FOR_EACH_INDEX (i, statements)
        bytes += padding_of(module, statement_at(module, i));
    return bytes;
}

static void claim_all_but_line_info(Claims *c, int side, Range statements)
{
    FOR_EACH_INDEX (i, statements)
        if (c->d->sides[side]->owners[i] != OWNER_LINE_INFO)
            claim_statements(c, side, (Range){i, 1});
}

/* The same code with a comment more. What comments say of a function's name goes with the name. */
static void find_in_unchanged(Claims *c, Part *part, int side)
{
    const Difference *d = c->d;
    Range own = function_of(d, part, side)->statements,
          other = function_of(d, part, side ^ 1)->statements;
    if (part->pair->is_renamed || own.count != other.count ||
        facts_of(d, part, side)->size.bytes - facts_of(d, part, side ^ 1)->size.bytes <
            FEWEST_BYTES ||
        padding_in(&d->sides[side]->module, own) - padding_in(&d->sides[side ^ 1]->module, other) <
            FEWEST_BYTES)
        return;
    claim_all_but_line_info(c, side, own);
    claim_all_but_line_info(c, side ^ 1, other);
    add_reason(c, side, "%s has more comments and white space in %s", side_name(side),
               part_name(c->scratch, d, part));
}

static void in_module(Claims *c, int side)
{
    const Difference *d = c->d;
    bool is_shifted = d->is_equivalent || d->restyled_side != NO_SIDE;
    if (d->restyled_side == side)
        add_reason(c, side, "%s has more comments and white space throughout%s", side_name(side),
                   has_carriage_returns(&d->sides[side]->module) &&
                           !has_carriage_returns(&d->sides[side ^ 1]->module)
                       ? ", and its lines end in CRLF"
                       : "");
    FOR_EACH (Part, part, &c->d->parts)
        if (is_paired(part) && !part->is_changed && !is_shifted && !d->toolchain_differs)
            find_in_unchanged(c, part, side);
}

// clang-format off
static const Wording WORDS = {
    "formatting", "Formatting",
    "Comments, white space and line ends. PTX from inside a binary has lost its comments and indentation.",
    "Nothing to fix: the GPU runs the same code.",
    "None.", .holds_for_all = true};
// clang-format on

const Cause FORMATTING_CAUSE = {.wording = &WORDS,
                                .confidence = CONFIDENCE_HIGH,
                                .flags = IS_ONLY_TEXT | BLAMES_NO_SIDE,
                                .in_module = in_module};
