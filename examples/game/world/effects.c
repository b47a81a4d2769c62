/* Damage numbers that drift up, and blasts that swell and fade. */

#include "world/world.h"

#define LIFETIME_S 0.9

enum { EFFECT_LIMIT = 64 };

typedef struct {
    double ends;
    bool is_blast;
    paddock_vec3 position;
    float size; /* a blast's radius, or the damage */
    Colour colour;
} Effect;

static Effect effects[EFFECT_LIMIT];
static size_t added;

static void add(const Game *game, Effect effect)
{
    effect.ends = game->now + LIFETIME_S;
    effects[added++ % EFFECT_LIMIT] = effect;
}

void effects_add_damage(Game *game, const paddock_damage_record *damage)
{
    Colour colour = damage->weak_point ? GOLD : WHITE;
    bool is_mine = damage->target == game->me.entity;
    add(game, (Effect){.position = damage->position,
                       .size = (float)damage->amount,
                       .colour = is_mine ? RED : colour});
}

void effects_add_blast(Game *game, const paddock_blast_record *blast)
{
    add(game, (Effect){.is_blast = true,
                       .position = blast->position,
                       .size = blast->radius,
                       .colour = 0xffa030});
}

/* From 1 down to 0. */
static float life_left(const Game *game, const Effect *effect)
{
    return (float)fmax((effect->ends - game->now) / LIFETIME_S, 0);
}

void effects_draw_blasts(const Game *game)
{
    for (const Effect *each = effects; each < effects + EFFECT_LIMIT; each++) {
        float left = life_left(game, each);
        if (each->is_blast && left > 0)
            ball_draw(each->position, each->size * (1 - left * left), faded(each->colour, left));
    }
}

void effects_draw_numbers(const Game *game)
{
    for (const Effect *each = effects; each < effects + EFFECT_LIMIT; each++) {
        float left = life_left(game, each);
        SDL_FPoint at;
        if (each->is_blast || left <= 0 || !scene_project(raised(each->position, 1 - left), &at))
            continue;
        Style style = {NORMAL, faded(each->colour, 2 * left), CENTRE, 0};
        text_draw(at.x, at.y, style, "%.0f", ceilf(each->size));
    }
}
