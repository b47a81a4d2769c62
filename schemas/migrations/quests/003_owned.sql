-- A species can be owned without a capture: by evolution, birth or trade.
ALTER TABLE dex ADD is_owned boolean NOT NULL DEFAULT false;
UPDATE dex SET is_owned = true WHERE captures > 0;
