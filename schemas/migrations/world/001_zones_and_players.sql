CREATE TABLE worlds (
    world text PRIMARY KEY
);
INSERT INTO worlds VALUES ('main');

-- The registry. `previous_instance` is the one that this process replaced under its name.
CREATE TABLE processes (
    name text PRIMARY KEY,
    role text NOT NULL,
    instance bigint NOT NULL,
    previous_instance bigint NOT NULL,
    address text NOT NULL,
    health_address text NOT NULL,
    ready boolean NOT NULL,
    seen_at_ms bigint NOT NULL,
    expires_at_ms bigint NOT NULL
);

-- A lease holds while the registry has the process that `node` and `instance` name.
CREATE TABLE zones (
    zone text PRIMARY KEY,
    world text NOT NULL REFERENCES worlds,
    map text NOT NULL,
    epoch bigint NOT NULL CHECK (epoch >= 0),
    node text NOT NULL,
    instance bigint NOT NULL,
    running boolean NOT NULL
);

CREATE TABLE checkpoints (
    zone text PRIMARY KEY REFERENCES zones,
    epoch bigint NOT NULL,
    tick bigint NOT NULL,
    state bytea NOT NULL
);

-- Stations and containers. `owner` is a player, or 0.
CREATE TABLE fixtures (
    zone text REFERENCES zones,
    placement text,
    id bigint NOT NULL UNIQUE,
    kind text NOT NULL CHECK (kind IN ('station', 'container')),
    type text NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    yaw real NOT NULL,
    owner bigint NOT NULL,
    PRIMARY KEY (zone, placement)
);

-- `zone` is where the next entry leads, and `presence_zone` where the last one did. `placed` marks
-- a position that an admin set, and `may_save` is off from then until the next entry.
CREATE TABLE players (
    player_id bigint PRIMARY KEY,
    world text NOT NULL REFERENCES worlds,
    zone text NOT NULL REFERENCES zones,
    presence bigint NOT NULL CHECK (presence >= 0),
    presence_zone text NOT NULL,
    gateway text NOT NULL,
    may_save boolean NOT NULL,
    saved_epoch bigint NOT NULL,
    saved_tick bigint NOT NULL,
    has_position boolean NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    yaw real NOT NULL,
    has_hp boolean NOT NULL,
    hp double precision NOT NULL,
    placed boolean NOT NULL
);
