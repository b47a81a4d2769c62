/* A species' figure, turning, in a part of the canvas. */

#include "pack.h"
#include "world/world.h"

#define DEGREES_PER_S 40

void portrait_draw(const Game *game, const char *species, SDL_Rect area)
{
    paddock_entity figure = {
        .kind = "creature",
        .type = species,
        .radius = pack_number(game, "species/%s/body/radius_m", species),
        .height = pack_number(game, "species/%s/body/height_m", species),
    };
    SDL_FPoint canvas = canvas_size();
    int bottom = (int)canvas.y - area.y - area.h;
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, bottom, area.w, area.h);
    scene_begin(area.w, area.h, (Lighting){0x2c3a48, 0x808080, 0xa0a0a0, 0.6F});
    glViewport(area.x, bottom, area.w, area.h);

    float size = fmaxf(figure.height, 3 * figure.radius);
    paddock_vec3 direction = direction_of((paddock_aim){HALF_TURN, -0.2F});
    scene_look(advanced((paddock_vec3){0, figure.height / 2, 0}, direction, -1.5F * size),
               direction, (float)area.w / (float)area.h);
    glRotated(SDL_fmod(game->now * DEGREES_PER_S, 360), 0, 1, 0);
    figure_draw(game, &figure, (Pose){0});

    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, (int)canvas.x, (int)canvas.y);
    canvas_begin((int)canvas.x, (int)canvas.y);
}
