/* Between a pack's scripts and those outside the zone: clients, and admins. */
#pragma once

#include "messages/data.h"
#include "messages/method.h"

enum {
    COMMAND_ARGUMENTS_LIMIT = 1780, /* bytes of JSON, which fit a command with any name */
    SCRIPT_HANDLER_LIMIT = 4096,
    SCRIPT_ERROR_LIMIT = 32, /* different ones that a zone keeps */
    SCRIPT_TRACEBACK_LIMIT = 4096,
    OBJECT_REACH_LIMIT_M = 20,
    OBJECT_HOLD_LIMIT_S = 600,
};

/* SCRIPT-3: `args` is an object, or left out. */
RECORD(ScriptCommand,
       (1, TEXT, name, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, args, .is_json = true, .optional = true, .max = COMMAND_ARGUMENTS_LIMIT));

RECORD(ScriptEvent,
       (1, TEXT, name, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, data, .is_json = true, .max = DATA_VALUE_LIMIT));

/* DATA-1: all that this client may know of a player's data. It replaces what came before. */
RECORD(EntityData,
       (1, ENTITY, entity),
       (2, LIST(DataEntry), data, DATA_MAP));

RECORD(HandlerView,
       (1, TEXT, name, .doc = "Such as \"on join\", \"command buy\" or \"timer\"."),
       (2, TEXT, file),
       (3, INT, line),
       (4, LONG, calls),
       (5, LONG, errors),
       (6, REAL, seconds, .doc = "In all its calls together, without their waits."));

RECORD(ScriptErrorView,
       (1, TEXT, handler),
       (2, TEXT, file),
       (3, INT, line),
       (4, TEXT, message, .max = 512),
       (5, TEXT, traceback, .max = SCRIPT_TRACEBACK_LIMIT, .doc = "Of its first time, or empty."),
       (6, LONG, count),
       (7, LONG, at_ms, .doc = "Its latest time."));

/* Since the zone last loaded its scripts. */
RECORD(ScriptReport,
       (1, LONG, memory_bytes),
       (2, LIST(HandlerView), handlers, .max = SCRIPT_HANDLER_LIMIT),
       (3, LIST(ScriptErrorView), errors, .max = SCRIPT_ERROR_LIMIT, .doc = "Latest first."),
       (4, INT, timers),
       (5, INT, queued, .doc = "Handlers that wait for a tick with instructions to spare."),
       (6, INT, waiting, .doc = "Calls that wait for a service."));

/* The envelope's fence names the zone. */
METHOD(sim, get_scripts, METHOD_QUERY, Nothing, ScriptReport);
