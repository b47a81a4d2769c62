-- Items lie only in containers that stand in some zone, and that have a version. The check waits
-- while a purge is on its way to empty those that a deleted world had.
WITH standing AS (
    SELECT id FROM world.fixtures WHERE kind = 'container' UNION ALL SELECT id FROM inventory.furniture
), stored AS (
    SELECT format('container:%s/contents', id) FROM inventory.containers JOIN standing USING (id)
    UNION ALL
    SELECT format('player:%s/container:%s', player_id, id)
    FROM inventory.personal_containers JOIN standing USING (id)
)
SELECT format('%s holds items, but is not a stored container', holder)
FROM (SELECT owner || '/' || place FROM inventory.holders
      WHERE owner LIKE 'container:%' OR place LIKE 'container:%'
      EXCEPT TABLE stored) AS stray (holder)
WHERE NOT EXISTS (SELECT FROM world.outbox WHERE method = 'inventory.purge_world')
  AND NOT EXISTS (SELECT FROM accounts.outbox WHERE method = 'inventory.erase')
