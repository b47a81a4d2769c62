/* The capture reveal. The server has already rolled, and says how many segments fill; the pack has
 * the timing. Only the "captured" event, at the end, makes the creature the player's. */

#include "pack.h"
#include "ui/ui.h"

#define INNER 30.0F
#define OUTER 40.0F
#define GAP 0.012F /* between segments, in turns */

enum { REVEAL_LIMIT = 8 };

typedef struct {
    double began;
    double ends;
    double chance;
    paddock_vec3 position;
    int segments;
    int filled;
    bool caught;
} Reveal;

static Reveal reveals[REVEAL_LIMIT];
static size_t added;

void reveals_add(Game *game, const paddock_reveal_record *reveal)
{
    paddock_entity creature = {.size = sizeof creature};
    if (!paddock_find_entity(game->client, reveal->target, &creature))
        return;
    reveals[added++ % REVEAL_LIMIT] = (Reveal){
        .began = game->now,
        .ends = game->now + reveal->duration_s,
        .position = raised(creature.latest_position, creature.height),
        .chance = reveal->chance,
        .segments = reveal->segments,
        .filled = reveal->segments_filled,
        .caught = reveal->caught,
    };
}

/* From 0 to 1. */
static float fill_of(const Game *game, const Reveal *reveal, int segment)
{
    if (segment >= reveal->filled)
        return 0;
    float length = pack_number(game, "rules/capture/reveal_segment_s");
    float start = pack_number(game, "rules/capture/reveal_intro_s") +
                  (float)segment * (length + pack_number(game, "rules/capture/reveal_gap_s"));
    return fminf(fmaxf(((float)(game->now - reveal->began) - start) / length, 0), 1);
}

static void draw_reveal(const Game *game, const Reveal *reveal, SDL_FPoint centre)
{
    bool is_told = reveal->ends - game->now < pack_number(game, "rules/capture/reveal_outro_s");
    Colour verdict = reveal->caught ? GREEN : RED;
    if (!is_told)
        centre.x += 3 * (float)sin(game->now * 18);

    canvas_arc(centre, 0, OUTER + 4, 0, 1, SHADE);
    float span = 1.0F / (float)reveal->segments;
    for (int segment = 0; segment < reveal->segments; segment++) {
        float from = (float)segment * span + GAP;
        float length = span - 2 * GAP;
        canvas_arc(centre, INNER, OUTER, from, from + length, faded(WHITE, 0.3F));
        canvas_arc(centre, INNER, OUTER, from, from + length * fill_of(game, reveal, segment),
                   is_told ? verdict : BLUE);
    }
    text_draw(centre.x, centre.y - 10, (Style){NORMAL, WHITE, CENTRE, 0}, "%.0f%%",
              100 * reveal->chance);
    if (is_told)
        text_draw(centre.x, centre.y - OUTER - 38, (Style){LARGE, verdict, CENTRE, 0}, "%s",
                  reveal->caught ? "Caught!" : "It broke free!");
}

void reveals_draw(const Game *game)
{
    for (const Reveal *each = reveals; each < reveals + REVEAL_LIMIT; each++) {
        SDL_FPoint at;
        if (each->ends > game->now && scene_project(each->position, &at))
            draw_reveal(game, each, (SDL_FPoint){at.x, at.y - OUTER});
    }
}
