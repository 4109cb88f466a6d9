#include "analyze/facts/symbols.h"
#include "analyze/match/parameters.h"
#include "analyze/match/steps.h"
#include "support/hash.h"
#include "support/text.h"

/* Variables that the function itself names, such as those of a call, keep a key of 0. */
static const uint64_t *key_variables(Arena *arena, const Outline *outline)
{
    const Module *module = outline->module;
    uint64_t *keys = ARENA_NEW(arena, uint64_t, module->variables.count);
    for (uint32_t i = 0; i < module->variables.count; i++) {
        const char *name = outline->variable_names[i]
                               ? outline->variable_names[i]
                               : name_text(module, module->variables.items[i].name);
        if (outline->variable_names[i] || starts_with(name, "_ZZ"))
            keys[i] = hash_string(variable_name(arena, name));
    }
    return keys;
}

static uint64_t *key_functions(Arena *arena, const Outline *outline)
{
    const Module *module = outline->module;
    uint64_t *keys = ARENA_NEW(arena, uint64_t, module->functions.count);
    for (uint32_t i = 0; i < module->functions.count; i++)
        keys[i] = outline->function_names[i] ? hash_string(outline->function_names[i]) : 0;
    return keys;
}

MapBasis open_map_basis(Arena *arena, const Analysis *const sides[SIDES],
                        const FunctionPairs *pairs)
{
    MapBasis basis = {.sides = sides};
    uint64_t *functions[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        basis.outlines[side] = outline_module(arena, &sides[side]->module);
        functions[side] = key_functions(arena, &basis.outlines[side]);
        basis.names[side] =
            (NameKeys){key_variables(arena, &basis.outlines[side]), functions[side]};
    }
    name_shared_inputs(arena, &basis.outlines[SIDE_A], &basis.outlines[SIDE_B]);
    FOR_EACH (const FunctionPair, pair, pairs) {
        uint32_t a = pair->function[SIDE_A], b = pair->function[SIDE_B];
        if (a != NONE && b != NONE)
            functions[SIDE_B][b] = functions[SIDE_A][a] += functions[SIDE_B][b];
    }
    return basis;
}

static MapSide open_side(Arena *arena, const Analysis *analysis, uint32_t function, uint32_t nodes)
{
    MapSide side = {.matches = ARENA_NEW(arena, Match, nodes),
                    .statements = analysis->module.functions.items[function].statements,
                    .sites = new_indices(arena, analysis->functions[function].sites.count)};
    for (uint32_t i = 0; i < nodes; i++)
        side.matches[i].partner = side.matches[i].original = NONE;
    return side;
}

static Mapper open_mapper(Arena *arena, Arena *scratch, ChangeMap *map, const Code code[SIDES])
{
    int first = map->leading_side;
    return (Mapper){.arena = arena,
                    .scratch = scratch,
                    .code = {&code[first], &code[first ^ 1]},
                    .sides = {&map->sides[first], &map->sides[first ^ 1]}};
}

ChangeMap map_changes(Arena *arena, Arena *scratch, const MapBasis *basis, const FunctionPair *pair,
                      Code code[SIDES])
{
    ChangeMap map = {0};
    pair_parameters(arena, basis, pair, &map);
    for (int side = 0; side < SIDES; side++) {
        const Analysis *analysis = basis->sides[side];
        uint32_t function = pair->function[side], *parameters = map.sides[side].parameters;
        code[side] =
            read_code(scratch, analysis, &basis->outlines[side], function, basis->names[side],
                      parameter_keys(scratch, &map, side,
                                     analysis->module.functions.items[function].parameters.count));
        map.sides[side] = open_side(arena, analysis, function, code[side].count);
        map.sides[side].parameters = parameters;
    }
    map.leading_side = code[SIDE_A].text > code[SIDE_B].text ? SIDE_B : SIDE_A;
    Mapper mapper = open_mapper(arena, scratch, &map, code);
    find_partners(&mapper);
    pair_sites(&mapper);
    judge_partners(&mapper);
    judge_places(&mapper);
    judge_order(&mapper);
    find_copies(&mapper);
    map.reordered = mapper.swapped;
    for (uint32_t node = 0; node < code[SIDE_A].statement_count; node++) {
        const Match *match = &map.sides[SIDE_A].matches[node];
        map.reordered +=
            match->state == STATE_SAME && !match->is_in_step && node_form(&code[SIDE_A], node);
    }
    if (!map.reordered)
        judge_registers(&mapper);
    return map;
}

ChangeMap map_without_search(Arena *arena, const MapBasis *basis, const FunctionPair *pair)
{
    Arena scratch = {0};
    ChangeMap map = {0};
    Body bodies[SIDES] = {0};
    for (int side = 0; side < SIDES; side++) {
        if (pair->function[side] == NONE)
            continue;
        bodies[side] = read_body(&scratch, &basis->outlines[side], pair->function[side], NULL);
        map.sides[side] = open_side(arena, basis->sides[side], pair->function[side],
                                    bodies[side].function->statements.count);
    }
    for (int side = 0; side < SIDES; side++) {
        for (uint32_t i = 0; i < bodies[side].lines.count; i++) {
            const Body *other = &bodies[side ^ 1];
            Match *match = &map.sides[side].matches[bodies[side].lines.items[i].statement -
                                                    map.sides[side].statements.first];
            match->is_in_step = i < other->lines.count;
            match->state = match->is_in_step ? STATE_SAME : STATE_LONE;
            if (match->is_in_step)
                match->partner =
                    other->lines.items[i].statement - other->function->statements.first;
        }
    }
    arena_free(&scratch);
    return map;
}

/* A Mapper for questions about a finished map, with `side` as its side 0. */
static Mapper view_from(Arena *arena, const ChangeMap *map, const Code code[SIDES], int side)
{
    return (Mapper){.scratch = arena,
                    .code = {&code[side], &code[side ^ 1]},
                    .sides = {(MapSide *)&map->sides[side], (MapSide *)&map->sides[side ^ 1]}};
}

const uint32_t *pair_links(Arena *arena, const ChangeMap *map, const Code code[SIDES], int side,
                           uint32_t node)
{
    Mapper view = view_from(arena, map, code, side);
    return align_links(&view, node, map->sides[side].matches[node].partner,
                       ARENA_NEW(arena, uint32_t, USUAL_LINKS));
}

bool links_match(const ChangeMap *map, const Code code[SIDES], int side, Link own, Link other)
{
    Mapper view = view_from(NULL, map, code, side);
    return links_agree(&view, own, other);
}
