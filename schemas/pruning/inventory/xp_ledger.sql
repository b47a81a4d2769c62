-- Folds old payments of XP into carried_xp. A row that fails its checksum stays.
WITH folded AS (
    DELETE FROM xp_ledger
    WHERE id = ANY(ARRAY(SELECT id FROM xp_ledger ORDER BY id LIMIT $1[2]))
      AND at_ms < unix_ms() - $1[1]
      -- Spares the scan while the first few are all too young.
      AND unix_ms() - $1[1] > ANY(ARRAY(SELECT at_ms FROM xp_ledger ORDER BY id LIMIT 16))
      AND checksum = checksum_of(
          concat_ws(E'\n', player_id, amount, level, xp, reason, op, at_ms, nullif(bonus, 0)))
    RETURNING *, coalesce(substring(reason FROM '^(?:quest|dex):.*|^kill:'), '') AS kind
), sums AS (
    INSERT INTO carried_xp AS carried (player_id, reason, amount, payments, id, level, xp, bonus)
    SELECT DISTINCT ON (player_id, kind)
           player_id, kind, sum(amount) OVER alike, count(*) OVER alike, id, level, xp,
           sum(bonus) OVER alike
    FROM folded
    WINDOW alike AS (PARTITION BY player_id, kind)
    ORDER BY player_id, kind, id DESC
    ON CONFLICT (player_id, reason) DO UPDATE SET
        amount = carried.amount + excluded.amount,
        bonus = carried.bonus + excluded.bonus,
        payments = carried.payments + excluded.payments,
        id = greatest(carried.id, excluded.id),
        level = CASE WHEN excluded.id > carried.id THEN excluded.level ELSE carried.level END,
        xp = CASE WHEN excluded.id > carried.id THEN excluded.xp ELSE carried.xp END
)
SELECT count(*) FROM folded
