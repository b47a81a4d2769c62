-- Each piece of gear is in one place: the one that the ledger last sent it to.
WITH held AS (
    SELECT instance, owner || '/' || place AS holder, item, count
    FROM inventory.stacks
    WHERE instance <> 0
), last_moves AS (
    SELECT DISTINCT ON (instance) instance, to_holder AS holder, item, count
    FROM inventory.ledger
    WHERE instance <> 0
    ORDER BY instance, id DESC
), booked AS (
    SELECT * FROM last_moves WHERE holder NOT LIKE 'sink:%'
)
SELECT format('%s has %s %s, which was not sent there', holder, item, instance)
FROM (TABLE held EXCEPT ALL TABLE booked) AS surplus
UNION ALL
SELECT format('%s lacks %s %s, which was sent there', holder, item, instance)
FROM (TABLE booked EXCEPT ALL TABLE held) AS missing
