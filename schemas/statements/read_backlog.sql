-- A Backlog of the topic $1[1], oldest first: up to 100 messages, and about 16 kB.
WITH found AS (
    SELECT id, sender_account, message_json(message) AS json,
           row_number() OVER earlier <= 100
               AND sum(octet_length(text) + octet_length(name) + 40) OVER earlier <= 16000 AS fits
    FROM (SELECT id FROM messages
          WHERE topic = $1[1] AND id > ($2[1]::jsonb ->> 'after_id')::bigint
          ORDER BY id LIMIT 101) AS oldest
    JOIN messages AS message USING (id)
    WINDOW earlier AS (ORDER BY id)
)
SELECT json_build_object(
    'messages', coalesce(json_agg(json_build_object('message', json,
                                                    'account_id', sender_account::text)
                                  ORDER BY id) FILTER (WHERE fits), '[]'),
    'through_id', CASE WHEN bool_or(NOT fits) THEN max(id) FILTER (WHERE fits)
                       ELSE coalesce((SELECT last_id FROM topics WHERE subject = $1[1]),
                                     max(id), 0) END::text,
    'has_more', coalesce(bool_or(NOT fits), false)
)::text
FROM found
