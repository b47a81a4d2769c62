-- Empties the results of a player's or an account's own ops; the two never share an id. The rows
-- stay, so that no repeat is applied again.
UPDATE ops
SET reply = '', fingerprint = '', refusal = 'no_such_player'
WHERE ((op >= 'player:' || $1[1] || ' ' AND op < 'player:' || $1[1] || '!')
       OR (op >= 'account:' || $1[1] || ' ' AND op < 'account:' || $1[1] || '!'))
  AND NOT is_open
