/* The art: each model is a few shapes. A game would load its own by the entity's `type`. */
#pragma once

#include "draw/draw.h"

enum { TINT = 1 }; /* in place of a part's colour: the entity's own */

enum {
    BARK = 0x6e4a2e,
    CLOTH = 0x3c4458,
    CREAM = 0xf6ecd0,
    FLAME = 0xff7c28,
    INK = 0x1c1c24,
    LEAF = 0x35803f,
    SKIN = 0xf0c49c,
    STEEL = 0xc4ccd6,
    STONE = 0x9a9ca0,
    STRAW = 0xe6c86e,
    WOOD = 0xb9854e,
};

/* X and Z are in radii of the entity's body, and Y is in its heights. */
typedef struct {
    Shape shape;
    paddock_vec3 centre;
    paddock_vec3 half_size;
    Colour colour; /* 0 ends a model */
    float stride;  /* how far it follows each part of the pose */
    float thrust;
} Part;

/* The model for a kind and variant, or else for the kind, or else a plain one. */
const Part *model_find(const char *kind, const char *variant);

/* A species' own model, or else one that suits its temper. */
const Part *creature_model_find(const char *species, const char *temper);
