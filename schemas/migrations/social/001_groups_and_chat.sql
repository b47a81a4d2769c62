-- What zones follow: see topic_subject in schemas/messages/social.h. A topic with no row is at
-- version 1. The row with the subject 0 has the last id of any message.
CREATE TABLE topics (
    subject bigint PRIMARY KEY,
    version bigint NOT NULL CHECK (version > 1),
    last_id bigint NOT NULL
);

-- A player has a row from their first message, report or group. `presence` and `serial` are those
-- of their latest post.
CREATE TABLE players (
    player_id bigint PRIMARY KEY,
    group_id bigint NOT NULL,
    presence bigint NOT NULL,
    serial bigint NOT NULL,
    reports_spent_until_ms bigint NOT NULL,
    is_erased boolean NOT NULL
);

CREATE TABLE groups (
    id bigint PRIMARY KEY,
    world text NOT NULL,
    name text NOT NULL,
    folded text COLLATE "C" NOT NULL,
    created_at_ms bigint NOT NULL
);
CREATE INDEX ON groups (world, id);
CREATE INDEX ON groups (folded);

-- `number` rises with each who joins. `joined_after` is the last message from before they did.
CREATE TABLE members (
    group_id bigint,
    number bigint,
    player_id bigint NOT NULL UNIQUE DEFERRABLE INITIALLY DEFERRED,
    rank text NOT NULL CHECK (rank IN ('member', 'officer', 'leader')),
    joined_at_ms bigint NOT NULL,
    joined_after bigint NOT NULL,
    PRIMARY KEY (group_id, number)
);

-- One that has expired, or whose group has ended, goes with the player's next.
CREATE TABLE invitations (
    player_id bigint,
    group_id bigint,
    sender bigint NOT NULL,
    sender_account bigint NOT NULL,
    expires_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, group_id)
);
CREATE INDEX ON invitations (sender_account);

-- By the player who was named, so that a list does not show which players share an account. That
-- player may have gone with their world.
CREATE TABLE blocks (
    account_id bigint,
    player_id bigint,
    blocked_account bigint NOT NULL,
    PRIMARY KEY (account_id, player_id)
);
CREATE INDEX ON blocks (blocked_account);

-- So that a request which was under way leaves nothing that names one.
CREATE TABLE erased_accounts (
    account_id bigint PRIMARY KEY
);

-- An empty reason is a mute that was lifted, which a restore must know of too.
CREATE TABLE mutes (
    account_id bigint PRIMARY KEY,
    reason text NOT NULL,
    expires_at_ms bigint NOT NULL,
    changed_at_ms bigint NOT NULL
);

-- `recipient` is a player, a group or 0. A message that is reported never expires.
CREATE TABLE messages (
    id bigint PRIMARY KEY,
    topic bigint NOT NULL,
    world text NOT NULL,
    channel text NOT NULL CHECK (channel IN ('world', 'group', 'direct')),
    sender bigint NOT NULL,
    sender_account bigint NOT NULL,
    name text NOT NULL,
    recipient bigint NOT NULL,
    text text NOT NULL,
    at_ms bigint NOT NULL,
    expires_at_ms bigint NOT NULL
);
CREATE INDEX ON messages (topic, id);
CREATE INDEX ON messages (sender, id);
CREATE INDEX ON messages (expires_at_ms);

CREATE TABLE reports (
    message_id bigint REFERENCES messages ON DELETE CASCADE,
    player_id bigint,
    reason text NOT NULL,
    at_ms bigint NOT NULL,
    PRIMARY KEY (message_id, player_id)
);
CREATE INDEX ON reports (player_id);

-- The messages that moderators have deleted, so that no restore brings one back.
CREATE TABLE deletions (
    message_id bigint PRIMARY KEY
);

-- As the record ChatMessage.
CREATE FUNCTION message_json(message messages) RETURNS json LANGUAGE sql STABLE
RETURN json_build_object(
    'channel', message.channel, 'from', message.sender::text, 'name', message.name,
    'text', message.text, 'id', message.id::text, 'to', message.recipient::text,
    'at_ms', message.at_ms);
