/* A flat map of the default pack that a test may shape, with one builder on it. */
#pragma once

#include "building/plan.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { OWNER = 7 };

typedef struct {
    Content *content;
    GameMap map;
    float heights[4];
    CollisionWorld *map_world;
    CollisionWorld *world;
    SolidSet *solids;
    Building building;
    Builder builder;
    uint32_t last_number;
    Piece *last; /* that was built */
} Site;

int site_set_up(void **state);
int site_tear_down(void **state);

#define SITE_TEST(test) cmocka_unit_test_setup_teardown(test, site_set_up, site_tear_down)

/* Builds it if it may be built. */
Refusal site_order(Site *site, BuildOrder order);

/* The same in structure 1. */
Refusal site_try(Site *site, const char *piece, Vec3 cell, Side side);

/* The same for what must be accepted. */
Piece *site_build(Site *site, const char *piece, Vec3 cell, Side side);
Piece *site_place(Site *site, const char *piece, Vec3 position, float yaw_degrees);
