-- Each creature came from one capture, each capture took one claim, and the reverse of both.
SELECT format('creature %s does not match its capture', coalesce(pals.id, captures.pal_id))
FROM pals.pals
FULL JOIN pals.captures ON captures.pal_id = pals.id
WHERE (pals.player_id, pals.species) IS DISTINCT FROM (captures.player_id, captures.species)
    OR pals.level < captures.level
UNION ALL
SELECT format('claim %s does not match a capture', claim)
FROM pals.claims
FULL JOIN pals.captures USING (claim)
WHERE claims.op IS DISTINCT FROM captures.op
