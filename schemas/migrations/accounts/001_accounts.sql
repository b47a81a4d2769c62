-- `player_id` is the player that the account signs in as.
CREATE TABLE accounts (
    id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    created_at_ms bigint NOT NULL
);

-- The ways into an account. A password's subject is the folded name, and its verifier an Argon2id
-- hash with its salt and costs. A device's subject is a hash of its id, and it has no verifier.
CREATE TABLE identities (
    subject text,
    provider text,
    account_id bigint NOT NULL REFERENCES accounts,
    verifier bytea NOT NULL,
    PRIMARY KEY (subject, provider)
);
CREATE INDEX ON identities (account_id);

CREATE TABLE players (
    id bigint PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts,
    world text NOT NULL,
    name text NOT NULL CHECK (name <> '')
);
CREATE INDEX ON players (account_id);

-- Each player's name after NFKC and case folding, which is what must be unique.
CREATE TABLE names (
    folded text PRIMARY KEY,
    player_id bigint NOT NULL UNIQUE REFERENCES players
);

-- Tokens are not stored: each is a keyed hash of its session and generation.
CREATE TABLE sessions (
    id bigint PRIMARY KEY,
    player_id bigint NOT NULL REFERENCES players,
    opened_at_ms bigint NOT NULL,
    generation bigint NOT NULL CHECK (generation >= 1),
    token_expires_at_ms bigint NOT NULL,
    previous_token_expires_at_ms bigint NOT NULL,
    expires_at_ms bigint NOT NULL
);
CREATE INDEX ON sessions (player_id);
CREATE INDEX ON sessions (expires_at_ms);
