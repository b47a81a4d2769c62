-- LostSessions: some of the players whose session is open, and should not be.
SELECT json_build_object('players', coalesce(
    json_agg(json_build_object('player_id', player_id::text)), '[]'))::text
FROM (
    SELECT player_id FROM sessions
    WHERE session <> 0 AND (
        gateway NOT IN (SELECT instance FROM processes)
        OR (SELECT purge_at_ms FROM worlds WHERE world = sessions.world) <> 0
        OR EXISTS (SELECT FROM schedule WHERE task = 'shutdown' AND at_ms <= unix_ms()))
    LIMIT 256
) AS lost
