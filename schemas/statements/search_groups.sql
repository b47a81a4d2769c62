-- A GroupPage. `q` is folded, as names are.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size,
           request ->> 'q' AS q,
           request ->> 'world' AS in_world,
           (request ->> 'player_id')::bigint AS player
    FROM (SELECT $2[1]::jsonb AS request) AS given
), newest AS (
    SELECT groups.*, size FROM asked, groups
    WHERE id < cursor
      AND (q IS NULL OR starts_with(folded, q) OR id = substring(q FROM '^[0-9]{1,18}$')::bigint)
      AND (in_world IS NULL OR world = in_world)
      AND (player IS NULL OR id = (SELECT group_id FROM members, asked WHERE player_id = player))
    ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked)
), found AS (
    SELECT id, size, row_number() OVER (ORDER BY id DESC) AS place,
           (SELECT json_build_object(
                'id', id::text, 'name', name, 'world', world, 'created_at_ms', created_at_ms,
                'members', count(*),
                'leader', coalesce(min(player_id) FILTER (WHERE rank = 'leader'), 0)::text)
            FROM members WHERE group_id = id) AS json
    FROM newest
)
SELECT json_strip_nulls(json_build_object(
    'groups', coalesce(json_agg(json ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(id) FILTER (WHERE place = size)::text END
))::text
FROM found
