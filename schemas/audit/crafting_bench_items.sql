-- Inventory's escrow is the materials of each job's unfinished units, and its output is what
-- crafting counts. The two may differ while a step between them is under way.
WITH under_way AS (
    SELECT sent.subject AS station
    FROM crafting.outbox AS sent
    LEFT JOIN inventory.inbox ON (inbox.subject, inbox.sender) = (sent.subject, 'crafting')
    WHERE sent.receiver = 'inventory' AND sent.number > coalesce(inbox.number, 0)
    UNION
    SELECT sent.subject
    FROM inventory.outbox AS sent
    LEFT JOIN crafting.inbox ON (inbox.subject, inbox.sender) = (sent.subject, 'inventory')
    WHERE sent.receiver = 'crafting' AND sent.number > coalesce(inbox.number, 0)
), amounts (station, holder, item, held, expected) AS (
    SELECT split_part(owner, ':', 2), owner || '/' || place, item, count, 0
    FROM inventory.stacks
    WHERE owner LIKE 'bench:%'
    UNION ALL
    SELECT station::text, format('bench:%s:%s/escrow', station, owner), item, 0,
           count::bigint * (units - units_done)
    FROM crafting.benches
    JOIN crafting.materials USING (job)
    UNION ALL
    SELECT station::text, format('bench:%s:%s/output', station, owner), result, 0, output
    FROM crafting.benches
)
SELECT format('%s has %s of %s, but crafting expects %s', holder, sum(held), item, sum(expected))
FROM amounts
WHERE station NOT IN (SELECT station::text FROM under_way)
GROUP BY holder, item
HAVING sum(held) <> sum(expected)
