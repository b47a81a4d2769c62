-- A MemberPage, without names. The handler sees to whether the subject may have it.
WITH asked AS NOT MATERIALIZED (
    SELECT request ->> 'world' AS wanted,
           coalesce((request ->> 'cursor')::bigint, 0) AS cursor,
           coalesce((request ->> 'limit')::integer, 100) AS size
    FROM (SELECT $2[1]::jsonb AS request) AS given
), found AS (
    SELECT members.*, size, owner, row_number() OVER (ORDER BY player_id) AS place
    FROM asked JOIN worlds ON world = wanted, LATERAL (
        SELECT * FROM members
        WHERE world = wanted AND player_id > cursor AND (NOT is_banned OR $1[1] IN (0, owner))
        ORDER BY player_id
        LIMIT size + 1) AS members
)
SELECT json_strip_nulls(json_build_object(
    'members', coalesce(json_agg(json_build_object(
        'player_id', player_id::text,
        'name', '',
        'joined_at_ms', joined_at_ms,
        'is_owner', account_id = owner,
        'is_online', EXISTS (
            SELECT FROM account_play AS play JOIN sessions USING (player_id)
            WHERE play.account_id = found.account_id AND play.world = found.world AND session <> 0),
        'is_banned', is_banned
    ) ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor',
        CASE WHEN count(*) > max(size) THEN min(player_id) FILTER (WHERE place = size)::text END
))::text
FROM found
