-- An AdminLogPage, newest first. `player` is an id, or a folded name for all who have it.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size,
           CASE WHEN request ->> 'player' ~ '^[0-9]{1,18}$'
                THEN ARRAY[substring(request ->> 'player' FROM '^[0-9]{1,18}$')::bigint]
                WHEN request ->> 'player' <> ''
                THEN ARRAY(SELECT player_id FROM names WHERE folded = request ->> 'player')
           END AS sought,
           request ->> 'admin' AS admin
    FROM (SELECT $2[1]::jsonb AS request) AS given
), found AS (
    SELECT *, row_number() OVER (ORDER BY number DESC) AS place
    FROM (
        SELECT admin_log.*, status, code, size
        FROM asked, admin_log JOIN admin_outcomes USING (id)
        WHERE number < cursor
          AND (sought IS NULL OR (player_id = ANY (sought) AND player_id <> 0))
          AND (admin IS NULL OR lower(admin_name) = lower(admin))
        ORDER BY number DESC
        LIMIT (SELECT size + 1 FROM asked)
    ) AS newest
)
SELECT json_strip_nulls(json_build_object(
    'entries', coalesce(json_agg(json_build_object(
        'id', number::text,
        'at_ms', at_ms,
        'admin', json_build_object('id', admin_id::text, 'name', admin_name, 'role', role),
        'route', route,
        'path', path,
        'player_id', player_id::text,
        'player_name', (SELECT name FROM players WHERE players.id = found.player_id),
        'body', body,
        'status', status,
        'outcome', CASE WHEN status = 0 THEN 'unknown' WHEN code = '' THEN 'ok' ELSE code END
    ) ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor',
        CASE WHEN count(*) > max(size) THEN min(number) FILTER (WHERE place = size)::text END
))::text
FROM found
