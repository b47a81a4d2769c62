-- Runs and instances match, and inventory has paid each run's reward once, unless it is on its way.
SELECT format('run %s and the instance %s do not belong together', runs.id, zones.zone)
FROM world.runs
FULL JOIN (SELECT zone, run FROM world.zones WHERE run <> 0) AS zones ON zones.run = runs.id
WHERE runs.zone IS DISTINCT FROM zones.zone
UNION ALL
SELECT format('player %s is due %s %s for %s, but was paid %s',
              player, sum(due), item, reason, sum(paid))
FROM (
    SELECT player_id::text, reason, item, count, 0 FROM world.run_rewards
    UNION ALL
    SELECT substring(to_holder FROM '^player:(\d+)/'), reason, item, 0, count
    FROM inventory.ledger
    WHERE from_holder = 'source:reward' AND reason LIKE 'dungeon:%'
) AS amounts (player, reason, item, due, paid)
GROUP BY player, reason, item
HAVING sum(paid) <> sum(due)
   AND NOT (sum(paid) = 0 AND EXISTS (
       SELECT FROM world.outbox
       WHERE subject::text = player AND method = 'inventory.pay_reward'
         AND position(convert_to(reason, 'UTF8') IN body) > 0))
