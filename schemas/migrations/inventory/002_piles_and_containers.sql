-- What a player has dropped. Its one stack is that of the holder 'pile:NUMBER/ground'.
-- `expires_at_ms` is 0 for a pile that lasts for ever.
CREATE TABLE piles (
    dropper bigint,
    number bigint,
    zone text NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    expires_at_ms bigint NOT NULL,
    PRIMARY KEY (dropper, number)
);

-- Who has piles in each zone. Piles are locked by dropper, and a zone finds its own through this.
CREATE TABLE droppers (
    zone text,
    dropper bigint,
    PRIMARY KEY (zone, dropper)
);

-- A container that has no row has version 1. Its stacks are those of 'container:ID/contents'.
CREATE TABLE containers (
    id bigint PRIMARY KEY,
    version bigint NOT NULL CHECK (version > 1)
);
