-- A blocked bench has a step under way that will free it, and a job and its materials go together.
SELECT format('bench:%s:%s awaits %s, which is not under way', station, owner, awaits)
FROM crafting.benches
WHERE awaits <> 'nothing'
  AND station NOT IN (SELECT subject FROM crafting.outbox WHERE receiver = 'inventory')
  AND station NOT IN (SELECT subject FROM inventory.outbox WHERE receiver = 'crafting')
UNION ALL
SELECT DISTINCT format('job %s lacks either its bench or its materials', job)
FROM crafting.benches
FULL JOIN crafting.materials USING (job)
WHERE job <> 0 AND (station IS NULL OR item IS NULL)
