-- A world that has no row has an xp_rate of 1.
CREATE TABLE world_rates (
    world text PRIMARY KEY,
    xp_rate double precision NOT NULL CHECK (xp_rate >= 0)
);

-- `bonus` is the part of `amount` that the world's xp_rate added, and is negative if it took some
-- away. A row's checksum covers it unless it is 0.
ALTER TABLE xp_ledger
    ADD bonus bigint NOT NULL DEFAULT 0,
    DROP CONSTRAINT xp_ledger_amount_check,
    ADD CHECK (amount <> 0 OR bonus <> 0) NOT VALID;
ALTER TABLE carried_xp ADD bonus bigint NOT NULL DEFAULT 0;
CREATE OR REPLACE VIEW xp_payments AS
SELECT player_id, reason, amount, 1::bigint AS payments, id, level, xp, bonus FROM xp_ledger
UNION ALL TABLE carried_xp;

-- So that a world's zones, which all begin with its name, are one range.
ALTER TABLE droppers ALTER zone TYPE text COLLATE "C";

-- Each world has a leaderboard of its own. `world` is set as a character first scores.
ALTER TABLE characters ADD world text COLLATE "C" NOT NULL DEFAULT 'main';
DROP INDEX characters_by_score;
CREATE INDEX characters_by_score ON characters (world, score DESC, player_id) WHERE score > 0;

ALTER TABLE score_bands ADD world text COLLATE "C" NOT NULL DEFAULT 'main';
DROP INDEX score_bands_band_idx;
CREATE INDEX ON score_bands (world, band);

-- Merges the band's rows that no other transaction holds, and so never waits for one.
DROP FUNCTION count_in_band;
CREATE FUNCTION count_in_band(of_world text, score bigint, change bigint) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH merged AS (
        DELETE FROM inventory.score_bands WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM inventory.score_bands
            WHERE world = of_world AND band = inventory.band_of(score)
            FOR UPDATE SKIP LOCKED))
        RETURNING players
    )
    INSERT INTO inventory.score_bands (world, band, players)
    SELECT of_world, inventory.band_of(score), change + coalesce(sum(players), 0) FROM merged
    HAVING change + coalesce(sum(players), 0) <> 0;
END $$;

CREATE OR REPLACE FUNCTION change_band() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (OLD.world, inventory.band_of(OLD.score)) <> (NEW.world, inventory.band_of(NEW.score)) THEN
        PERFORM inventory.count_in_band(world, score, change)
        FROM (VALUES (OLD.world, OLD.score, -1), (NEW.world, NEW.score, 1))
            AS moves (world, score, change)
        WHERE score > 0;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION join_or_leave_bands() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM inventory.count_in_band(world, inventory.band_of(score), count(*) * TG_ARGV[0]::integer)
    FROM concerned
    WHERE score > 0
    GROUP BY world, inventory.band_of(score);
    RETURN NULL;
END $$;
