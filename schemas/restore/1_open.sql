-- Runs before a backup's own SQL. `paddock restore` has listed the services' schemas in
-- paddock.schemas, and this release's migrations in paddock.migrations.
--
-- The backup, and the world that it replaces, may be of any release. So these scripts name only
-- tables and columns that every release has, or first make sure of them.
SET client_min_messages = error;
SET synchronous_commit = on;
SET lock_timeout = '30s';
SET paddock.restorable_ms = 604800000; -- as RESTORABLE_DAYS in services/world/worlds.c
SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'transaction_timeout';
BEGIN ISOLATION LEVEL READ COMMITTED;

-- A service's connections are named "paddock NAME".
CREATE PROCEDURE pg_temp.refuse_a_running_world() LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_stat_clear_snapshot();
    IF EXISTS (SELECT FROM pg_stat_activity
               WHERE datname = current_database() AND application_name LIKE 'paddock %') THEN
        RAISE 'a running world is using the database: stop it first';
    END IF;
END $$;
CALL pg_temp.refuse_a_running_world();

-- What admins had decided in the replaced world, for 3_carry_over.sql. A ban, and its lifting, go
-- by the account's first player.
CREATE TEMP TABLE replaced_world (began_at timestamptz);
CREATE TEMP TABLE replaced_tokens (id bigint);
CREATE TEMP TABLE replaced_bans (
    player_id bigint, reason text, expires_at_ms bigint, banned_at_ms bigint
);
CREATE TEMP TABLE replaced_unbans (player_id bigint, at_ms bigint);
CREATE TEMP TABLE replaced_erasures (player_id bigint);

DO $$
BEGIN
    INSERT INTO replaced_world SELECT min(applied_at) FROM world.migrations;
    INSERT INTO replaced_tokens SELECT id FROM accounts.admin_tokens;
    INSERT INTO replaced_bans
    SELECT player_id, reason, expires_at_ms, banned_at_ms FROM accounts.bans;
    -- An earlier restore went back to before these players, and left only their bans' ends.
    INSERT INTO replaced_bans
    SELECT player_id, NULL, coalesce(nullif(until_ms, 9223372036854775807), 0),
           extract(epoch FROM now()) * 1000
    FROM world.bars
    WHERE NOT is_erased AND NOT EXISTS (SELECT FROM accounts.players WHERE id = player_id);
    INSERT INTO replaced_unbans
    SELECT accounts.player_id, at_ms
    FROM accounts.admin_log
    JOIN accounts.players ON players.id = admin_log.player_id
    JOIN accounts.accounts ON accounts.id = players.account_id
    WHERE route = 'DELETE /admin/v1/players/{id}/ban'
      AND NOT EXISTS (SELECT FROM accounts.bans WHERE bans.player_id = accounts.player_id);
    INSERT INTO replaced_erasures
    SELECT player_id FROM world.bars WHERE is_erased
    UNION SELECT subject FROM accounts.outbox WHERE method = 'world.erase';
EXCEPTION WHEN undefined_table OR undefined_column THEN
    NULL; -- There is no whole world, so the tables stay empty.
END $$;

-- For 3_carry_over_worlds.sql: the worlds that an admin deleted or brought back, where that still
-- stands. The log knows of those that have been purged since, and the rows outlast a restore.
CREATE TEMP TABLE replaced_world_decisions (world text, is_deleted boolean, at_ms bigint);

DO $$
BEGIN
    INSERT INTO replaced_world_decisions
    SELECT world, true, purge_at_ms - current_setting('paddock.restorable_ms')::bigint
    FROM world.worlds WHERE is_deleted_by_admin
    UNION ALL
    SELECT split_part(path, '/', 5), route LIKE 'DELETE %', at_ms
    FROM accounts.admin_log JOIN accounts.admin_outcomes USING (id)
    LEFT JOIN world.worlds ON worlds.world = split_part(path, '/', 5)
    WHERE status = 200 AND CASE route
        WHEN 'DELETE /admin/v1/worlds/{world}' THEN worlds.world IS NULL
        WHEN 'POST /admin/v1/worlds/{world}/restore' THEN purge_at_ms = 0
    END;
EXCEPTION WHEN undefined_table OR undefined_column THEN
    NULL; -- Its release had only the world `main`.
END $$;

-- Set aside for 3_carry_over_social.sql, which drops it.
DO $$
BEGIN
    IF to_regclass('social.mutes') IS NOT NULL THEN
        ALTER SCHEMA social RENAME TO replaced_social;
    END IF;
END $$;

DO $$
DECLARE
    service text;
BEGIN
    FOREACH service IN ARRAY string_to_array(current_setting('paddock.schemas'), ',') LOOP
        EXECUTE format('DROP SCHEMA IF EXISTS %I CASCADE', service);
    END LOOP;
END $$;
