-- What the skeleton keeps in every service's schema.

CREATE SEQUENCE ids;

-- `refusal` is a code, empty for an accepted op. An empty fingerprint marks a recalled op.
CREATE TABLE ops (
    op text COLLATE "C" PRIMARY KEY,
    method text NOT NULL,
    fingerprint bytea NOT NULL,
    is_open boolean NOT NULL,
    refusal text NOT NULL,
    reply bytea NOT NULL,
    expires_at_ms bigint NOT NULL
);
CREATE INDEX ON ops (expires_at_ms);

CREATE TABLE fences (
    zone text PRIMARY KEY,
    epoch bigint NOT NULL
);

CREATE TABLE claims (
    claim text COLLATE "C" PRIMARY KEY,
    op text NOT NULL,
    claimed_at_ms bigint NOT NULL
);

-- Effects that their receivers have not acknowledged yet.
CREATE TABLE outbox (
    receiver text,
    subject bigint,
    number bigint,
    method text NOT NULL,
    body bytea NOT NULL,
    op_caller text NOT NULL,
    op_key text NOT NULL,
    written_at_ms bigint NOT NULL,
    PRIMARY KEY (receiver, subject, number)
);

-- The number of the last effect written, and of the last one applied.
CREATE TABLE outbox_heads (
    subject bigint,
    receiver text,
    number bigint NOT NULL,
    PRIMARY KEY (subject, receiver)
);

CREATE TABLE inbox (
    subject bigint,
    sender text,
    number bigint NOT NULL,
    PRIMARY KEY (subject, sender)
);
