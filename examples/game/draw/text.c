/* Text through SDL2_ttf. Each string becomes a texture, and the most recently used are kept. */

#include "draw/draw.h"

#include <SDL_ttf.h>

enum { KEPT_LIMIT = 256 };

typedef struct {
    char *text;
    Font font;
    int wrap;
    GLuint texture;
    float width;
    float height;
    uint64_t last_use;
} Rendering;

static const char *const usual_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
};
static const int font_sizes[FONT_COUNT] = {[SMALL] = 13, [NORMAL] = 16, [LARGE] = 26};

static TTF_Font *fonts[FONT_COUNT];
static Rendering kept[KEPT_LIMIT];
static uint64_t uses;

static bool open_sizes(const char *path)
{
    for (Font font = 0; font < FONT_COUNT; font++) {
        fonts[font] = TTF_OpenFont(path, font_sizes[font]);
        if (!fonts[font])
            return false;
    }
    return true;
}

bool text_open(const char *path)
{
    if (TTF_Init() != 0)
        return false;
    if (path)
        return open_sizes(path);
    for (size_t i = 0; i < COUNT_OF(usual_fonts); i++) {
        if (open_sizes(usual_fonts[i]))
            return true;
    }
    SDL_SetError("found no font: install fonts-dejavu-core, or give --font FILE");
    return false;
}

void text_close(void)
{
    for (size_t i = 0; i < KEPT_LIMIT; i++)
        SDL_free(kept[i].text);
    for (Font font = 0; font < FONT_COUNT; font++)
        TTF_CloseFont(fonts[font]);
    TTF_Quit();
}

static void render(Rendering *rendering, Style style, const char *text)
{
    SDL_free(rendering->text);
    glDeleteTextures(1, &rendering->texture);
    *rendering = (Rendering){.text = SDL_strdup(text), .font = style.font, .wrap = style.wrap};
    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *image = TTF_RenderUTF8_Blended_Wrapped(fonts[style.font], text, white, style.wrap);
    if (!image)
        return;
    glGenTextures(1, &rendering->texture);
    glBindTexture(GL_TEXTURE_2D, rendering->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->pitch / 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image->w, image->h, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                 image->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    rendering->width = (float)image->w;
    rendering->height = (float)image->h;
    SDL_FreeSurface(image);
}

static const Rendering *rendering_of(Style style, const char *text)
{
    Rendering *stalest = kept;
    for (Rendering *each = kept; each < kept + KEPT_LIMIT; each++) {
        if (each->text && each->font == style.font && each->wrap == style.wrap &&
            same(each->text, text)) {
            each->last_use = ++uses;
            return each;
        }
        if (each->last_use < stalest->last_use)
            stalest = each;
    }
    render(stalest, style, text);
    stalest->last_use = ++uses;
    return stalest;
}

static void stamp(const Rendering *rendering, float x, float y, Colour colour)
{
    static const SDL_FPoint corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    colour_use(colour);
    glBegin(GL_QUADS);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        glTexCoord2f(corners[i].x, corners[i].y);
        glVertex2f(x + corners[i].x * rendering->width, y + corners[i].y * rendering->height);
    }
    glEnd();
}

float text_draw(float x, float y, Style style, const char *format, ...)
{
    char text[SPEECH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const Rendering *rendering = rendering_of(style, text);
    float left = roundf(x - rendering->width * (float)style.alignment / RIGHT);
    Colour shadow = style.colour & ~(Colour)WHITE;
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, rendering->texture);
    stamp(rendering, left + 1, roundf(y) + 1, shadow);
    stamp(rendering, left, roundf(y), style.colour);
    glDisable(GL_TEXTURE_2D);
    return rendering->height;
}

float text_height(Style style, const char *text)
{
    return rendering_of(style, text)->height;
}

float text_width(Style style, const char *text)
{
    return rendering_of(style, text)->width;
}
