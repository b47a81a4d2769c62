-- Nor must a restore undo a moderator's mute, its lifting, or the deletion of a message.
DO $$
DECLARE
    others text;
BEGIN
    IF to_regnamespace('replaced_social') IS NULL THEN
        RETURN;
    END IF;
    IF NOT EXISTS (SELECT FROM replaced_world) THEN
        NULL; -- It was another world, whose ids name other people.
    ELSIF to_regclass('social.mutes') IS NOT NULL THEN
        INSERT INTO social.mutes (account_id, reason, expires_at_ms, changed_at_ms)
        SELECT account_id, reason, expires_at_ms, changed_at_ms FROM replaced_social.mutes
        ON CONFLICT (account_id) DO UPDATE
        SET reason = excluded.reason, expires_at_ms = excluded.expires_at_ms,
            changed_at_ms = excluded.changed_at_ms
        WHERE excluded.changed_at_ms > mutes.changed_at_ms;
        INSERT INTO social.deletions SELECT message_id FROM replaced_social.deletions
        ON CONFLICT DO NOTHING;
        DELETE FROM social.messages WHERE id IN (SELECT message_id FROM social.deletions);
    ELSIF string_to_array(current_setting('paddock.migrations'), ',')
          @> ARRAY(SELECT name FROM replaced_social.migrations) THEN
        -- The backup is from before the service, so its schema stays, with only those decisions.
        DROP SCHEMA IF EXISTS social CASCADE;
        ALTER SCHEMA replaced_social RENAME TO social;
        SELECT string_agg(format('social.%I', tablename), ', ') INTO others FROM pg_tables
        WHERE schemaname = 'social'
          AND tablename NOT IN ('mutes', 'deletions', 'migrations', 'commit_log');
        EXECUTE 'TRUNCATE ' || others;
    END IF;
    DROP SCHEMA IF EXISTS replaced_social CASCADE;
END $$;
