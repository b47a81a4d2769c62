-- A party's slots are gapless, its selection is one of them, and whoever is out is a member.
SELECT format('the party of player %s has a gap or a wrong selection', player_id)
FROM pals.parties
LEFT JOIN pals.pals USING (player_id)
GROUP BY player_id, selected
HAVING max(slot) + 1 <> count(id) OR selected >= greatest(count(id), 1)
UNION ALL
SELECT format('player %s has creature %s out, which is not in their party', player_id, out_id)
FROM pals.parties
WHERE out_id <> 0
    AND NOT EXISTS (SELECT FROM pals.pals WHERE id = out_id AND pals.player_id = parties.player_id)
