/* Drawing what the library knows of the world. */
#pragma once

#include "draw/draw.h"

#define RESTING_PITCH (-0.3F)

/* Behind the character, and out of walls and trees. */
void camera_update(Game *game);
paddock_camera camera_of(const Game *game);
void camera_place(const Game *game, int width, int height);

/* As they are at the world's hour. */
Lighting sky_lighting(const Game *game);
void sky_draw(const Game *game);

/* Terrain and obstacles. Forget them after a join, which may be to another map. */
void scenery_draw(const Game *game);
void scenery_forget(void);

/* Where the map holds effects on characters. They are see-through, so they come after the rest. */
void scenery_draw_volumes(const Game *game);

/* What players have built, and in build mode the see-through ghost of the next piece. */
void pieces_draw(const Game *game);
void pieces_draw_ghost(const Game *game);

void entities_draw(const Game *game);

/* How a figure stands. Each is in radii of its body. */
typedef struct {
    float stride;
    float thrust;
} Pose;

/* At the origin, facing +Z, and as large as the entity's body. */
void figure_draw(const Game *game, const paddock_entity *entity, Pose pose);

/* Whether a point of the world is inside the entity's figure, or within `margin` metres of it. */
bool figure_contains(const Game *game, const paddock_entity *entity, paddock_vec3 point,
                     float margin);

/* For a row of the pack: its "client": {"colour": "#rrggbb"}, or else the game's own for the row's
 * key or its element. */
Colour row_colour(const Game *game, const char *table, const char *key, Colour otherwise);

/* While drawing on the canvas. */
void portrait_draw(const Game *game, const char *species, SDL_Rect area);

/* A prop or a shard. Forget them after a join, which gives out new ids. */
void prop_draw(const Game *game, const paddock_entity *entity);
void props_forget(void);

/* Patches that lie on the ground. */
void ring_draw(const Game *game, paddock_vec3 centre, float inner, float outer, Colour colour);
void mark_draw(const Game *game, const paddock_entity *entity);

/* The ring under the target, and the arc of a sphere that is being aimed. */
void guides_draw(const Game *game);

/* What "damage" and "blast" events leave behind for a moment. */
void effects_add_damage(Game *game, const paddock_damage_record *damage);
void effects_add_blast(Game *game, const paddock_blast_record *blast);
void effects_draw_blasts(const Game *game);
void effects_draw_numbers(const Game *game);
