#include "driver/pairing/pair_modules.h"

#include "driver/pairing/moves.h"
#include "driver/pairing/partners.h"
#include "driver/pairing/repeats.h"

static Indices places_with(Arena *arena, const Sketch *sketch, PairingFate fate)
{
    Indices places = {0};
    for (uint32_t i = 0; i < sketch->functions.count; i++)
        if (sketch->functions.items[i].fate == fate)
            ARRAY_PUSH(arena, &places, i);
    return places;
}

static ModulePair module_pair(Arena *arena, const SketchPair *sketched)
{
    ModulePair pair = {0};
    for (int side = 0; side < SIDES; side++) {
        const Sketch *sketch = sketched->sides[side];
        if (!sketch)
            continue;
        pair.modules[side] = sketch->module;
        pair.surplus[side] = places_with(arena, sketch, FATE_SURPLUS);
        pair.moved[side] = places_with(arena, sketch, FATE_MOVED);
    }
    return pair;
}

bool pair_modules(Arena *arena, const Input *const inputs[SIDES], const Request *request,
                  ModulePairs *pairs, Error *error)
{
    Sketches sketches = {0};
    for (int side = 0; side < SIDES; side++)
        add_blank_sketches(arena, inputs[side], side, &sketches);
    bool has_choice = inputs[SIDE_A] && inputs[SIDE_B] && sketches.count > SIDES;
    if (has_choice && !draw_sketches(arena, &sketches, request, error))
        return false;
    SketchPairs partners = find_module_partners(arena, &sketches);
    mark_unmatched(&sketches);
    Sketches in_doubt = modules_with_possible_copies(arena, &sketches);
    if (!refine_sketches(arena, &in_doubt, request, error))
        return false;
    mark_unmatched(&in_doubt);
    mark_surplus_copies(&partners);
    ModulePairs moves = find_moves(arena, &sketches);
    *pairs = (ModulePairs){.moves_left_out = moves.moves_left_out};
    FOR_EACH (const SketchPair, pair, &partners)
        ARRAY_PUSH(arena, pairs, module_pair(arena, pair));
    ARRAY_APPEND(arena, pairs, &moves);
    return true;
}
