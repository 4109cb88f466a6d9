/* Loads and stores that name no state space. */
#include "analyze/hazards/rule.h"

enum { GENERIC_COST = 1 };

static void find(HazardSearch *search)
{
    note_traits(search, TRAIT_BIT(TRAIT_GENERIC_ACCESS), GENERIC_COST);
}

/* Code that is generic anyway gains more with each access that is added to it. By itself,
 * only a kernel whose other pointers were resolved shows that there is something to be had. */
static bool is_news(const HazardSearch *search)
{
    const Tally *own = search->own->tally, *other = search->other ? search->other->tally : NULL;
    if (search->is_profile)
        return search->own->graph->function->is_kernel && own->count[TRAIT_SPECIFIC_ACCESS];
    return !other || !other->count[TRAIT_GENERIC_ACCESS] ||
           own->count[TRAIT_SPECIFIC_ACCESS] < other->count[TRAIT_SPECIFIC_ACCESS];
}

static const Wording WORDING = {
    "generic-addressing",
    "Generic addressing",
    "A load or store that names no state space leaves the GPU to work out at run time whether the "
    "address is global, shared or local.",
    "Let the compiler see where the pointer comes from: pass it as a kernel parameter, inline the "
    "functions that take it, and do not choose between shared and global pointers at run time.",
    .tradeoff = "Code that served several kinds of memory is needed once for each.",
    .fix_for = {[PRODUCER_NUMBA] = ("Do not choose between a shared and a global array at run "
                                    "time, and let device functions that take arrays be inlined."),
                [PRODUCER_TRITON] = "Drop noinline=True from the functions that take pointers."}};

const Hazard GENERIC_ADDRESSING_RULE = {.wording = &WORDING,
                                        .flags = COMES_WITH_DEBUG,
                                        .traits = TRAIT_BIT(TRAIT_GENERIC_ACCESS),
                                        .find = find,
                                        .is_news = is_news,
                                        .noun = "generic access"};
