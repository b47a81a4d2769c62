-- A Purge: a deleted world that is due, and some of what is left of it. Once its purge has begun, it
-- waits for its players to have been erased.
WITH due AS (
    SELECT world, is_purging FROM worlds
    WHERE purge_at_ms <> 0 AND purge_at_ms <= unix_ms()
      AND NOT (is_purging AND EXISTS (SELECT FROM players WHERE world = worlds.world))
    ORDER BY purge_at_ms
    LIMIT 1
)
SELECT json_build_object(
    'world', coalesce((SELECT world FROM due), ''),
    'has_begun', coalesce((SELECT is_purging FROM due), false),
    'zones', ARRAY(SELECT json_build_object('zone', zone) FROM zones
                   WHERE world = (SELECT world FROM due) LIMIT 16),
    'members', ARRAY(SELECT json_build_object('world', world, 'account_id', account_id::text)
                     FROM members WHERE world = (SELECT world FROM due) LIMIT 256),
    'is_under_way', EXISTS (SELECT FROM worlds WHERE purge_at_ms <> 0 AND is_purging)
)::text
