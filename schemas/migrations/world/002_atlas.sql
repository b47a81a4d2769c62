-- The regions that a player has entered, and the travel stones that they have activated.
CREATE TABLE discoveries (
    player_id bigint,
    kind text CHECK (kind IN ('region', 'stone')),
    place text,
    found_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, kind, place)
);

-- The 64 by 64 cells of a map, a bit each, set where the player has seen them.
CREATE TABLE fogs (
    player_id bigint,
    map text,
    cells bytea NOT NULL CHECK (length(cells) = 512),
    PRIMARY KEY (player_id, map)
);
