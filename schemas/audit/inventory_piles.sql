-- Each pile is one stack, nothing lies on the ground but in a pile, and each zone can find its own.
WITH lying AS (
    SELECT owner, count(*) AS stacks FROM inventory.stacks WHERE owner LIKE 'pile:%' GROUP BY owner
), placed AS (
    SELECT 'pile:' || number AS owner, count(*) AS places FROM inventory.piles GROUP BY number
), dropped AS (
    SELECT DISTINCT zone, dropper FROM inventory.piles
)
SELECT format('%s has %s stacks and %s places', owner, coalesce(stacks, 0), coalesce(places, 0))
FROM lying FULL JOIN placed USING (owner)
WHERE stacks IS DISTINCT FROM 1 OR places IS DISTINCT FROM 1
UNION ALL
SELECT format('zone %s is wrong about whether player %s has piles there', zone, dropper)
FROM dropped FULL JOIN inventory.droppers USING (zone, dropper)
WHERE dropped.zone IS NULL OR droppers.zone IS NULL
