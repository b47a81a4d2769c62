CREATE TABLE purses (
    player_id bigint PRIMARY KEY,
    version bigint NOT NULL,
    coins bigint NOT NULL CHECK (coins <= 1000000)
);

CREATE TABLE entries (
    position bigint GENERATED ALWAYS AS IDENTITY,
    id bigint PRIMARY KEY,
    player_id bigint NOT NULL,
    coins bigint NOT NULL,
    op text NOT NULL
);
