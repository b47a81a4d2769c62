/* What is behind the two public handles. */
#pragma once

#include "client/src/commands.h"
#include "client/src/inbox.h"
#include "client/src/pack_store.h"
#include "client/src/pack_sync.h"
#include "client/src/platform.h"
#include "client/src/presence.h"
#include "client/src/rest.h"
#include "client/src/session.h"
#include "rules/score.h"

struct paddock_context {
    Web *web;
    SocketSet *sockets;
    char *udp_host; /* with `udp_port`, in place of what is advertised; or NULL */
    int udp_port;
    PackStore *packs;
    ARRAY(paddock_client *) clients;
    double now;     /* as the latest update began */
    Arena scratch;  /* lasts until the next update */
    Buffer payload; /* being sent */
};

struct paddock_client {
    paddock_context *context;
    Account account;
    uint64_t player_id; /* that it plays as, or 0 for the one that signing in gives */
    RestCall *calls;
    Pack *pack; /* that of its zone, or NULL before the first join */
    PackSync pack_sync;
    Session session;
    ClientPresence presence;
    PendingCommands commands;
    Inbox inbox;
    ScoreCounter score;
    paddock_input input;
    uint32_t buttons_pressed; /* since the last sample */
    uint64_t pieces_version;
    paddock_statistics statistics;
};
