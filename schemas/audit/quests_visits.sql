-- A visit that waits has an outbox row under way that will end it.
SELECT format('the delivery of player %s will never end', player_id)
FROM quests.visits
WHERE NOT EXISTS (
    SELECT FROM quests.outbox
    LEFT JOIN inventory.inbox ON inbox.subject = outbox.subject AND inbox.sender = 'quests'
    WHERE outbox.subject = player_id AND method = 'inventory.take_parcels'
      AND outbox.number > coalesce(inbox.number, 0)
) AND NOT EXISTS (
    SELECT FROM inventory.outbox
    LEFT JOIN quests.inbox ON inbox.subject = outbox.subject AND inbox.sender = 'inventory'
    WHERE outbox.subject = player_id AND method = 'quests.parcels_taken'
      AND outbox.number > coalesce(inbox.number, 0)
)
