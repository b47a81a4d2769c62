-- Every account can be signed in to, as a player of its own, and every player's name is reserved.
SELECT format('account %s has no identity', id)
FROM accounts.accounts
WHERE NOT EXISTS (SELECT FROM accounts.identities WHERE account_id = accounts.id)
UNION ALL
SELECT format('account %s signs in as player %s, who is not its own', id, player_id)
FROM accounts.accounts
WHERE NOT EXISTS (
    SELECT FROM accounts.players WHERE players.id = accounts.player_id AND account_id = accounts.id)
UNION ALL
SELECT format('player %s has a name that is not reserved', id)
FROM accounts.players
WHERE NOT EXISTS (SELECT FROM accounts.names WHERE player_id = players.id)
