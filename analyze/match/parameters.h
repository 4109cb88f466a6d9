/* Which parameters of two functions are the same ones, though others came or went between them. */
#ifndef ANALYZE_MATCH_PARAMETERS_H
#define ANALYZE_MATCH_PARAMETERS_H

#include "analyze/match/change_map.h"

/* Fills in the `parameters` of both sides of a map. */
void pair_parameters(Arena *arena, const MapBasis *basis, const FunctionPair *pair, ChangeMap *map);

/* Whether the partners of one side's parameters stand in another order. */
bool parameters_cross(const uint32_t *partners, uint32_t count);

/* By parameter: a key that it shares with its partner alone. */
const uint64_t *parameter_keys(Arena *arena, const ChangeMap *map, int side, uint32_t count);

#endif
