-- A player has a row from their first quest or dex entry on.
CREATE TABLE journals (
    player_id bigint PRIMARY KEY,
    version bigint NOT NULL CHECK (version > 1)
);

-- One for each quest that a player has accepted. `step` is the open step's key and `objectives`
-- its progress; both are empty after the last step.
CREATE TABLE records (
    player_id bigint REFERENCES journals DEFERRABLE INITIALLY DEFERRED,
    quest text,
    state text NOT NULL CHECK (state IN ('active', 'ready', 'completed')),
    step text NOT NULL,
    objectives bytea NOT NULL,
    tracked boolean NOT NULL,
    PRIMARY KEY (player_id, quest),
    CHECK ((state = 'active') = (step <> ''))
);

CREATE TABLE dex (
    player_id bigint REFERENCES journals DEFERRABLE INITIALLY DEFERRED,
    species text,
    kills bigint NOT NULL CHECK (kills >= 0),
    captures bigint NOT NULL CHECK (captures >= 0),
    PRIMARY KEY (player_id, species)
);

-- Inventory's last word on the items that possess objectives name.
CREATE TABLE holdings (
    player_id bigint,
    item text,
    count bigint NOT NULL CHECK (count > 0),
    PRIMARY KEY (player_id, item)
);

-- What each completion paid, whatever the pack says later. The keys forbid a second payment.
CREATE TABLE completions (
    player_id bigint,
    quest text,
    xp integer NOT NULL CHECK (xp >= 0),
    op text NOT NULL,
    completed_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, quest)
);

CREATE TABLE completion_items (
    player_id bigint,
    quest text,
    item text,
    count integer NOT NULL CHECK (count > 0),
    PRIMARY KEY (player_id, quest, item)
);
