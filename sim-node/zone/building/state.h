/* What the files of this folder share. */
#pragma once

#include "building/plan.h"
#include "sim-node/zone/building/structures.h"
#include "sim-node/zone/players/player.h"

typedef enum {
    CHANGE_BUILD,
    CHANGE_DEMOLISH,
    CHANGE_REPAIR,
    CHANGE_ACCESS,
    CHANGE_REMOVE,  /* by an admin */
    CHANGE_ABANDON, /* its owner is erased, or has long been away */
    CHANGE_KIND_COUNT,
} ChangeKind;

/* Something that is to be stored. It is judged when its structure is next free. */
typedef struct {
    ChangeKind kind;
    CommandTicket ticket; /* zeroed unless a player asks */
    uint64_t request_id;  /* 0 unless an admin does */
    uint32_t piece;       /* by number; 0 for the whole structure */
    union {
        struct {
            BuildOrder order; /* without its key, which a reload would free */
            uint32_t type;
        } build;
        bool force;
        double hp_repaired;
        OpenTo access;
        StructureOwner absent;
    };
} Change;

typedef ARRAY(uint32_t) PieceNumbers;

/* One op at a time is under way for it, so the store only ever holds a state that the zone had. */
typedef struct {
    Structure base;
    uint32_t newest_piece;
    bool is_listed; /* among the zone's `unsettled` */
    bool is_busy;
    Change current; /* while it is busy */
    ARRAY(Change) queue;
    PiecePlan plan;       /* of the piece that is being stored */
    PieceNumbers going;   /* are being taken down */
    PieceNumbers broken;  /* have no HP, and still stand */
    PieceNumbers fallen;  /* are gone here, but not yet from the store */
    PieceNumbers unsaved; /* whose HP or door has changed */
    Tick save_at;
    Tick retry_at;
} ZoneStructure;

typedef struct {
    Piece base;
    uint64_t builder;
    uint64_t durable_id;
    bool is_unsaved; /* these two say that its structure lists it */
    bool is_broken;
} ZonePiece;

typedef struct {
    Building building;
    uint32_t last_number;
    size_t left_out;  /* stored pieces that have no place here */
    Map with_object;  /* each ZonePiece whose type has one, by number */
    uint64_t history; /* a hash of every change */
    ARRAY(ZoneStructure *) unsettled;
    ARRAY(const PiecePlan *) reserved;
} Structures;

static inline ZoneStructure *zone_structure(Structure *structure)
{
    return (ZoneStructure *)structure;
}

static inline ZonePiece *zone_piece(Piece *piece)
{
    return (ZonePiece *)piece;
}

static inline bool structure_admits(const Structure *structure, const Player *player)
{
    return player_has_access(player, structure->owner, structure->is_shared);
}

/* structures.c: what stands. Each change is published. */

Structures *structures_of(const Zone *zone);
ZoneStructure *structures_add(Zone *zone, const StoredStructure *stored);

/* For one that has no piece. */
void structures_remove(Zone *zone, ZoneStructure *structure);

/* NULL, with a warning, for one that this pack or its structure has no place for. */
Piece *pieces_add(Zone *zone, const StoredPiece *stored);
void pieces_remove(Zone *zone, PieceList pieces, bool shatter);
void piece_publish_change(Zone *zone, const Piece *piece);

/* Lets actors, bodies and paths know that its solids have come or gone. */
void piece_note_solids(Zone *zone, const Piece *piece);

/* changes.c: each structure's queue. */

/* Its ticket or request is answered, now or later. */
void change_submit(Zone *zone, Structure *target, Change change);

/* After a change to its HP or its door: it is saved within 2 s. */
void piece_touch(Zone *zone, Piece *piece);

/* With no HP left, it goes when its structure is next free. */
void piece_hurt(Zone *zone, Piece *piece, double amount);

/* Sends the op of the structure's `current` change. The reply's `state` is the structure. */
Refusal change_send(Zone *zone, ZoneStructure *structure, ZoneCall call);

/* For the reply's handler: frees the structure, and answers the change. */
void change_finish(Zone *zone, const CallReply *reply, Done done);

/* Takes down these pieces, each with a refund of its share of HP. */
Refusal change_send_removal(Zone *zone, ZoneStructure *structure, PieceList pieces, ZoneCall call);

/* Stores an owner and sharing, and one piece's state unless that is NULL. */
Refusal change_send_states(Zone *zone, ZoneStructure *structure, StructureState state,
                           PieceState *piece, CallReplyHandler *on_reply);

/* Each judges the structure's `current` change. One that accepts has sent it, or answered it. */
typedef Refusal ChangeStarter(Zone *zone, ZoneStructure *structure, Player *player);
ChangeStarter build_start, demolish_start, repair_start, access_start; /* commands.c */
ChangeStarter removal_start, abandonment_start;                        /* removals.c */
