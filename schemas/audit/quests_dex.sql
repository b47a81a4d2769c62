-- Each capture or grant is in its player's dex, or on its way there through inventory. Each species
-- that came to them in another way is there as owned, or on its way.
WITH counts (player_id, species, captured, counted, under_way) AS (
    SELECT to_player, species, 1, 0, 0 FROM pals.ledger WHERE kind IN ('capture', 'grant')
    UNION ALL
    SELECT player_id, species, count, 0, 0 FROM pals.carried_captures
    UNION ALL
    SELECT player_id, species, 0, captures, 0 FROM quests.dex
    UNION ALL
    SELECT outbox.subject, NULL, 0, 0, 1
    FROM pals.outbox
    LEFT JOIN inventory.inbox ON inbox.subject = outbox.subject AND inbox.sender = 'pals'
    WHERE method = 'inventory.relay_capture' AND outbox.number > coalesce(inbox.number, 0)
    UNION ALL
    SELECT outbox.subject, NULL, 0, 0, 1
    FROM inventory.outbox
    LEFT JOIN quests.inbox ON inbox.subject = outbox.subject AND inbox.sender = 'inventory'
    WHERE method = 'quests.captured' AND outbox.number > coalesce(inbox.number, 0)
), by_species AS (
    SELECT player_id, sum(captured) AS captured, sum(counted) AS counted,
           sum(under_way) AS under_way
    FROM counts
    GROUP BY player_id, species
)
SELECT format('the dex of player %s disagrees with their captures: %s made, %s counted, %s pending',
              player_id, sum(captured), sum(counted), sum(under_way))
FROM by_species
GROUP BY player_id
HAVING sum(captured) <> sum(counted) + sum(under_way) OR bool_or(counted > captured)
UNION ALL
SELECT DISTINCT format('the dex of player %s does not have %s as owned', to_player, species)
FROM pals.ledger
WHERE kind IN ('birth', 'evolution', 'trade')
    AND NOT EXISTS (SELECT FROM quests.dex
                    WHERE player_id = to_player AND dex.species = ledger.species AND is_owned)
    AND to_player NOT IN (SELECT subject FROM pals.outbox WHERE method = 'quests.note_owned')
