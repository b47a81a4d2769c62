#include "bus/socket_close.h"

#include "core/log.h"
#include "core/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { PATIENCE_S = 1 };

static void *close_and_free(void *argument)
{
    nng_socket socket = *(nng_socket *)argument;
    free(argument);
    nng_close(socket);
    return NULL;
}

bool socket_close(nng_socket socket)
{
    nng_socket *argument = NEW(nng_socket);
    *argument = socket;
    pthread_t closer;
    if (pthread_create(&closer, NULL, close_and_free, argument) != 0) {
        close_and_free(argument);
        return true;
    }
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_S;
    if (pthread_timedjoin_np(closer, NULL, &deadline) == 0)
        return true;
    pthread_detach(closer);
    LOG(LOG_WARNING, "a bus socket did not close");
    return false;
}
