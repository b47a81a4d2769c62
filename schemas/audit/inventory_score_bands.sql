-- The counts that ranks are worked out from are those of the scores in each world.
WITH counts (world, band, scored, counted) AS (
    SELECT world, inventory.band_of(score), 1, 0 FROM inventory.characters WHERE score > 0
    UNION ALL
    SELECT world, band, 0, players FROM inventory.score_bands
)
SELECT format('in world %s, the score band up to %s has %s players, but counts %s',
              world, band, sum(scored), sum(counted))
FROM counts
GROUP BY world, band
HAVING sum(scored) <> sum(counted)
