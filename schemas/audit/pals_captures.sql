-- Each capture's creature is in exactly one place: its captor's party, their box, or released. Each
-- creature came from a capture, each capture took one claim, and each claim made a capture.
WITH creatures AS (
    SELECT id, player_id, species, level FROM pals.pals
    UNION ALL
    SELECT id, player_id, species, level FROM pals.boxed
    UNION ALL
    SELECT pal_id, player_id, species, level FROM pals.releases
)
SELECT format('creature %s does not match its capture', coalesce(creatures.id, captures.pal_id))
FROM creatures
FULL JOIN pals.captures ON captures.pal_id = creatures.id
WHERE (creatures.player_id, creatures.species)
        IS DISTINCT FROM (captures.player_id, captures.species)
    OR creatures.level < captures.level
UNION ALL
SELECT format('creature %s is in %s places', id, count(*))
FROM creatures
GROUP BY id
HAVING count(*) > 1
UNION ALL
SELECT format('claim %s does not match a capture', claim)
FROM pals.claims
FULL JOIN pals.captures USING (claim)
WHERE claims.op IS DISTINCT FROM captures.op
