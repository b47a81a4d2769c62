/* A stand-in for an engine: lit shapes, flat panels and text. It uses OpenGL's fixed pipeline,
 * which needs no shaders or loader, and knows nothing of the game. */
#pragma once

#include "game.h"
#include "vector.h"

#include <SDL_opengl.h>

/* 0xRRGGBB. The top byte is transparency, so that a plain colour is opaque. */
typedef uint32_t Colour;

enum {
    WHITE = 0xffffff,
    GREY = 0xb4bcc4,
    GOLD = 0xffd25a,
    RED = 0xf0564a,
    GREEN = 0x74d868,
    BLUE = 0x62b4ff,
    SHADE = 0x48141a22,
};

static inline Colour faded(Colour colour, float opacity)
{
    return (colour & WHITE) | (Colour)(255 * (1 - SDL_clamp(opacity, 0, 1))) << 24;
}

/* Opaque, and `share` of the way from one to the other. */
static inline Colour blended(Colour from, Colour to, float share)
{
    Colour result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float start = (float)(from >> shift & 255);
        result |= (Colour)roundf(start + share * ((float)(to >> shift & 255) - start)) << shift;
    }
    return result;
}

static inline void colour_use(Colour colour)
{
    glColor4ub(colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255 - (colour >> 24));
}

/* ---- In the world, in metres ---- */

#define SIGHT_M 130.0F

typedef enum { BOX, BALL, CYLINDER, CONE, GEM, SHAPE_COUNT } Shape;

typedef struct {
    Colour sky;
    Colour ambient;
    Colour direct;
    float bearing; /* the yaw that the direct light comes from */
} Lighting;

void scene_begin(int width, int height, Lighting lighting);
void scene_look(paddock_vec3 eye, paddock_vec3 direction, float aspect);

/* An unlit disc in the sky, such as the sun, with its radius in radians. Draw it first. */
void scene_draw_distant(paddock_aim toward, float radius, Colour colour);

/* Where a point is on the canvas. False if it is behind the eye. */
bool scene_project(paddock_vec3 point, SDL_FPoint *pixel);

void shapes_create(void);
void shape_draw(Shape shape, paddock_vec3 centre, paddock_vec3 half_size, Colour colour);
void ball_draw(paddock_vec3 centre, float radius, Colour colour);

paddock_vec3 triangle_normal(paddock_vec3 a, paddock_vec3 b, paddock_vec3 c);

/* With flat faces, in the current colour. */
void triangles_draw(const paddock_vec3 *vertices, const uint32_t *indices, size_t triangle_count);

/* ---- On the canvas, in pixels from the top left ---- */

typedef enum { SMALL, NORMAL, LARGE, FONT_COUNT } Font;
typedef enum { LEFT, CENTRE, RIGHT } Alignment;

typedef struct {
    Font font;
    Colour colour;
    Alignment alignment;
    int wrap; /* the widest that a line may be, or 0 */
} Style;

void canvas_begin(int width, int height);
SDL_FPoint canvas_size(void);
void canvas_fill(SDL_FRect area, Colour colour);
void canvas_bar(SDL_FRect area, float fraction, Colour colour);

/* Part of a ring. `from` and `to` are in turns, clockwise from the top. */
void canvas_arc(SDL_FPoint centre, float inner, float outer, float from, float to, Colour colour);

/* With NULL it looks for an installed font. False with SDL_GetError on failure. */
bool text_open(const char *path);
void text_close(void);

/* Returns the text's height. */
float text_draw(float x, float y, Style style, const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);
float text_height(Style style, const char *text);
float text_width(Style style, const char *text);
