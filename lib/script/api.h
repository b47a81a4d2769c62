/* All that a script can call, read and hear, described once. The bindings, the reference page and
 * the editor's annotations follow from these tables. Types are in the Lua language server's form.
 */
#pragma once

/* Where a function may be called. */
typedef enum {
    ACCESS_DECLARES, /* only as a file loads */
    ACCESS_ANYWHERE,
    ACCESS_READS,   /* in any handler */
    ACCESS_CHANGES, /* not in one that only answers a question, as those of paddock.before do */
    ACCESS_WAITS,   /* the same, and the handler stands still until a service has answered */
} ScriptAccess;

/* clang-format off */

/* Each row: owner, name, access, parameters, results, and what it does. The C function is
 * bind_OWNER_NAME. These need no zone: */
#define SCRIPT_OWN_FUNCTIONS(ROW) \
    ROW(paddock, on, DECLARES, "hook: string, handler: function", "", \
        "Calls the handler after each such event.") \
    ROW(paddock, before, DECLARES, "hook: string, handler: function", "", \
        "Asks the handler before each such event. It may change or refuse it.") \
    ROW(paddock, command, DECLARES, \
        "name: string, arguments: table<string, Argument>, " \
        "handler: fun(player: Player, args: table): any, any", "", \
        "Adds a player command. The handler refuses it by returning a code, or false and a code.") \
    ROW(paddock, interactable, DECLARES, "type: string, use: Interactable", "", \
        "Gives a row of objects.json its use.") \
    ROW(paddock, after, ANYWHERE, "seconds: number, handler: function", "Timer", \
        "Calls the handler once, in the next tick at the soonest.") \
    ROW(paddock, every, ANYWHERE, "seconds: number, handler: function", "Timer", \
        "Calls it again and again. What a sleeping zone misses is not made up.") \
    ROW(paddock, content, ANYWHERE, "table: string, key?: string", "any", \
        "A copy of a row of the pack, or nil. Without a key: the table's keys, or all of " \
        "\"rules\" or \"levels\". A map comes without its ground and what stands on it.") \
    ROW(paddock, list, ANYWHERE, "items?: table", "table", \
        "Marks a table as a JSON array. An empty one is otherwise an object.") \
    ROW(paddock, log, ANYWHERE, "...: any", "", \
        "Writes a line to the sim-node's log, as print does.") \
    ROW(Timer, cancel, ANYWHERE, "", "", "It will not be called again.")

#define SCRIPT_ZONE_FUNCTIONS(ROW) \
    ROW(paddock, zone, READS, "", "{name: string, map: string}", "The zone that this state runs.") \
    ROW(paddock, settings, READS, "", "table", \
        "The world's settings, such as xp_rate and pvp, as GET /v1/worlds/{world} gives them.") \
    ROW(paddock, time, READS, "", "number", "The tick's time, in seconds since 1970.") \
    ROW(paddock, date, READS, "", "string", "The real date in UTC, as \"2031-05-01\".") \
    ROW(paddock, hour, READS, "", "number", "The world's time of day, from 0 up to 24.") \
    ROW(paddock, day, READS, "", "integer", "Counts the world's days, from midnight.") \
    ROW(paddock, players, READS, "", "Player[]", "Those in the zone.") \
    ROW(paddock, player, READS, "player_id: integer|string", "Player?", "One who is in the zone.") \
    ROW(paddock, entities, READS, "kind: string, type?: string", "Entity[]", \
        "All of a kind, such as \"object\", or of one type of it.") \
    ROW(paddock, near, READS, "place: Place, radius_m: number, kind?: string", "Entity[]", \
        "Those within up to 200 m, measured over the ground. The nearest comes first.") \
    ROW(paddock, ray, READS, "from: Place, to: Place", "RayHit?", \
        "The first ground, wall or thing that can be hit, on a line of up to 200 m. An entity " \
        "stands for its middle, and is not hit by a ray that it starts.") \
    ROW(paddock, spawn, CHANGES, \
        "kind: string, type: string, place: Place, particulars?: integer|Particulars", \
        "Entity?, string?", \
        "Makes a \"creature\", \"node\", \"prop\" or \"object\", or gives nil and a code. All " \
        "but creatures are saved with the zone. A number is a creature's level.") \
    ROW(paddock, broadcast, READS, "name: string, data?: any", "", \
        "Sends an event to every player in the zone.") \
    ROW(paddock, emit, CHANGES, "name: string, data?: any", "boolean, string?", \
        "Adds an event to the feed. It does not wait, and a crash may lose it.") \
    ROW(paddock, transact, WAITS, "changes: Transaction", "boolean, string?", \
        "A transaction that concerns only the world.") \
    ROW(paddock, world_data, WAITS, "key: string", "any", \
        "A value of the world's, or nil. Transactions change them.") \
    ROW(Entity, exists, READS, "", "boolean", "Whether it is still in the zone.") \
    ROW(Entity, distance, READS, "place: Place", "number", "In metres.") \
    ROW(Entity, effects, READS, "", "table<string, integer>", "The stacks of each that it has.") \
    ROW(Entity, attribute, READS, "key: string", "number?", "A stat or meter of attributes.json.") \
    ROW(Entity, data, READS, "key: string", "any", "A value of a player's or an object's, or nil.") \
    ROW(Entity, set_data, CHANGES, "key: string, value: any", "", \
        "Of an object. It is saved with the zone, so a crash can take it back by 5 s.") \
    ROW(Entity, hurt, CHANGES, "hp: number, by?: Entity", "", \
        "Takes HP from a character, as an effect does. The kill is credited to `by`.") \
    ROW(Entity, apply, CHANGES, "effect: string, by?: Entity", "boolean, string?", \
        "Puts an effect on a character.") \
    ROW(Entity, cure, CHANGES, "effect: string", "", "Ends one.") \
    ROW(Entity, set_meter, CHANGES, "key: string, value: number", "", \
        "Sets \"hp\", \"stamina\" or a meter of attributes.json.") \
    ROW(Entity, set_talents, CHANGES, "talents: Talents", "", \
        "Of a wild creature, which keeps its share of its HP.") \
    ROW(Entity, set_traits, CHANGES, "traits: (string|Trait)[]", "", \
        "Replaces a wild creature's traits with up to 4 others.") \
    ROW(Entity, teleport, CHANGES, "place: Place, yaw_degrees?: number", "", \
        "Moves a character within the zone.") \
    ROW(Entity, remove, CHANGES, "", "boolean, string?", \
        "As an admin does: what the map places comes back, and nobody is paid.") \
    ROW(Player, transact, WAITS, "changes: Transaction", "boolean, string?", \
        "All of it happens, or none. It works for one who has left, too.") \
    ROW(Player, send, READS, "name: string, data?: any", "", \
        "Sends their client an event, if they are here.") \
    ROW(Player, count, READS, "item: string", "integer", "How many are in the bag.") \
    ROW(Player, inventory, READS, "", "table", "As GET /v1/me/inventory gives it.") \
    ROW(Player, party, READS, "", "table", "As GET /v1/me/pals gives it.") \
    ROW(Player, pal, WAITS, "id: integer|string", "Pal?", "A creature of their party or box.") \
    ROW(Player, set_pal_talents, WAITS, "id: integer|string, talents: Talents", \
        "boolean, string?", "Of such a creature. It is stored apart from any transaction.") \
    ROW(Player, set_pal_traits, WAITS, "id: integer|string, traits: (string|Trait)[]", \
        "boolean, string?", "Replaces such a creature's traits with up to 4 others.") \
    ROW(Player, quests, READS, "", "table", "As GET /v1/me/quests gives it.") \
    ROW(Player, start_quest, WAITS, "quest: string", "boolean, string?", \
        "Accepts a quest for them, however far its giver is. Prerequisites apply.") \
    ROW(Player, signal, CHANGES, "signal: string, count?: integer", "boolean, string?", \
        "Advances the open quest objectives of the kind `script` that name it.")

/* Each row: name, type, and what it is. Once the entity has gone, only what names it is left. */
#define SCRIPT_ENTITY_FIELDS(ROW) \
    ROW(id, "integer", "As clients know it. A player has a new one for each visit.") \
    ROW(kind, "string", "\"player\", \"creature\", \"node\", \"prop\", \"object\" and so on.") \
    ROW(player_id, "integer?", "A player's own, for good; or that of a partner's owner.") \
    ROW(type, "string", "Its key in the pack.") \
    ROW(key, "string?", "An object's key in its map.") \
    ROW(name, "string?", "Of a player, or of a partner that has one.") \
    ROW(group, "string?", "The name of a player's group. Two groups may have the same.") \
    ROW(group_id, "integer?", "Of a player's group.") \
    ROW(position, "Position", "Of its feet.") \
    ROW(yaw_degrees, "number", "0 faces +Z, and 90 faces +X.") \
    ROW(hp, "number?", "0 for the dead.") \
    ROW(max_hp, "number?", "With its effects.") \
    ROW(stamina, "number?", "Of a character.") \
    ROW(level, "integer?", "Of a character.") \
    ROW(sex, "string?", "Of a creature: \"female\" or \"male\".") \
    ROW(talents, "Talents?", "Of a creature. This and `traits` are copies.") \
    ROW(traits, "Trait[]?", "Of a creature.") \
    ROW(mode, "integer?", "Of something that can be used.")

/* Each row: NAME, name, the handler's parameters, and when it is called. */
#define SCRIPT_ON_HOOKS(ROW) \
    ROW(START, "start", "", "The scripts have loaded: in a new zone, or after a reload.") \
    ROW(JOIN, "join", "player: Player", \
        "A client has entered the zone: by signing in, travelling or connecting again.") \
    ROW(LEAVE, "leave", "player: Player", "They have left. They can still be read in this tick.") \
    ROW(DEATH, "death", "player: Player, killer: Entity?", "A player has died.") \
    ROW(LEVEL, "level", "player: Player, level: integer, old_level: integer", "They gained a level.") \
    ROW(PICKUP, "pickup", "player: Player, item: string, count: integer, is_loot: boolean", \
        "They have picked up loot, or else what a player dropped.") \
    ROW(CRAFT, "craft", "player: Player, item: string, count: integer", \
        "They have collected a station's output.") \
    ROW(CAPTURE, "capture", "player: Player, creature: Victim, pal: Pal", \
        "The reveal has ended in a catch.") \
    ROW(EVOLUTION, "evolution", "player: Player, pal: Pal, old_species: string", \
        "A creature of theirs has evolved.") \
    ROW(BIRTH, "birth", "player: Player, pal: Pal", \
        "An egg of theirs has hatched. If they were away, it comes as they next join.") \
    ROW(TRADE, "trade", "player: Player, other: Player, gave: Offer, got: Offer", \
        "These two have traded. `player` invited first, and either may have left.") \
    ROW(QUEST, "quest", "player: Player, quest: string, state: string", \
        "A quest has become \"active\", \"ready\" or \"completed\".") \
    ROW(KILL, "kill", "players: Player[], creature: Victim", \
        "These players have earned a wild creature's kill.") \
    ROW(BREAK, "break", "player: Player, prop: string, position: Position", \
        "They are credited with breaking a prop.") \
    ROW(BUILD, "build", "player: Player, piece: string, position: Position", "They have placed it.") \
    ROW(DEMOLISH, "demolish", "player: Player, piece: string, position: Position, count: integer", \
        "They have taken it down: `count` pieces, with those that it carried.") \
    ROW(OBJECT_REMOVED, "object_removed", "object: Entity, last: RemovedObject", \
        "A spawned object has been removed, or a built one has gone with its piece. Not when the " \
        "zone unloads, moves or restarts.") \
    ROW(REGION, "region", "player: Player, region: string", "They have entered it.") \
    ROW(EFFECT_BEGAN, "effect_began", "character: Entity, effect: string", \
        "Not for a further stack, or an effect that is over at once.") \
    ROW(EFFECT_ENDED, "effect_ended", "character: Entity, effect: string", "It has ended.") \
    ROW(HOUR, "hour", "hour: integer", "The world's clock has come to another hour.") \
    ROW(CHAT, "chat", "player: Player, channel: string, text: string, to: integer?", \
        "Their message has been sent. `to` is the player_id of a direct one.")

#define SCRIPT_BEFORE_HOOKS(ROW) \
    ROW(DAMAGE, "damage", "target: Entity, amount: number, attacker: Entity?, effect: string?", \
        "A hit, or an effect, is about to take HP. Return another amount, or false.") \
    ROW(CAPTURE, "capture", "player: Player, creature: Entity, chance: number", \
        "A sphere has hit. Return another chance, from 0 to 1, or false.") \
    ROW(INTERACT, "interact", "player: Player, target: Entity", \
        "A hold is about to begin. Return a code, or false, to refuse it.") \
    ROW(BUILD, "build", "player: Player, piece: string, position: Position", \
        "The rules allow this piece there. Return a code, or false, to refuse it.") \
    ROW(DEMOLISH, "demolish", "player: Player, piece: string, position: Position", \
        "They are about to take a piece down. Return a code, or false, to refuse it.") \
    ROW(CHAT, "chat", "player: Player, channel: string, text: string, to: integer?", \
        "They are about to send a message. Return another text, or false and perhaps a code.") \
    ROW(TRADE, "trade", "player: Player, other: Player, gives: Offer, gets: Offer", \
        "Both have accepted. Return a code, or false, to cancel it.")

/* The members of what paddock.interactable takes. Each row: NAME, name, type, and what it is. */
#define SCRIPT_USE_PARTS(ROW) \
    ROW(PROMPT, prompt, "string|fun(object: Entity): string?", \
        "Up to 64 bytes for the client to show. With none, it cannot be used.") \
    ROW(REACH_M, reach_m, "number|fun(object: Entity): number", "3 if left out; up to 20.") \
    ROW(HOLD_S, hold_s, "number|fun(object: Entity): number", "0, at once, if left out.") \
    ROW(CANCEL_HOLD_S, cancel_hold_s, "number|fun(object: Entity): number?", \
        "The hold for `cancel`. If a function gives nil, there is nothing to cancel.") \
    ROW(MODE, mode, "integer|fun(object: Entity): integer", \
        "For the client to draw by. A change ends the holds on it.") \
    ROW(USABLE, usable, "fun(object: Entity, player: Player): any", \
        "Asked as a hold begins and ends. Return false or a code to refuse it.") \
    ROW(USE, use, "fun(object: Entity, player: Player): any, any", \
        "The hold is complete. It may refuse, as a command does.") \
    ROW(CANCEL, cancel, "fun(object: Entity, player: Player): any, any", \
        "As `use`, for the client's `cancel_job`.")

/* Other tables. Each row: its class, a member's name and type, and what that is. */
#define SCRIPT_MEMBERS(ROW) \
    ROW(Argument, type, "\"integer\"|\"number\"|\"string\"|\"boolean\"|\"entity\"|\"any\"", \
        "An entity is sent as its id, and is one in the zone.") \
    ROW(Argument, min, "number?", "The least value, or the fewest characters. Left out, 0.") \
    ROW(Argument, max, "number?", "The greatest value, or the most characters.") \
    ROW(Argument, one_of, "table?", "A string is one of this list's values, or this table's keys.") \
    ROW(Argument, optional, "boolean?", "It may be left out.") \
    ROW(Argument, default, "any", "It may be left out, and then has this value.") \
    ROW(Position, x, "number", "Metres.") \
    ROW(Position, y, "number", "Up. Where a Place leaves it out, it is on the ground.") \
    ROW(Position, z, "number", "Metres.") \
    ROW(RayHit, position, "Position", "Where it ends.") \
    ROW(RayHit, distance, "number", "Metres from its start.") \
    ROW(RayHit, entity, "Entity?", "Nil for the ground or a wall.") \
    ROW(Victim, species, "string", "Its key.") \
    ROW(Victim, level, "integer", "From 1.") \
    ROW(Victim, position, "Position", "Where it was.") \
    ROW(RemovedObject, type, "string", "Its key in objects.json.") \
    ROW(RemovedObject, position, "Position", "Where it was.") \
    ROW(RemovedObject, data, "table<string, any>", "All that it had, by key.") \
    ROW(Pal, id, "string", "It stays the same through evolution and trade.") \
    ROW(Pal, species, "string", "Its key.") \
    ROW(Pal, level, "integer", "From 1.") \
    ROW(Pal, sex, "string", "\"female\" or \"male\".") \
    ROW(Pal, talents, "Talents", "See below.") \
    ROW(Pal, traits, "Trait[]", "Up to 4.") \
    ROW(Talents, hp, "integer", "Adds to its HP.") \
    ROW(Talents, attack, "integer", "Adds to the damage that it deals.") \
    ROW(Talents, defence, "integer", "Takes off the damage that it takes.") \
    ROW(Trait, trait, "string", "A key of traits.json.") \
    ROW(Particulars, level, "integer?", "1 if left out.") \
    ROW(Particulars, sex, "string?", "Left out, it follows from the creature's id.") \
    ROW(Particulars, talents, "Talents?", "Each is 0 if left out.") \
    ROW(Particulars, traits, "(string|Trait)[]?", "None if left out.") \
    ROW(Gift, species, "string", "Its key.") \
    ROW(Offer, items, "table<string, integer>", "Counts by key.") \
    ROW(Offer, pals, "Pal[]", "As the other side was shown them.")

/* clang-format on */

typedef enum {
#define ROW(owner, name, ...) FUNCTION_##owner##_##name,
    SCRIPT_ZONE_FUNCTIONS(ROW)
#undef ROW
        ZONE_FUNCTION_COUNT,
} ZoneFunction;

typedef enum {
#define ROW(name, ...) SCRIPT_FIELD_##name,
    SCRIPT_ENTITY_FIELDS(ROW)
#undef ROW
        SCRIPT_FIELD_COUNT,
} ScriptField;

typedef enum {
#define ROW(NAME, ...) ON_##NAME,
    SCRIPT_ON_HOOKS(ROW)
#undef ROW
#define ROW(NAME, ...) BEFORE_##NAME,
        SCRIPT_BEFORE_HOOKS(ROW)
#undef ROW
            HOOK_COUNT,
    FIRST_BEFORE_HOOK = BEFORE_DAMAGE,
} ScriptHook;

typedef enum {
#define ROW(NAME, ...) USE_##NAME,
    SCRIPT_USE_PARTS(ROW)
#undef ROW
        USE_PART_COUNT,
} UsePart;
