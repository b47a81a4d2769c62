#include "rules/dex.h"

DexTally dex_count(DexTally tally, ObjectiveKind event)
{
    tally.kills += event == OBJECTIVE_KILL;
    tally.captures += event == OBJECTIVE_CAPTURE;
    return tally;
}
