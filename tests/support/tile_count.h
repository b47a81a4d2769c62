/* Counts the path mesh's tiles as they are built. For one file of a program that is linked with
 * --wrap=mesh_add_tile. */
#pragma once

#include "sim-node/navigation/mesh.h"

static uint64_t tiles_built;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void __real_mesh_add_tile(NavMesh *mesh);
void __wrap_mesh_add_tile(NavMesh *mesh);

void __wrap_mesh_add_tile(NavMesh *mesh)
{
    tiles_built++;
    __real_mesh_add_tile(mesh);
}
/* NOLINTEND(bugprone-reserved-identifier) */
