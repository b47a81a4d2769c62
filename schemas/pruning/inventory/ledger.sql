-- Folds old moves into carried_holdings, carried_dealings and carried_exchanges. A row that fails its
-- checksum stays, for the audit to report.
--
-- Gear may enter a bench, a pile or what is owed without a number and leave with one. Those holders
-- are carried by item alone, so that the two moves cancel.
WITH folded AS (
    DELETE FROM ledger
    WHERE id = ANY(ARRAY(SELECT id FROM ledger ORDER BY id LIMIT $1[2]))
      AND at_ms < unix_ms() - $1[1]
      -- Spares the scan while the first few are all too young.
      AND unix_ms() - $1[1] > ANY(ARRAY(SELECT at_ms FROM ledger ORDER BY id LIMIT 16))
      AND checksum = checksum_of(
          concat_ws(E'\n', from_holder, to_holder, item, count, instance, reason, op, at_ms))
    RETURNING *
), changes AS (
    SELECT holder, item,
           CASE WHEN holder ~ '^(bench|pile):|/owed$' THEN 0 ELSE instance END AS instance,
           sum(change) AS count
    FROM folded, LATERAL (VALUES (to_holder, count), (from_holder, -count)) AS ends (holder, change)
    WHERE holder NOT LIKE CASE WHEN change > 0 THEN 'sink:%' ELSE 'source:%' END
    GROUP BY 1, 2, 3
    HAVING sum(change) <> 0
), emptied AS (
    DELETE FROM carried_holdings AS carried USING changes
    WHERE (carried.holder, carried.item, carried.instance, carried.count)
        = (changes.holder, changes.item, changes.instance, -changes.count)
    RETURNING changes.*
), holdings AS (
    INSERT INTO carried_holdings AS carried (holder, item, instance, count)
    TABLE changes EXCEPT TABLE emptied
    ON CONFLICT (holder, item, instance) DO UPDATE SET count = carried.count + excluded.count
), dealings AS (
    INSERT INTO carried_dealings AS carried (from_holder, to_holder, item, reason, count)
    SELECT from_holder, to_holder, item, regexp_replace(reason, '^(dungeon:).*', '\1'), sum(count)
    FROM folded
    WHERE from_holder = 'source:reward' OR to_holder = 'sink:quest'
    GROUP BY 1, 2, 3, 4
    ON CONFLICT (from_holder, to_holder, item, reason)
        DO UPDATE SET count = carried.count + excluded.count
), exchanges AS (
    INSERT INTO carried_exchanges AS carried (from_holder, to_holder, item, count)
    SELECT exchange_end(from_holder), exchange_end(to_holder), item, sum(count)
    FROM folded
    WHERE is_exchange(reason)
    GROUP BY 1, 2, 3
    ON CONFLICT (from_holder, to_holder, item) DO UPDATE SET count = carried.count + excluded.count
)
SELECT count(*) FROM folded
