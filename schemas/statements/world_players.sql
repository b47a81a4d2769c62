-- PlayerIds: some of the players of the world $3[1], which is not main.
SELECT json_build_object('players', ARRAY(
    SELECT json_build_object('player_id', id::text)
    FROM players WHERE world = $3[1] AND world <> 'main' LIMIT 64
))::text
