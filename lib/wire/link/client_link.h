/* The client's end of all that runs inside payloads, as docs/reference/replication.md specifies it.
 * Pure: the caller carries the payloads and supplies the time. Any bytes at all may be fed to it.
 *
 * Each frame: receive every payload that came, then read the events. Each tick, and at least once a
 * second when idle: queue an input, write a payload and send it. */
#pragma once

#include "messages/commands.h"
#include "messages/events.h"
#include "messages/movement.h"
#include "wire/snapshot/replica.h"

typedef struct ClientLink ClientLink;

/* What one payload brought. */
typedef struct {
    bool new_presence; /* the link started afresh: inputs, commands, events and entities are gone */
    bool snapshot;     /* the tick, the own state and the entities are newer than before */
    bool malformed;    /* some or all of it was dropped */
} LinkNews;

/* One link serves one session: make another after a new handshake. */
ClientLink *client_link_create(void);
void client_link_destroy(ClientLink *link);

/* `now_s` is any clock that never steps back. The server's first payload brings the presence, and
 * until then nothing can be queued or written. */
LinkNews client_link_receive(ClientLink *link, Bytes payload, double now_s);

/* Numbers the input, from 1 in each presence, and returns that `sequence`; 0 with no presence.
 * The last few ride in every payload until a snapshot says that the server has used them. */
uint32_t client_link_queue_input(ClientLink *link, PlayerInput input);

/* Copies the command, which arrives once and in order unless the presence ends first. False with no
 * presence, for a frame outside its limits, or while 32 KiB are waiting. */
bool client_link_queue_command(ClientLink *link, const CommandFrame *command);

/* Replaces the contents of `payload` with at most `size_limit` bytes, which must be at least 700.
 * False, with nothing to send, while there is no presence. One Buffer can serve many links. */
bool client_link_write(ClientLink *link, double now_s, size_t size_limit, Buffer *payload);

/* The next event, with its body in `arena`; false when there is none. Events that are left unread
 * hold up later ones, and in the end the server closes the session. */
bool client_link_next_event(ClientLink *link, Arena *arena, EventFrame *event);

/* Of the newest snapshot: 0, NULL and empty before the first. The entities include the player's
 * own. Their `kind` and `action` may be numbers that only a newer release knows. A snapshot can
 * overtake a lost EVENT_JOINED. */
Tick client_link_tick(const ClientLink *link);
const OwnState *client_link_own_state(const ClientLink *link);
const Replica *client_link_entities(const ClientLink *link);
