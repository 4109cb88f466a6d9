/* The profile of a module that is not compared, with its hazards and loops. Both need a function's
 * graph, which is dropped as soon as they have it: all graphs together outweigh the text twice. */
#include "analyze/compare/citations.h"
#include "analyze/compare/profile.h"

typedef struct {
    Arena arena;
    LoopProfiles loops;
} FunctionLoops;

typedef struct {
    const Analysis *analysis;
    bool keeps_graphs;
    FunctionLoops *functions;
} LoopWork;

static void finish_function(void *context, uint32_t function)
{
    const LoopWork *work = context;
    FunctionLoops *own = &work->functions[function];
    own->loops = profile_loops(&own->arena, work->analysis, function);
    if (!work->keeps_graphs)
        graph_drop(&work->analysis->graphs, function);
}

Profile profile_lone_module(Arena *arena, const Analysis *analysis, const Request *request)
{
    const Module *module = &analysis->module;
    LoopWork work = {analysis, request->wants_listings,
                     ARENA_NEW(arena, FunctionLoops, module->functions.count)};
    Hazards hazards = profile_hazards(arena, analysis, request, finish_function, &work);
    Profile profile = profile_module(arena, analysis, request, NULL);
    hazards_in_dialect(arena, &hazards, SIDE_B, analysis->build.producer);
    profile.hazards = hazards;
    for (uint32_t i = 0, row = 0; i < module->functions.count; i++) {
        const Function *function = &module->functions.items[i];
        if (function->has_body && is_selected(module, function, request))
            profile.functions.items[row++].loops = work.functions[i].loops;
        arena_adopt(arena, &work.functions[i].arena);
    }
    list_profile(arena, analysis, request, &profile);
    return profile;
}
