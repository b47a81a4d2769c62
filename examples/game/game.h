/* What the game remembers between frames. It is little: the library holds the world, the bag and
 * the quests, and the game reads them afresh whenever it draws. */
#pragma once

#include <SDL.h>
#include <paddock_records.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { KEY_SIZE = 65, LINE_SIZE = 256, SPEECH_SIZE = 4097, KEY_LIST_LIMIT = 32, TYPED_SIZE = 1201 };

typedef struct {
    char keys[KEY_LIST_LIMIT][KEY_SIZE];
    size_t count;
} KeyList;

/* The last "offers" event. */
typedef struct {
    char giver[KEY_SIZE];
    char says[SPEECH_SIZE];
    KeyList offers;
    KeyList turn_ins;
} Conversation;

/* A menu that is the game's own business. The server says when a station or container is open. */
typedef enum {
    PANEL_NONE,
    PANEL_BAG,
    PANEL_STATS,
    PANEL_GIVER,
    PANEL_TRAVEL,
    PANEL_SHOP,
    PANEL_PALS,
    PANEL_PAL,
    PANEL_NEST,
} Panel;

enum { TRAIT_LIMIT = 4, BOX_LIMIT = 512 };

/* A copy of an owned creature, which outlasts the event that brought it. */
typedef struct {
    uint64_t id;
    char species[KEY_SIZE];
    char name[LINE_SIZE];
    int32_t level;
    const char *sex;
    paddock_talents_record talents;
    char traits[TRAIT_LIMIT][KEY_SIZE];
    size_t trait_count;
    int64_t rests_until_ms;
    bool is_boxed;
} Pal;

/* The first page of the storage box, as the server last sorted and filtered it. */
typedef struct {
    paddock_box_query query;
    char trait[KEY_SIZE]; /* that each must have, or "" */
    paddock_request request;
    int64_t version; /* of the party when it was asked for; 0 has it fetched again */
    Pal pals[BOX_LIMIT];
    size_t count;
    int32_t total;
    int32_t capacity;
} Box;

typedef struct {
    uint32_t nest;
    uint64_t mother;
    uint64_t father;
} Pairing;

/* All from `placement` on is found afresh after each update. */
typedef struct {
    bool is_on;
    float turn;
    size_t choice; /* among the pack's pieces */
    paddock_placement placement;
    paddock_piece ghost;
    const char *verdict; /* a code, or "" */
    uint32_t picked;     /* the piece that is aimed at, or 0 */
    uint32_t falling;    /* how many would fall with that */
} BuildMode;

typedef struct {
    paddock_client *client;
    double now; /* seconds */

    paddock_character me;
    paddock_entity body; /* the same character, as others see it */
    char map[KEY_SIZE];
    char trouble[LINE_SIZE]; /* why the connection was last lost */

    BuildMode build;
    paddock_aim look;      /* of the camera */
    uint32_t target;       /* what an attack or a throw would go for, or 0 */
    paddock_prompt prompt; /* its `target` is 0 without one */
    double follow_through_until;
    paddock_request attack; /* that is under way, or 0 */
    double attack_again_at;
    uint32_t tapped; /* buttons pressed since the last input */

    Panel panel;
    Conversation conversation;
    paddock_request stones_request;
    KeyList stones;
    char *stock;             /* the last "shop" event's JSON, or NULL */
    paddock_request awaited; /* if it succeeds, the feed shows `news` */
    char news[LINE_SIZE];
    paddock_request use; /* of an item, that is under way, or 0 */
    char used_item[KEY_SIZE];
    Box box;
    uint64_t chosen_pal; /* whose page is open */
    Pairing pairing;
    int64_t trade_revision; /* 0 unless a trade is open */
    double trade_changed_at;
    float turn_s;   /* since the last turn of the loop */
    float camera_m; /* how far the camera is behind the shoulder */
    bool in_world;  /* `me` and `body` are valid */
    bool aiming_throw;
    bool attack_is_due;
    bool attack_is_held;
    bool shows_help;
    bool mouse_is_free;
} Game;

static inline bool same(const char *a, const char *b)
{
    return SDL_strcmp(a, b) == 0;
}
