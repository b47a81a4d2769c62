-- A structure holds exactly what its standing pieces were built for. inventory_holdings proves that this
-- is all that was paid into it, less what was refunded or destroyed.
WITH costs AS (
    SELECT zone, structure, paid, count(*) AS pieces FROM inventory.pieces GROUP BY zone, structure, paid
), amounts (holder, item, held, paid) AS (
    SELECT owner, item, count, 0 FROM inventory.stacks WHERE owner LIKE 'structure:%'
    UNION ALL
    SELECT format('structure:%s:%s', zone, structure), split_part(stack, ' ', 1), 0,
           pieces * split_part(stack, ' ', 2)::bigint
    FROM costs, string_to_table(paid, ',') AS stack
)
SELECT format('%s has %s of %s, but its pieces were built for %s', holder, sum(held), item, sum(paid))
FROM amounts
GROUP BY holder, item
HAVING sum(held) <> sum(paid)
