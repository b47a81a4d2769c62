/* What the user asked of `paddock up`. */
#pragma once

#include "core/arena.h"

enum { SIM_NODE_LIMIT = 32 };

typedef struct {
    const char *data;
    const char *content;
    const char *database_url; /* NULL for a private cluster */
    const char *postgres_bin; /* NULL to look for it */
    const char *bind;
    const char *admin_bind;
    const char *advertise; /* NULL to leave it to the gateway */
    bool allow_plain_http;
    int port;
    int sim_nodes;
    int bots;
    int log_level;
    const char *programs; /* the folder that holds this executable and the servers */
} Settings;

/* Exits on --help or a bad flag. */
Settings settings_parse(int count, char **arguments, Arena *arena);

int settings_admin_port(const Settings *settings);

/* Where this machine reaches the two ports: "http://127.0.0.1:7480". */
const char *settings_rest_url(const Settings *settings, Arena *arena);
const char *settings_admin_url(const Settings *settings, Arena *arena);
