-- A holder's stacks are gapless. Only equipment has slots, and one piece in each.
SELECT format('%s/%s has a gap or a wrong slot', owner, place)
FROM inventory.stacks
GROUP BY owner, place
HAVING max(position) + 1 <> count(*)
    OR count(DISTINCT nullif(slot, '')) <> CASE WHEN place = 'equipment' THEN sum(count) ELSE 0 END
