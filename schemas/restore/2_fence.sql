-- Runs after a backup's own SQL.
--
-- The world went on after the backup, and handed out ids, epochs and presence numbers that the
-- backup knows nothing of. Each counter jumps to a value taken from the clock, which it cannot have
-- reached by counting. So nothing left from that time names a new thing or passes a fence, and the
-- op ids and claim keys that are made from epochs never come round again.
SET client_min_messages = error;

DO $$
DECLARE
    now_s CONSTANT bigint := extract(epoch FROM clock_timestamp());
    ids_per_second CONSTANT bigint := 1000000;
    service text;
    unknown text;
BEGIN
    IF to_regclass('accounts.sessions') IS NULL OR to_regclass('world.zones') IS NULL THEN
        RAISE 'the backup holds no whole world';
    END IF;
    DELETE FROM accounts.sessions;
    -- A reset code may have been used since.
    IF to_regclass('accounts.reset_codes') IS NOT NULL THEN
        DELETE FROM accounts.reset_codes;
    END IF;
    DELETE FROM world.processes;
    UPDATE world.zones SET epoch = greatest(epoch + 1, now_s);
    -- An instance's lease has lost its owner, so the world service ends it, and its run with it.
    IF to_regclass('world.leases') IS NOT NULL THEN
        DELETE FROM world.leases WHERE run = 0;
    END IF;
    UPDATE world.players SET presence = greatest(presence + 1, now_s), may_save = false;

    FOR service IN SELECT nspname FROM pg_namespace
                   WHERE nspname = ANY (string_to_array(current_setting('paddock.schemas'), ',')) LOOP
        EXECUTE format('SELECT min(name) FROM %I.migrations WHERE name <> ALL ($1)', service)
            INTO unknown USING string_to_array(current_setting('paddock.migrations'), ',');
        IF unknown IS NOT NULL THEN
            RAISE 'the backup needs a newer release: this one lacks the % migration %', service, unknown;
        END IF;
        -- The row with no name is for the zones that had not run yet.
        EXECUTE format('INSERT INTO %I.fences SELECT zone, epoch FROM world.zones'
                       ' UNION ALL VALUES ($1, $2)'
                       ' ON CONFLICT (zone) DO UPDATE SET epoch = excluded.epoch', service)
            USING ''::text, now_s;
        PERFORM setval(service || '.ids', greatest(nextval(service || '.ids'), now_s * ids_per_second));
    END LOOP;
END $$;
