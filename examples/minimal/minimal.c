/* Joins, walks to the nearest tree, and punches it until it has picked up some wood. */

#include <math.h>
#include <paddock_records.h>
#include <stdio.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#define Sleep(milliseconds) poll(NULL, 0, milliseconds)
#endif

/* Heads for the nearest tree or dropped wood. True once a tree is in reach. */
static bool steer(const paddock_client *client, paddock_input *input)
{
    paddock_character me = {.size = sizeof me};
    if (!paddock_get_character(client, &me))
        return false;
    float nearest = INFINITY;
    bool in_reach = false;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(client, &cursor, &entity);) {
        bool is_tree = strcmp(entity.type, "tree") == 0 && entity.hp > 0;
        bool is_wood = strcmp(entity.type, "wood") == 0;
        float away = hypotf(entity.position.x - me.position.x, entity.position.z - me.position.z);
        float cost = is_tree ? away + 5 : away;
        if ((is_tree || is_wood) && cost < nearest) {
            nearest = cost;
            in_reach = is_tree && away < entity.radius + 1;
            paddock_aim_at(client, entity.id, &input->aim);
            input->move_x = in_reach ? 0 : sinf(input->aim.yaw);
            input->move_z = in_reach ? 0 : cosf(input->aim.yaw);
        }
    }
    return in_reach;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        puts("usage: minimal URL DEVICE_ID");
        return 2;
    }
    paddock_error error;
    paddock_context_options server = {.size = sizeof server, .url = arguments[1]};
    paddock_client_options player = {.size = sizeof player, .device_id = arguments[2]};
    paddock_context *context = paddock_context_create(&server, &error);
    paddock_client *client = context ? paddock_client_create(context, &player, &error) : NULL;
    if (!client)
        puts(error.text);

    bool has_wood = false;
    paddock_request punch = 0;
    while (client && !has_wood && paddock_client_state(client) != PADDOCK_CLOSED) {
        paddock_input input = {.size = sizeof input};
        if (steer(client, &input) && !punch)
            punch = paddock_attack(client, input.aim);
        paddock_set_input(client, &input);
        paddock_update(context);

        paddock_event event = {.size = sizeof event};
        while (paddock_next_event(client, &event)) {
            printf("%s %s%s\n", event.name, paddock_event_json(client, &event), event.detail);
            punch = event.request == punch ? 0 : punch;
            paddock_item_count_record got;
            has_wood |= paddock_event_picked_up(&event, &got) && strcmp(got.item, "wood") == 0;
        }
        Sleep(16); /* a game would draw a frame here */
    }
    paddock_context_destroy(context);
    return has_wood ? 0 : 1;
}
