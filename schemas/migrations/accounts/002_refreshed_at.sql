-- When the session's generation last rose; 0 until it has.
ALTER TABLE sessions ADD COLUMN refreshed_at_ms bigint NOT NULL DEFAULT 0;
