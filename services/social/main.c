/* paddock-social: groups, chat, blocks, mutes and reports. */
#include "service/forgetting.h"
#include "service/service.h"
#include "services/social/social.h"

extern const EmbeddedFiles social_migrations;

static const Table *const tables[] = {
    &topics_table,      &players_table,   &groups_table,          &members_table,
    &invitations_table, &blocks_table,    &mutes_table,           &messages_table,
    &reports_table,     &deletions_table, &erased_accounts_table, NULL,
};

#define ON_SUBJECT(verb, ...)                                       \
    {                                                               \
        &social_##verb##_method, __VA_ARGS__, .needs_subject = true \
    }

static const Command commands[] = {
    ON_SUBJECT(create_group, social_create_group),
    ON_SUBJECT(invite, social_invite, .before = before_invite),
    ON_SUBJECT(join_group, social_join_group, .before = people_before),
    ON_SUBJECT(decline_invitation, social_decline_invitation, .before = people_before),
    ON_SUBJECT(leave_group, social_leave_group),
    ON_SUBJECT(remove_member, social_remove_member),
    ON_SUBJECT(promote, social_promote),
    ON_SUBJECT(demote, social_demote),
    ON_SUBJECT(transfer_group, social_transfer_group),
    ON_SUBJECT(disband_group, social_disband_group),
    ON_SUBJECT(get_standing, social_get_standing, .before = people_before),
    ON_SUBJECT(get_group, .before = before_get_group),
    {&social_search_groups_method, .before = before_search_groups},
    {&social_inspect_group_method, .before = before_inspect_group},
    {&social_delete_group_method, .handle = social_delete_group},

    ON_SUBJECT(post, social_post, .before = before_post),
    ON_SUBJECT(read_backlog, .before = before_read_backlog),
    ON_SUBJECT(read_messages, .before = before_read_messages),
    ON_SUBJECT(read_sent_messages, .before = before_read_sent_messages),
    ON_SUBJECT(report, social_report, .before = people_before),
    {&social_list_reports_method, .before = before_list_reports},
    {&social_dismiss_reports_method, .handle = social_dismiss_reports},
    {&social_delete_message_method, .handle = social_delete_message},

    ON_SUBJECT(block, social_block, .before = before_block),
    ON_SUBJECT(unblock, social_unblock),
    ON_SUBJECT(list_blocks, .before = before_list_blocks),
    ON_SUBJECT(mute, social_mute, .before = people_before),
    ON_SUBJECT(unmute, social_unmute, .before = people_before),
    ON_SUBJECT(get_mute, social_get_mute, .before = people_before, .answers_repeats = true),

    ON_SUBJECT(expel, social_expel),
    ON_SUBJECT(erase, social_erase),
    ON_SUBJECT(erase_account, social_erase_account),
    ON_SUBJECT(purge_world, social_purge_world),
    ON_SUBJECT(forget_messages, forgetting_finish, .before = before_forget_messages),
    ON_SUBJECT(forget_ops, forgetting_finish, .before = forgetting_before),
    ON_SUBJECT(forget_mentions, social_forget_mentions, .before = before_forget_mentions),
    {0},
};

int main(int count, char **arguments)
{
    ServiceDefinition social = {
        .role = ROLE_SOCIAL,
        .migrations = &social_migrations,
        .tables = tables,
        .commands = commands,
        .views = {&social_refresh_method, &sim_topics_changed_method, topic_version,
                  topic_build_view},
    };
    return service_main(&social, count, arguments);
}
