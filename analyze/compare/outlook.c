#include "analyze/compare/outlook.h"

Outlook outlook_of(const Comparison *comparison)
{
    HazardRows rows = rank_hazards(&comparison->hazards);
    Outlook outlook = OUTLOOK_UNKNOWN;
    for (int side = 0; side < SIDES; side++)
        if (heaviest_on(&rows, side) || comparison->lost_optimiser[side])
            outlook |= side == SIDE_A ? OUTLOOK_FASTER : OUTLOOK_SLOWER;
    return outlook;
}

const char *outlook_name(Outlook outlook)
{
    static const char *const NAMES[] = {"unknown", "faster", "slower", "mixed"};
    return NAMES[outlook];
}
