-- An instance is in play only while it has a run.
ALTER TABLE zones
    ADD COLUMN is_instance boolean NOT NULL DEFAULT false,
    ADD COLUMN run bigint NOT NULL DEFAULT 0;

-- A row lasts as long as its instance. It is live until its result is recorded.
CREATE TABLE runs (
    id bigint PRIMARY KEY,
    zone text NOT NULL,
    dungeon text NOT NULL,
    entrance_zone text NOT NULL,
    owner bigint NOT NULL,
    owner_name text NOT NULL,
    started_at_ms bigint NOT NULL,
    members bytea NOT NULL, -- all who have ever gone in
    is_live boolean NOT NULL
);

-- The last run that each player went into, and where they come back.
CREATE TABLE visits (
    player_id bigint PRIMARY KEY,
    run bigint NOT NULL,
    zone text NOT NULL,
    entrance_zone text NOT NULL,
    way_back_x real NOT NULL,
    way_back_y real NOT NULL,
    way_back_z real NOT NULL
);

-- `dungeon` is the id in the pack. `rewards` counts items.
CREATE TABLE dungeon_records (
    player_id bigint,
    dungeon bigint,
    clears bigint NOT NULL CHECK (clears >= 0),
    fails bigint NOT NULL CHECK (fails >= 0),
    kills bigint NOT NULL CHECK (kills >= 0),
    rewards bigint NOT NULL CHECK (rewards >= 0),
    best_time_ms bigint NOT NULL,
    last_branch text NOT NULL,
    rewarded_run bigint NOT NULL,
    rewarded_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, dungeon)
);

-- What inventory has been told to pay, for the audit.
CREATE TABLE run_rewards (
    player_id bigint NOT NULL,
    reason text NOT NULL,
    item text NOT NULL,
    count integer NOT NULL CHECK (count > 0)
);
