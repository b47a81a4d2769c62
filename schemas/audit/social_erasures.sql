-- Once no erasure is under way, nothing names a player who is gone, but a block on an account that
-- is still there.
WITH named (player_id, place) AS (
    SELECT player_id, 'players' FROM social.players WHERE NOT is_erased
    UNION SELECT sender, 'messages' FROM social.messages
    UNION SELECT recipient, 'messages' FROM social.messages WHERE channel = 'direct'
    UNION SELECT player_id, 'reports' FROM social.reports
    UNION SELECT player_id, 'blocks' FROM social.blocks
    WHERE NOT EXISTS (SELECT FROM accounts.accounts WHERE id = blocked_account)
    UNION SELECT unnest(ARRAY[player_id, sender]), 'invitations' FROM social.invitations
), under_way AS (
    SELECT method FROM accounts.outbox
    UNION ALL SELECT method FROM world.outbox
    UNION ALL SELECT method FROM social.outbox
)
SELECT format('social.%s still names player %s, who is gone', place, player_id)
FROM named
WHERE NOT EXISTS (SELECT FROM accounts.players WHERE id = player_id)
  AND NOT EXISTS (SELECT FROM under_way WHERE method ~ 'eras|purge|forget')
