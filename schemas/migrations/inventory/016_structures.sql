-- Building. Structures and pieces are loaded by `block`, so that an op reads a few rows however large
-- its structure or zone is, and a zone's load reads few groups.
CREATE FUNCTION block_of(zone text, number bigint) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN zone || '/' || lpad((number / 16)::text, 9, '0');

-- A zone that has no row has never been built in.
CREATE TABLE built_zones (
    zone text COLLATE "C" PRIMARY KEY,
    last_number bigint NOT NULL,
    pieces integer NOT NULL CHECK (pieces >= 0),
    spilt_piles bigint NOT NULL CHECK (spilt_piles >= 0)
) WITH (fillfactor = 70);

-- What its pieces cost lies in the holder 'structure:ZONE:NUMBER/materials'.
CREATE TABLE structures (
    block text COLLATE "C" CHECK (block = block_of(zone, number)),
    number bigint,
    zone text COLLATE "C" NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    yaw real NOT NULL,
    owner bigint NOT NULL,
    is_shared boolean NOT NULL,
    pieces integer NOT NULL CHECK (pieces > 0),
    PRIMARY KEY (block, number)
) WITH (fillfactor = 80);
CREATE INDEX ON structures (zone, number);
CREATE INDEX ON structures (owner);

-- `paid` has the form of a holder's stacks: 'wood 2,stone 1'. `durable_id` is 0 unless it holds items.
CREATE TABLE pieces (
    block text COLLATE "C" CHECK (block = block_of(zone, number)),
    number bigint,
    zone text COLLATE "C" NOT NULL,
    structure bigint NOT NULL,
    type text NOT NULL,
    slot text NOT NULL,
    x integer NOT NULL,
    level integer NOT NULL,
    z integer NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    yaw real NOT NULL,
    builder bigint NOT NULL,
    hp_lost double precision NOT NULL CHECK (hp_lost >= 0),
    is_open boolean NOT NULL,
    is_public boolean NOT NULL,
    durable_id bigint NOT NULL,
    paid text NOT NULL,
    PRIMARY KEY (block, number)
) WITH (fillfactor = 90);
CREATE INDEX ON pieces (zone, structure);
CREATE INDEX ON pieces (builder);

-- How many of the pieces that stand each player built.
CREATE TABLE piece_counts (
    player_id bigint,
    type text,
    count integer NOT NULL CHECK (count > 0),
    PRIMARY KEY (player_id, type)
) WITH (fillfactor = 80);

-- The durable ids of the built containers and stations that stand. A built station has one bench.
CREATE TABLE furniture (
    id bigint PRIMARY KEY,
    has_had_job boolean NOT NULL
);

-- What furniture held when it went. Its stacks are those of 'pile:NUMBER/ground'.
CREATE TABLE spilt_piles (
    number bigint PRIMARY KEY,
    zone text COLLATE "C" NOT NULL,
    position_x real NOT NULL,
    position_y real NOT NULL,
    position_z real NOT NULL,
    owner bigint NOT NULL,
    is_shared boolean NOT NULL,
    is_public boolean NOT NULL
);
CREATE INDEX ON spilt_piles (zone);
CREATE INDEX ON spilt_piles (owner);

-- One player's side of a personal container, whose stacks are those of 'player:PLAYER/container:ID'.
-- One that has no row has version 1.
CREATE TABLE personal_containers (
    player_id bigint,
    id bigint,
    version bigint NOT NULL CHECK (version > 1),
    PRIMARY KEY (player_id, id)
);
