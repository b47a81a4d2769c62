/* The account's players and identities, and which player the client plays as. */

#include "client/src/client.h"
#include "client/src/routes.h"
#include "messages/player_routes.h"

static void on_player_confirmed(paddock_client *client, const RestReply *reply)
{
    if (!reply->outcome.code) {
        session_end(client, SESSION_WAITING);
        inbox_forget_views(&client->inbox);
        client->score = (ScoreCounter){0};
        client->player_id = reply->player_id;
    }
    route_finish(client, reply);
}

/* Asking as that player proves that they are the account's, and still belong to their world. */
paddock_request paddock_play(paddock_client *client, uint64_t player_id)
{
    RestRequest request = {
        .path = "/v1/me",
        .reply_type = &Profile_type,
        .patience_s = REST_PATIENCE_S,
        .request = request_draw(),
        .on_reply = on_player_confirmed,
    };
    rest_start_as(client, player_id, &request);
    return request.request;
}

void paddock_stop_playing(paddock_client *client)
{
    session_end(client, SESSION_IDLE);
}

paddock_request paddock_create_player(paddock_client *client, const char *world, const char *name)
{
    return route_post(client, "create_player", &(PlayerDraft){world, name});
}

paddock_request paddock_rename_player(paddock_client *client, const char *name)
{
    return route_post(client, "rename_player", &(PlayerNaming){name});
}

paddock_request paddock_add_password(paddock_client *client, const char *name, const char *password)
{
    NewIdentity identity = {PROVIDER_PASSWORD, .name = name, .password = password};
    return route_post(client, "add_identity", &identity);
}

paddock_request paddock_add_device(paddock_client *client, const char *device_id)
{
    return route_post(client, "add_identity",
                      &(NewIdentity){PROVIDER_DEVICE, .device_id = device_id});
}

paddock_request paddock_add_steam(paddock_client *client, const char *ticket)
{
    return route_post(client, "add_identity", &(NewIdentity){PROVIDER_STEAM, .ticket = ticket});
}

paddock_request paddock_add_oidc(paddock_client *client, const char *id_token)
{
    return route_post(client, "add_identity", &(NewIdentity){PROVIDER_OIDC, .id_token = id_token});
}

paddock_request paddock_remove_identity(paddock_client *client, uint64_t id, const char *password)
{
    return route_post(client, "remove_identity", &(IdentityRemoval){id, .password = password});
}

paddock_request paddock_change_password(paddock_client *client, const char *old_password,
                                        const char *password)
{
    return route_post(client, "change_password",
                      &(PasswordChange){old_password, .password = password});
}
