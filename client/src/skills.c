/* Skills by name: using one, and how long until it is ready. */

#include "client/src/boundary.h"
#include "client/src/client.h"

paddock_request paddock_use_skill(paddock_client *client, const char *skill, paddock_aim aim)
{
    return command_send_at_once(client, COMMAND_USE_SKILL,
                                &(SkillUse){skill, presence_aim(client, aim)});
}

bool paddock_next_cooldown(const paddock_client *client, uint32_t entity, size_t *cursor,
                           paddock_cooldown *cooldown)
{
    const EntityState *seen = presence_find_state(client, entity);
    if (!seen)
        return false;
    Tick tick = client_link_tick(client->session.link);
    while (*cursor < COUNT_OF(seen->cooldowns)) {
        SkillCooldown shown = seen->cooldowns[(*cursor)++];
        const Skill *skill = content_skill_by_id(client->pack->content, shown.skill);
        if (skill && shown.ends > tick) {
            paddock_cooldown ours = {.skill = skill->key,
                                     .seconds_left = (float)ticks_to_seconds(shown.ends - tick)};
            SIZED_WRITE(cooldown, &ours);
            return true;
        }
    }
    return false;
}
