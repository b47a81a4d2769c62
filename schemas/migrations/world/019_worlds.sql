-- `owner` is an account, and 0 for an open world, which has no invite. `settings` is a JSON object of
-- those that differ from the pack's. `purge_at_ms` is 0 unless the world has been deleted.
ALTER TABLE worlds
    ADD name text NOT NULL DEFAULT 'Main',
    ADD folded text COLLATE "C" NOT NULL DEFAULT 'main',
    ADD owner bigint NOT NULL DEFAULT 0,
    ADD owner_player bigint NOT NULL DEFAULT 0,
    ADD invite text NOT NULL DEFAULT '',
    ADD settings text NOT NULL DEFAULT '{}',
    ADD members integer NOT NULL DEFAULT 0 CHECK (members >= 0),
    ADD banned integer NOT NULL DEFAULT 0 CHECK (banned >= 0),
    ADD online integer NOT NULL DEFAULT 0,
    ADD created_at_ms bigint NOT NULL DEFAULT unix_ms(),
    ADD purge_at_ms bigint NOT NULL DEFAULT 0,
    ADD is_deleted_by_admin boolean NOT NULL DEFAULT false,
    ADD is_purging boolean NOT NULL DEFAULT false,
    ADD number bigint GENERATED ALWAYS AS (coalesce(nullif(world, 'main'), '0')::bigint) STORED;
CREATE UNIQUE INDEX ON worlds (number);
CREATE INDEX ON worlds (folded);
CREATE INDEX ON worlds (owner) WHERE owner <> 0;
CREATE INDEX ON worlds (purge_at_ms) WHERE purge_at_ms <> 0;
CREATE INDEX ON zones (world);
CREATE INDEX ON players (world);
CREATE INDEX ON players (zone);

UPDATE worlds SET online = (SELECT count(*) FROM sessions WHERE session <> 0),
    created_at_ms = (SELECT extract(epoch FROM min(applied_at)) * 1000 FROM migrations);

CREATE TABLE invites (
    invite text PRIMARY KEY,
    world text NOT NULL
);

-- All but `main`, and those that are being purged.
CREATE TABLE open_worlds (
    world text PRIMARY KEY
);

-- Everyone belongs to `main`, which has no rows here. One who `is_banned` is not a member.
-- `player_id` is the account's first player in the world, and 0 until accounts has made it.
CREATE TABLE members (
    account_id bigint,
    world text REFERENCES worlds,
    player_id bigint NOT NULL,
    joined_at_ms bigint NOT NULL,
    is_banned boolean NOT NULL,
    PRIMARY KEY (account_id, world)
);
CREATE INDEX ON members (world, player_id);

-- The player that the account last entered as, and the sign-in that it came under. Of those from
-- before `revoked_at_ms`, only `kept_sign_in` may still enter.
CREATE TABLE account_play (
    account_id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    world text NOT NULL,
    opened_at_ms bigint NOT NULL,
    sign_in bigint NOT NULL,
    signed_in_at_ms bigint NOT NULL,
    kept_sign_in bigint NOT NULL,
    revoked_at_ms bigint NOT NULL
);

ALTER TABLE sessions ADD world text NOT NULL DEFAULT 'main';

-- What is to happen at a time: the next look for worlds to purge, and a shutdown. `warned_s` is how
-- long there was to go at the last warning.
CREATE TABLE schedule (
    task text PRIMARY KEY,
    at_ms bigint NOT NULL,
    message text NOT NULL,
    warned_s integer NOT NULL
);

-- A longer day keeps the date, by an offset that is below 0.
ALTER TABLE clocks DROP CONSTRAINT clocks_offset_ms_check;
