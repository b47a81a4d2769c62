#include "sim-node/zone/players/command.h"

Refusal build_command(UNUSED Zone *zone, UNUSED const ZoneCommand *command)
{
    return REFUSE_UNAVAILABLE;
}
Refusal demolish_command(UNUSED Zone *zone, UNUSED const ZoneCommand *command)
{
    return REFUSE_UNAVAILABLE;
}
Refusal repair_command(UNUSED Zone *zone, UNUSED const ZoneCommand *command)
{
    return REFUSE_UNAVAILABLE;
}
Refusal set_access_command(UNUSED Zone *zone, UNUSED const ZoneCommand *command)
{
    return REFUSE_UNAVAILABLE;
}
