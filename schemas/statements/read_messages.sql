-- A MessagePage of what the player $1[1] may read of one channel. A topic's subject is its id, and
-- above bit 60 its kind. A message that a report keeps past 7 days is only for moderators.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce(request ->> 'channel', 'world') AS channel,
           coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size,
           (request ->> 'account_id')::bigint AS account
    FROM (SELECT $2[1]::jsonb AS request) AS given
), heard AS MATERIALIZED (
    SELECT $1[1] AS topic, 0 AS after_id FROM asked WHERE channel = 'direct'
    UNION ALL SELECT (2::bigint << 60) | group_id, joined_after FROM asked, members
    WHERE channel = 'group' AND player_id = $1[1]
    UNION ALL SELECT (3::bigint << 60) | coalesce(nullif($3[1], 'main'), '0')::bigint, 0 FROM asked
    WHERE channel = 'world'
), chosen AS (
    (SELECT id FROM messages
     WHERE topic = (SELECT topic FROM heard) AND id > (SELECT after_id FROM heard)
       AND id < (SELECT cursor FROM asked)
       AND sender_account <> ALL (ARRAY(SELECT blocked_account FROM blocks, asked
                                        WHERE account_id = account))
     ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked))
    UNION
    (SELECT id FROM messages
     WHERE (SELECT channel FROM asked) = 'direct' AND channel = 'direct' AND sender = $1[1]
       AND id < (SELECT cursor FROM asked)
     ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked))
), found AS (
    SELECT id, message_json(message) AS json, size, row_number() OVER (ORDER BY id DESC) AS place
    FROM asked, chosen JOIN messages AS message USING (id)
    WHERE at_ms > unix_ms() - 7 * 86400000
)
SELECT json_strip_nulls(json_build_object(
    'messages', coalesce(json_agg(json ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(id) FILTER (WHERE place = size)::text END
))::text
FROM found
