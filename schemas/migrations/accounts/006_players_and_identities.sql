-- An account's players, numbered in the order that they were made.
CREATE TABLE account_players (
    account_id bigint REFERENCES accounts ON DELETE CASCADE,
    number integer,
    player bigint NOT NULL UNIQUE REFERENCES players ON DELETE CASCADE,
    world text NOT NULL,
    PRIMARY KEY (account_id, number)
);
INSERT INTO account_players SELECT account_id, 1, id, world FROM players;
CREATE INDEX ON players (world) WHERE world <> 'main';

-- An account's identities. `name` is what a person knows one by: a password's name as it was typed,
-- a Steam id, or an issuer.
CREATE TABLE account_identities (
    account_id bigint REFERENCES accounts ON DELETE CASCADE,
    id bigint,
    provider text NOT NULL,
    subject text NOT NULL,
    name text NOT NULL,
    added_at_ms bigint NOT NULL,
    PRIMARY KEY (account_id, id),
    UNIQUE (subject, provider),
    FOREIGN KEY (subject, provider) REFERENCES identities ON DELETE CASCADE
);
INSERT INTO account_identities
SELECT accounts.id, nextval('ids'), provider, subject,
       CASE WHEN provider = 'password' THEN players.name ELSE '' END, created_at_ms
FROM identities
JOIN accounts ON accounts.id = identities.account_id
JOIN players ON players.id = accounts.player_id;

-- Several players of one account may have a name. Its first player also holds the name that goes
-- with its password; if that differs from their own, `is_shown` is false.
ALTER TABLE name_skeletons
    DROP CONSTRAINT name_skeletons_player_id_fkey,
    ADD FOREIGN KEY (player_id) REFERENCES players ON DELETE CASCADE;
ALTER TABLE names
    DROP CONSTRAINT names_pkey,
    DROP CONSTRAINT names_player_id_key,
    ADD PRIMARY KEY (folded, player_id),
    ADD COLUMN is_shown boolean NOT NULL DEFAULT true;
CREATE INDEX ON names (player_id);
DROP INDEX names_by_prefix;
CREATE INDEX names_by_prefix ON names (folded COLLATE "C", player_id);

-- A session is live while its epoch is its account's. `reset_id` is the reset code that may still
-- be used, or 0.
ALTER TABLE accounts
    ADD COLUMN session_epoch bigint NOT NULL DEFAULT 0,
    ADD COLUMN reset_id bigint NOT NULL DEFAULT 0;
ALTER TABLE sessions
    ADD COLUMN account_id bigint NOT NULL DEFAULT 0,
    ADD COLUMN epoch bigint NOT NULL DEFAULT 0;
UPDATE sessions SET account_id = players.account_id FROM players WHERE players.id = player_id;

-- `digest` is a keyed hash of the code.
CREATE TABLE reset_codes (
    digest text PRIMARY KEY,
    id bigint NOT NULL,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at_ms bigint NOT NULL
);
CREATE INDEX ON reset_codes (account_id);
CREATE INDEX ON reset_codes (expires_at_ms);

-- Where an account that has a password has signed in. `digest` is a keyed hash of the address.
CREATE TABLE known_addresses (
    account_id bigint REFERENCES accounts ON DELETE CASCADE,
    digest text,
    expires_at_ms bigint NOT NULL,
    PRIMARY KEY (account_id, digest)
);
CREATE INDEX ON known_addresses (expires_at_ms);

-- Copies of what the world service keeps: who belongs to each world but main, and which are closed.
CREATE TABLE memberships (
    account_id bigint REFERENCES accounts ON DELETE CASCADE,
    world text,
    PRIMARY KEY (account_id, world)
);

CREATE TABLE closed_worlds (
    world text PRIMARY KEY,
    is_purged boolean NOT NULL
);
