#include "gateway/rest/admission.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/text.h"
#include "core/unicode/unicode.h"
#include "gateway/rest/rate_limiter.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { HTTP_UNAUTHORISED = 401 };

static const char *const rate_names[RATE_COUNT] = {
    [RATE_ADDRESS] = "address",
    [RATE_ACCOUNT] = "account",
    [RATE_SIGN_IN] = "sign_in",
    [RATE_SIGN_UP] = "sign_up",
    [RATE_PASSWORD] = "password",
    [RATE_INVITE] = "invite",
    [RATE_ADMIN_FAILURE] = "admin_failure",
};

typedef struct {
    const char *path; /* of a POST */
    Rate rate;
    bool is_slow; /* it may wait for a password's hash, or for an outside provider */
} AuthRoute;

static const AuthRoute auth_routes[] = {
    {"/v1/accounts", RATE_SIGN_UP, true},
    {"/v1/sessions", RATE_SIGN_IN, true},
    {"/v1/sessions/device", RATE_SIGN_IN, false},
    {"/v1/sessions/steam", RATE_SIGN_IN, true},
    {"/v1/sessions/oidc", RATE_SIGN_IN, true},
    {"/v1/sessions/reset", RATE_SIGN_IN, true},
    {"/v1/sessions/player", RATE_SIGN_IN, false},
    {"/v1/me/identities", RATE_SIGN_IN, true},
    {"/v1/me/identities/remove", RATE_SIGN_IN, true},
    {"/v1/me/password", RATE_SIGN_IN, true},
};

struct Admission {
    Protection protection;
    Metrics *metrics;
    Certificate *certificate;
    NetworkList proxies;
    NetworkList exempt;
    bool has_warned_of_proxy;
    RateLimiter *limiters[RATE_COUNT];
    RateLimiter *guesses_by_address; /* at one password, from one address */
    Metric *limited[RATE_COUNT];
    int serving; /* on the player port */
    int slow;    /* those of them whose route is */
    Metric *serving_gauge;
    Metric *shed;
};

static bool read_settings(Admission *admission, Failure *failure)
{
    const Protection *protection = &admission->protection;
    if (!network_list_parse(protection->trusted_proxies, &admission->proxies, failure))
        return FAIL(failure, "--trusted-proxies: %s", failure->text);
    if (!network_list_parse(protection->limit_exempt, &admission->exempt, failure))
        return FAIL(failure, "--limit-exempt: %s", failure->text);
    if (text_is_empty(protection->tls_certificate) != text_is_empty(protection->tls_key))
        return FAIL(failure, "--tls-cert and --tls-key go together");
    if (text_is_empty(protection->tls_certificate))
        return true;
    admission->certificate = certificate_load(protection->tls_certificate, protection->tls_key,
                                              admission->metrics, failure);
    return admission->certificate != NULL;
}

Admission *admission_create(const Protection *protection, Metrics *metrics, Failure *failure)
{
    Admission *admission = NEW(Admission);
    admission->protection = *protection;
    admission->metrics = metrics;
    for (Rate rate = 0; rate < RATE_COUNT; rate++) {
        MetricName limited = {"paddock_http_rate_limited_total", "Requests refused with 429.",
                              "limit", rate_names[rate]};
        admission->limiters[rate] = rate_limiter_create(protection->per_minute[rate]);
        admission->limited[rate] = metrics_counter(metrics, limited);
    }
    admission->guesses_by_address = rate_limiter_create(protection->per_minute[RATE_PASSWORD]);
    MetricName serving = {.name = "paddock_http_requests_in_flight",
                          .help = "Players' requests that await their answer."};
    MetricName shed = {.name = "paddock_http_shed_total",
                       .help = "Requests refused with 503 because too many were in flight."};
    admission->serving_gauge = metrics_gauge(metrics, serving);
    admission->shed = metrics_counter(metrics, shed);
    if (read_settings(admission, failure))
        return admission;
    admission_destroy(admission);
    return NULL;
}

void admission_destroy(Admission *admission)
{
    if (!admission)
        return;
    for (Rate rate = 0; rate < RATE_COUNT; rate++)
        rate_limiter_destroy(admission->limiters[rate]);
    rate_limiter_destroy(admission->guesses_by_address);
    certificate_free(admission->certificate);
    free(admission);
}

HttpOptions admission_http_options(const Admission *admission)
{
    HttpOptions options = http_default_options();
    options.metrics = admission->metrics;
    options.certificate = admission->certificate;
    options.proxies = &admission->proxies;
    options.exempt = &admission->exempt;
    options.connection_limit = (unsigned)admission->protection.connection_limit;
    options.address_connection_limit = (unsigned)admission->protection.address_connection_limit;
    options.request_timeout_s = (unsigned)admission->protection.request_timeout_s;
    return options;
}

/* A proxy on an exempt address, such as loopback, would otherwise free all its clients. */
static bool is_exempt(Admission *admission, const HttpRequest *request)
{
    IpAddress client = http_client_address(request);
    if (!network_list_has(&admission->exempt, client))
        return false;
    if (!http_is_forwarded(request))
        return true;
    if (admission->proxies.count == 0 && !admission->has_warned_of_proxy) {
        LOG(LOG_WARNING, "a proxy's clients share its rate limits: name it in --trusted-proxies");
        admission->has_warned_of_proxy = true;
    }
    return false;
}

static Bytes address_key(HttpRequest *request)
{
    IpAddress subscriber = ip_address_subscriber(http_client_address(request));
    return arena_copy_bytes(http_arena(request), (Bytes){subscriber.bytes, IP_ADDRESS_SIZE});
}

/* In a limiter that also holds addresses, the size tells the two apart. */
static Bytes account_key(HttpRequest *request, uint64_t account_id)
{
    Bytes key = {(const uint8_t *)&account_id, sizeof account_id};
    return arena_copy_bytes(http_arena(request), key);
}

static bool refuse_if_waiting(Admission *admission, HttpRequest *request, Rate rate, double wait_s)
{
    if (wait_s == 0)
        return false;
    Arena *arena = http_arena(request);
    metric_add(admission->limited[rate], 1);
    http_add_header(request, "Retry-After", arena_format(arena, "%.0f", ceil(wait_s)));
    http_refuse(request, REFUSE_RATE_LIMITED,
                arena_format(arena, "the %s limit is %d a minute", rate_names[rate],
                             admission->protection.per_minute[rate]));
    return true;
}

static bool has_allowance(Admission *admission, HttpRequest *request, Rate rate, Bytes key)
{
    double wait_s = rate_limiter_wait(admission->limiters[rate], key, clock_seconds());
    return !refuse_if_waiting(admission, request, rate, wait_s);
}

static bool spend(Admission *admission, HttpRequest *request, Rate rate, Bytes key)
{
    if (!has_allowance(admission, request, rate, key))
        return false;
    rate_limiter_count(admission->limiters[rate], key, clock_seconds());
    return true;
}

/* An orchestrator must be able to tell a busy gateway from a dead one. */
static bool is_probe(const HttpRequest *request)
{
    return text_equal(http_path(request), "/healthz") || text_equal(http_path(request), "/readyz");
}

static const AuthRoute *find_auth_route(const HttpRequest *request)
{
    if (!text_equal(http_method(request), "POST"))
        return NULL;
    for (size_t index = 0; index < COUNT_OF(auth_routes); index++) {
        if (text_equal(auth_routes[index].path, http_path(request)))
            return &auth_routes[index];
    }
    return NULL;
}

static void on_served(void *context, UNUSED HttpRequest *request, UNUSED int status)
{
    Admission *admission = context;
    metric_set(admission->serving_gauge, --admission->serving);
}

static void on_slow_served(void *context, HttpRequest *request, int status)
{
    Admission *admission = context;
    admission->slow--;
    on_served(admission, request, status);
}

/* A rush of slow sign-ins may fill only half of the slots. */
static bool take_slot(Admission *admission, HttpRequest *request, bool is_slow)
{
    int limit = admission->protection.request_limit;
    if (admission->serving >= limit || (is_slow && admission->slow >= limit / 2)) {
        metric_add(admission->shed, 1);
        http_refuse(request, REFUSE_OVERLOADED, NULL);
        return false;
    }
    admission->slow += is_slow;
    metric_set(admission->serving_gauge, ++admission->serving);
    http_on_answer(request, is_slow ? on_slow_served : on_served, admission);
    return true;
}

static bool spend_for_address(Admission *admission, HttpRequest *request,
                              const AuthRoute *auth_route)
{
    Bytes key = address_key(request);
    return spend(admission, request, RATE_ADDRESS, key) &&
           (!auth_route || spend(admission, request, auth_route->rate, key));
}

bool admission_check_player_port(Admission *admission, HttpRequest *request)
{
    if (is_probe(request))
        return true;
    const AuthRoute *auth_route = find_auth_route(request);
    if (!is_exempt(admission, request) && !spend_for_address(admission, request, auth_route))
        return false;
    return take_slot(admission, request, auth_route && auth_route->is_slow);
}

static void on_admin_answer(void *context, HttpRequest *request, int status)
{
    Admission *admission = context;
    if (status == HTTP_UNAUTHORISED)
        rate_limiter_count(admission->limiters[RATE_ADMIN_FAILURE], address_key(request),
                           clock_seconds());
}

/* An address that has guessed too often is refused even the right token, or it could guess on. */
bool admission_check_admin_port(Admission *admission, HttpRequest *request)
{
    if (!http_header(request, "Authorization") || is_exempt(admission, request))
        return true;
    if (!has_allowance(admission, request, RATE_ADMIN_FAILURE, address_key(request)))
        return false;
    http_on_answer(request, on_admin_answer, admission);
    return true;
}

bool admission_check_account(Admission *admission, HttpRequest *request, uint64_t account_id)
{
    return is_exempt(admission, request) ||
           spend(admission, request, RATE_ACCOUNT, account_key(request, account_id));
}

typedef struct {
    RateLimiter *limiter;
    Bytes keys[2];
} InviteGuess;

static void on_invite_answer(void *context, HttpRequest *request, UNUSED int status)
{
    const InviteGuess *guess = context;
    if (http_refusal(request) == REFUSE_BAD_INVITE)
        return;
    for (size_t index = 0; index < COUNT_OF(guess->keys); index++)
        rate_limiter_refund(guess->limiter, guess->keys[index]);
}

/* Each is counted before it is known to be wrong, or many could be tried at once. */
bool admission_check_invite(Admission *admission, HttpRequest *request, uint64_t account_id)
{
    if (is_exempt(admission, request))
        return true;
    InviteGuess *guess = ARENA_NEW(http_arena(request), InviteGuess);
    *guess = (InviteGuess){admission->limiters[RATE_INVITE],
                           {address_key(request), account_key(request, account_id)}};
    if (!has_allowance(admission, request, RATE_INVITE, guess->keys[0]) ||
        !spend(admission, request, RATE_INVITE, guess->keys[1]))
        return false;
    rate_limiter_count(guess->limiter, guess->keys[0], clock_seconds());
    http_on_answer(request, on_invite_answer, guess);
    return true;
}

RequestOrigin admission_origin(HttpRequest *request)
{
    return (RequestOrigin){.address = address_key(request)};
}

/* Every spelling of a name opens the same account, so all share one allowance. */
static Bytes password_key(Arena *arena, const char *name, uint64_t account_id)
{
    if (!name)
        return bytes_of_text(arena_format(arena, "account %" PRIu64, account_id));
    const char *folded = unicode_normalize(arena, UNICODE_NFKC_CASEFOLD, bytes_of_text(name));
    return bytes_of_text(arena_format(arena, "name %s", folded));
}

static bool spend_guess_of_address(Admission *admission, HttpRequest *request, Bytes password)
{
    Buffer key = {0};
    buffer_append(&key, address_key(request));
    buffer_append(&key, password);
    double now = clock_seconds();
    double wait_s = rate_limiter_wait(admission->guesses_by_address, buffer_bytes(&key), now);
    if (wait_s == 0)
        rate_limiter_count(admission->guesses_by_address, buffer_bytes(&key), now);
    buffer_free(&key);
    return !refuse_if_waiting(admission, request, RATE_PASSWORD, wait_s);
}

/* ID-5: guesses from elsewhere do not lock the owner out. Each address has an allowance of its own,
 * and all share another, which does not bind those where the account has signed in. */
bool admission_check_password(Admission *admission, HttpRequest *request, const char *name,
                              uint64_t account_id, RequestOrigin *origin)
{
    if (is_exempt(admission, request))
        return true;
    Bytes key = password_key(http_arena(request), name, account_id);
    if (!spend_guess_of_address(admission, request, key))
        return false;
    RateLimiter *shared = admission->limiters[RATE_PASSWORD];
    origin->needs_known_address = rate_limiter_wait(shared, key, clock_seconds()) > 0;
    if (!origin->needs_known_address)
        rate_limiter_count(shared, key, clock_seconds());
    return true;
}

void admission_refuse_password(Admission *admission, HttpRequest *request)
{
    static const double minute_s = 60;
    refuse_if_waiting(admission, request, RATE_PASSWORD,
                      minute_s / admission->protection.per_minute[RATE_PASSWORD]);
}
