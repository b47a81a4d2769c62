-- A MessagePage of all that the player $1[1] has sent.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size
    FROM (SELECT $2[1]::jsonb AS request) AS given
), found AS (
    SELECT *, row_number() OVER (ORDER BY id DESC) AS place
    FROM asked, (SELECT id, message_json(message) AS json FROM messages AS message
                 WHERE sender = $1[1] AND id < (SELECT cursor FROM asked)
                 ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked)) AS newest
)
SELECT json_strip_nulls(json_build_object(
    'messages', coalesce(json_agg(json ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(id) FILTER (WHERE place = size)::text END
))::text
FROM found
