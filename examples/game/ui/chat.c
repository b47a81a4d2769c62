/* The chat box: what has been said lately, and typing a message or a command for groups. */

#include "play/play.h"
#include "ui/ui.h"

#include <stdio.h>

#define LIFETIME_S 20
#define ABOVE_BOTTOM 116.0F

enum { LINE_LIMIT = 6, WIDTH = 400 };

typedef struct {
    char text[TYPED_SIZE + LINE_SIZE];
    Colour colour;
    double ends;
} Line;

/* Tab goes round all but the last, which is for `/tell`. */
static const struct {
    const char *name;
    const char *prompt;
    Colour colour;
} channels[] = {
    [PADDOCK_CHAT_CHANNEL_NEAR] = {"near", "Near (Tab changes)", WHITE},
    [PADDOCK_CHAT_CHANNEL_WORLD] = {"world", "World", BLUE},
    [PADDOCK_CHAT_CHANNEL_GROUP] = {"group", "Group", GREEN},
    [PADDOCK_CHAT_CHANNEL_DIRECT] = {"direct", "", GOLD},
};

static Line lines[LINE_LIMIT]; /* the newest first */
static size_t channel;
static uint64_t invited_to; /* the group whose invitation was last shown */

void chat_add(const Game *game, Colour colour, const char *format, ...)
{
    SDL_memmove(&lines[1], &lines[0], (LINE_LIMIT - 1) * sizeof *lines);
    lines[0] = (Line){.colour = colour, .ends = game->now + LIFETIME_S};
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(lines[0].text, sizeof lines[0].text, format, arguments);
    va_end(arguments);
    puts(lines[0].text);
    fflush(stdout);
}

void chat_on_message(Game *game, const paddock_chat_message_record *message)
{
    if (message->channel != PADDOCK_CHAT_CHANNEL_UNKNOWN)
        chat_add(game, channels[message->channel].colour, "[%s] %s: %s",
                 channels[message->channel].name, message->name, message->text);
}

void chat_on_group(Game *game, const paddock_group_standing_record *standing)
{
    static uint64_t own; /* each join tells of it again */
    paddock_invitation_record newest =
        paddock_invitation_at(standing->invitations, standing->invitations.count - 1);
    if (newest.group && newest.group != invited_to)
        chat_add(game, GOLD, "You are invited to %s. Type /join.", newest.name);
    else if (*standing->name && standing->id != own)
        chat_add(game, GREEN, "Your group is %s", standing->name);
    invited_to = newest.group;
    own = standing->id;
}

/* What follows the word, or NULL if the text begins otherwise. */
static const char *after(const char *text, const char *word)
{
    return SDL_strncmp(text, word, SDL_strlen(word)) == 0 ? text + SDL_strlen(word) : NULL;
}

static void send(Game *game, const char *text)
{
    paddock_client *client = game->client;
    paddock_group_standing_record group;
    paddock_view_group(client, &group);
    if (*text != '/')
        paddock_say(client, channels[channel].name, text, 0);
    else if (after(text, "/tell "))
        paddock_say(client, "direct", after(text, "/tell "), aiming_player(game).player_id);
    else if (after(text, "/group "))
        paddock_create_group(client, after(text, "/group "));
    else if (same(text, "/invite"))
        paddock_invite_to_group(client, group.id, aiming_player(game).player_id);
    else if (same(text, "/join"))
        paddock_join_group(client, invited_to);
    else if (same(text, "/leave"))
        paddock_leave_group(client, group.id);
    else
        chat_add(game, GREY,
                 "/group NAME, /join, /leave. To the player ahead: /invite, /tell TEXT");
}

static const char *next_channel(void)
{
    channel = (channel + 1) % (COUNT_OF(channels) - 1);
    return channels[channel].prompt;
}

void chat_open(void)
{
    typing_begin((Typing){channels[channel].prompt, send, next_channel});
}

void chat_draw(const Game *game)
{
    SDL_FPoint size = canvas_size();
    float left = (size.x - WIDTH) / 2;
    float y = size.y - ABOVE_BOTTOM;
    for (const Line *line = lines; line < lines + LINE_LIMIT && *line->text; line++) {
        float opacity = typing_is_open() ? 1 : fminf((float)(line->ends - game->now), 1);
        if (opacity <= 0)
            return;
        Style style = {SMALL, faded(line->colour, opacity), LEFT, (int)(WIDTH - 2 * PADDING)};
        float height = text_height(style, line->text) + 4;
        y -= height;
        canvas_fill((SDL_FRect){left, y, WIDTH, height}, faded(SHADE, 0.6F * opacity));
        text_draw(left + PADDING, y + 2, style, "%s", line->text);
    }
}
