-- Nothing is reserved but by an exchange that has a step under way, and a trade has both its sides.
-- Once a player's exchanges have ended, inventory has moved just the items of the completed ones.
WITH under_way AS (
    SELECT subject FROM pals.outbox WHERE method = 'inventory.exchange'
    UNION ALL SELECT subject FROM inventory.outbox WHERE method = 'pals.exchanged'
), moves AS MATERIALIZED (
    TABLE inventory.exchanged
), amounts (player, item, gave, got, paid, received) AS (
    SELECT player_id::text, item, gave, got, 0, 0 FROM pals.item_totals
    UNION ALL
    SELECT substring(from_holder FROM '^player:(\d+)/'), item, 0, 0, count, 0
    FROM moves WHERE from_holder <> 'trade'
    UNION ALL
    SELECT substring(to_holder FROM '^player:(\d+)/'), item, 0, 0, 0, count
    FROM moves WHERE from_holder = 'trade'
)
SELECT format('creature %s is reserved by no exchange', id)
FROM pals.creatures
WHERE reserved_by <> 0 AND (player_id, reserved_by) NOT IN (SELECT player_id, id FROM pals.exchanges)
UNION ALL
SELECT format('exchange %s of player %s is not under way', id, player_id)
FROM pals.exchanges
WHERE NOT EXISTS (SELECT FROM under_way WHERE subject IN (player_id, other_player))
UNION ALL
SELECT format('trade %s lacks the side of player %s', id, other_player)
FROM pals.exchanges
WHERE other_player <> 0 AND (other_player, id) NOT IN (SELECT player_id, id FROM pals.exchanges)
UNION ALL
SELECT format('player %s gave %s and got %s of %s by exchanges, but inventory took %s and gave %s',
              player, sum(gave), sum(got), item, sum(paid), sum(received))
FROM amounts
WHERE NOT EXISTS (SELECT FROM pals.exchanges WHERE player_id::text = player)
GROUP BY player, item
HAVING sum(gave) <> sum(paid) OR sum(got) <> sum(received)
