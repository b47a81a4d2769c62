/* Plays a newcomer's first minutes in the default pack: gathers wood and stone, crafts a sphere at
 * the workbench and throws it at a sprout, until one is caught. It needs only the SDK. */

#include <math.h>
#include <paddock_records.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#define Sleep(milliseconds) poll(NULL, 0, milliseconds)
#endif

enum { FRAME_MS = 16, FRAMES_TO_SETTLE = 30, THROW_FROM_M = 7 };

static paddock_context *context;
static paddock_client *client;
static paddock_input input = {.size = sizeof input};
static paddock_character me = {.size = sizeof me};
static paddock_request awaited;

/* One frame of a game, which would draw here too. */
static void run_frame(void)
{
    Sleep(FRAME_MS);
    paddock_set_input(client, &input);
    paddock_update(context);
    paddock_get_character(client, &me);
    paddock_event event = {.size = sizeof event};
    while (paddock_next_event(client, &event)) {
        if (event.request == awaited)
            awaited = 0;
        if (event.kind != PADDOCK_EVENT_WORLD || strcmp(event.name, "captured") == 0)
            printf("%s %s%s\n", event.name, paddock_event_json(client, &event), event.detail);
    }
    fflush(stdout);
    if (paddock_client_state(client) == PADDOCK_CLOSED)
        exit(EXIT_FAILURE);
}

static void await(paddock_request request)
{
    for (awaited = request; awaited;)
        run_frame();
}

static int64_t count_in_bag(const char *item)
{
    paddock_inventory_view_record inventory;
    paddock_view_inventory(client, &inventory);
    int64_t count = 0;
    for (size_t i = 0; i < inventory.bag.count; i++) {
        paddock_bag_stack_record stack = paddock_bag_stack_at(inventory.bag, i);
        if (strcmp(stack.item, item) == 0)
            count += stack.count;
    }
    return count;
}

static float distance_to(const paddock_entity *entity)
{
    return hypotf(entity->position.x - me.position.x, entity->position.z - me.position.z);
}

/* Its id is 0 if none is in view. */
static paddock_entity find_nearest(const char *type)
{
    paddock_entity nearest = {0};
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(client, &cursor, &entity);) {
        bool is_usable = !entity.dead && !entity.hidden && !entity.owner;
        if (is_usable && strcmp(entity.type, type) == 0 &&
            (!nearest.id || distance_to(&entity) < distance_to(&nearest)))
            nearest = entity;
    }
    return nearest;
}

/* Walks until the nearest of that type is within `gap` metres, and faces it. Gives its id, or 0 if
 * there is none. Heading a little to one side makes the character slide round trees. */
static uint32_t approach(const char *type, float gap)
{
    paddock_entity target = find_nearest(type);
    for (; target.id && distance_to(&target) > target.radius + gap; target = find_nearest(type)) {
        paddock_aim_at(client, target.id, &input.aim);
        input.move_x = sinf(input.aim.yaw + 0.1F);
        input.move_z = cosf(input.aim.yaw + 0.1F);
        run_frame();
    }
    input.move_x = input.move_z = 0;
    run_frame();
    paddock_aim_at(client, target.id, &input.aim);
    return target.id;
}

/* What a node drops is picked up by walking near it. */
static void gather(const char *item, int64_t count, const char *node)
{
    while (count_in_bag(item) < count) {
        if (!approach(item, 0) && approach(node, 1))
            await(paddock_attack(client, input.aim));
    }
}

/* The first hold does the work, and the second collects. */
static void craft_sphere(void)
{
    gather("wood", 2, "tree");
    gather("stone", 1, "rock");
    uint32_t workbench = approach("workbench", 1);
    await(paddock_interact(client, workbench));
    await(paddock_craft(client, workbench, "sphere", 1));
    await(paddock_interact(client, workbench));
    await(paddock_interact(client, workbench));
}

static void throw_at_sprout(void)
{
    uint32_t sprout = approach("sprout", THROW_FROM_M);
    for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++)
        run_frame();
    if (paddock_aim_sphere(client, sprout, &input.aim))
        await(paddock_throw_sphere(client, input.aim));
}

int main(int count, char **arguments)
{
    if (count != 3 && count != 4) {
        puts("usage: first-capture URL DEVICE_ID [CACHE_FOLDER]");
        return 2;
    }
    paddock_error error;
    paddock_context_options server = {
        .size = sizeof server, .url = arguments[1], .cache_folder = arguments[3]};
    paddock_client_options player = {.size = sizeof player, .device_id = arguments[2]};
    context = paddock_context_create(&server, &error);
    client = context ? paddock_client_create(context, &player, &error) : NULL;
    if (!client) {
        puts(error.text);
        return EXIT_FAILURE;
    }
    while (!me.entity)
        run_frame();

    paddock_party_view_record party;
    while (!paddock_view_party(client, &party) || party.pals.count == 0) {
        await(paddock_respawn(client)); /* refused unless the character is dead */
        if (count_in_bag("sphere") == 0)
            craft_sphere();
        else
            throw_at_sprout();
    }
    paddock_context_destroy(context);
    return EXIT_SUCCESS;
}
