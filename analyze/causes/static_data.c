/* A table that is new, or larger. One that only holds other values is an edit. */
#include "analyze/causes/claims.h"
#include "analyze/facts/symbols.h"
#include "support/text.h"

static int64_t data_bytes(const Difference *d, const ScopeRow *row, int side)
{
    const Module *module = &d->sides[side]->module;
    const Variable *variable =
        row->items[side] ? &module->variables.items[row->items[side]->id] : NULL;
    return variable && variable->initializer.count ? (int64_t)variable_size(module, variable) : 0;
}

/* Strings and OptiX's metadata come and go with the code, and nobody uploads them instead. A build
 * without the optimiser keeps data that another drops. */
static bool is_table(const Difference *d, const ScopeRow *row, int side)
{
    const Item *item = row->items[side];
    return item && item->kind == ITEM_VARIABLE &&
           d->sides[side]->owners[row->statements[side]] == OWNER_STATIC_DATA &&
           !item->is_anonymous && !strstr(item->stem, "rti_internal_") &&
           (row->items[side ^ 1] || (d->unoptimised_side == NO_SIDE && d->lone_side == NO_SIDE));
}

static void in_module(Claims *c, int side)
{
    FOR_EACH (const ScopeRow, row, &c->d->scope) {
        if (!c->d->counts_scope || !is_table(c->d, row, side) ||
            data_bytes(c->d, row, side) <= data_bytes(c->d, row, side ^ 1))
            continue;
        for (int each = 0; each < SIDES; each++)
            claim_statements(c, each, (Range){row->statements[each], row->items[each] != NULL});
        add_reason(c, side, "%s: %s of data in A, %s in B",
                   short_name(c->scratch, row->items[side]->stem),
                   counted(c->scratch, data_bytes(c->d, row, SIDE_A), "byte"),
                   with_commas(c->scratch, data_bytes(c->d, row, SIDE_B)));
    }
}

static uint64_t declared_bytes(const Claims *c, int side, uint32_t node)
{
    const Module *module = &c->d->sides[side]->module;
    const Statement *statement = node == NONE ? NULL : node_statement(&c->code[side], node);
    return statement && statement->kind == STATEMENT_DECLARATION
               ? variable_size(module, &module->variables.items[statement->id])
               : 0;
}

static void in_function(Claims *c, int side)
{
    bool has_any = false;
    FOR_EACH_OPEN (node, c, side)
        if (node_owner(c, side, *node) == OWNER_STATIC_DATA && c->d->unoptimised_side == NO_SIDE &&
            declared_bytes(c, side, *node) >
                declared_bytes(c, side ^ 1, node_match(c, side, *node)->partner))
            has_any |= claim_node(c, side, *node);
    if (has_any)
        add_reason(c, side, "%s initialises more data in %s", part_name(c->scratch, c->d, c->part),
                   side_name(side));
}

// clang-format off
static const Wording WORDS = {
    "static-data", "Static data",
    "Initialisers of variables. PTX spells each byte of a table in decimal, so data takes about four times its size.",
    "If the size of the module matters, upload the table at run time or compute it.",
    "One more copy at start-up. The text of a table costs no time in a kernel.", .fix_for = {0}};
// clang-format on

const Cause STATIC_DATA_CAUSE = {.wording = &WORDS,
                                 .confidence = CONFIDENCE_HIGH,
                                 .flags = MAY_BE_MEANT,
                                 .in_function = in_function,
                                 .in_module = in_module};
