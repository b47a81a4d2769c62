-- Mentions: up to 100 of the accounts that have blocked the account $1[1], and as many of the
-- players whom it has invited.
SELECT json_build_object(
    'blockers', ARRAY(SELECT json_build_object('id', account_id::text)
                      FROM blocks WHERE blocked_account = $1[1] LIMIT 100),
    'invited', ARRAY(SELECT json_build_object('id', player_id::text)
                     FROM invitations WHERE sender_account = $1[1] LIMIT 100)
)::text
