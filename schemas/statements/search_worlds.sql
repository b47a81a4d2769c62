-- FoundWorlds, the newest first, with one more than a page if there are more.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce(request ->> 'q', '') AS prefix,
           (request ->> 'account_id')::numeric AS account,
           coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size
    FROM (SELECT $2[1]::jsonb AS request) AS given
), found AS (
    SELECT world, number FROM asked, worlds
    WHERE number < cursor AND account IS NULL
      AND (prefix = '' OR world = prefix OR (folded >= prefix AND folded < prefix || U&'\+10FFFF'))
    UNION ALL
    SELECT world, number FROM asked, members JOIN worlds USING (world)
    WHERE number < cursor AND NOT is_banned
      AND account_id = least(account, 9223372036854775807)::bigint AND account IS NOT NULL
      AND (world = prefix OR starts_with(folded, prefix))
    ORDER BY number DESC
    LIMIT (SELECT size + 1 FROM asked)
)
SELECT json_build_object('worlds', coalesce(
    json_agg(json_build_object('world', world) ORDER BY number DESC), '[]'))::text
FROM found
