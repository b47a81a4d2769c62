#include "bus/socket_close.h"

#include "core/log.h"
#include "core/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { PATIENCE_S = 1 };

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* nng 1.5.2 never frees a dialer that is closed just as it connects: 3 kB each. It has no frame
 * pointers and dials on its own threads, so only the library can be named. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libnng.so\n";
}
#endif

typedef struct {
    nng_socket socket;
    void *owned;
} Closing;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int under_way;

static void count_closings(int change)
{
    pthread_mutex_lock(&lock);
    under_way += change;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

static void *run_closing(void *argument)
{
    Closing *closing = argument;
    nng_close(closing->socket);
    free(closing->owned);
    free(closing);
    count_closings(-1);
    return NULL;
}

void socket_close(nng_socket socket, void *owned)
{
    Closing *closing = NEW(Closing);
    *closing = (Closing){socket, owned};
    count_closings(1);
    pthread_t closer;
    if (pthread_create(&closer, NULL, run_closing, closing) == 0)
        pthread_detach(closer);
    else
        run_closing(closing);
}

bool socket_close_await(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += PATIENCE_S;
    pthread_mutex_lock(&lock);
    int error = 0;
    while (under_way > 0 && !error)
        error = pthread_cond_timedwait(&changed, &lock, &deadline);
    bool is_done = under_way == 0;
    pthread_mutex_unlock(&lock);
    if (!is_done)
        LOG(LOG_WARNING, "a bus socket did not close");
    return is_done;
}
