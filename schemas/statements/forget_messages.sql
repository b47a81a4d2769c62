-- Deletes the messages from and to the player $1[1], and the reports that they made. A message that
-- only they had reported expires as usual again.
WITH withdrawn AS (
    DELETE FROM reports WHERE player_id = $1[1] RETURNING message_id
), released AS (
    UPDATE messages SET expires_at_ms = at_ms + 7 * 86400000
    WHERE id IN (SELECT message_id FROM withdrawn) AND $1[1] NOT IN (sender, topic)
      AND NOT EXISTS (SELECT FROM reports WHERE message_id = id AND player_id <> $1[1])
)
DELETE FROM messages WHERE sender = $1[1] OR topic = $1[1]
