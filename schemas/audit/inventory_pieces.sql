-- Each count of pieces is right, no number can come again, no slot is taken twice, and built containers
-- and stations are those that stand.
WITH counted AS MATERIALIZED (
    SELECT zone, structure, builder, type, count(*) AS pieces, max(number) AS highest
    FROM inventory.pieces GROUP BY zone, structure, builder, type
), counts (counter, stored, standing) AS (
    SELECT format('structure %s of %s', number, zone), pieces, 0 FROM inventory.structures
    UNION ALL
    SELECT format('zone %s', zone), pieces, 0 FROM inventory.built_zones
    UNION ALL
    SELECT format('player %s, of %s,', player_id, type), count, 0 FROM inventory.piece_counts
    UNION ALL
    SELECT unnest(ARRAY[format('structure %s of %s', structure, zone), format('zone %s', zone),
                        format('player %s, of %s,', builder, type)]), 0, pieces
    FROM counted
)
SELECT format('%s counts %s pieces, but %s stand', counter, sum(stored), sum(standing))
FROM counts
GROUP BY counter
HAVING sum(stored) <> sum(standing)
UNION ALL
SELECT DISTINCT format('zone %s would use the number of a piece again', zone)
FROM counted JOIN inventory.built_zones USING (zone)
WHERE highest > last_number
UNION ALL
SELECT format('pieces %s of %s share a slot', array_agg(number ORDER BY number), zone)
FROM inventory.pieces
WHERE slot <> 'free'
GROUP BY zone, structure, slot, x, level, z
HAVING count(*) > 1
UNION ALL
SELECT format('furniture %s is not one standing piece', id)
FROM (SELECT id, 1 AS listed, 0 AS standing FROM inventory.furniture
      UNION ALL SELECT durable_id, 0, 1 FROM inventory.pieces WHERE durable_id <> 0) AS mentions
GROUP BY id
HAVING sum(listed) <> 1 OR sum(standing) <> 1
