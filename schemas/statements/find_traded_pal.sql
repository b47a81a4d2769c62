-- OwnedPals: the creature of a PalXp, if the player $1[1] has traded it away and it still exists.
SELECT json_build_object('pals', ARRAY(
    SELECT json_build_object('pal', id::text, 'player_id', player_id::text)
    FROM creatures
    WHERE id = least(($2[1]::jsonb ->> 'pal')::numeric, 9223372036854775807)::bigint
        AND EXISTS (SELECT FROM ledger
                    WHERE pal_id = creatures.id AND kind = 'trade' AND from_player = $1[1])
))::text
