-- OwnedPals: up to 100 of the creatures whose names the player $1[1] gave.
SELECT json_build_object('pals', ARRAY(
    SELECT json_build_object('pal', id::text, 'player_id', player_id::text)
    FROM creatures WHERE named_by = $1[1] AND named_by <> 0 LIMIT 100
))::text
