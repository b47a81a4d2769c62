-- When the service's alarm method is next to be called for each subject, and in which world.
CREATE TABLE alarms (
    subject bigint PRIMARY KEY,
    at_ms bigint NOT NULL,
    world text NOT NULL
);
CREATE INDEX ON alarms (at_ms);
