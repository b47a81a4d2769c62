-- Each world's counts match its rows, its owner is a member, and its invite leads to it.
WITH counted AS (
    SELECT world, count(*) FILTER (WHERE NOT is_banned) AS members,
           count(*) FILTER (WHERE is_banned) AS banned
    FROM world.members GROUP BY world
), playing AS (
    SELECT world, count(*) AS online FROM world.sessions WHERE session <> 0 GROUP BY world
)
SELECT format('world %s counts %s members, %s banned and %s online, and has %s, %s and %s', world,
              worlds.members, worlds.banned, worlds.online, coalesce(counted.members, 0),
              coalesce(counted.banned, 0), coalesce(playing.online, 0)) AS detail
FROM world.worlds LEFT JOIN counted USING (world) LEFT JOIN playing USING (world)
WHERE NOT is_purging AND (worlds.members, worlds.banned, worlds.online)
    <> (coalesce(counted.members, 0), coalesce(counted.banned, 0), coalesce(playing.online, 0))
UNION ALL
SELECT format('the owner of world %s is not a member of it', world)
FROM world.worlds
WHERE owner <> 0 AND NOT is_purging AND worlds.members > 0 AND NOT EXISTS (
    SELECT FROM world.members AS member
    WHERE account_id = owner AND member.world = worlds.world AND NOT is_banned)
UNION ALL
SELECT format('the invite of world %s does not lead to it', world)
FROM (SELECT world, invite FROM world.worlds WHERE invite <> '') AS shown
FULL JOIN world.invites USING (world, invite)
WHERE shown.world IS NULL OR invites.world IS NULL
UNION ALL
-- Accounts has a copy, unless an effect for that account is on its way.
SELECT format('account %s belongs to world %s in only one of the two services', account_id, world)
FROM (SELECT account_id, world FROM world.members WHERE NOT is_banned) AS kept
FULL JOIN accounts.memberships AS copied USING (account_id, world)
WHERE (kept.world IS NULL OR copied.world IS NULL)
  AND world IN (SELECT world FROM world.worlds WHERE NOT is_purging)
  AND account_id NOT IN (SELECT subject FROM world.outbox UNION ALL SELECT subject FROM accounts.outbox)
