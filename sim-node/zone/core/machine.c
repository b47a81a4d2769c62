#include "sim-node/zone/core/machine.h"

#include "sim-node/zone/core/zone_state.h"

static void run(EntityVisitor *step, Zone *zone, Entity *owner)
{
    if (step)
        step(zone, owner);
}

void machine_start(Zone *zone, Entity *owner, Machine *machine, const State *states)
{
    *machine = (Machine){.states = states, .entered_at = zone->tick};
    run(states[0].enter, zone, owner);
}

void machine_switch(Zone *zone, Entity *owner, Machine *machine, int next)
{
    run(machine->states[machine->current].exit, zone, owner);
    machine->current = next;
    machine->entered_at = zone->tick;
    run(machine->states[next].enter, zone, owner);
}

void machine_tick(Zone *zone, Entity *owner, const Machine *machine)
{
    run(machine->states[machine->current].tick, zone, owner);
}
