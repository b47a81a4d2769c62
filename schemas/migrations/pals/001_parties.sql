-- A player has a row from their first creature on.
CREATE TABLE parties (
    player_id bigint PRIMARY KEY,
    version bigint NOT NULL CHECK (version > 1),
    selected integer NOT NULL CHECK (selected >= 0)
);

-- The members of each party, in slots from 0 with no gap.
CREATE TABLE pals (
    player_id bigint REFERENCES parties DEFERRABLE INITIALLY DEFERRED,
    slot integer CHECK (slot >= 0),
    id bigint NOT NULL UNIQUE DEFERRABLE INITIALLY DEFERRED,
    species text NOT NULL,
    level integer NOT NULL CHECK (level >= 1),
    xp bigint NOT NULL CHECK (xp >= 0),
    PRIMARY KEY (player_id, slot)
);

-- Every capture ever made. The claim names the wild creature.
CREATE TABLE captures (
    pal_id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    species text NOT NULL,
    level integer NOT NULL,
    claim text NOT NULL UNIQUE,
    op text NOT NULL,
    captured_at_ms bigint NOT NULL
);
