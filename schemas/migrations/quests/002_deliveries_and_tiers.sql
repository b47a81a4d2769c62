-- A visit that waits for inventory to take its parcels. It is to a giver or to a site.
CREATE TABLE visits (
    player_id bigint PRIMARY KEY,
    giver text NOT NULL,
    site text NOT NULL,
    zone text NOT NULL,
    CHECK ((giver = '') <> (site = ''))
);

-- What inventory took for each quest. It stays when the quest is abandoned.
CREATE TABLE deliveries (
    id bigserial PRIMARY KEY,
    player_id bigint NOT NULL,
    quest text NOT NULL,
    item text NOT NULL,
    count integer NOT NULL CHECK (count > 0),
    op text NOT NULL
);

-- The zone in which a player last used a site: passing the step builds that one.
CREATE TABLE builders (
    player_id bigint,
    site text,
    zone text NOT NULL,
    PRIMARY KEY (player_id, site)
);

CREATE TABLE built_sites (
    zone text,
    site text,
    player_id bigint NOT NULL,
    built_at_ms bigint NOT NULL,
    PRIMARY KEY (zone, site)
);

-- Bit N stands for tier N.
ALTER TABLE dex ADD COLUMN claimed_tiers bigint NOT NULL DEFAULT 0
    CHECK (claimed_tiers BETWEEN 0 AND 4294967295);

-- What each claim paid, whatever the pack says later. The keys forbid a second payment.
CREATE TABLE tier_claims (
    player_id bigint,
    species text,
    tier integer CHECK (tier BETWEEN 0 AND 31),
    xp integer NOT NULL CHECK (xp >= 0),
    op text NOT NULL,
    claimed_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, species, tier)
);

CREATE TABLE tier_claim_items (
    player_id bigint,
    species text,
    tier integer,
    item text,
    count integer NOT NULL CHECK (count > 0),
    PRIMARY KEY (player_id, species, tier, item)
);
