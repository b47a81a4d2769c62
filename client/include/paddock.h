/* libpaddock: plays on a Paddock server from inside a game loop.
 *
 * Make one context for the server and one client for each player. Then, every frame: set the input,
 * call paddock_update, read the events, and draw the character and the entities.
 *
 * Threads    The library never calls back and never waits, and starts threads only to look up a
 *            host name, to load content and, on Windows, for HTTP. Use a context and its
 *            clients from one thread at a time.
 * Ownership  What you pass in is copied. What you get back belongs to the library, and each
 *            function says how long it lasts: you free nothing but contexts and clients.
 * Structs    Set `size` to the struct's sizeof and zero the rest. Later releases only add fields at
 *            the end, where zero means the default. A struct without a `size` never changes.
 * Types      Text is UTF-8, and none that you get is NULL. A bool is one byte, a size_t is as wide
 *            as a pointer, and every other number has a fixed width.
 * Units      Metres, seconds and radians. Y is up and the axes are right-handed. Yaw 0 faces +Z, a
 *            positive yaw turns toward +X, and a positive pitch looks up. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma push_macro("PADDOCK_API") /* Unreal defines it for a module named Paddock */
#undef PADDOCK_API
#if defined(_WIN32) && defined(PADDOCK_BUILDING)
#define PADDOCK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PADDOCK_API __attribute__((visibility("default")))
#else
#define PADDOCK_API
#endif

typedef struct {
    float x;
    float y;
    float z;
} paddock_vec3;

/* A unit quaternion. */
typedef struct {
    float x;
    float y;
    float z;
    float w;
} paddock_quat;

typedef struct {
    float yaw;
    float pitch;
} paddock_aim;

typedef struct {
    char text[512];
} paddock_error;

/* The library's release, such as "0.1.0". It lasts for good. */
PADDOCK_API const char *paddock_version(void);

/* ---- Contexts and clients ---- */

/* One server. Its clients share HTTP connections, the content pack and the maps' collision. */
typedef struct paddock_context paddock_context;

/* One account, playing as one of its players. It signs in, joins, and joins again whenever the
 * connection is lost. */
typedef struct paddock_client paddock_client;

/* Who sends the HTTP requests. */
typedef int32_t paddock_http;
enum {
    PADDOCK_HTTP_CURL, /* the library: with libcurl, or on Windows with WinHTTP */
    PADDOCK_HTTP_HOST, /* the game: see paddock_next_http_request */
};

typedef struct {
    size_t size;
    /* Of the gateway: "https://play.example.com". Or of up to 32, with commas between: the first is
     * used until it fails, then the next. */
    const char *url;
    const char *udp_address; /* "HOST:PORT" to use in place of the advertised one, or NULL */
    paddock_http http;
    /* PEM certificates for libcurl to trust in place of the system's, or NULL. WinHTTP refuses it.
     */
    const char *ca_file;
    /* Where downloaded content is kept between runs, or NULL. It is made if need be, and several
     * games may share it. What was used longest ago goes once it holds more than the limit. */
    const char *cache_folder;
    uint64_t cache_limit; /* bytes; 0 for 256 MiB */
} paddock_context_options;

/* Give one of: a device id; a name and a password; a Steam ticket; an ID token; a reset code and
 * the new password, with the name if you have it. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): it grows only at its end */
    size_t size;
    const char *device_id; /* 16 to 128 characters; as good as a password, so make it random */
    const char *name;
    const char *password;
    bool create_account;      /* if the name is free */
    const char *steam_ticket; /* from GetAuthTicketForWebApi, in hex */
    const char *id_token;     /* from an OpenID Connect issuer that the server lists */
    const char *reset_code;
    uint64_t player_id; /* which of the account's players; 0 for its first in the world "main" */
    bool starts_idle;   /* it joins only at paddock_play: for a first screen */
} paddock_client_options;

/* Each gives NULL for options that cannot work, and says why in `error` unless that is NULL. */
PADDOCK_API paddock_context *paddock_context_create(const paddock_context_options *options,
                                                    paddock_error *error);
PADDOCK_API paddock_client *paddock_client_create(paddock_context *context,
                                                  const paddock_client_options *options,
                                                  paddock_error *error);

/* Replaces what the client signs in with when its session cannot be renewed, as with a fresh ticket
 * or ID token. The other options are ignored. False for credentials that cannot work. */
PADDOCK_API bool paddock_set_credentials(paddock_client *client,
                                         const paddock_client_options *options,
                                         paddock_error *error);

/* A client leaves the world as it is destroyed, and a context destroys the clients that remain.
 * Both take NULL. */
PADDOCK_API void paddock_client_destroy(paddock_client *client);
PADDOCK_API void paddock_context_destroy(paddock_context *context);

/* Does all the work that is due, for every client. Call it at least 30 times a second. */
PADDOCK_API void paddock_update(paddock_context *context);

typedef int32_t paddock_state;
enum {
    PADDOCK_JOINING, /* for the first time, or again */
    PADDOCK_PLAYING,
    PADDOCK_CLOSED, /* it has given up, until paddock_play */
    PADDOCK_IDLE,   /* only if the game asks for it; REST calls work in every state */
};

PADDOCK_API paddock_state paddock_client_state(const paddock_client *client);

/* The server's content pack as JSON, or "" before the first join. It lasts until the next update,
 * as does every text and mesh from the pack. After a reload the library fetches the new pack, takes
 * it up within an update, and raises the PADDOCK_EVENT_WORLD named "content". Only the map that the
 * player is in has its heights, meshes, obstacles, kill_zones, traps, volumes, nodes and props, so
 * read those again after each "joined". */
PADDOCK_API const char *paddock_content_json(const paddock_client *client);

/* One value of that JSON, or its default. Each step of the path is a member's name, a row's key or
 * an index: "items/wood/name", "quests/first_catch/steps/0/text". What is absent or of another type
 * reads as zero or empty, true as 1, and only a list has a count. Text lasts until the next update.
 */
PADDOCK_API const char *paddock_content_text(const paddock_client *client, const char *path);
PADDOCK_API double paddock_content_number(const paddock_client *client, const char *path);
PADDOCK_API size_t paddock_content_count(const paddock_client *client, const char *path);

/* Totals since the client was created. Bytes are those of UDP datagrams, without their headers. */
typedef struct {
    size_t size;
    uint64_t joins;
    uint64_t snapshots;
    uint64_t corrections; /* snapshots that put the character elsewhere than was predicted */
    uint64_t bytes_received;
    uint64_t bytes_sent;
    double input_delay_s;       /* lately, from sending an input to the snapshot that includes it */
    uint64_t large_corrections; /* the corrections of 5 cm or more */
    uint64_t download_bytes;    /* not a total: what has come of content that is still loading */
    uint64_t pieces;            /* nor this: how many built pieces it holds */
} paddock_statistics;

PADDOCK_API void paddock_get_statistics(const paddock_client *client,
                                        paddock_statistics *statistics);

/* ---- The game's own HTTP ----
 *
 * With PADDOCK_HTTP_HOST, take every request after each update, send it, and answer it in a later
 * frame. Answer with status 0 after some 20 s of silence: the library sets no time limit on one
 * that you have taken, as the link may be slow. It does any repeating. */

typedef struct {
    const char *name;
    const char *value;
} paddock_http_header;

/* It lasts until the next call for this context or one of its clients. Never log its headers or
 * body: they hold the player's secrets. */
typedef struct {
    size_t size;
    uint64_t id;
    const char *method; /* "GET" or "POST" */
    const char *url;
    const paddock_http_header *headers;
    size_t header_count;
    const char *body; /* JSON, or "" */
} paddock_http_request;

typedef struct {
    size_t size;
    int32_t status;                     /* 0 if no answer came */
    const char *error;                  /* why none came, or NULL */
    const paddock_http_header *headers; /* all of them, or at least ETag and Retry-After */
    size_t header_count;
    const void *body; /* decompressed */
    size_t body_size;
} paddock_http_response;

/* False when there is none. An answer that is no longer wanted is ignored. */
PADDOCK_API bool paddock_next_http_request(paddock_context *context, paddock_http_request *request);
PADDOCK_API void paddock_answer_http_request(paddock_context *context, uint64_t id,
                                             const paddock_http_response *response);

/* ---- Records ---- */

/* The fields of an event, a reply or a view, read by the names that they have in JSON. A field that
 * is absent or of another type reads as zero or empty. A record lasts as long as its source.
 * paddock_records.h reads one into a struct, so that the compiler checks those names. */
typedef struct {
    const void *type;
    const void *fields;
} paddock_record;

PADDOCK_API int64_t paddock_record_integer(paddock_record record, const char *field); /* ids too */
PADDOCK_API bool paddock_record_bool(paddock_record record, const char *field);
PADDOCK_API double paddock_record_real(paddock_record record, const char *field);
PADDOCK_API const char *paddock_record_text(paddock_record record, const char *field);
PADDOCK_API paddock_vec3 paddock_record_vec3(paddock_record record, const char *field);
PADDOCK_API paddock_record paddock_record_nested(paddock_record record, const char *field);
PADDOCK_API size_t paddock_record_count(paddock_record record, const char *list);
PADDOCK_API paddock_record paddock_record_item(paddock_record record, const char *list,
                                               size_t index);
PADDOCK_API const void *paddock_record_bytes(paddock_record record, const char *field,
                                             size_t *size);

/* Such as "InventoryView", or "" for an empty record. It lasts for good. */
PADDOCK_API const char *paddock_record_type(paddock_record record);

/* The whole record as a JSON object, which lasts until the next update. */
PADDOCK_API const char *paddock_record_json(const paddock_client *client, paddock_record record);

/* The server's latest word on "inventory", "progress", "party", "quests", "dex", "menu", "run",
 * "bench", "container", "group", "mute" or "trade". It lasts until the next update. */
PADDOCK_API paddock_record paddock_view(const paddock_client *client, const char *name);

/* ---- Events ---- */

/* Names a command or a REST call. Never 0. */
typedef uint64_t paddock_request;

typedef int32_t paddock_event_kind;
enum {
    PADDOCK_EVENT_JOINED,       /* entity ids from before mean nothing now */
    PADDOCK_EVENT_DISCONNECTED, /* or failed to join; it tries again unless PADDOCK_CLOSED */
    PADDOCK_EVENT_DONE,         /* settles `request`: every request gets exactly one */
    PADDOCK_EVENT_WORLD,        /* "damage", "inventory", "captured" and so on, by `name` */
};

typedef struct {
    size_t size;
    paddock_event_kind kind;
    const char *name;
    paddock_request request;
    const char *code;   /* the reason of a failure, disconnection, "notice" or "trade"; else "" */
    const char *detail; /* the same for a person */
    paddock_record data;
} paddock_event;

/* False when there is none. The event lasts until the next call for this client. Read them all
 * every frame: the server ends the session of a client that falls far behind. */
PADDOCK_API bool paddock_next_event(paddock_client *client, paddock_event *event);

/* The event's `data` as a JSON object, which lasts as long as the event. */
PADDOCK_API const char *paddock_event_json(paddock_client *client, const paddock_event *event);

/* ---- The player's character ---- */

enum {
    PADDOCK_BUTTON_JUMP = 1 << 0,
    PADDOCK_BUTTON_SPRINT = 1 << 1, /* while held */
    PADDOCK_BUTTON_ROLL = 1 << 2,
    PADDOCK_BUTTON_GLIDE = 1 << 3,     /* each press opens or closes the glider */
    PADDOCK_BUTTON_LOCK_ON = 1 << 4,   /* while held: face the aim, not the movement */
    PADDOCK_BUTTON_AIM_THROW = 1 << 5, /* while held: the same, and others see a throw readied */
};

typedef struct {
    size_t size;
    float move_x; /* in world axes; a length of 1 is full speed */
    float move_z;
    paddock_aim aim;
    uint32_t buttons;
} paddock_input;

/* Holds until it is set again. The client samples it 30 times a second, and a button that is
 * pressed and released between two samples still counts. */
PADDOCK_API void paddock_set_input(paddock_client *client, const paddock_input *input);

typedef struct {
    size_t size;
    uint32_t entity;
    paddock_vec3 position;           /* of the feet, predicted from every input so far */
    paddock_vec3 display_position;   /* the same, smoothed between ticks and over corrections */
    paddock_vec3 confirmed_position; /* as the server last reported it */
    paddock_vec3 velocity;
    float yaw;
    float run_speed;
    bool grounded;
    bool rooted;              /* cannot move just now */
    uint32_t last_input;      /* the number of the last sample, from 1 after each join */
    uint32_t confirmed_input; /* the last that `confirmed_position` includes */
    const char *action;       /* predicted, like the next three: "normal", "roll" and so on */
    float stamina;
    bool sprinting;
    float roll_wait_s; /* until it may roll again */
} paddock_character;

/* False unless the client is playing and has had a snapshot. */
PADDOCK_API bool paddock_get_character(const paddock_client *client, paddock_character *character);

/* ---- The map ----
 *
 * It may be another after any PADDOCK_EVENT_JOINED. Texts and arrays last until the next update. */

typedef struct {
    size_t size;
    const char *key;
    float width; /* it is square, and centred on the origin */
    paddock_vec3 spawn;
    bool pvp; /* players can hurt each other away from the spawn, by the map or the world */
} paddock_map;

/* The map of the player's zone. False unless the client is playing. */
PADDOCK_API bool paddock_get_map(const paddock_client *client, paddock_map *map);

/* The world's time of day, from 0 at midnight up to 24. It is -1 unless the client is playing. */
PADDOCK_API double paddock_hour(const paddock_client *client);

/* The settings of the player's world, as they are now: `xp_rate`, `day_s` and so on. It is empty
 * unless the client is playing. */
PADDOCK_API paddock_record paddock_world_settings(const paddock_client *client);

/* heights[row * samples + column] is at x = corner.x + column * cell, and z likewise by row. Each
 * cell is two triangles, which meet on the diagonal from its (+x, -z) to its (-x, +z) corner. */
typedef struct {
    size_t size;
    const float *heights;
    uint32_t samples;
    float cell;
    paddock_vec3 corner; /* of a heightmap, maybe not the map's: its edges' heights go on outward */
} paddock_terrain;

/* False unless the client is playing. */
PADDOCK_API bool paddock_get_terrain(const paddock_client *client, paddock_terrain *terrain);

/* Its vertices are already in place in the world. Each triangle is three indices, counter-clockwise
 * from outside. */
typedef struct {
    size_t size;
    const char *kind;        /* "obstacle", "mesh", "trap", "kill_zone", "volume" or "barrier" */
    const char *client_json; /* its `client` object in the pack, or "" */
    paddock_vec3 position;   /* with `yaw`, where the pack puts it: for a model of your own */
    float yaw;
    const paddock_vec3 *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t triangle_count;
    bool solid; /* an obstacle or mesh always is, and a dungeon's barrier while it is sealed */
} paddock_obstacle;

/* Each in turn from a cursor of 0, always in the same order. */
PADDOCK_API bool paddock_next_obstacle(const paddock_client *client, size_t *cursor,
                                       paddock_obstacle *obstacle);

/* The height at which something let down from `point` would rest: for shadows and markers. */
PADDOCK_API float paddock_ground_height(const paddock_client *client, paddock_vec3 point);

/* How far it is to the terrain or an obstacle, or else `range`: to keep a camera out of walls. */
PADDOCK_API float paddock_cast_ray(const paddock_client *client, paddock_vec3 origin,
                                   paddock_vec3 direction, float range);

/* Whether the terrain and the obstacles leave a straight line free. */
PADDOCK_API bool paddock_line_is_clear(const paddock_client *client, paddock_vec3 from,
                                       paddock_vec3 to);

/* ---- Entities in view ---- */

/* The keys of the gear that shows on a player, each "" for none. */
typedef struct {
    const char *head;
    const char *body;
    const char *shield;
    const char *glider;
} paddock_gear;

/* A player's final stats, besides `max_hp`. */
typedef struct {
    float attack;
    float defence;
    float stamina;
    float run_speed;
    float jump_speed;
    float work_speed;
    float max_weight;
} paddock_stats;

/* Its texts last until the next update. */
typedef struct {
    size_t size;
    uint32_t id;
    const char *kind;   /* "player", "creature", "node", "item", "station", "giver" and so on */
    const char *type;   /* its content key */
    const char *name;   /* of a player */
    const char *action; /* "normal", "stun" and so on */
    const char *skill;  /* being cast */
    const char *weapon; /* in hand */
    uint64_t player_id;
    paddock_vec3 position; /* to draw: interpolated, up to a tenth of a second in the past */
    float yaw;
    paddock_vec3 latest_position;
    float radius; /* of its body, an upright cylinder */
    float height;
    float hp;
    float max_hp;
    float stamina;
    float action_age_s; /* for animation: the time since `action` and `skill` began */
    float skill_age_s;
    uint32_t level;
    uint32_t mode;  /* of a station: 1 has a job, 2 has output, 3 is free. Of a site: 2 is built */
    uint32_t count; /* of an item */
    bool dead;
    bool invincible;
    bool hidden;
    bool sprinting;
    bool locked_on;
    bool aiming_throw;
    bool weapon_hidden;
    float aim_pitch; /* while locked on or aiming a throw */
    uint32_t xp;     /* toward the next level */
    paddock_gear gear;
    paddock_stats stats;
    uint32_t owner;            /* of a partner, whose `player_id` is its owner's too */
    uint32_t attached_to;      /* the entity that a partner rides on, or an object's piece */
    uint32_t partner;          /* that a player has out */
    bool summoning;            /* for `action_age_s` so far */
    const char *partner_skill; /* that a player is holding the call for */

    /* Of the kinds "prop" and "shard". Both have the prop's key as their `type`, and their centre
     * of mass as their position. */
    paddock_quat rotation; /* to draw, with `position` */
    paddock_quat latest_rotation;
    uint32_t shard;        /* which of the prop's shards it is, from 0 */
    uint32_t mesh_version; /* 0 until it is dented, and another number after each dent */
    uint32_t carrier;      /* the entity that carries it, or 0 */
    uint32_t carried;      /* on a player: the prop in their hands, or 0 */
    uint32_t durability;
    bool asleep;

    uint32_t latest_age_ticks; /* since it was last in a snapshot; one at rest is in none */
    const char *group;         /* the name of a player's */
    const char *sex;           /* of a creature: "female" or "male" */
} paddock_entity;

/* Each in turn from a cursor of 0, the player's own among them. Built pieces are not, but one is
 * found by its id, with the kind "piece". */
PADDOCK_API bool paddock_next_entity(const paddock_client *client, size_t *cursor,
                                     paddock_entity *entity);
PADDOCK_API bool paddock_find_entity(const paddock_client *client, uint32_t id,
                                     paddock_entity *entity);

/* ---- Attributes and effects ----
 *
 * Of a player or creature. Keys last until the next update, and name rows of the pack's tables
 * "attributes" and "effects". */

typedef struct {
    size_t size;
    const char *key;
    double value; /* now: a meter drifts from frame to frame */
    double max;   /* of a meter; 0 for a stat */
} paddock_attribute;

/* Each in turn from a cursor of 0, or by key. The player and their partner show those that the pack
 * shows to the owner, and anyone in view those that it shows to everyone. */
PADDOCK_API bool paddock_next_attribute(const paddock_client *client, uint32_t entity,
                                        size_t *cursor, paddock_attribute *attribute);
PADDOCK_API bool paddock_find_attribute(const paddock_client *client, uint32_t entity,
                                        const char *key, paddock_attribute *attribute);

typedef struct {
    size_t size;
    const char *key;
    uint32_t stacks;
    float remaining_s; /* 0 if it is endless */
    bool endless;      /* it is lasting, or gear, a volume, a meter or weight holds it */
} paddock_effect;

/* The effects on an entity in view, oldest first, from a cursor of 0. */
PADDOCK_API bool paddock_next_effect(const paddock_client *client, uint32_t entity, size_t *cursor,
                                     paddock_effect *effect);

/* ---- Bosses ----
 *
 * Texts last until the next update. Times count from the moment that entities are drawn at. */

typedef struct {
    size_t size;
    const char *stage;   /* "sleeping", "waking", "fighting", "roaring", "down", "resting" or
                            "defeated"; "" for a partner */
    const char *action;  /* "pattern", "approach", "hop_back", "hop_aside", "go_home" or "" */
    const char *pattern; /* its content key, or "" */
    uint32_t phase;
    float break_gauge;  /* it goes down at 1 */
    float stage_left_s; /* 0 without a timer */
    float action_age_s;
    float action_left_s; /* the same */
} paddock_boss;

/* False unless the entity is in view and its species is a boss. */
PADDOCK_API bool paddock_get_boss(const paddock_client *client, uint32_t id, paddock_boss *boss);

/* A warning on the ground: an entity of the kind "mark", which gives its position and yaw. */
typedef struct {
    size_t size;
    const char *shape; /* "circle", "ring", "cone" or "line" */
    uint32_t caster;
    float reach;        /* the radius, or a line's length */
    float inner_radius; /* of a ring */
    float half_angle;   /* of a cone */
    float half_width;   /* of a line */
    float age_s;
    float left_s; /* until it strikes */
} paddock_mark;

/* Each is false unless the entity is a mark in view. The second is the server's own test. */
PADDOCK_API bool paddock_get_mark(const paddock_client *client, uint32_t id, paddock_mark *mark);
PADDOCK_API bool paddock_mark_covers(const paddock_client *client, uint32_t id, paddock_vec3 feet);

/* ---- Props, shards and score ---- */

/* A closed surface: turn it by the entity's `rotation`, then add its `position`. Each triangle is
 * three indices, counter-clockwise from outside. The arrays last until the next update. */
typedef struct {
    size_t size;
    const paddock_vec3 *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t triangle_count;
} paddock_mesh;

/* Of a prop or shard in view, with its dents; else false. Ask when it appears, and again when its
 * `mesh_version` changes: a dent moves vertices, and leaves the indices as they are. */
PADDOCK_API bool paddock_get_mesh(const paddock_client *client, uint32_t id, paddock_mesh *mesh);

/* By the prop's key, to load them ahead of a break. False for one that the pack lacks. */
PADDOCK_API bool paddock_get_prop_mesh(const paddock_client *client, const char *prop,
                                       paddock_mesh *mesh);
PADDOCK_API bool paddock_get_shard_mesh(const paddock_client *client, const char *prop,
                                        uint32_t shard, paddock_mesh *mesh);

/* The counter to draw: it runs up to the "progress" view's `score` after each gain. */
PADDOCK_API int64_t paddock_shown_score(const paddock_client *client);

/* ---- Aiming ---- */

typedef struct {
    size_t size;
    const char *key; /* lasts until the next update */
    float reach;     /* from the character's position to the target's surface */
    float stamina_cost;
    float duration_s;
} paddock_skill;

/* The skill that an attack would use. False unless the client is playing. */
PADDOCK_API bool paddock_get_active_skill(const paddock_client *client, paddock_skill *skill);

typedef struct {
    size_t size;
    const char *skill;
    float seconds_left;
} paddock_cooldown;

/* The skills that an entity in view is waiting for, from a cursor of 0: the four longest at most.
 */
PADDOCK_API bool paddock_next_cooldown(const paddock_client *client, uint32_t entity,
                                       size_t *cursor, paddock_cooldown *cooldown);

/* From the character's chest, straight at the entity as it is drawn. False if that is not in view.
 */
PADDOCK_API bool paddock_aim_at(const paddock_client *client, uint32_t target, paddock_aim *aim);

/* The same for a sphere's arc, leading an entity that moves. Also false if it is beyond a throw. A
 * throw follows the input's aim until the sphere leaves, if PADDOCK_BUTTON_AIM_THROW is held. */
PADDOCK_API bool paddock_aim_sphere(const paddock_client *client, uint32_t target,
                                    paddock_aim *aim);

/* The aim that takes the carried prop through a point, thrown from a standstill. If the point is
 * out of range it is false, with the aim that comes nearest. False too with empty hands. */
PADDOCK_API bool paddock_aim_throw(const paddock_client *client, paddock_vec3 point,
                                   paddock_aim *aim);

/* Where a sphere thrown now would be at each tick, until it lands or is out of range. Returns how
 * many it wrote. */
PADDOCK_API size_t paddock_sphere_arc(const paddock_client *client, paddock_aim aim,
                                      paddock_vec3 *points, size_t capacity);

/* The odds that the server would use now, from 0 to 1. Anything that cannot be captured has 0. */
PADDOCK_API double paddock_capture_chance(const paddock_client *client, uint32_t target);

/* ---- Using things ---- */

typedef struct {
    paddock_vec3 position;
    paddock_aim aim;
} paddock_camera;

typedef struct {
    size_t size;
    uint32_t target;    /* for paddock_interact */
    const char *action; /* "pick_up", "open", "craft", "work", "collect", "talk" and so on */
    float hold_s;       /* 0 acts at once */
    bool has_cancel;    /* a job runs there, for paddock_cancel_job */
} paddock_prompt;

/* The nearest usable entity in reach on the camera's ray, or false. Call it every frame: it picks
 * afresh ten times a second. Release a hold when the target changes. */
PADDOCK_API bool paddock_get_prompt(paddock_client *client, const paddock_camera *camera,
                                    paddock_prompt *prompt);

typedef struct {
    size_t size;
    uint32_t target;
    bool cancels;
    float progress; /* from 0 to 1, where it stays during work and until the server has answered */
} paddock_hold;

/* False unless a hold is under way. It is for drawing: the server times the hold itself. */
PADDOCK_API bool paddock_get_hold(const paddock_client *client, paddock_hold *hold);

/* ---- Commands ----
 *
 * One that is given while the client is not playing ends with "not_joined". If the connection is
 * lost under a durable one (craft, quests, switching weapons), the client asks after it once it has
 * joined again, and it takes effect at most once. Any other ends with "interrupted". */

PADDOCK_API paddock_request paddock_attack(paddock_client *client, paddock_aim aim);
PADDOCK_API paddock_request paddock_use_skill(paddock_client *client, const char *skill,
                                              paddock_aim aim);
PADDOCK_API paddock_request paddock_throw_sphere(paddock_client *client, paddock_aim aim);

/* Props. A `target` of 0 takes the nearest in reach. While one is carried, an attack swings it. */
PADDOCK_API paddock_request paddock_take(paddock_client *client, uint32_t target);
PADDOCK_API paddock_request paddock_put_down(paddock_client *client);
PADDOCK_API paddock_request paddock_throw(paddock_client *client, paddock_aim aim);

/* Each begins a hold, which lasts until it has had its effect or is released. */
PADDOCK_API paddock_request paddock_interact(paddock_client *client, uint32_t target);
PADDOCK_API paddock_request paddock_cancel_job(paddock_client *client, uint32_t station);
PADDOCK_API paddock_request paddock_release(paddock_client *client);

/* Holds at a public station to work on the job of the player `starter`. */
PADDOCK_API paddock_request paddock_help_craft(paddock_client *client, uint32_t station,
                                               uint64_t starter);

/* A page of the leaderboard. `cursor` is NULL for the top, or the last page's `next_cursor`. */
PADDOCK_API paddock_request paddock_fetch_leaderboard(paddock_client *client, const char *cursor);

/* Indices are those of the "inventory" view as it is now, or for withdrawing and rearranging those
 * of the "container" view, which paddock_interact fills. If it has changed since, nothing happens
 * and the code is "stale_version". Each moves as much of `count` as the stack has and as fits. */
PADDOCK_API paddock_request paddock_drop(paddock_client *client, int32_t index, int32_t count);
PADDOCK_API paddock_request paddock_deposit(paddock_client *client, int32_t index, int32_t count);
PADDOCK_API paddock_request paddock_withdraw(paddock_client *client, int32_t index, int32_t count);
PADDOCK_API paddock_request paddock_container_swap(paddock_client *client, int32_t from,
                                                   int32_t to);
PADDOCK_API paddock_request paddock_container_move(paddock_client *client, int32_t from,
                                                   int32_t to);
PADDOCK_API paddock_request paddock_container_merge(paddock_client *client, int32_t from,
                                                    int32_t to);
PADDOCK_API paddock_request paddock_container_split(paddock_client *client, int32_t index,
                                                    int32_t count);
PADDOCK_API paddock_request paddock_close_container(paddock_client *client);

/* Uses one from that stack of the bag, on the player or on their partner, as the item says. It is
 * done once its effects have begun. After a hit it ends with "interrupted", and nothing is spent.
 */
PADDOCK_API paddock_request paddock_use_item(paddock_client *client, int32_t index);

PADDOCK_API paddock_request paddock_craft(paddock_client *client, uint32_t station,
                                          const char *recipe, int32_t units);
PADDOCK_API paddock_request paddock_close_menu(paddock_client *client);
PADDOCK_API paddock_request paddock_accept_quest(paddock_client *client, const char *quest);
PADDOCK_API paddock_request paddock_turn_in_quest(paddock_client *client, const char *quest);
PADDOCK_API paddock_request paddock_switch_weapon(paddock_client *client, int32_t step);
PADDOCK_API paddock_request paddock_respawn(paddock_client *client);

/* To a travel stone that the player has activated with paddock_interact. To another map, the client
 * joins again. */
PADDOCK_API paddock_request paddock_fast_travel(paddock_client *client, const char *stone);

/* ---- Building ----
 *
 * A structure is a grid of 3 m cubes, in whose frame north is +Z and east is +X. The client holds
 * the pieces within 80 m and some beyond, and the character, rays and prompts meet them. A piece's
 * id is a target like an entity's. Texts last until the next update. */

typedef int32_t paddock_side;
enum { PADDOCK_NORTH, PADDOCK_EAST, PADDOCK_SOUTH, PADDOCK_WEST };

typedef struct {
    int32_t x;
    int32_t level;
    int32_t z;
} paddock_cell;

/* Upright, and turned by its piece's `yaw`. */
typedef struct {
    paddock_vec3 position; /* the middle of its underside */
    paddock_vec3 extent;   /* its whole width, height and depth */
} paddock_box;

enum { PADDOCK_PIECE_BOX_LIMIT = 8 };

typedef struct {
    size_t size;
    uint32_t id;
    uint32_t structure;
    const char *type;  /* its key among the pack's "pieces" */
    const char *shape; /* "foundation", "floor", "roof", "wall", "window", "doorway", "door",
                          "stairs" or "furniture" */
    const char *material;
    paddock_vec3 position; /* the middle of a slab's top, or of any other piece's foot */
    float yaw;             /* a wall runs across it, and stairs climb along it */
    paddock_cell cell;
    paddock_side side; /* a wall's is north or east: the others belong to the next cell */
    paddock_box boxes[PADDOCK_PIECE_BOX_LIMIT]; /* what is solid; of a door, while it is shut */
    uint32_t box_count;
    float hp;
    float max_hp;
    int32_t support; /* it needs at least 1 */
    int32_t max_support;
    uint64_t owner;   /* the structure's, as a player's id */
    bool shared;      /* with the owner's group */
    bool has_access;  /* this player may build on it, take it down and use it */
    bool open_to_all; /* of a door, a chest or a station */
    bool open;        /* of a door */
} paddock_piece;

/* Each in turn from a cursor of 0, or by its id. */
PADDOCK_API bool paddock_next_piece(const paddock_client *client, size_t *cursor,
                                    paddock_piece *piece);
PADDOCK_API bool paddock_find_piece(const paddock_client *client, uint32_t id,
                                    paddock_piece *piece);

/* It rises when any piece comes, goes or changes: until then, keep what you have made of them. */
PADDOCK_API uint64_t paddock_pieces_version(const paddock_client *client);

/* The piece that the camera's ray ends on, within about a builder's reach, or 0. */
PADDOCK_API uint32_t paddock_pick_piece(const paddock_client *client, const paddock_camera *camera);

/* How many others would fall if this piece went. */
PADDOCK_API uint32_t paddock_count_falling(paddock_client *client, uint32_t piece);

/* Without a `structure`, a first foundation or furniture goes at `position`. With one, the piece
 * goes in `cell`: a wall on that `side`, and stairs climbing toward it. */
typedef struct {
    size_t size;
    const char *piece; /* its key */
    paddock_vec3 position;
    float yaw;
    uint32_t structure;
    paddock_cell cell;
    paddock_side side;
} paddock_placement;

/* Snaps a piece to where the camera points. It faces the camera's way, plus `turn`. False unless
 * the client is playing and the pack has that key. */
PADDOCK_API bool paddock_aim_placement(const paddock_client *client, const char *piece,
                                       const paddock_camera *camera, float turn,
                                       paddock_placement *placement);

/* The code that building it now would end with, or "", by the server's own rules. Only the server
 * knows the limits on pieces and what scripts allow. `ghost` is the piece as it would stand, with
 * no id, and with no boxes if the placement names no place. The code lasts for good. */
PADDOCK_API const char *paddock_preview(const paddock_client *client,
                                        const paddock_placement *placement, paddock_piece *ghost);

/* These are durable. A build's `data` has the piece's `id`, `structure` and `support`; the piece
 * itself may come an update later. With `force`, what a piece alone carries comes down too. */
PADDOCK_API paddock_request paddock_build(paddock_client *client,
                                          const paddock_placement *placement);
PADDOCK_API paddock_request paddock_demolish(paddock_client *client, uint32_t piece, bool force);
PADDOCK_API paddock_request paddock_repair(paddock_client *client, uint32_t piece);

/* "everyone" opens that door, chest or station to all. "owner" or "group" ends that, and sets who
 * has access to its whole structure. */
PADDOCK_API paddock_request paddock_set_access(paddock_client *client, uint32_t piece,
                                               const char *access);

/* ---- Scripts ----
 *
 * What a script sends is the PADDOCK_EVENT_WORLD named "script". Its record has the script's `name`
 * for it, and its `data` as JSON text. An entity of the kind "object" is used with paddock_interact
 * and paddock_cancel_job, and its prompt's `action` is the script's own text. */

/* `args_json` is an object of up to 1,780 bytes, or NULL. A refusal's code may be the script's
 * own. It is durable: after a lost connection it gets the outcome of its first transaction. */
PADDOCK_API paddock_request paddock_command(paddock_client *client, const char *name,
                                            const char *args_json);

/* Sets a key of the pack's "data" that has `client_writes`, by REST. NULL deletes the value. */
PADDOCK_API paddock_request paddock_set_data(paddock_client *client, const char *key,
                                             const char *value_json);

typedef struct {
    size_t size;
    const char *key;
    const char *json;
} paddock_data;

/* A player's data, from a cursor of 0 or by key: their own, and what others in view show to
 * everyone. A key with no value gives "". The texts last until the next update. */
PADDOCK_API bool paddock_next_data(const paddock_client *client, uint32_t entity, size_t *cursor,
                                   paddock_data *data);
PADDOCK_API const char *paddock_find_data(const paddock_client *client, uint32_t entity,
                                          const char *key);

/* One value of such a JSON text, by a path as paddock_content_text takes: "wares/0/price", or ""
 * for the whole. Each call parses the text. What it gives lasts until the next update. */
PADDOCK_API const char *paddock_json_text(const paddock_client *client, const char *json,
                                          const char *path);
PADDOCK_API double paddock_json_number(const paddock_client *client, const char *json,
                                       const char *path);
PADDOCK_API size_t paddock_json_count(const paddock_client *client, const char *json,
                                      const char *path);

/* ---- Partners ----
 *
 * The "party" view and event list the party. A creature there does not say how it came: the events
 * "captured", "hatched" and "trade" do. */

/* An index into the party's `pals`, which counts the steps that the server has yet to confirm. It
 * is -1 without any creature. A `step` is 1 or -1. */
PADDOCK_API int32_t paddock_selected_pal(const paddock_client *client);
PADDOCK_API paddock_request paddock_select_pal(paddock_client *client, int32_t step);

/* Brings the selected creature out, or recalls it if it is out. */
PADDOCK_API paddock_request paddock_summon(paddock_client *client);

/* Done once the partner has come. From then until the release, paddock_attack fires its skill. */
PADDOCK_API paddock_request paddock_hold_partner_skill(paddock_client *client, bool held);

/* Has the partner gather `item` for the container `store`. Its entity's `count` is its load. */
PADDOCK_API paddock_request paddock_order_work(paddock_client *client, const char *item,
                                               uint32_t store, bool hurry);
PADDOCK_API paddock_request paddock_stop_work(paddock_client *client);

/* ---- Individuals, evolution and breeding ----
 *
 * An owned creature's record has its `sex`, `talents` and `traits`. Of any other, a client knows
 * the sex and the traits. The "party" view also lists the `eggs`, and each that hatches is the
 * `data` of a PADDOCK_EVENT_WORLD named "hatched". Keys last until the next update. */

typedef struct {
    size_t size;
    const char *key; /* among the pack's "traits" */
} paddock_trait;

/* Those of a creature in view, from a cursor of 0. */
PADDOCK_API bool paddock_next_trait(const paddock_client *client, uint32_t entity, size_t *cursor,
                                    paddock_trait *trait);

typedef struct {
    const char *item;
    int32_t count;
} paddock_item_count;

/* Its array lasts until the next update. */
typedef struct {
    size_t size;
    const char *into; /* a species */
    int32_t level;    /* that the creature needs */
    const paddock_item_count *cost;
    size_t cost_count;
    bool affordable; /* the bag holds the cost */
} paddock_evolution;

/* What a species can evolve into, from a cursor of 0. */
PADDOCK_API bool paddock_next_evolution(const paddock_client *client, const char *species,
                                        size_t *cursor, paddock_evolution *evolution);

/* The species that a pair of these two would give, or "" if they do not breed. */
PADDOCK_API const char *paddock_child_species(const paddock_client *client, const char *mother,
                                              const char *father);

/* Both are durable, and take creatures of the party or the box. With NULL for `into`, it is the
 * first evolution that the creature's level allows. A station to breed at has the prompt "breed".
 */
PADDOCK_API paddock_request paddock_evolve(paddock_client *client, uint64_t pal, const char *into);
PADDOCK_API paddock_request paddock_breed(paddock_client *client, uint32_t station, uint64_t mother,
                                          uint64_t father);

/* ---- Trade ----
 *
 * An invited player gets the PADDOCK_EVENT_WORLD named "trade_invitation". Once each has invited
 * the other, the "trade" view and event have the window: its `state`, its `revision`, and the
 * offers `mine` and `theirs`. It is "open" until it is "completed", or "cancelled" with a `code`.
 */

/* Invites the player whose entity that is. */
PADDOCK_API paddock_request paddock_trade(paddock_client *client, uint32_t target);

/* Replaces this side's offer. `pals` are the ids of creatures of the party or the box. */
PADDOCK_API paddock_request paddock_trade_offer(paddock_client *client,
                                                const paddock_item_count *items, size_t item_count,
                                                const uint64_t *pals, size_t pal_count);

/* Give the `revision` that the player has had time to see, which may not be the latest: if the
 * offers have changed since, the code is "stale_version". */
PADDOCK_API paddock_request paddock_trade_accept(paddock_client *client, int64_t revision);

/* Closes the window, unless both have accepted, or withdraws the player's invitations. */
PADDOCK_API paddock_request paddock_trade_cancel(paddock_client *client);

/* ---- REST ----
 *
 * A call that gets no clear answer is repeated for half a minute under one Idempotency-Key. A
 * change that has none by then ends with "outcome_unknown". The reply is the `data` of its event.
 */

/* `name` is "me", "inventory", "pals", "map", "dungeons", "dex", "leaderboard", "quests", "data",
 * or another route's name in the SDK reference. The second takes its parameters as JSON. */
PADDOCK_API paddock_request paddock_fetch(paddock_client *client, const char *name);
PADDOCK_API paddock_request paddock_fetch_json(paddock_client *client, const char *name,
                                               const char *json);

/* Indices are those of the "inventory" view as it is now. If the server's bag has changed since,
 * nothing happens and the code is "stale_version". `slot` may be NULL to equip. */
PADDOCK_API paddock_request paddock_bag_swap(paddock_client *client, int32_t from, int32_t to);
PADDOCK_API paddock_request paddock_bag_move(paddock_client *client, int32_t from, int32_t to);
PADDOCK_API paddock_request paddock_bag_merge(paddock_client *client, int32_t from, int32_t to);
PADDOCK_API paddock_request paddock_bag_split(paddock_client *client, int32_t index, int32_t count);
PADDOCK_API paddock_request paddock_bag_discard(paddock_client *client, int32_t index,
                                                int32_t count);
PADDOCK_API paddock_request paddock_equip(paddock_client *client, int32_t index, const char *slot);
PADDOCK_API paddock_request paddock_unequip(paddock_client *client, const char *slot);

/* On one of the pack's "levels/stat_choices", for good. The reply is the "progress" view. */
PADDOCK_API paddock_request paddock_spend_points(paddock_client *client, const char *stat,
                                                 int32_t points);

/* The reply of each is the quest log. Only a quest without a giver can be accepted anywhere. */
PADDOCK_API paddock_request paddock_accept_quest_anywhere(paddock_client *client,
                                                          const char *quest);
PADDOCK_API paddock_request paddock_abandon_quest(paddock_client *client, const char *quest);
PADDOCK_API paddock_request paddock_track_quest(paddock_client *client, const char *quest,
                                                bool tracked);

/* Claims a ready reward tier, from 0. The reply is the species' entry in the dex. */
PADDOCK_API paddock_request paddock_claim_tier(paddock_client *client, const char *species,
                                               int32_t tier);

/* One page of the storage box: `cursor` is 0, or the `next_cursor` of the page before. */
PADDOCK_API paddock_request paddock_fetch_pal_box(paddock_client *client, uint64_t cursor);

/* Leave out, as zero or NULL, whatever does not matter. */
typedef struct {
    size_t size;
    uint64_t cursor; /* the `next_cursor` of the page before, of the same query */
    int32_t limit;   /* 50 unless given; a full box fits one page */
    /* "id", "species", "sex"; or, highest first, "level", "hp", "attack", "defence", "talents"
     * (their sum) or "traits" (their number). */
    const char *sort;
    bool reverse;
    const char *species;
    const char *sex;
    const char *traits; /* keys with commas between, of which a creature must have all */
    int32_t min_level;
    int32_t max_level;
    int32_t min_hp; /* these three are talents */
    int32_t min_attack;
    int32_t min_defence;
} paddock_box_query;

/* The same, sorted and filtered. */
PADDOCK_API paddock_request paddock_search_pal_box(paddock_client *client,
                                                   const paddock_box_query *query);

/* `pal` is a creature's `id`. The reply of each is the party. */
PADDOCK_API paddock_request paddock_deposit_pal(paddock_client *client, uint64_t pal);
PADDOCK_API paddock_request paddock_withdraw_pal(paddock_client *client, uint64_t pal);
PADDOCK_API paddock_request paddock_release_pal(paddock_client *client, uint64_t pal);
PADDOCK_API paddock_request paddock_rename_pal(paddock_client *client, uint64_t pal,
                                               const char *name);

/* Any command or REST change by its name, with its fields as a JSON object, for scripts:
 * paddock_send_json(client, "split", "{\"index\": 0, \"count\": 5}"). */
PADDOCK_API paddock_request paddock_send_json(paddock_client *client, const char *name,
                                              const char *json);

/* ---- Players and identities ----
 *
 * An account has players in each of its worlds, and paddock_fetch lists them as "players". */

/* Leaves the world, and joins as that player of the account from then on: 0 for its first in
 * "main". It takes effect as it is done, with the "me" reply, and a refusal changes nothing. A REST
 * call is always made as the player that the client had when it was given. */
PADDOCK_API paddock_request paddock_play(paddock_client *client, uint64_t player_id);

/* Leaves the world at once, and is PADDOCK_IDLE. It ends the texts and arrays of entities, as an
 * update would. */
PADDOCK_API void paddock_stop_playing(paddock_client *client);

/* The reply has the `player_id`. Renaming is for the player that the client has. */
PADDOCK_API paddock_request paddock_create_player(paddock_client *client, const char *world,
                                                  const char *name);
PADDOCK_API paddock_request paddock_rename_player(paddock_client *client, const char *name);

/* Each adds a way to sign in to the account. The reply lists them all, as "identities" does. */
PADDOCK_API paddock_request paddock_add_password(paddock_client *client, const char *name,
                                                 const char *password);
PADDOCK_API paddock_request paddock_add_device(paddock_client *client, const char *device_id);
PADDOCK_API paddock_request paddock_add_steam(paddock_client *client, const char *ticket);
PADDOCK_API paddock_request paddock_add_oidc(paddock_client *client, const char *id_token);

/* Removing the password needs it; else give NULL. Before you remove what this client signs in with,
 * give it another with paddock_set_credentials. */
PADDOCK_API paddock_request paddock_remove_identity(paddock_client *client, uint64_t id,
                                                    const char *password);

/* The account's other sessions end. A client that signs in by password takes up the new one. */
PADDOCK_API paddock_request paddock_change_password(paddock_client *client,
                                                    const char *old_password, const char *password);

/* ---- Worlds ----
 *
 * A `world` is a world's id, such as "main". paddock_fetch lists the account's as "worlds". Most of
 * these reply with the world, whose `player_id` is for paddock_play. None needs the client to play.
 */

/* `settings_json` is an object such as {"xp_rate": 2}. To create a world it may be NULL. */
PADDOCK_API paddock_request paddock_create_world(paddock_client *client, const char *name,
                                                 const char *settings_json);
PADDOCK_API paddock_request paddock_join_world(paddock_client *client, const char *invite);
PADDOCK_API paddock_request paddock_join_open_world(paddock_client *client, const char *world);
PADDOCK_API paddock_request paddock_leave_world(paddock_client *client, const char *world);
PADDOCK_API paddock_request paddock_fetch_world(paddock_client *client, const char *world);

/* `cursor` is 0, or the `next_cursor` of the page before. */
PADDOCK_API paddock_request paddock_fetch_world_members(paddock_client *client, const char *world,
                                                        uint64_t cursor);

/* The rest are for a world's owner. */
PADDOCK_API paddock_request paddock_rename_world(paddock_client *client, const char *world,
                                                 const char *name);
PADDOCK_API paddock_request paddock_change_world_settings(paddock_client *client, const char *world,
                                                          const char *settings_json);
PADDOCK_API paddock_request paddock_replace_invite(paddock_client *client, const char *world);
PADDOCK_API paddock_request paddock_remove_member(paddock_client *client, const char *world,
                                                  uint64_t player_id);
PADDOCK_API paddock_request paddock_ban_member(paddock_client *client, const char *world,
                                               uint64_t player_id);
PADDOCK_API paddock_request paddock_unban_member(paddock_client *client, const char *world,
                                                 uint64_t player_id);
PADDOCK_API paddock_request paddock_transfer_world(paddock_client *client, const char *world,
                                                   uint64_t player_id);
PADDOCK_API paddock_request paddock_delete_world(paddock_client *client, const char *world);
PADDOCK_API paddock_request paddock_restore_world(paddock_client *client, const char *world);

/* ---- Chat and groups ----
 *
 * A message is the PADDOCK_EVENT_WORLD named "chat", with its `channel`, `from`, `name` and `text`.
 * Show that as plain text: it is another player's. */

/* `channel` is "near", "world", "group" or "direct". `to` is the player for "direct", and else 0.
 * `text` has 1 to 300 code points. */
PADDOCK_API paddock_request paddock_say(paddock_client *client, const char *channel,
                                        const char *text, uint64_t to);

/* A page of any channel but "near", the newest first. `cursor` is 0, or the last `next_cursor`. */
PADDOCK_API paddock_request paddock_fetch_messages(paddock_client *client, const char *channel,
                                                   uint64_t cursor);

/* `message` is its `id`, and `reason` may be NULL. */
PADDOCK_API paddock_request paddock_report_message(paddock_client *client, uint64_t message,
                                                   const char *reason);

/* Each is for that player's whole account. paddock_fetch lists them as "blocks". */
PADDOCK_API paddock_request paddock_block(paddock_client *client, uint64_t player_id);
PADDOCK_API paddock_request paddock_unblock(paddock_client *client, uint64_t player_id);

/* The "group" view has the player's group and their invitations, each with the id that these take.
 * Fetching a group gives its members, with who is online and where. */
PADDOCK_API paddock_request paddock_create_group(paddock_client *client, const char *name);
PADDOCK_API paddock_request paddock_fetch_group(paddock_client *client, uint64_t group);
PADDOCK_API paddock_request paddock_join_group(paddock_client *client, uint64_t group);
PADDOCK_API paddock_request paddock_decline_invitation(paddock_client *client, uint64_t group);
PADDOCK_API paddock_request paddock_leave_group(paddock_client *client, uint64_t group);

/* Officers invite and remove. The leader also does the rest. */
PADDOCK_API paddock_request paddock_invite_to_group(paddock_client *client, uint64_t group,
                                                    uint64_t player_id);
PADDOCK_API paddock_request paddock_remove_from_group(paddock_client *client, uint64_t group,
                                                      uint64_t player_id);
PADDOCK_API paddock_request paddock_promote_in_group(paddock_client *client, uint64_t group,
                                                     uint64_t player_id);
PADDOCK_API paddock_request paddock_demote_in_group(paddock_client *client, uint64_t group,
                                                    uint64_t player_id);
PADDOCK_API paddock_request paddock_transfer_group(paddock_client *client, uint64_t group,
                                                   uint64_t player_id);
PADDOCK_API paddock_request paddock_disband_group(paddock_client *client, uint64_t group);

/* ---- Engines' axes and units ----
 *
 *              Our x, y, z are its   Lengths       An aim's yaw and pitch are its
 *     Unreal   -Y, Z, X              centimetres   FRotator's Yaw and Pitch, in degrees
 *     Unity    -x, y, z              metres        eulerAngles.y and .x, in degrees
 *     Godot    x, y, z               metres        rotation.y and .x of a model that faces +Z
 *
 * Nothing is mirrored on screen, so triangles stay counter-clockwise: swap two indices of each for
 * an engine that wants them clockwise. Convert a velocity or a mesh's vertex as a position, and a
 * lone yaw as an aim. */

typedef int32_t paddock_engine;
enum { PADDOCK_ENGINE_GODOT, PADDOCK_ENGINE_UNITY, PADDOCK_ENGINE_UNREAL };

PADDOCK_API float paddock_units_per_metre(paddock_engine engine);
PADDOCK_API paddock_vec3 paddock_position_to_engine(paddock_engine engine, paddock_vec3 position);
PADDOCK_API paddock_vec3 paddock_position_from_engine(paddock_engine engine, paddock_vec3 position);
PADDOCK_API paddock_vec3 paddock_direction_to_engine(paddock_engine engine, paddock_vec3 direction);
PADDOCK_API paddock_vec3 paddock_direction_from_engine(paddock_engine engine,
                                                       paddock_vec3 direction);
PADDOCK_API paddock_quat paddock_rotation_to_engine(paddock_engine engine, paddock_quat rotation);
PADDOCK_API paddock_quat paddock_rotation_from_engine(paddock_engine engine, paddock_quat rotation);
PADDOCK_API paddock_aim paddock_aim_to_engine(paddock_engine engine, paddock_aim aim);
PADDOCK_API paddock_aim paddock_aim_from_engine(paddock_engine engine, paddock_aim aim);

#pragma pop_macro("PADDOCK_API")

#ifdef __cplusplus
}
#endif
