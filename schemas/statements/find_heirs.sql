-- Heirs: the longest-standing other member of each world that the subject owns and that has one.
SELECT json_build_object('heirs', coalesce(json_agg(heir), '[]'))::text
FROM worlds, LATERAL (
    SELECT world, account_id::text FROM members
    WHERE world = worlds.world AND account_id <> owner AND NOT is_banned
    ORDER BY joined_at_ms, player_id
    LIMIT 1) AS heir
WHERE owner = $1[1] AND owner <> 0
