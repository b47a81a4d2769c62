/* What an upright box overlaps, and how far it is from things. Each Solid here is a box. */
#pragma once

#include "motion/solid.h"

/* The point of the box that is nearest: the point itself, if that is inside. */
Vec3 box_nearest(const Solid *box, Vec3 point);

/* Over the ground, whatever their heights. 0 where one is above the other. */
float box_gap_to_point(const Solid *box, Vec3 point);
float box_gap_to_box(const Solid *box, const Solid *other);

bool box_overlaps_box(const Solid *box, const Solid *other);
bool box_overlaps_cylinder(const Solid *box, Cylinder cylinder);

/* Takes a NULL tree too. */
bool box_overlaps_meshes(const Solid *box, const TriangleTree *tree);
