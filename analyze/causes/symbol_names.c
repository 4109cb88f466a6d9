/* Statements that are the same but for the length of the names in them. */
#include "analyze/causes/symbol_names.h"

#include "analyze/causes/claims.h"
#include "input/bytes.h"
#include "support/text.h"

/* A counter that gained a digit is not worth a line in the report. */
enum { FEWEST_CHARACTERS = 3 };

static int64_t length_of_name(const Difference *d, const Part *part, int side)
{
    return names_length(&d->sides[side]->module.names, function_of(d, part, side)->name);
}

static int64_t length_of_names(const Module *module, const Statement *statement)
{
    int64_t length = 0;
    if (statement->kind == STATEMENT_FUNCTION)
        return names_length(&module->names, module->functions.items[statement->id].name);
    if (statement->kind == STATEMENT_DECLARATION)
        return names_length(&module->names, module->variables.items[statement->id].name);
    FOR_EACH_OPERAND (operand, module, statement)
        if (operand->kind == OPERAND_VARIABLE || operand->kind == OPERAND_FUNCTION)
            length += names_length(&module->names, operand_name(module, operand));
    return length;
}

int side_with_longer_name(const Difference *d, const Part *part)
{
    int64_t growth =
        is_paired(part) ? length_of_name(d, part, SIDE_B) - length_of_name(d, part, SIDE_A) : 0;
    return llabs(growth) < FEWEST_CHARACTERS ? NO_SIDE : side_with(growth);
}

/* A head has the name in its `.globl` comment and in each parameter too. */
static int64_t count_in_head(const Module *module, const Statement *head, const char *name)
{
    Bytes rest = {module->text + statement_begin(module, head), module->text + head->end};
    int64_t count = 0;
    for (const char *at; (at = bytes_find(rest, name)) < rest.end; count++)
        rest = (Bytes){at + strlen(name), rest.end};
    return count;
}

int64_t bytes_of_longer_name(const Difference *d, const Part *part, int side, uint32_t index)
{
    const Module *module = &d->sides[side]->module;
    const Statement *statement = statement_at(module, index);
    const char *name = name_text(module, function_of(d, part, side)->name);
    int64_t count =
        statement->kind == STATEMENT_FUNCTION ? count_in_head(module, statement, name) : 0;
    FOR_EACH_OPERAND (operand, module, statement)
        count += operand->kind == OPERAND_VARIABLE &&
                 starts_with(name_text(module, operand_name(module, operand)), name);
    return count * (length_of_name(d, part, side) - length_of_name(d, part, side ^ 1));
}

static bool claim_if_longer(Claims *c, int side, uint32_t own, uint32_t other)
{
    const Module *here = &c->d->sides[side]->module, *there = &c->d->sides[side ^ 1]->module;
    if (statement_bytes(here, statement_at(here, own)) <
            statement_bytes(there, statement_at(there, other)) + FEWEST_CHARACTERS ||
        length_of_names(here, statement_at(here, own)) <
            length_of_names(there, statement_at(there, other)) + FEWEST_CHARACTERS)
        return false;
    claim_statements(c, side, (Range){own, 1});
    claim_statements(c, side ^ 1, (Range){other, 1});
    return true;
}

/* A new signature makes a new name too, and that is part of the edit. */
static void find_in_part(Claims *c, const Part *part, int side)
{
    Range body = part->map.sides[side].statements;
    bool has_any = false;
    if (is_changed(match_at(&part->map, side, body.first)))
        return;
    FOR_EACH_INDEX (i, body)
        if (match_at(&part->map, side, i)->state == STATE_SAME)
            has_any |= claim_if_longer(c, side, i, partner_statement(&part->map, side, i));
    int64_t lengths[SIDES] = {length_of_name(c->d, part, SIDE_A),
                              length_of_name(c->d, part, SIDE_B)};
    if (has_any && lengths[SIDE_A] != lengths[SIDE_B])
        add_reason(c, side, "the name of %s has %" PRId64 " characters in A, %" PRId64 " in B",
                   part_name(c->scratch, c->d, part), lengths[SIDE_A], lengths[SIDE_B]);
    else if (has_any)
        add_reason(c, side, "the names that %s uses are longer in %s",
                   part_name(c->scratch, c->d, part), side_name(side));
}

static void in_module(Claims *c, int side)
{
    bool has_longer_names = false;
    FOR_EACH (const ScopeRow, row, &c->d->scope)
        if (!row->is_changed)
            has_longer_names |=
                claim_if_longer(c, side, row->statements[side], row->statements[side ^ 1]);
    if (has_longer_names)
        add_reason(c, side, "the names of variables are longer in %s", side_name(side));
    FOR_EACH (const Part, part, &c->d->parts)
        has_longer_names |= is_paired(part) && part->pair->is_renamed;
    FOR_EACH (const Part, part, &c->d->parts)
        if (is_paired(part) && has_longer_names)
            find_in_part(c, part, side);
}

// clang-format off
static const Wording WORDS = {
    "symbol-names", "Naming",
    "The same things have longer or shorter names. PTX repeats a function's name in each of its parameters.",
    "Nothing to fix: names seldom change the machine code, and --ptxas tells if they did. If the size of the text matters, shorten the "
    "template arguments or declare kernels extern \"C\".",
    "An extern \"C\" kernel cannot be overloaded or be a template.",
    .plain_tradeoff = "None.",
    .fix_for = NO_FLAG_FOR_ANYONE("Nothing to fix: names seldom change the machine code, and --ptxas tells if they did.")};
// clang-format on

const Cause SYMBOL_NAMES_CAUSE = {.wording = &WORDS,
                                  .confidence = CONFIDENCE_HIGH,
                                  .flags = IS_ONLY_TEXT | BLAMES_NO_SIDE,
                                  .in_module = in_module};
