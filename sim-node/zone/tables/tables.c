#include "sim-node/zone/tables/tables.h"

const System *const zone_systems[SYSTEM_COUNT] = {
#define SYSTEM(name) &name##_system,
    ZONE_SYSTEMS(SYSTEM)
#undef SYSTEM
};

const EntityClass *const entity_classes[ENTITY_CLASS_COUNT] = {
#define CLASS(name) &name##_class,
    ENTITY_CLASSES(CLASS)
#undef CLASS
};
