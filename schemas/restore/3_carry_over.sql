-- A restore undoes what players did since the backup. It must not undo what admins decided.

-- Another world's ids name other people, so nothing is carried over from one.
DO $$
BEGIN
    IF NOT EXISTS (SELECT FROM replaced_world
                   WHERE began_at = (SELECT min(applied_at) FROM world.migrations)) THEN
        TRUNCATE replaced_world, replaced_tokens, replaced_bans, replaced_unbans, replaced_erasures;
    END IF;
END $$;

-- A token works again only if it is known not to have been revoked.
WITH revoked AS (
    DELETE FROM accounts.admin_tokens WHERE id NOT IN (SELECT id FROM replaced_tokens) RETURNING id
)
SELECT count(*) AS revoked FROM revoked \gset

-- Each of the backup's players, with the first player of their account.
CREATE TEMP TABLE restored_players AS
SELECT players.id, accounts.player_id AS first_id
FROM accounts.players JOIN accounts.accounts ON accounts.id = players.account_id;

-- What is decided of an account goes by its first player. If only a later one was erased, that was
-- with their world, which comes back: see 3_carry_over_worlds.sql.
DELETE FROM replaced_bans WHERE player_id IN (SELECT id FROM restored_players WHERE id <> first_id);
DELETE FROM replaced_erasures
WHERE player_id IN (SELECT id FROM restored_players WHERE id <> first_id);

-- Sign-ins are refused from accounts.bans, and entries to a zone from world.bars.
WITH lifted AS (
    DELETE FROM accounts.bans USING replaced_unbans AS unban
    WHERE unban.player_id = bans.player_id AND unban.at_ms >= bans.banned_at_ms
    RETURNING bans.player_id
)
DELETE FROM world.bars
WHERE player_id IN (SELECT id FROM restored_players JOIN lifted ON lifted.player_id = first_id)
  AND NOT is_erased;

-- The ban of a player whom only a later backup has is remembered for a restore of that one.
INSERT INTO world.bars (player_id, until_ms)
SELECT player_id, coalesce(nullif(expires_at_ms, 0), 9223372036854775807) FROM replaced_bans
WHERE NOT EXISTS (SELECT FROM accounts.players WHERE id = player_id)
ON CONFLICT (player_id) DO UPDATE SET until_ms = excluded.until_ms WHERE NOT bars.is_erased;

-- Such a ban has lost its reason, so the backup's own row is better, if it ends at the same time.
DELETE FROM replaced_bans
WHERE reason IS NULL
  AND (player_id, expires_at_ms) IN (SELECT player_id, expires_at_ms FROM accounts.bans);

WITH imposed AS (
    INSERT INTO accounts.bans (player_id, reason, expires_at_ms, banned_at_ms)
    SELECT player_id, coalesce(reason, 'Banned by an admin'), expires_at_ms, banned_at_ms
    FROM replaced_bans WHERE player_id IN (SELECT id FROM accounts.players)
    ON CONFLICT (player_id) DO UPDATE
    SET reason = excluded.reason, expires_at_ms = excluded.expires_at_ms,
        banned_at_ms = excluded.banned_at_ms
    WHERE excluded.banned_at_ms > bans.banned_at_ms
    RETURNING player_id, expires_at_ms
), barred AS (
    INSERT INTO world.bars (player_id, until_ms)
    SELECT id, coalesce(nullif(expires_at_ms, 0), 9223372036854775807)
    FROM imposed JOIN restored_players ON first_id = imposed.player_id
    ON CONFLICT (player_id) DO UPDATE SET until_ms = excluded.until_ms
)
SELECT count(*) AS banned FROM imposed \gset

-- Every erasure is remembered, also of a player whom only a later backup has.
INSERT INTO world.bars (player_id, until_ms, is_erased)
SELECT player_id, 9223372036854775807, true FROM replaced_erasures
ON CONFLICT (player_id) DO UPDATE SET until_ms = excluded.until_ms, is_erased = true;

-- The ways to sign in go now. The services do the rest when they start, told through an outbox.
WITH erased AS (
    SELECT id, player_id FROM accounts.accounts
    WHERE player_id IN (SELECT player_id FROM replaced_erasures)
), shut AS (
    DELETE FROM accounts.identities WHERE account_id IN (SELECT id FROM erased)
), numbered AS (
    INSERT INTO world.outbox_heads (subject, receiver, number)
    SELECT player_id, 'accounts', 1 FROM erased
    ON CONFLICT (subject, receiver) DO UPDATE SET number = outbox_heads.number + 1
    RETURNING subject, receiver, number
), sent AS (
    INSERT INTO world.outbox
        (subject, receiver, number, method, body, op_caller, op_key, written_at_ms)
    SELECT *, 'accounts.finish_erasure', '', '', '', 0 FROM numbered
)
SELECT count(*) AS erased FROM erased \gset
