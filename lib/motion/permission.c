#include "motion/permission.h"

/* A state that is left out permits nothing. */
static const unsigned permissions[ACTION_STATE_COUNT] = {
    [ACTION_NORMAL] = ~(unsigned)MAY_RESPAWN,
    [ACTION_ACTION] = MAY_MOVE | MAY_TURN,
    [ACTION_CAN_ACTION] = MAY_ATTACK | MAY_CAST | MAY_ROLL | MAY_GLIDE,
    [ACTION_ONLY_ROTATE] = MAY_TURN,
    [ACTION_ROLL] = MAY_ATTACK,
    [ACTION_FALL] = MAY_MOVE | MAY_TURN | MAY_GLIDE,
    [ACTION_DEAD] = MAY_RESPAWN,
};

bool state_permits(ActionState state, Permission permission)
{
    return state < ACTION_STATE_COUNT && (permissions[state] & permission);
}
