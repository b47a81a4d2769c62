-- Every account can be signed in to, as a player of its own in main. It lists exactly its players and
-- identities, stays within its limits, and alone has each of its names.
SELECT format('account %s has no identity', id)
FROM accounts.accounts
WHERE NOT EXISTS (SELECT FROM accounts.identities WHERE account_id = accounts.id)
  AND player_id NOT IN (SELECT subject FROM world.outbox WHERE method = 'accounts.finish_erasure')
UNION ALL
SELECT format('account %s signs in as player %s, who is not its own', id, player_id)
FROM accounts.accounts
WHERE NOT EXISTS (
    SELECT FROM accounts.players
    WHERE players.id = accounts.player_id AND account_id = accounts.id AND world = 'main')
UNION ALL
SELECT format('player %s has a name that is not reserved', id)
FROM accounts.players
WHERE NOT EXISTS (SELECT FROM accounts.names WHERE player_id = players.id AND is_shown)
UNION ALL
SELECT format('account %s signs in by a name that is not reserved', id)
FROM accounts.identities JOIN accounts.accounts ON id = account_id
WHERE provider = 'password'
  AND NOT EXISTS (SELECT FROM accounts.names WHERE folded = subject AND player_id = accounts.player_id)
UNION ALL
SELECT format('the accounts %s and %s share a name', min(account_id), max(account_id))
FROM accounts.names JOIN accounts.players ON id = player_id
GROUP BY folded HAVING min(account_id) <> max(account_id)
UNION ALL
SELECT format('player %s is not listed by their account', id)
FROM accounts.players
WHERE NOT EXISTS (
    SELECT FROM accounts.account_players AS own
    WHERE (own.player, own.account_id, own.world) = (id, players.account_id, players.world))
UNION ALL
SELECT format('account %s does not list one of its identities', account_id)
FROM accounts.identities
WHERE NOT EXISTS (
    SELECT FROM accounts.account_identities AS own
    WHERE (own.subject, own.provider, own.account_id)
        = (identities.subject, identities.provider, identities.account_id))
UNION ALL
SELECT format('account %s has %s passwords', account_id, count(*))
FROM accounts.identities WHERE provider = 'password' GROUP BY account_id HAVING count(*) > 1
UNION ALL
SELECT format('account %s has %s players in the world %s', account_id, count(*), world)
FROM accounts.players GROUP BY account_id, world HAVING count(*) > 3
UNION ALL
SELECT format('account %s belongs to the world %s, but has no player there', account_id, world)
FROM accounts.memberships
WHERE NOT EXISTS (
    SELECT FROM accounts.players
    WHERE players.account_id = memberships.account_id AND players.world = memberships.world)
UNION ALL
SELECT format('player %s outlives the world %s', id, world)
FROM accounts.players JOIN accounts.closed_worlds USING (world)
WHERE is_purged AND NOT EXISTS (
    SELECT FROM accounts.outbox WHERE method = 'accounts.purge_world' AND outbox.world = players.world)
