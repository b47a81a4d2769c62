/* paddock-test-sdk URL DEVICE_ID SCENE: plays a scene that tests/system/test_sdk.py has set. */

#include "core/basics.h"
#include "core/vec3.h"
#include "tests/tools/sdk/game.h"

#include <stdio.h>
#include <string.h>

static Game game;

static Vec3 vec3_of(paddock_vec3 vector)
{
    return (Vec3){vector.x, vector.y, vector.z};
}

/* Positive only for triangles that face outward. */
static float volume_of(const paddock_vec3 *vertices, const uint32_t *indices, size_t triangles)
{
    float volume = 0;
    for (const uint32_t *corner = indices; corner < indices + 3 * triangles; corner += 3) {
        Vec3 edges[3];
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            edges[i] = vec3_subtract(vec3_of(vertices[corner[i]]), vec3_of(vertices[0]));
        volume += vec3_dot(edges[0], vec3_cross(edges[1], edges[2])) / 6;
    }
    return volume;
}

static float mesh_volume(const paddock_mesh *mesh)
{
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        assert_in_range(mesh->indices[i], 0, mesh->vertex_count - 1);
    return volume_of(mesh->vertices, mesh->indices, mesh->triangle_count);
}

static void meshes(UNUSED void **state)
{
    const float crate_volume = 0.7F * 0.7F * 0.7F;
    paddock_mesh mesh = {.size = sizeof mesh};
    assert_true(paddock_get_mesh(game.client, game_find(&game, "crate").id, &mesh));
    assert_float_equal(mesh_volume(&mesh), crate_volume, 1e-3);
    assert_false(paddock_get_mesh(game.client, game_find(&game, "player").id, &mesh));

    paddock_entity older = {.size = offsetof(paddock_entity, name), .name = "the game's own"};
    assert_true(paddock_find_entity(game.client, game_find(&game, "crate").id, &older));
    assert_string_equal(older.type, "crate");
    assert_string_equal(older.name, "the game's own");

    assert_true(paddock_get_prop_mesh(game.client, "signpost", &mesh));
    assert_float_equal(mesh_volume(&mesh), 0.25F * 1.5F * 0.25F, 1e-3);
    assert_false(paddock_get_prop_mesh(game.client, "tree", &mesh));

    float volume = 0;
    uint32_t shards = 0;
    for (; paddock_get_shard_mesh(game.client, "crate", shards, &mesh); shards++)
        volume += mesh_volume(&mesh);
    assert_int_equal(shards, paddock_content_number(game.client, "props/crate/shard_count"));
    assert_float_equal(volume, crate_volume, 0.01);
}

static void sphere_arc(UNUSED void **state)
{
    paddock_vec3 points[256];
    paddock_aim along_x = {PI / 2, 0};
    size_t count = paddock_sphere_arc(game.client, along_x, points, COUNT_OF(points));
    assert_in_range(count, 4, COUNT_OF(points) - 1);
    assert_true(points[1].y < points[0].y && points[1].x > points[0].x);
    assert_float_equal(points[count - 1].z, points[0].z, 1e-3);
    assert_float_equal(points[count - 1].y, 0, 0.01);
    assert_int_equal(paddock_sphere_arc(game.client, along_x, points, 3), 3);

    paddock_entity target = game_find(&game, "crate");
    paddock_aim aim;
    assert_true(paddock_aim_sphere(game.client, target.id, &aim));
    count = paddock_sphere_arc(game.client, aim, points, COUNT_OF(points));
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++)
        nearest = fminf(nearest, vec3_distance(vec3_of(points[i]), vec3_of(target.position)));
    assert_true(nearest < 0.7F);
}

/* Just inside each corner of the drawn top, the ground that a character meets is that top. */
static void assert_drawn_as_it_collides(const paddock_obstacle *box)
{
    float top = box->vertices[box->vertex_count - 1].y;
    for (size_t i = 0; i < box->vertex_count; i++) {
        Vec3 inside = vec3_lerp(vec3_of(box->vertices[i]), vec3_of(box->position), 0.05F);
        paddock_vec3 above = {inside.x, top + 1, inside.z};
        assert_float_equal(paddock_ground_height(game.client, above), top, 1e-3);
        assert_float_equal(paddock_cast_ray(game.client, above, (paddock_vec3){0, -2, 0}, 9), 1,
                           1e-3);
        assert_float_equal(paddock_cast_ray(game.client, above, (paddock_vec3){0, 1, 0}, 9), 9, 0);
    }
}

static void scenery(UNUSED void **state)
{
    paddock_map map = {.size = sizeof map};
    paddock_terrain terrain = {.size = sizeof terrain};
    assert_true(paddock_get_map(game.client, &map) && paddock_get_terrain(game.client, &terrain));
    for (uint32_t row = 0; row < terrain.samples; row++) {
        uint32_t column = row / 2;
        paddock_vec3 below = {(float)column * terrain.cell - map.width / 2, -1000,
                              (float)row * terrain.cell - map.width / 2};
        assert_float_equal(paddock_ground_height(game.client, below),
                           terrain.heights[row * terrain.samples + column], 1e-3);
    }

    size_t cursor = 0;
    size_t solids = 1;
    paddock_obstacle obstacle = {.size = sizeof obstacle};
    assert_true(paddock_next_obstacle(game.client, &cursor, &obstacle));
    assert_float_equal(volume_of(obstacle.vertices, obstacle.indices, obstacle.triangle_count),
                       12 * 3 * 1, 0.01);
    assert_drawn_as_it_collides(&obstacle);
    while (paddock_next_obstacle(game.client, &cursor, &obstacle))
        solids += obstacle.solid;
    assert_int_equal(solids, paddock_content_count(game.client, "maps/meadow/obstacles") +
                                 paddock_content_count(game.client, "maps/meadow/meshes"));
}

static void content_values(UNUSED void **state)
{
    const paddock_client *client = game.client;
    assert_string_equal(paddock_content_text(client, "items/sphere/name"), "Capture sphere");
    assert_string_equal(paddock_content_text(client, "recipes/sphere/materials/1/item"), "stone");
    assert_int_equal(paddock_content_count(client, "quests/first_catch/steps"), 3);
    assert_int_equal(paddock_content_number(client, "items/axe/stackable"), 0);
    assert_int_equal(paddock_content_number(client, "items/wood/stackable"), 1); /* a default */
    assert_string_equal(paddock_content_text(client, "items/-1/name"), "");
    assert_string_equal(paddock_content_text(client, "items/wood/name/more"), "");
    assert_string_equal(paddock_content_text(client, NULL), "");
    assert_non_null(strstr(paddock_record_json(client, paddock_view(client, "party")), "\"pals\""));
}

/* The party is a sprout and an ember. */
static void partners(UNUSED void **state)
{
    paddock_client *client = game.client;
    paddock_record party = paddock_view(client, "party");
    uint64_t sprout = paddock_record_integer(paddock_record_item(party, "pals", 0), "id");
    paddock_request step = paddock_select_pal(client, 1);
    assert_int_equal(paddock_selected_pal(client), 1);
    game_expect(&game, step, "");
    game_expect(&game, paddock_summon(client), "");
    assert_int_equal(game_find(&game, "ember").player_id,
                     paddock_record_integer(paddock_view(client, "party"), "player_id"));
    game_expect(&game, paddock_hold_partner_skill(client, true), "");
    game_expect(&game, paddock_hold_partner_skill(client, false), "");

    game_expect(&game, paddock_select_pal(client, -1), "");
    game_expect(&game, paddock_summon(client), "");
    uint32_t store = game_find(&game, "small_box").id;
    game_expect(&game, paddock_order_work(client, "wood", store, true), "");
    game_expect(&game, paddock_stop_work(client), "");
    game_expect(&game, paddock_release_pal(client, sprout), "pal_is_out");
}

/* The same party. */
static void pal_box(UNUSED void **state)
{
    paddock_client *client = game.client;
    paddock_record party = paddock_view(client, "party");
    uint64_t ember = paddock_record_integer(paddock_record_item(party, "pals", 1), "id");
    game_expect(&game, paddock_rename_pal(client, ember, "Wick"), "");
    party = game_expect(&game, paddock_deposit_pal(client, ember), "");
    assert_int_equal(paddock_record_count(party, "pals"), 1);
    paddock_record page = game_expect(&game, paddock_fetch_pal_box(client, 0), "");
    assert_string_equal(paddock_record_text(paddock_record_item(page, "pals", 0), "name"), "Wick");
    party = game_expect(&game, paddock_withdraw_pal(client, ember), "");
    assert_int_equal(paddock_record_count(party, "pals"), 2);

    game.answers_to_lose = 1; /* a second release would be refused, were it not the same op */
    party = game_expect(&game, paddock_release_pal(client, ember), "");
    assert_int_equal(paddock_record_count(party, "pals"), 1);
    assert_int_equal(game.answers_to_lose, 0);

    game_expect(&game, paddock_accept_quest_anywhere(client, "first_catch"), "out_of_reach");
}

enum { TEXT_SIZE = 80 };

static void copy_text(char to[TEXT_SIZE], paddock_record record, const char *field)
{
    snprintf(to, TEXT_SIZE, "%s", paddock_record_text(record, field));
}

static uint64_t player_of(paddock_record record)
{
    return (uint64_t)paddock_record_integer(record, "player_id");
}

static void play_as(Game *who, uint64_t player_id)
{
    uint64_t played = player_of(game_expect(who, paddock_play(who->client, player_id), ""));
    assert_true(player_id == 0 || played == player_id);
    assert_int_equal(player_of(game_await(who, "joined").data), played);
}

static void expect_close(Game *who, const char *code)
{
    assert_string_equal(game_await(who, "disconnected").code, code);
    assert_int_equal(paddock_client_state(who->client), PADDOCK_CLOSED);
}

static void worlds(UNUSED void **state)
{
    paddock_client *owner = game.client;
    char id[TEXT_SIZE];
    char invite[TEXT_SIZE];
    paddock_record world =
        game_expect(&game, paddock_create_world(owner, "Home", "{\"max_players\": 1}"), "");
    copy_text(id, world, "id");
    uint64_t host = player_of(world);
    copy_text(invite, game_expect(&game, paddock_replace_invite(owner, id), ""), "invite");
    game_expect(&game, paddock_rename_world(owner, id, "Hollow"), "");
    play_as(&game, host);

    Game friend = game_add_friend(&game);
    friend.may_close = game.may_close = true;
    game_expect(&friend, paddock_join_open_world(friend.client, id), "no_such_world");
    uint64_t guest = player_of(game_expect(&friend, paddock_join_world(friend.client, invite), ""));
    assert_int_equal(paddock_client_state(friend.client), PADDOCK_IDLE);
    game_expect(&friend, paddock_play(friend.client, host), "no_such_player");
    game_expect(&friend, paddock_play(friend.client, guest), "");
    expect_close(&friend, "world_full");

    const char *changes = "{\"max_players\": 2, \"pvp\": true, \"capture_rate\": 0}";
    game_expect(&game, paddock_change_world_settings(owner, id, changes), "");
    play_as(&friend, guest);
    while (!paddock_record_bool(paddock_world_settings(friend.client), "pvp"))
        game_expect(&friend, paddock_fetch_world(friend.client, id), "");
    paddock_map map = {.size = sizeof map};
    assert_true(paddock_get_map(friend.client, &map) && map.pvp);
    paddock_entity sprout = game_find(&friend, "sprout");
    assert_true(paddock_capture_chance(friend.client, sprout.id) == 0);
    paddock_record page = game_expect(&game, paddock_fetch_world_members(owner, id, 0), "");
    assert_int_equal(paddock_record_count(page, "members"), 2);

    game_expect(&game, paddock_ban_member(owner, id, guest), "");
    expect_close(&friend, "not_a_member");
    game_expect(&friend, paddock_join_world(friend.client, invite), "banned_from_world");
    game_expect(&game, paddock_unban_member(owner, id, guest), "");
    game_expect(&friend, paddock_join_world(friend.client, invite), "");
    game_expect(&game, paddock_transfer_world(owner, id, guest), "");
    game_expect(&game, paddock_remove_member(owner, id, guest), "not_world_owner");
    game_expect(&friend, paddock_delete_world(friend.client, id), "");
    expect_close(&game, "world_closed");
    game_expect(&friend, paddock_restore_world(friend.client, id), "");
    game_expect(&game, paddock_leave_world(owner, id), "");
    play_as(&game, 0);
    paddock_stop_playing(owner);
    assert_false(paddock_get_map(owner, &map));
}

static void identities(UNUSED void **state)
{
    paddock_client *client = game.client;
    char name[TEXT_SIZE];
    snprintf(name, sizeof name, "%.20s", game.device_id);
    paddock_record list = game_expect(&game, paddock_add_password(client, name, "the first"), "");
    assert_int_equal(paddock_record_count(list, "identities"), 2);
    game_expect(&game, paddock_change_password(client, "not it at all", "the second"),
                "bad_credentials");
    game_expect(&game, paddock_change_password(client, "the first", "the second"), "");
    game_expect(&game, paddock_add_device(client, game.device_id + 1), "");
    game_expect(&game, paddock_add_steam(client, "0a1b"), "provider_off");
    game_expect(&game, paddock_add_oidc(client, "a.b.c"), "provider_off");
    game_expect(&game, paddock_remove_identity(client, 1000000, NULL), "no_such_identity");
    uint64_t second =
        player_of(game_expect(&game, paddock_create_player(client, "main", name), ""));
    paddock_stop_playing(client);

    paddock_client_options named = {sizeof named, .name = name, .password = "the second",
                                    .player_id = second};
    Game again = {game.context, .client = paddock_client_create(game.context, &named, NULL)};
    assert_int_equal(player_of(game_await(&again, "joined").data), second);
    assert_int_equal(
        player_of(game_expect(&again, paddock_rename_player(again.client, name + 1), "")), second);
    list = game_expect(&again, paddock_fetch(again.client, "players"), "");
    assert_string_equal(paddock_record_text(paddock_record_item(list, "players", 1), "name"),
                        name + 1);
}

static void groups(UNUSED void **state)
{
    paddock_client *leader = game.client;
    uint64_t own = player_of(game_expect(&game, paddock_fetch(leader, "me"), ""));
    Game friend = game_add_friend(&game);
    play_as(&friend, 0);
    uint64_t other = player_of(game_expect(&friend, paddock_fetch(friend.client, "me"), ""));
    uint64_t group = (uint64_t)paddock_record_integer(
        game_expect(&game, paddock_create_group(leader, "Ferns"), ""), "id");
    game_expect(&friend, paddock_decline_invitation(friend.client, group), "not_invited");
    game_expect(&game, paddock_invite_to_group(leader, group, other), "");
    game_await(&friend, "group");
    assert_int_equal(paddock_record_count(paddock_view(friend.client, "group"), "invitations"), 1);
    game_expect(&friend, paddock_join_group(friend.client, group), "");
    game_expect(&game, paddock_promote_in_group(leader, group, other), "");
    game_expect(&game, paddock_demote_in_group(leader, group, other), "");
    paddock_record view = game_expect(&game, paddock_fetch_group(leader, group), "");
    assert_int_equal(paddock_record_count(view, "members"), 2);

    game_expect(&game, paddock_say(leader, "shout", "hello", 0), "out_of_range");
    game_expect(&game, paddock_say(leader, "direct", "hello", other), "");
    assert_string_equal(paddock_record_text(game_await(&friend, "chat").data, "text"), "hello");
    paddock_record page =
        game_expect(&friend, paddock_fetch_messages(friend.client, "direct", 0), "");
    uint64_t message =
        (uint64_t)paddock_record_integer(paddock_record_item(page, "messages", 0), "id");
    game_expect(&friend, paddock_report_message(friend.client, message, NULL), "");
    game_expect(&friend, paddock_block(friend.client, own), "");
    game_expect(&friend, paddock_unblock(friend.client, own), "");

    game_expect(&game, paddock_transfer_group(leader, group, other), "");
    game_expect(&game, paddock_remove_from_group(leader, group, other), "rank_too_low");
    game_expect(&game, paddock_leave_group(leader, group), "");
    game_expect(&friend, paddock_disband_group(friend.client, group), "");
}

/* Builds what the camera is aimed at, and gives it as the client then holds it. */
static paddock_piece build_at(const char *key, paddock_camera camera)
{
    paddock_placement placement = {.size = sizeof placement};
    paddock_piece ghost = {.size = sizeof ghost};
    paddock_piece piece = {.size = sizeof piece};
    uint64_t version = paddock_pieces_version(game.client);
    assert_true(paddock_aim_placement(game.client, key, &camera, 0, &placement));
    assert_string_equal(paddock_preview(game.client, &placement, &ghost), "");
    paddock_record done = game_expect(&game, paddock_build(game.client, &placement), "");
    uint32_t id = (uint32_t)paddock_record_integer(done, "id");
    game_expect(&game, paddock_close_menu(game.client), ""); /* whose answer follows the piece */
    assert_true(paddock_find_piece(game.client, id, &piece));
    assert_true(paddock_pieces_version(game.client) > version);
    assert_int_equal(piece.support, ghost.support);
    assert_int_equal(piece.box_count, ghost.box_count);
    assert_memory_equal(piece.boxes, ghost.boxes, sizeof piece.boxes);
    return piece;
}

static void building(UNUSED void **state)
{
    paddock_client *client = game.client;
    paddock_character me = {.size = sizeof me};
    paddock_get_character(client, &me);
    paddock_vec3 eye = {me.position.x, 2, me.position.z};
    paddock_piece foundation = build_at("wood_foundation", (paddock_camera){eye, {0.3F, -0.4F}});
    assert_float_equal(foundation.yaw, 0.3F, 1e-5F);

    /* Level, the ray meets nothing, and first passes through the near side. */
    paddock_camera camera = {eye, {0.3F, 0}};
    paddock_piece wall = build_at("wood_wall", camera);
    assert_true(wall.cell.z == -1 && wall.side == PADDOCK_NORTH && wall.support == 90);
    assert_int_equal(paddock_pick_piece(client, &camera), wall.id);
    assert_int_equal(paddock_count_falling(client, foundation.id), 1);
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(client, &cursor, &entity);)
        assert_string_not_equal(entity.kind, "piece");

    game_expect(&game, paddock_set_access(client, wall.id, "owner"), "");
    game_expect(&game, paddock_set_access(client, wall.id, "anyone"), "out_of_range");
    game_expect(&game, paddock_repair(client, wall.id), "not_damaged");
    game_expect(&game, paddock_demolish(client, foundation.id, false), "would_collapse");
    game_expect(&game, paddock_demolish(client, foundation.id, true), "");
}

static uint64_t pal_in_slot(size_t slot)
{
    paddock_record party = paddock_view(game.client, "party");
    return (uint64_t)paddock_record_integer(paddock_record_item(party, "pals", slot), "id");
}

/* The party is a female sprout of level 5 and a male ember, and the bag has 13 berries. A nest
 * and a hardy male fleece are near. */
static void raising(UNUSED void **state)
{
    paddock_client *client = game.client;
    paddock_entity fleece = game_find(&game, "fleece");
    paddock_trait trait = {.size = sizeof trait};
    size_t cursor = 0;
    assert_string_equal(fleece.sex, "male");
    assert_true(paddock_next_trait(client, fleece.id, &cursor, &trait));
    assert_string_equal(trait.key, "hardy");
    assert_false(paddock_next_trait(client, fleece.id, &cursor, &trait));

    paddock_evolution evolution = {.size = sizeof evolution};
    assert_true(paddock_next_evolution(client, "ember", &(size_t){0}, &evolution));
    assert_false(evolution.affordable);
    assert_false(paddock_next_evolution(client, "fleece", &(size_t){0}, &evolution));
    assert_true(paddock_next_evolution(client, "sprout", &(size_t){0}, &evolution));
    assert_true(evolution.affordable && evolution.level == 5 && evolution.cost->count == 10);
    game_expect(&game, paddock_evolve(client, pal_in_slot(0), evolution.into), "");
    game_expect(&game, paddock_evolve(client, pal_in_slot(1), NULL), "level_too_low");

    assert_string_equal(paddock_child_species(client, "dabbler", "ember"), "gloam");
    assert_string_equal(paddock_child_species(client, "sprout", NULL), "");
    uint32_t nest = game_find(&game, "nest").id;
    game_expect(&game, paddock_breed(client, nest, pal_in_slot(0), pal_in_slot(1)), "");
    assert_int_equal(paddock_record_count(paddock_view(client, "party"), "eggs"), 1);

    game_expect(&game, paddock_deposit_pal(client, pal_in_slot(0)), "");
    paddock_box_query query = {sizeof query, .sort = "level", .reverse = true, .sex = "female"};
    paddock_record page = game_expect(&game, paddock_search_pal_box(client, &query), "");
    assert_int_equal(paddock_record_count(page, "pals"), 1);
    query.traits = "swift,hardy";
    page = game_expect(&game, paddock_search_pal_box(client, &query), "");
    assert_int_equal(paddock_record_count(page, "pals"), 0);
    query.sort = "charm";
    game_expect(&game, paddock_search_pal_box(client, &query), "out_of_range");
}

static uint32_t entity_of(Game *player)
{
    paddock_character character = {.size = sizeof character};
    game_find(player, "nest");
    assert_true(paddock_get_character(player->client, &character));
    return character.entity;
}

static void open_trade(Game *friend)
{
    game_expect(&game, paddock_trade(game.client, entity_of(friend)), "");
    game_expect(friend, paddock_trade(friend->client, entity_of(&game)), "");
}

/* The friend is near too, and the bag has wood. */
static void trading(UNUSED void **state)
{
    Game friend = game_add_friend(&game);
    play_as(&friend, 0);
    open_trade(&friend);
    game_expect(&friend, paddock_trade_cancel(friend.client), "");
    assert_string_equal(game_await(&game, "trade").code, "");
    assert_string_equal(game_await(&game, "trade").code, "trade_cancelled");

    open_trade(&friend);
    uint64_t pal = pal_in_slot(0);
    paddock_item_count wood = {"wood", 1};
    game_expect(&game, paddock_trade_offer(game.client, &wood, 1, &pal, 1), "");
    int64_t revision = paddock_record_integer(paddock_view(game.client, "trade"), "revision");
    game_expect(&game, paddock_trade_accept(game.client, revision), "");
    game_expect(&friend, paddock_trade_accept(friend.client, revision), "");
    while (strcmp(paddock_record_text(paddock_view(friend.client, "trade"), "state"), "open") == 0)
        game_await(&friend, "trade");
    paddock_record party = paddock_view(friend.client, "party");
    assert_int_equal(paddock_record_integer(paddock_record_item(party, "pals", 0), "id"), pal);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest scenes[] = {
        cmocka_unit_test(meshes),         cmocka_unit_test(sphere_arc), cmocka_unit_test(scenery),
        cmocka_unit_test(content_values), cmocka_unit_test(partners),   cmocka_unit_test(pal_box),
        cmocka_unit_test(worlds),         cmocka_unit_test(identities), cmocka_unit_test(groups),
        cmocka_unit_test(building),       cmocka_unit_test(raising),    cmocka_unit_test(trading),
    };
    assert_int_equal(count, 4);
    game_join(&game, arguments[1], arguments[2]);
    cmocka_set_test_filter(arguments[3]);
    int failures = cmocka_run_group_tests(scenes, NULL, NULL);
    paddock_context_destroy(game.context);
    return failures;
}
