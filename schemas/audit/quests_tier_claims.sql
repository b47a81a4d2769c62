-- The dex marks a tier as claimed exactly when its reward was sent.
SELECT format('tier %s of %s in the dex of player %s does not match its claim',
              tier, species, player_id)
FROM (
    SELECT player_id, species, tier
    FROM quests.dex, generate_series(0, 31) AS tier
    WHERE claimed_tiers > 0 AND (claimed_tiers >> tier) & 1 = 1
) AS marked
FULL JOIN quests.tier_claims USING (player_id, species, tier)
WHERE marked.tier IS NULL OR tier_claims.tier IS NULL
