-- Nor must a restore undo an admin's deletion of a world, or their bringing one back. A deletion
-- starts its days afresh, since the restore may be meant to rescue that world.
CREATE TEMP TABLE deleted_again (world text);

DO $$
DECLARE
    restorable_ms CONSTANT bigint := current_setting('paddock.restorable_ms');
BEGIN
    IF NOT EXISTS (SELECT FROM replaced_world) OR to_regclass('accounts.closed_worlds') IS NULL
       OR to_regclass('world.members') IS NULL THEN
        RETURN;
    END IF;

    WITH opened AS (
        UPDATE world.worlds SET purge_at_ms = 0, is_deleted_by_admin = false
        FROM replaced_world_decisions AS decision
        WHERE decision.world = worlds.world AND NOT decision.is_deleted AND NOT is_purging
          AND purge_at_ms <> 0 AND decision.at_ms >= purge_at_ms - restorable_ms
        RETURNING worlds.world
    )
    DELETE FROM accounts.closed_worlds WHERE world IN (SELECT world FROM opened);

    -- The backup may be the later of the two, and know that the world was brought back.
    WITH closed AS (
        UPDATE world.worlds
        SET purge_at_ms = extract(epoch FROM now()) * 1000 + restorable_ms, is_deleted_by_admin = true
        FROM replaced_world_decisions AS decision
        WHERE decision.world = worlds.world AND decision.is_deleted
          AND NOT is_deleted_by_admin AND NOT is_purging
          AND NOT EXISTS (
              SELECT FROM accounts.admin_log JOIN accounts.admin_outcomes USING (id)
              WHERE path = '/admin/v1/worlds/' || worlds.world || '/restore' AND status = 200
                AND admin_log.at_ms >= decision.at_ms)
        RETURNING worlds.world
    )
    INSERT INTO deleted_again SELECT world FROM closed;
    INSERT INTO accounts.closed_worlds SELECT world, false FROM deleted_again ON CONFLICT DO NOTHING;
END $$;

SELECT count(*) AS deleted_worlds, count(*) > 0 AS has_deleted_worlds FROM deleted_again \gset
