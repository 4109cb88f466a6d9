#include "analyze/match/locals.h"

#include "support/hash.h"
#include "support/map.h"

static void pair_two(Locals *locals, const Body bodies[SIDES], uint32_t a, uint32_t b)
{
    if (a == NONE || b == NONE || locals->partners[SIDE_A][a] != NONE ||
        locals->partners[SIDE_B][b] != NONE)
        return;
    uint32_t form_a = local_form(&bodies[SIDE_A], a), form_b = local_form(&bodies[SIDE_B], b);
    if ((form_a == NONE) != (form_b == NONE))
        return;
    locals->partners[SIDE_A][a] = b;
    locals->partners[SIDE_B][b] = a;
    if (form_a == NONE || bodies[SIDE_A].outline->form_keys[form_a].spelling ==
                              bodies[SIDE_B].outline->form_keys[form_b].spelling)
        return;
    /* A register of another width holds another value, and its instruction shows that. */
    const Form *of_a = &bodies[SIDE_A].module->forms.items[form_a],
               *of_b = &bodies[SIDE_B].module->forms.items[form_b];
    if (of_a->type.bits == of_b->type.bits && !locals->retyped++) {
        locals->types[SIDE_A] = of_a->text;
        locals->types[SIDE_B] = of_b->text;
    }
}

static bool is_paired_register(const Locals *locals, const Body *of_a, const Operand *operand)
{
    return operand->kind == OPERAND_REGISTER &&
           locals->partners[SIDE_A][operand->id - of_a->function->registers.first] != NONE;
}

static void pair_operands(Locals *locals, const Body bodies[SIDES], uint32_t a, uint32_t b,
                          uint8_t access)
{
    const Module *of_a = bodies[SIDE_A].module, *of_b = bodies[SIDE_B].module;
    Range x = statement_at(of_a, a)->operands, y = statement_at(of_b, b)->operands;
    if (statement_at(of_a, a)->kind == STATEMENT_LABEL &&
        statement_at(of_b, b)->kind == STATEMENT_LABEL)
        pair_two(locals, bodies, label_local(&bodies[SIDE_A], a), label_local(&bodies[SIDE_B], b));
    for (uint32_t i = 0; i < MIN(x.count, y.count); i++) {
        const Operand *first = &of_a->operands.items[x.first + i],
                      *second = &of_b->operands.items[y.first + i];
        if (first->flags & second->flags & access &&
            !is_paired_register(locals, &bodies[SIDE_A], first))
            pair_two(locals, bodies, local_of(&bodies[SIDE_A], first),
                     local_of(&bodies[SIDE_B], second));
    }
}

static void pair_named_inputs(Arena *arena, Locals *locals, const Body bodies[SIDES])
{
    Map local_of_name = {0};
    for (int side = 0; side < SIDES; side++) {
        Range registers = bodies[side].function->registers;
        for (uint32_t local = 0; local < registers.count; local++) {
            const char *name = input_name(bodies[side].outline, registers.first + local);
            if (*name && side == SIDE_A)
                map_at(arena, &local_of_name, hash_string(name), local);
            else if (*name)
                pair_two(locals, bodies, map_get(&local_of_name, hash_string(name)), local);
        }
    }
}

Locals pair_locals(Arena *arena, const ChangeMap *map, const Body bodies[SIDES])
{
    /* What the same statement writes, then what a modified one does, and last what is only read. */
    static const struct {
        uint8_t access, tolerated;
        bool takes_same;
    } PASSES[] = {{IS_WRITTEN, 0, true},
                  {IS_WRITTEN, UINT8_MAX, false},
                  {IS_READ, UINT8_MAX & ~DIFFERS_IN_INPUT, true}};
    Locals locals = {0};
    for (int side = 0; side < SIDES; side++)
        locals.partners[side] =
            new_indices(arena, bodies[side].function ? local_limit(&bodies[side]) : 0);
    if (!bodies[SIDE_A].function || !bodies[SIDE_B].function)
        return locals;
    pair_named_inputs(arena, &locals, bodies);
    for (size_t pass = 0; pass < COUNT_OF(PASSES); pass++) {
        FOR_EACH_INDEX (a, map->sides[SIDE_A].statements) {
            uint32_t b = partner_statement(map, SIDE_A, a);
            uint8_t differences = match_at(map, SIDE_A, a)->differences;
            if (b != NONE &&
                (differences ? !(differences & ~PASSES[pass].tolerated) : PASSES[pass].takes_same))
                pair_operands(&locals, bodies, a, b, PASSES[pass].access);
        }
    }
    return locals;
}
