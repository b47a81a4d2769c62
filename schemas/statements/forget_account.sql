-- Drops the bodies that concern an erased player from the admin log. If their account has gone too,
-- drops its own ops, and their sign-ins and bans, from the op log.
WITH mark AS NOT MATERIALIZED (
    SELECT decode($2[1]::jsonb ->> 'start', 'hex') AS start,
           'account:' || ($2[1]::jsonb ->> 'account_id') AS account, 'player:' || $1[1] AS player
), forgotten AS (
    DELETE FROM ops USING mark
    WHERE start IS NOT NULL
      AND (starts_with(op, account || ' ') OR starts_with(op, player || ' ')
           OR (position(start IN reply) = 1
               AND method IN ('accounts.register', 'accounts.sign_in', 'accounts.sign_in_device',
                              'accounts.sign_in_steam', 'accounts.sign_in_oidc', 'accounts.refresh',
                              'accounts.reset_password', 'accounts.ban',
                              'accounts.rename_namesakes')))
)
UPDATE admin_log SET body = '' WHERE player_id = $1[1] AND player_id <> 0
