/* Runs the rules, and keeps their claims. */
#include "analyze/causes/claims.h"

#include "analyze/facts/place.h"
#include "analyze/graph/slice.h"
#include "support/text.h"

static Citation cite(const Claims *c, int side, uint32_t statement)
{
    return (Citation){.side = side,
                      .line = statement_at(&c->d->sides[side]->module, statement)->line};
}

static void note_claim(Claims *c, int side, uint32_t statement)
{
    if (!c->claimed[side].line)
        c->claimed[side] = cite(c, side, statement);
}

/* The place that the reason names, or else the first that it claims, or else its function. */
static Citation citation_for(const Claims *c, int side)
{
    if (c->cited.line)
        return c->cited;
    if (c->claimed[side].line || c->claimed[side ^ 1].line)
        return c->claimed[c->claimed[side].line ? side : side ^ 1];
    if (c->part->pair && c->part->pair->function[side] != NONE)
        return cite(c, side, function_of(c->d, c->part, side)->statements.first);
    return (Citation){0};
}

static void forget_claims(Claims *c)
{
    c->bytes = 0;
    c->cited = c->claimed[SIDE_A] = c->claimed[SIDE_B] = (Citation){0};
}

Reason *add_reason(Claims *c, int side, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&c->part->arena, format, arguments);
    va_end(arguments);
    bool is_unsure = c->d->toolchain_differs && cause_is(c->cause, IS_READ_FROM_SHAPE);
    ARRAY_PUSH(
        &c->part->arena, &c->part->reasons,
        (Reason){c->cause, side, true, is_unsure, {text, llabs(c->bytes), citation_for(c, side)}});
    forget_claims(c);
    return ARRAY_LAST(&c->part->reasons);
}

const char *in_function_at(Claims *c, int side, uint32_t statement)
{
    c->cited = cite(c, side, statement);
    return arena_format(c->scratch, "in %s (%s)", part_name(c->scratch, c->d, c->part),
                        place_of(c->scratch, c->d->sides[side], side_name(side), statement));
}

const char *contrast(Claims *c, int side, Trait trait, const char *noun)
{
    return arena_format(
        c->scratch, "%s: %s in A, %s in B, %s", noun,
        with_commas(c->scratch, trait_count(c, SIDE_A, trait)),
        with_commas(c->scratch, trait_count(c, SIDE_B, trait)),
        trait_count(c, side, trait)
            ? in_function_at(c, side, facts_of(c->d, c->part, side)->tally.first[trait])
            : arena_format(c->scratch, "in %s", part_name(c->scratch, c->d, c->part)));
}

static void take_node(Claims *c, int side, uint32_t node)
{
    const Statement *statement = node_statement(&c->code[side], node);
    c->causes[side][node] = c->cause;
    if (statement)
        note_claim(c, side, c->code[side].first_statement + node);
    c->bytes +=
        statement ? sign_of(side) * (int64_t)statement_bytes(&c->d->sides[side]->module, statement)
                  : 0;
}

bool claim_node(Claims *c, int side, uint32_t node)
{
    if (!is_open(c, side, node))
        return false;
    take_node(c, side, node);
    if (node_match(c, side, node)->partner != NONE)
        take_node(c, side ^ 1, node_match(c, side, node)->partner);
    return true;
}

void claim_site(Claims *c, int side, const Site *site)
{
    FOR_EACH (const uint32_t, statement, &site->statements)
        claim_node(c, side, *statement - c->code[side].first_statement);
}

void claim_owner(Claims *c, int side, Owner owner)
{
    FOR_EACH_OPEN (node, c, side)
        if (node_owner(c, side, *node) == owner)
            claim_node(c, side, *node);
}

SiteList sites_on(const Claims *c, int side)
{
    Range sites = facts_of(c->d, c->part, side)->sites;
    return (SiteList){sites.count ? c->d->sides[side]->sites.items + sites.first : NULL,
                      sites.count};
}

const Site *partner_site(const Claims *c, int side, const Site *site)
{
    uint32_t partner = c->part->map.sides[side].sites[site - sites_on(c, side).items];
    return partner == NONE ? NULL : &c->d->sides[side ^ 1]->sites.items[partner];
}

bool node_has_trait(const Claims *c, int side, uint32_t node, Trait trait)
{
    const Form *form = node_form(&c->code[side], node);
    return form && c->code[side].site[node] == NONE && form_traits(form) & TRAIT_BIT(trait);
}

static bool is_in_address(const Module *module, const Statement *statement, const Operand *operand)
{
    FOR_EACH_OPERAND (group, module, statement)
        if (group->kind == OPERAND_ADDRESS && operand > group && operand < operand_after(group))
            return true;
    return false;
}

static bool carries_data(const Module *module, const Statement *reader, const Operand *operand)
{
    return !(operand->flags & IS_GUARD) && !is_in_address(module, reader, operand);
}

static const bool *find_data(Arena *arena, const Code *code)
{
    Slice slice = slice_open(arena, code->graph, carries_data);
    for (uint32_t node = 0; node < code->statement_count; node++) {
        const Form *form = node_form(code, node);
        if (form && form->has_effect && !is_jump(form) && form->space != SPACE_LOCAL)
            slice_add_statement(&slice, code->first_statement + node);
    }
    return slice.has_statement;
}

bool is_index_arithmetic(Claims *c, int side, uint32_t node)
{
    const Form *form = node_form(&c->code[side], node);
    if (!form || form->class > CLASS_CONVERT || form->has_effect ||
        c->code[side].site[node] != NONE || form->type.kind == KIND_FLOAT ||
        form->source_type.kind == KIND_FLOAT)
        return false;
    if (!c->is_data[side])
        c->is_data[side] = find_data(c->scratch, &c->code[side]);
    return !c->is_data[side][node];
}

void claim_statements(Claims *c, int side, Range statements)
{
    const Module *module = &c->d->sides[side]->module;
    FOR_EACH_INDEX (i, statements) {
        if (c->d->causes[side][i] == UNCLAIMED) {
            c->d->causes[side][i] = c->cause;
            note_claim(c, side, i);
            c->bytes += sign_of(side) * (int64_t)statement_bytes(module, statement_at(module, i));
        }
    }
}

void claim_function(Claims *c, Part *part, int side)
{
    claim_statements(c, side, function_of(c->d, part, side)->statements);
    part->main_cause = c->cause;
}

bool is_unclaimed(const Difference *d, const Part *part, int side)
{
    return d->causes[side][function_of(d, part, side)->statements.first] == UNCLAIMED;
}

static void run_rules(Claims *c, int first_side)
{
    for (c->cause = 0; c->cause < CAUSE_COUNT; c->cause++) {
        const Cause *cause = cause_at(c->cause);
        void (*rule)(Claims *, int) = c->code ? cause->in_function : cause->in_module;
        if (cause->flags & IS_READ_FROM_SHAPE && c->d->unoptimised_side != NO_SIDE)
            continue;
        /* What follows from the other causes is theirs, and not a catch-all's. */
        if (cause->flags & IS_CATCH_ALL && c->d->toolchain_differs)
            (c->code ? claim_consequences : claim_what_is_named)(c);
        for (int pass = 0; rule && pass < SIDES; pass++) {
            forget_claims(c);
            c->part = c->code ? c->part : &c->d->parts.items[0];
            rule(c, first_side ^ pass);
        }
    }
}

void claim_in_function(Claims *c)
{
    for (int side = 0; side < SIDES; side++) {
        const Code *code = &c->code[side];
        c->causes[side] = memset(arena_alloc(c->scratch, code->count), UNCLAIMED, code->count);
        for (uint32_t node = 0; node < code->statement_count; node++)
            if (is_changed(node_match(c, side, node)))
                ARRAY_PUSH(c->scratch, &c->changed[side], node);
    }
    run_rules(c, c->part->map.leading_side);
    claim_consequences(c);
    for (int side = 0; side < SIDES; side++)
        memcpy(c->d->causes[side] + c->code[side].first_statement, c->causes[side],
               c->code[side].statement_count);
}

/* A rule for a module claims nothing that it could claim for the other side too. */
void claim_in_module(Difference *d)
{
    Claims claims = {.d = d, .scratch = d->arena};
    run_rules(&claims, SIDE_A);
    claim_what_is_named(&claims);
}
