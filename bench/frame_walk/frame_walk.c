/* A game at 60 frames a second, on the shared library. For each frame it prints the CPU time in µs
 * of the update and its events, those of a walk over the entities, and how many it saw.
 * FrameWalk.cs does the same.
 *
 *     paddock-bench-frame_walk URL DEVICE_ID FRAMES */
#include "core/text.h"
#include "paddock.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FRAME_MS = 16, ARGUMENT_COUNT = 4, US_PER_S = 1000000, NS_PER_US = 1000 };

static volatile float drawn;

/* Of this thread, which shares its core with the world and the bots, as no game would. */
static double cpu_microseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec * US_PER_S + (double)used.tv_nsec / NS_PER_US;
}

static int walk(const paddock_client *client)
{
    int count = 0;
    paddock_entity entity = {.size = sizeof entity};
    for (size_t cursor = 0; paddock_next_entity(client, &cursor, &entity); count++)
        drawn = entity.position.x + entity.yaw + entity.hp + (float)strlen(entity.type);
    return count;
}

static void run_frame(paddock_context *context, paddock_client *client)
{
    double began = cpu_microseconds();
    paddock_update(context);
    for (paddock_event event = {.size = sizeof event}; paddock_next_event(client, &event);)
        continue;
    double updated = cpu_microseconds();
    int count = walk(client);
    double walked = cpu_microseconds();
    printf("%.1f %.1f %d\n", updated - began, walked - updated, count);
}

int main(int count, char **arguments)
{
    int64_t frames = 0;
    if (count != ARGUMENT_COUNT || !text_to_integer(arguments[3], &frames)) {
        fprintf(stderr, "usage: %s URL DEVICE_ID FRAMES\n", arguments[0]);
        return EXIT_FAILURE;
    }
    paddock_error error;
    paddock_context_options server = {.size = sizeof server, .url = arguments[1]};
    paddock_client_options player = {.size = sizeof player, .device_id = arguments[2]};
    paddock_context *context = paddock_context_create(&server, &error);
    paddock_client *client = context ? paddock_client_create(context, &player, &error) : NULL;
    if (!client)
        fprintf(stderr, "%s\n", error.text);
    for (; client && frames > 0; frames--) {
        run_frame(context, client);
        poll(NULL, 0, FRAME_MS);
    }
    paddock_context_destroy(context);
    return client ? EXIT_SUCCESS : EXIT_FAILURE;
}
