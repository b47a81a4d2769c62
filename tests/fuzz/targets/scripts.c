/* Every function that a script has, with any values for its arguments; any text as a script; and
 * what reaches one as JSON, from a client or from storage. */
#include "script/script.h"
#include "tests/fuzz/harness/default_pack.h"
#include "tests/fuzz/harness/fuzz.h"
#include "tests/fuzz/targets/sandbox.h"
#include "tests/unit/zone/script_rig.h"

enum { ARGUMENT_LIMIT = 5, CALL_LIMIT = 256, SEED_COUNT = 12 };

/* clang-format off */
static const char *const functions[] = {
#define ROW(owner, name, ...) #owner "." #name,
    SCRIPT_OWN_FUNCTIONS(ROW) SCRIPT_ZONE_FUNCTIONS(ROW)
#undef ROW
    "pairs", "next", "tostring", "tonumber", "load", "setmetatable", "math.random", "table.sort",
    "table.insert", "table.remove", "table.move", "table.concat", "table.unpack", "string.find",
    "string.gsub", "string.gmatch", "string.match", "string.format", "string.rep", "utf8.len",
};

static const char *const values[] = {
    "player", "player", "player", "creature", "creature", "object", "object", "prop", "node", "box",
    "gone", "timer", "nil", "true", "false", "paddock.null", "0", "1", "-1", "0.5", "3", "200",
    "1e9", "1e300", "-1e300", "0/0", "1/0", "math.maxinteger", "math.mininteger", "''", "'5'",
    "'\\xff'", "'a\\0b'", "('x'):rep(70000)", "'(.-)%b()[^%a]%f[%w]%1'", "'%'", "'%s%p%5'", "'wood'",
    "'burn'", "'hunger'", "'hp'", "'stamina'", "'look'", "'creature'", "'object'", "'prop'", "'node'",
    "'sprout'", "'barrowhorn'", "'beacon'", "'barrel'", "'tree'", "'items'", "'maps'", "'sandbox'",
    "'rules'", "'join'", "'damage'", "{}", "{1, 2}", "{1, 2, 3}", "{x = 0/0, z = 1}", "{99, 99}",
    "{1, 4000, 1}", "{x = 'a'}", "{3, nil, 1, 'b', {}}", "loop", "trap", "{give = {wood = 1}}",
    "{take = {wood = 1e300}}", "{set = {look = loop}, pals = {1, {}}}", "{xp = 1, once = ''}",
    "{hp = 100, attack = 0, defence = 7}", "{'hardy', {trait = 'meek'}}", "{level = 2, traits = {1}}",
    "{n = {type = 'string', one_of = loop}}", "{prompt = print, use = 1}", "print",
    "function() end", "function() error() end", "function(...) return ... end",
    "function() creature:remove() end", "coroutine.create(print)", "coroutine.yield",
};
/* clang-format on */

static const char PRELUDE[] =
    "local loop = {} loop[1] = loop\n"
    "local trap = setmetatable({}, {__index = error, __len = error, __tostring = error})\n"
    "local timer = paddock.after(1, error) local Timer = timer\n"
    "local player, Entity, Player, creature, object, prop, node, box, gone\n"
    "local function find(kind) return paddock.entities(kind)[1] end\n"
    "local function calls()\n%s\nend\n"
    "paddock.command('call', {}, function(me)\n"
    "  player, Entity, Player = me, me, me\n"
    "  creature, prop, node, box = find('creature'), find('prop'), find('node'), "
    "find('container')\n"
    "  object, gone = paddock.spawn('object', 'beacon', me), paddock.spawn('prop', 'mug', me)\n"
    "  gone:remove() calls() end)\n"
    "paddock.before('damage', calls)\n"
    "pcall(calls)";

static const char ECHO[] =
    "paddock.command('call', {whole = {type = 'integer', min = -5, default = 1},\n"
    "  part = {type = 'number', max = 9, optional = true}, flag = {type = 'boolean', default = "
    "true},\n"
    "  text = {type = 'string', max = 20, default = ''}, whom = {type = 'entity', optional = "
    "true},\n"
    "  word = {type = 'string', one_of = {'a', 'b'}, default = 'a'},\n"
    "  value = {type = 'any', optional = true}}, function(player, args)\n"
    "  local object = paddock.spawn('object', 'beacon', player)\n"
    "  for _, value in pairs{args, args.value, player:data('look')} do\n"
    "    pcall(player.send, player, 'echo', value)\n"
    "    pcall(object.set_data, object, 'kept', value)\n"
    "    pcall(player.transact, player, {set = {look = value}})\n"
    "  end\n"
    "end)";

static void ignore_error(const char *line, UNUSED void *context)
{
    assert_is_message(line);
}

/* Whether it loads, and takes any `args`. The pack is shared, so it gets its own scripts back. */
static bool play(const char *lua, const char *args, DataEntryList data)
{
    Rig *rig = sandbox_create();
    rig->services.players[ANN].data = data;
    Content original = *rig->content;
    rig->content->scripts.items = &(ScriptFile){"scripts/a.lua", lua};
    rig->content->scripts.count = 1;
    bool is_valid = script_check(rig->content, ignore_error, NULL);
    if (is_valid) {
        rig_open(rig, "sandbox", 1);
        sandbox_furnish(rig);
        rig_join(rig, ANN, (Vec3){0});
        uint64_t op = rig_send(rig, ANN, COMMAND_SCRIPT, &(ScriptCommand){"call", args});
        rig_send(rig, ANN, COMMAND_ATTACK, &(Aim){.yaw = 0});
        rig_run(rig, 1);
        rig_report(rig);
        is_valid = !args || text_is_empty(rig_await(rig, op)->code);
    }
    rig->content->scripts = original.scripts;
    sandbox_destroy(rig);
    return is_valid;
}

static bool take_calls(Bytes input)
{
    Buffer calls = {0};
    Reader reader = reader_of(input);
    for (int count = 0; count < CALL_LIMIT && reader_has_more(&reader); count++) {
        buffer_format(&calls, "pcall(function() %s(",
                      functions[reader_u8(&reader) % COUNT_OF(functions)]);
        for (int left = reader_u8(&reader) % ARGUMENT_LIMIT; left > 0; left--)
            buffer_format(&calls, "%s%s", values[reader_u8(&reader) % COUNT_OF(values)],
                          left > 1 ? ", " : "");
        buffer_append_text(&calls, ") end)\n");
    }
    Arena arena = {0};
    bool loads = play(arena_format(&arena, PRELUDE, buffer_text(&calls)), NULL, (DataEntryList){0});
    arena_free(&arena);
    buffer_free(&calls);
    return loads;
}

/* Each seed calls each function, mostly on something that is in the zone. */
static void sow_calls(Seeds *seeds)
{
    enum { ENTITY_VALUES = 11 };
    Rng rng = rng_seeded(2);
    for (int seed = 0; seed < SEED_COUNT; seed++) {
        for (size_t function = 0; function < COUNT_OF(functions); function++) {
            int count = rng_integer(&rng, 0, ARGUMENT_LIMIT - 1);
            buffer_append(&seeds->draft, BYTES_OF((uint8_t)function, (uint8_t)count));
            for (int index = 0; index < count; index++) {
                int choices = index == 0 && seed % 2 ? ENTITY_VALUES : (int)COUNT_OF(values) - 1;
                buffer_append_u8(&seeds->draft, (uint8_t)rng_integer(&rng, 0, choices - 1));
            }
        }
        seed_finish(seeds);
    }
}

static bool take_text(Bytes input)
{
    Arena arena = {0};
    bool loads = play(bytes_to_text(input, &arena), NULL, (DataEntryList){0});
    arena_free(&arena);
    return loads;
}

static void sow_texts(Seeds *seeds)
{
    for (size_t index = 0; index < default_pack()->scripts.count; index++)
        seed_of_text(seeds, default_pack()->scripts.items[index].text);
}

/* A command's arguments and a value of the player's data, a line each. */
static bool take_json(Bytes input)
{
    Arena arena = {0};
    const char *args = bytes_to_text(bytes_cut(&input, '\n'), &arena);
    DataEntry stored = {"look", bytes_to_text(input, &arena)};
    bool is_valid = record_check(&DataEntry_type, &stored, NULL) == ACCEPTED &&
                    play(ECHO, args, (DataEntryList){&stored, 1});
    arena_free(&arena);
    return is_valid;
}

static void sow_json(Seeds *seeds)
{
    seed_of_text(seeds,
                 "{\"whole\":3,\"part\":0.5,\"flag\":false,\"text\":\"\\u00e9\",\"whom\":1,"
                 "\"word\":\"b\",\"value\":{\"a\":[1,null,{}]}}\n{\"hat\":[2.5,\"red\",true]}");
}

static const FuzzParser parsers[] = {
    {'f', take_calls, sow_calls},
    {'t', take_text, sow_texts},
    {'j', take_json, sow_json},
};

FUZZ_TARGET(scripts, parsers);
