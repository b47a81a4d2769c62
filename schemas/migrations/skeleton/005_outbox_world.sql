-- An effect concerns the world that its cause did.
ALTER TABLE outbox ADD COLUMN world text NOT NULL DEFAULT 'main';
