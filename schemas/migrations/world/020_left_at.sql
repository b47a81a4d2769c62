-- When the player's last session ended. Those that ended earlier count from this migration.
ALTER TABLE sessions ADD left_at_ms bigint NOT NULL DEFAULT unix_ms();
