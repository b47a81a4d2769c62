/* A line that the player is typing. While there is one, it takes every key. */

#include "ui/ui.h"

#define WIDTH 400.0F
#define ABOVE_BOTTOM 110.0F

static Typing typing; /* there is none while it has no `enter` */
static char text[TYPED_SIZE];

void typing_begin(Typing wanted)
{
    typing = wanted;
    text[0] = '\0';
    SDL_StartTextInput();
}

void typing_end(void)
{
    typing = (Typing){0};
    SDL_StopTextInput();
}

bool typing_is_open(void)
{
    return typing.enter != NULL;
}

static void erase_last_character(void)
{
    size_t length = SDL_strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80) /* a UTF-8 continuation byte */
        continue;
    text[length] = '\0';
}

static void handle_key(Game *game, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    Typing was = typing;
    if (key == SDL_SCANCODE_BACKSPACE) {
        erase_last_character();
    } else if (key == SDL_SCANCODE_TAB && typing.next_prompt) {
        typing.prompt = typing.next_prompt();
    } else if (key == SDL_SCANCODE_ESCAPE || (key == SDL_SCANCODE_RETURN && !event->repeat)) {
        typing_end();
        if (key == SDL_SCANCODE_RETURN && *text)
            was.enter(game, text);
    }
}

bool typing_handle(Game *game, const SDL_Event *event)
{
    if (!typing_is_open() || event->type == SDL_KEYUP)
        return false;
    size_t length = SDL_strlen(text);
    if (event->type == SDL_TEXTINPUT)
        SDL_utf8strlcpy(text + length, event->text.text, sizeof text - length);
    if (event->type == SDL_KEYDOWN)
        handle_key(game, &event->key);
    return true;
}

void typing_draw(void)
{
    if (!typing_is_open())
        return;
    char line[TYPED_SIZE + LINE_SIZE];
    SDL_snprintf(line, sizeof line, "%s: %s|", typing.prompt, text);
    Style style = {NORMAL, WHITE, LEFT, (int)(WIDTH - 2 * PADDING)};
    SDL_FRect area = {(canvas_size().x - WIDTH) / 2, canvas_size().y - ABOVE_BOTTOM, WIDTH,
                      text_height(style, line) + PADDING};
    canvas_fill(area, faded(SHADE, 0.92F));
    text_draw(area.x + PADDING, area.y + PADDING / 2, style, "%s", line);
}
