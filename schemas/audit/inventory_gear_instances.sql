-- Each piece of gear is in one place: the one where the ledger has it. A piece gets its number as
-- it first leaves a bench, a pile or what is owed, so the ledger takes it from there once more than
-- it brought it. Pruning carries those holders without numbers, which comes to the same.
WITH gear AS MATERIALIZED (
    SELECT owner || '/' || place AS holder, item, instance, count FROM inventory.stacks WHERE instance <> 0
), moves AS MATERIALIZED (
    SELECT from_holder, to_holder, item, instance, count FROM inventory.ledger WHERE instance <> 0
), amounts (holder, item, instance, held, booked) AS (
    SELECT holder, item, instance, count, 0 FROM gear
    UNION ALL
    SELECT holder, item, instance, 0, count FROM inventory.carried_holdings WHERE instance <> 0
    UNION ALL
    SELECT to_holder, item, instance, 0, count FROM moves WHERE to_holder NOT LIKE 'sink:%'
    UNION ALL
    SELECT from_holder, item, instance, 0, -count FROM moves WHERE from_holder NOT LIKE 'source:%'
)
SELECT format('%s has %s of %s %s, but the ledger says %s',
              holder, sum(held), item, instance, sum(booked))
FROM amounts
GROUP BY holder, item, instance
HAVING sum(held) <> sum(booked)
   AND NOT (sum(held) - sum(booked) = 1 AND holder ~ '^(bench|pile):|/owed$')
UNION ALL
SELECT format('piece %s exists %s times', instance, sum(count))
FROM gear
GROUP BY instance
HAVING sum(count) > 1
