-- A party's slots are gapless, and its selection is one of them.
SELECT format('the party of player %s has a gap or a wrong selection', player_id)
FROM pals.parties
JOIN pals.pals USING (player_id)
GROUP BY player_id, selected
HAVING max(slot) + 1 <> count(*) OR selected >= count(*)
