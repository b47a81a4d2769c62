-- Each ledger row matches the checksum that services/inventory/storage.c gave it.
WITH entries (ledger, id, checksum, columns) AS (
    SELECT 'ledger', id, checksum,
           concat_ws(E'\n', from_holder, to_holder, item, count, instance, reason, op, at_ms)
    FROM inventory.ledger
    UNION ALL
    SELECT 'xp_ledger', id, checksum,
           concat_ws(E'\n', player_id, amount, level, xp, reason, op, at_ms, nullif(bonus, 0))
    FROM inventory.xp_ledger
    UNION ALL
    SELECT 'score_ledger', id, checksum, concat_ws(E'\n', player_id, amount, reason, op, at_ms)
    FROM inventory.score_ledger
)
SELECT format('row %s of %s does not match its checksum', id, ledger)
FROM entries
WHERE checksum <> inventory.checksum_of(columns)
