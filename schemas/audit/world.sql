-- Each player is in a zone of their own world, and nothing was saved under an epoch never granted.
SELECT format('player %s of world %s is in zone %s of world %s',
              player_id, players.world, zone, zones.world) AS detail
FROM world.players JOIN world.zones USING (zone)
WHERE players.world <> zones.world
UNION ALL
SELECT format('zone %s is at epoch %s, and its checkpoint at %s', zone, zones.epoch, saved.epoch)
FROM world.checkpoints AS saved JOIN world.zones USING (zone)
WHERE saved.epoch > zones.epoch;
