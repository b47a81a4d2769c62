-- A ReportPage.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size
    FROM (SELECT $2[1]::jsonb AS request) AS given
), reported AS (
    SELECT message_id AS id,
           json_agg(json_build_object('player_id', player_id::text, 'reason', reason, 'at_ms', at_ms)
                    ORDER BY at_ms, player_id) AS reports
    FROM reports WHERE message_id < (SELECT cursor FROM asked)
    GROUP BY message_id ORDER BY message_id DESC LIMIT (SELECT size + 1 FROM asked)
), found AS (
    SELECT id, size, row_number() OVER (ORDER BY id DESC) AS place,
           json_build_object('message', message_json(message), 'world', world, 'reports', reports)
               AS json
    FROM asked, reported JOIN messages AS message USING (id)
)
SELECT json_strip_nulls(json_build_object(
    'reported', coalesce(json_agg(json ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(id) FILTER (WHERE place = size)::text END
))::text
FROM found
