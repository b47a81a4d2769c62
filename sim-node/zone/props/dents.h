/* DENT-1 to DENT-3. A prop's state lists its dents, and its collision shape follows from them. */
#pragma once

#include "sim-node/zone/props/strain.h"

/* For a loose, ductile prop. */
void dents_add(Zone *zone, Prop *prop, const Blow *blow);

/* Makes the shape fit the list. */
void dents_reshape(Zone *zone, Prop *prop);

/* For a prop that is not loose. */
void dents_mend(Prop *prop);
