-- An AccountPage: the player whose id is the subject or `q`, then those whose folded names start
-- with `q`, and the one who signs in as `q`. A cursor is a player's id and a name; a space sorts
-- before every name, and the last code point after every character of one.
--
-- The request is parsed once, and each match is looked up by its key whatever the plan's statistics.
WITH asked AS MATERIALIZED (
    SELECT coalesce(request ->> 'q', '') AS prefix,
           coalesce(substring(request ->> 'cursor' FROM '^[0-9]{1,18} (.*)$'), '') AS after_name,
           coalesce(substring(request ->> 'cursor' FROM '^([0-9]{1,18}) ')::bigint, 0) AS after_id,
           coalesce((request ->> 'limit')::integer, 50) AS size,
           coalesce(nullif($1[1], 0), substring(request ->> 'q' FROM '^[0-9]{1,18}$')::bigint, 0)
               AS named_id
    FROM (SELECT $2[1]::jsonb AS request) AS given
), matches AS (
    SELECT ' ' COLLATE "C" AS key, named_id AS id FROM asked WHERE after_name = ''
    UNION ALL
    SELECT named.* FROM asked, LATERAL (
        SELECT folded COLLATE "C", player_id
        FROM names
        WHERE $1[1] = 0 AND player_id <> named_id
          AND (folded COLLATE "C", player_id) > (greatest(after_name, prefix COLLATE "C"), after_id)
          AND folded COLLATE "C" < prefix || U&'\+10FFFF'
          AND (is_shown OR (folded = prefix AND NOT EXISTS (
              SELECT FROM names AS shown
              WHERE shown.player_id = names.player_id AND shown.is_shown
                AND starts_with(shown.folded, prefix) OFFSET 0)))
        ORDER BY 1, 2
        LIMIT size + 1) AS named
), found AS (
    SELECT matches.id || ' ' || key AS cursor, size,
           row_number() OVER (ORDER BY key, matches.id) AS place, json_build_object(
        'player_id', players.id::text,
        'account_id', account_id::text,
        'name', name,
        'world', world,
        'created_at_ms', created_at_ms,
        'identities', ARRAY(
            SELECT json_build_object('id', own.id::text, 'provider', provider,
                                     'name', nullif(own.name, ''), 'added_at_ms', added_at_ms)
            FROM account_identities AS own WHERE own.account_id = accounts.id ORDER BY own.id),
        'ban', (
            SELECT json_build_object('reason', reason, 'expires_at_ms', expires_at_ms)
            FROM bans
            WHERE bans.player_id = accounts.player_id
              AND (expires_at_ms = 0 OR expires_at_ms > extract(epoch FROM now()) * 1000)),
        'other_players', CASE WHEN $1[1] <> 0 THEN ARRAY(
            SELECT json_build_object(
                'player_id', own.player::text, 'world', own.world,
                'name', (SELECT name FROM players AS other WHERE other.id = own.player))
            FROM account_players AS own
            WHERE own.account_id = accounts.id AND own.player <> players.id
            ORDER BY number LIMIT 200) END
    ) AS player
    FROM asked, matches,
         LATERAL (SELECT * FROM players WHERE id = matches.id LIMIT 1) AS players,
         LATERAL (SELECT * FROM accounts WHERE id = account_id LIMIT 1) AS accounts
)
SELECT json_strip_nulls(json_build_object(
    'players', coalesce(json_agg(player ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(cursor) FILTER (WHERE place = size) END
))::text
FROM found
