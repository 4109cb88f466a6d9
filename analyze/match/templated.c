/* The instance may move as `unsigned` what the function moved as `float`, so bodies are compared by
 * their opcodes and widths alone. Names must be related, as `copy_f32` and `copy` are. */
#include "analyze/match/templated.h"

#include "analyze/facts/symbols.h"
#include "support/hash.h"
#include "support/text.h"

enum { MOST_RIVALS = 16 };

static uint64_t outline_hash(const Single *single)
{
    const Module *module = &single->analysis->module;
    uint64_t hash = single->function->is_kernel;
    FOR_EACH_STATEMENT (statement, module, single->function) {
        if (!is_instruction(statement))
            continue;
        const Form *form = form_of(module, statement);
        hash = hash_mix(hash, (uint64_t)form->opcode << 24 | form->type.bits << 8 | form->lanes);
        FOR_EACH_OPERAND (operand, module, statement)
            hash = hash_mix(hash, (uint64_t)operand->value);
    }
    return hash;
}

static Strings arguments_of(Matcher *m, Single *single)
{
    return template_arguments(&m->scratch, instance_name(&m->scratch, single_demangled(m, single)));
}

static void consider(Matcher *m, Single *a, Single *b, Offers *offers)
{
    const char *old = unqualified_name(&m->scratch, single_demangled(m, a)),
               *new = unqualified_name(&m->scratch, single_demangled(m, b));
    Strings had = arguments_of(m, a), has = arguments_of(m, b);
    if (had.count == has.count || !(strstr(old, new) || strstr(new, old)))
        return;
    Offer offer = {{a, b}, 0, likeness_of(single_bag(m, a), single_bag(m, b)).of_both};
    FOR_EACH (const char *, first, &had)
        FOR_EACH (const char *, second, &has)
            offer.name_likeness += equals(*first, *second);
    /* Each argument that it had must still be there, or this is a sibling with the same code. */
    if (offer.name_likeness >= MIN(had.count, has.count))
        ARRAY_PUSH(&m->scratch, offers, offer);
}

static const char *arguments_in(Arena *arena, const char *demangled)
{
    const char *list = strchr(instance_name(arena, demangled), '<');
    return list ? list : "";
}

bool are_other_instances(Matcher *m, Single *a, Single *b)
{
    return arguments_of(m, a).count == arguments_of(m, b).count &&
           !equals(arguments_in(&m->scratch, a->demangled),
                   arguments_in(&m->scratch, b->demangled));
}

static uint64_t family_key(Arena *arena, const char *name)
{
    return hash_string(base_name(arena, demangle(arena, name)));
}

/* The templates of a renamed pair both go by the number of that pair. */
static uint64_t renamed_instance(Matcher *m, Single *single)
{
    uint32_t pair = map_get(&m->renamed, family_key(&m->scratch, single_name(single)));
    const char *arguments = arguments_in(&m->scratch, single_demangled(m, single));
    return pair != NONE && *arguments ? hash_mix(hash_string(arguments), pair) : 0;
}

void pair_renamed_instances(Matcher *m, const Analysis *const sides[SIDES])
{
    for (uint32_t i = 0; i < m->pairs.count && m->singles[SIDE_A].count; i++) {
        const FunctionPair *pair = &m->pairs.items[i];
        uint64_t keys[SIDES] = {0};
        for (int side = 0; side < SIDES && pair->is_renamed; side++) {
            const Module *module = &sides[side]->module;
            keys[side] = family_key(
                &m->scratch, name_text(module, module->functions.items[pair->function[side]].name));
        }
        for (int side = 0; side < SIDES && keys[SIDE_A] != keys[SIDE_B]; side++)
            map_at(&m->scratch, &m->renamed, keys[side], i);
    }
    if (m->renamed.count)
        pair_by_key(m, renamed_instance);
}

void pair_with_instances(Matcher *m)
{
    if (!m->singles[SIDE_A].count || !m->singles[SIDE_B].count)
        return;
    ListEntries entries[SIDES] = {0};
    Map group_of = {0};
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < m->singles[side].count; i++) {
            uint64_t key = outline_hash(&m->singles[side].items[i]);
            uint32_t group = *map_at(&m->scratch, &group_of, key, group_of.count);
            ARRAY_PUSH(&m->scratch, &entries[side], (ListEntry){group, i});
        }
    Lists of_a = group_entries(&m->scratch, &entries[SIDE_A], group_of.count),
          of_b = group_entries(&m->scratch, &entries[SIDE_B], group_of.count);
    Offers offers = {0};
    for (uint32_t group = 0; group < group_of.count; group++) {
        IndexList old = list_at(&of_a, group), new = list_at(&of_b, group);
        if (MAX(old.count, new.count) > MOST_RIVALS)
            continue;
        FOR_EACH (const uint32_t, a, &old)
            FOR_EACH (const uint32_t, b, &new)
                consider(m, &m->singles[SIDE_A].items[*a], &m->singles[SIDE_B].items[*b], &offers);
    }
    pair_by_offers(m, &offers);
}
