-- Each creature is where, and what, its last move says. Its moves begin with its making, and each
-- goes on from the one before. Each capture took one claim, and each claim made one capture.
WITH moves AS (
    SELECT *, lag(kind) OVER history AS kind_before, lag(to_player, 1, 0) OVER history AS held_by,
           lag(species) OVER history AS species_before, lag(level) OVER history AS level_before,
           lead(id) OVER history IS NULL AS is_last
    FROM pals.ledger
    WINDOW history AS (PARTITION BY pal_id ORDER BY id)
)
SELECT format('creature %s does not match its last move', coalesce(creatures.id, pal_id))
FROM pals.creatures
FULL JOIN (SELECT * FROM moves WHERE is_last AND to_player <> 0) AS last ON pal_id = creatures.id
WHERE (player_id, creatures.species, place = 'eggs')
        IS DISTINCT FROM (to_player, last.species, kind = 'breeding')
    OR creatures.level < last.level
UNION ALL
SELECT format('move %s of creature %s does not follow from the one before', id, pal_id)
FROM moves
WHERE from_player <> held_by
    OR (from_player = 0) <> (kind_before IS NULL)
    OR (from_player = 0) <> (kind IN ('capture', 'grant', 'breeding'))
    OR (to_player = 0) <> (kind IN ('release', 'removal', 'erasure'))
    OR (from_player = to_player) <> (kind IN ('birth', 'evolution'))
    OR (kind = 'birth') <> (kind_before = 'breeding' AND to_player <> 0)
    OR (species <> species_before) <> (kind = 'evolution')
    OR level < level_before
UNION ALL
SELECT format('claim %s does not match one capture', claim)
FROM pals.claims
FULL JOIN (SELECT claim, op, count(*) OVER (PARTITION BY claim) AS captures
           FROM pals.ledger WHERE kind = 'capture') AS made USING (claim)
WHERE claims.op IS DISTINCT FROM made.op OR captures > 1
