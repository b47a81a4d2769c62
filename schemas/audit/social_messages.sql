-- A message stays in its sender's world, its id cannot come again, and it is kept past its 7 days
-- only while it is reported. One that a moderator deleted is gone.
SELECT format('message %s has left its world', messages.id)
FROM social.messages
JOIN accounts.players AS sender ON sender.id = messages.sender
LEFT JOIN accounts.players AS recipient ON channel = 'direct' AND recipient.id = messages.recipient
WHERE sender.world <> messages.world OR recipient.world <> messages.world
UNION ALL
SELECT format('message %s is past the last id that was given', id)
FROM social.messages
WHERE id > coalesce((SELECT last_id FROM social.topics WHERE subject = 0), 0)
UNION ALL
SELECT format('message %s is kept with no report, or will expire with one', id)
FROM social.messages
FULL JOIN (SELECT DISTINCT message_id AS id, true AS is_reported FROM social.reports) AS reported
    USING (id)
WHERE (expires_at_ms = 9223372036854775807) <> coalesce(is_reported, false)
UNION ALL
SELECT format('message %s was deleted, and is still there', id)
FROM social.messages JOIN social.deletions ON message_id = id
