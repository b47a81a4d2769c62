-- A party's slots are gapless, its selection is one of them, and whoever is out is a member. An
-- erased player has only what is reserved, and an egg has an alarm, by its time if that is ahead.
SELECT format('the party of player %s has a gap or a wrong selection', parties.player_id)
FROM pals.parties
LEFT JOIN pals.creatures ON creatures.player_id = parties.player_id AND place = 'party'
GROUP BY parties.player_id, selected
HAVING max(slot) + 1 <> count(id) OR count(DISTINCT slot) <> count(id)
    OR selected >= greatest(count(id), 1)
UNION ALL
SELECT format('player %s has creature %s out, which is not in their party', player_id, out_id)
FROM pals.parties
WHERE out_id <> 0
    AND NOT EXISTS (SELECT FROM pals.creatures
                    WHERE id = out_id AND holder = parties.player_id || '/party')
UNION ALL
SELECT format('player %s is erased, but has creature %s', player_id, id)
FROM pals.parties JOIN pals.creatures USING (player_id)
WHERE is_erased AND reserved_by = 0
UNION ALL
SELECT format('egg %s has no alarm to hatch it', id)
FROM pals.creatures
LEFT JOIN pals.alarms ON subject = player_id
WHERE place = 'eggs'
    AND (at_ms IS NULL OR (hatches_at_ms > pals.unix_ms() AND at_ms > hatches_at_ms))
