-- `out_id` is the summoned creature, or 0. The other two order the saves of the party's condition.
ALTER TABLE parties
    ADD out_id bigint NOT NULL DEFAULT 0,
    ADD saved_presence bigint NOT NULL DEFAULT 0,
    ADD saved_number bigint NOT NULL DEFAULT 0;

-- `revives_at_ms` is 0 for the living.
ALTER TABLE pals
    ADD name text NOT NULL DEFAULT '',
    ADD hp_lost double precision NOT NULL DEFAULT 0 CHECK (hp_lost >= 0),
    ADD revives_at_ms bigint NOT NULL DEFAULT 0;

-- Each player's storage box.
CREATE TABLE boxed (
    player_id bigint REFERENCES parties DEFERRABLE INITIALLY DEFERRED,
    id bigint UNIQUE DEFERRABLE INITIALLY DEFERRED,
    species text NOT NULL,
    level integer NOT NULL CHECK (level >= 1),
    xp bigint NOT NULL CHECK (xp >= 0),
    name text NOT NULL,
    hp_lost double precision NOT NULL CHECK (hp_lost >= 0),
    revives_at_ms bigint NOT NULL,
    PRIMARY KEY (player_id, id)
);

-- Every creature ever let go, as it then was.
CREATE TABLE releases (
    pal_id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    species text NOT NULL,
    level integer NOT NULL,
    xp bigint NOT NULL,
    op text NOT NULL,
    released_at_ms bigint NOT NULL
);
