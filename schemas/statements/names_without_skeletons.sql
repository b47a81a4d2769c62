-- Some of the players whose skeletons were not made by Unicode version $1[1], once for each name
-- that they hold: their own, and for an account's first player that of its password.
SELECT stale.player_id, held.name
FROM (
    (SELECT player_id FROM names WHERE skeleton_version < $1[1] ORDER BY skeleton_version LIMIT 1000)
    UNION
    (SELECT player_id FROM names WHERE skeleton_version > $1[1] ORDER BY skeleton_version LIMIT 1000)
) AS stale,
LATERAL (SELECT account_id, name FROM players WHERE id = stale.player_id LIMIT 1) AS player,
LATERAL (
    SELECT player.name
    UNION
    SELECT name FROM account_identities
    WHERE account_id = player.account_id AND provider = 'password'
      AND stale.player_id = (SELECT player_id FROM accounts WHERE id = player.account_id)
) AS held
