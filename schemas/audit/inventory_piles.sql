-- A dropped pile is one stack and a spilt one has some, nothing lies on the ground but in a pile, and
-- each zone can find its own.
WITH lying AS (
    SELECT owner, count(*) AS stacks FROM inventory.stacks WHERE owner LIKE 'pile:%' GROUP BY owner
), placed AS (
    SELECT 'pile:' || number AS owner, count(*) AS places, bool_and(is_spilt) AS is_spilt
    FROM (SELECT number, false AS is_spilt FROM inventory.piles
          UNION ALL SELECT number, true FROM inventory.spilt_piles) AS piles
    GROUP BY number
), dropped AS (
    SELECT DISTINCT zone, dropper FROM inventory.piles
), spilt AS (
    SELECT zone, count(*) AS piles FROM inventory.spilt_piles GROUP BY zone
)
SELECT format('%s has %s stacks and %s places', owner, coalesce(stacks, 0), coalesce(places, 0))
FROM lying FULL JOIN placed USING (owner)
WHERE stacks IS NULL OR places IS DISTINCT FROM 1 OR (stacks > 1 AND NOT is_spilt)
UNION ALL
SELECT format('zone %s is wrong about whether player %s has piles there', zone, dropper)
FROM dropped FULL JOIN inventory.droppers USING (zone, dropper)
WHERE dropped.zone IS NULL OR droppers.zone IS NULL
UNION ALL
SELECT format('zone %s counts %s spilt piles, but has %s', zone, coalesce(spilt_piles, 0), coalesce(piles, 0))
FROM spilt FULL JOIN inventory.built_zones USING (zone)
WHERE coalesce(spilt_piles, 0) <> coalesce(piles, 0)
