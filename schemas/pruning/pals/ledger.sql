-- Forgets the whole history of creatures that ended long ago, and counts their captures and grants
-- in carried_captures. One whose records disagree stays, for the audit to report.
WITH ended AS (
    SELECT pal_id FROM ledger WHERE to_player = 0 AND at_ms < unix_ms() - $1[1]
    ORDER BY at_ms LIMIT $1[2]
), moves AS (
    SELECT *, lag(to_player, 1, 0) OVER (PARTITION BY pal_id ORDER BY id) AS held_by
    FROM ledger WHERE pal_id = ANY(ARRAY(TABLE ended))
), old AS (
    SELECT pal_id FROM moves
    GROUP BY pal_id
    HAVING bool_and(from_player = held_by)
       AND bool_and(claim = '' OR op IS NOT DISTINCT FROM
                    (SELECT op FROM claims WHERE claims.claim = moves.claim))
       AND NOT EXISTS (SELECT FROM creatures WHERE id = pal_id)
), folded AS (
    DELETE FROM ledger WHERE pal_id = ANY(ARRAY(TABLE old))
    RETURNING kind, to_player, species, claim
), claimed AS (
    DELETE FROM claims WHERE claim = ANY(ARRAY(SELECT claim FROM folded WHERE claim <> ''))
), sums AS (
    INSERT INTO carried_captures AS carried (player_id, species, count)
    SELECT to_player, species, count(*) FROM folded WHERE kind IN ('capture', 'grant')
    GROUP BY to_player, species
    ON CONFLICT (player_id, species) DO UPDATE SET count = carried.count + excluded.count
)
SELECT count(*) FROM old
