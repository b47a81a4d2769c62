/* What the game does with each of the library's events. Those that only bring a view up to date,
 * such as "inventory", need nothing: the HUD reads the views as it draws. */

#include "pack.h"
#include "play/play.h"
#include "ui/ui.h"
#include "world/world.h"

#define PAUSE_AFTER_REFUSAL_S 0.7

static void add_key(KeyList *list, const char *key)
{
    if (list->count < KEY_LIST_LIMIT)
        SDL_strlcpy(list->keys[list->count++], key, KEY_SIZE);
}

static void copy_quests(KeyList *list, paddock_quest_choice_list quests)
{
    list->count = 0;
    for (size_t i = 0; i < quests.count; i++)
        add_key(list, paddock_quest_choice_at(quests, i).quest);
}

static void copy_places(KeyList *list, paddock_known_place_list places)
{
    list->count = 0;
    for (size_t i = 0; i < places.count; i++)
        add_key(list, paddock_known_place_at(places, i).key);
}

static void on_joined(Game *game, const paddock_joined_record *joined)
{
    scenery_forget();
    props_forget();
    game->trouble[0] = '\0';
    game->panel = PANEL_NONE;
    game->trade_revision = 0;
    game->box.version = 0;
    SDL_Log("Joined the zone %s", joined->zone);

    if (!same(joined->map, game->map))
        feed_add(game, WHITE, "Welcome to %s", pack_name(game, "maps", joined->map));
    SDL_strlcpy(game->map, joined->map, sizeof game->map);
}

/* An event lasts only until the next, so what the menu will need is copied. */
static void on_offers(Game *game, const paddock_giver_offers_record *offers)
{
    Conversation *conversation = &game->conversation;
    SDL_strlcpy(conversation->giver, offers->giver, KEY_SIZE);
    SDL_strlcpy(conversation->says, offers->says, SPEECH_SIZE);
    copy_quests(&conversation->offers, offers->offers);
    copy_quests(&conversation->turn_ins, offers->turn_ins);
    game->panel = PANEL_GIVER;
}

static void show_news(const Game *game, const paddock_event *event)
{
    paddock_item_count_record stack;
    if (paddock_event_picked_up(event, &stack))
        feed_add(game, WHITE, "+%d %s", stack.count, pack_name(game, "items", stack.item));
    paddock_captured_record capture;
    if (paddock_event_captured(event, &capture))
        feed_add(game, GREEN, "%s joins your party", pack_name(game, "species", capture.species));
    paddock_discovery_record place;
    if (paddock_event_discovered(event, &place)) {
        const char *table = place.kind == PADDOCK_DISCOVERY_KIND_STONE ? "stones" : "regions";
        feed_add(game, GOLD, "Discovered: %s", pack_name(game, table, place.key));
    }
    paddock_streak_cue_record streak;
    if (paddock_event_streak(event, &streak))
        feed_add(game, GOLD, "%d in a row!", streak.breaks);
    paddock_announcement_record announcement;
    if (paddock_event_announcement(event, &announcement))
        feed_add(game, BLUE, "%s", announcement.text);
}

static void dispatch(Game *game, const paddock_event *event)
{
    paddock_joined_record joined;
    if (paddock_event_joined(event, &joined))
        on_joined(game, &joined);
    paddock_giver_offers_record offers;
    if (paddock_event_offers(event, &offers))
        on_offers(game, &offers);
    paddock_reveal_record reveal;
    if (paddock_event_reveal(event, &reveal))
        reveals_add(game, &reveal);
    paddock_damage_record damage;
    if (paddock_event_damage(event, &damage))
        effects_add_damage(game, &damage);
    paddock_blast_record blast;
    if (paddock_event_blast(event, &blast))
        effects_add_blast(game, &blast);
    paddock_script_event_record script;
    if (paddock_event_script(event, &script))
        scripts_on_event(game, &script);
    paddock_chat_message_record message;
    if (paddock_event_chat(event, &message))
        chat_on_message(game, &message);
    paddock_group_standing_record standing;
    if (paddock_event_group(event, &standing))
        chat_on_group(game, &standing);
}

void events_await(Game *game, paddock_request request, const char *format, ...)
{
    game->awaited = request;
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(game->news, sizeof game->news, format, arguments);
    va_end(arguments);
}

static void on_done(Game *game, const paddock_event *event)
{
    bool succeeded = !*event->code;
    first_screen_on_done(game, event);
    pals_on_done(game, event);
    if (event->request == game->attack) {
        game->attack = 0;
        game->attack_again_at = game->now + (succeeded ? 0 : PAUSE_AFTER_REFUSAL_S);
    }
    if (event->request == game->use) {
        game->use = 0;
        if (succeeded)
            feed_add(game, GREEN, "Used %s", pack_name(game, "items", game->used_item));
    }
    if (event->request == game->awaited && succeeded)
        feed_add(game, GREEN, "%s", game->news);
    paddock_atlas_view_record atlas;
    if (event->request == game->stones_request && paddock_read_atlas_view(event->data, &atlas)) {
        copy_places(&game->stones, atlas.stones);
        game->panel = PANEL_TRAVEL;
    }
}

void events_read(Game *game)
{
    paddock_event event = {.size = sizeof event};
    while (paddock_next_event(game->client, &event)) {
        if (event.kind == PADDOCK_EVENT_DISCONNECTED)
            SDL_utf8strlcpy(game->trouble, event.detail, sizeof game->trouble);
        if (event.kind == PADDOCK_EVENT_DISCONNECTED && first_screen_is_shown(game))
            first_screen_open(game);
        if (event.kind == PADDOCK_EVENT_DONE)
            on_done(game, &event);
        /* Refusals, notices and lost connections come with words, unless the code is a script's
         * own. Letting go of a hold or being hit is no news to the player. */
        if (*event.code && !same(event.code, "interrupted"))
            feed_add(game, RED, "%s", *event.detail ? event.detail : event.code);

        pals_on_event(game, &event);
        show_news(game, &event);
        dispatch(game, &event);
    }
}
