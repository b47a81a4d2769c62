-- Each holder has exactly what the ledger brought in, less what it took out.
--
-- Summing by holder and item is slow, so it is done only if all the counts, each weighted by a hash
-- of its holder and item, do not balance. That overlooks about one fault in 2^31.
WITH amounts (holder, item, held, booked) AS NOT MATERIALIZED (
    SELECT owner || '/' || place, item, count, 0::bigint FROM inventory.stacks
    UNION ALL
    SELECT holder, item, 0::bigint, count FROM inventory.carried_holdings
    UNION ALL
    SELECT to_holder, item, 0::bigint, count FROM inventory.ledger WHERE to_holder NOT LIKE 'sink:%'
    UNION ALL
    SELECT from_holder, item, 0::bigint, -count
    FROM inventory.ledger WHERE from_holder NOT LIKE 'source:%'
), weighted AS MATERIALIZED (
    SELECT sum((held - booked) % 2147483647 * (hashtextextended(holder, hashtext(item)) >> 32 | 1))
        AS balance
    FROM amounts
)
SELECT format('%s has %s of %s, but the ledger says %s', holder, sum(held), item, sum(booked))
FROM amounts
WHERE (TABLE weighted) <> 0
GROUP BY holder, item
HAVING sum(held) <> sum(booked)
