-- When the service's alarm method is next to be called for each subject, and in which world. `pack`
-- is the hash of the content pack under which it was set.
CREATE TABLE alarms (
    subject bigint PRIMARY KEY,
    at_ms bigint NOT NULL,
    world text NOT NULL,
    pack text COLLATE "C" NOT NULL
);
CREATE INDEX ON alarms (at_ms);
CREATE INDEX ON alarms (pack);
