-- What a player keeps besides place and HP. A checkpoint is named by its id and its map's; 0 is none.
ALTER TABLE players
    ADD stamina_missing double precision NOT NULL DEFAULT 0,
    ADD checkpoint_map bigint NOT NULL DEFAULT 0,
    ADD checkpoint bigint NOT NULL DEFAULT 0;
