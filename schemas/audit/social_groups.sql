-- A group has one leader and at most 100 members, who are of its world, and whose own rows agree.
SELECT format('group %s has %s members, of whom %s lead it', id, count(player_id),
              count(*) FILTER (WHERE rank = 'leader'))
FROM social.groups
LEFT JOIN social.members ON group_id = id
GROUP BY id
HAVING count(*) FILTER (WHERE rank = 'leader') <> 1 OR count(player_id) > 100
UNION ALL
SELECT format('player %s is a member of group %s, but their own row says %s', player_id,
              coalesce(members.group_id, 0), coalesce(players.group_id, 0))
FROM social.members
FULL JOIN social.players USING (player_id)
WHERE coalesce(members.group_id, 0) <> coalesce(players.group_id, 0)
UNION ALL
SELECT format('player %s is in group %s, which is not one of their world', player_id, group_id)
FROM social.members
JOIN accounts.players ON players.id = player_id
LEFT JOIN social.groups ON groups.id = group_id
WHERE groups.world IS DISTINCT FROM players.world
