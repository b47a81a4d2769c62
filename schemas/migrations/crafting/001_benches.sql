-- A station that has no row has version 1.
CREATE TABLE stations (
    station bigint PRIMARY KEY,
    version bigint NOT NULL CHECK (version > 1)
);

-- A row lasts while its bench has a job or output, or `awaits` a step of inventory's. `job` is 0
-- while there is none. The recipe's numbers are those from when the job started.
CREATE TABLE benches (
    station bigint,
    owner bigint,
    awaits text NOT NULL CHECK (awaits IN ('nothing', 'escrow', 'collection', 'refund')),
    job bigint NOT NULL,
    starter bigint NOT NULL,
    start_op text NOT NULL,
    started_at_ms bigint NOT NULL,
    recipe text NOT NULL,
    result text NOT NULL,
    yield integer NOT NULL CHECK (yield > 0),
    work_per_unit double precision NOT NULL CHECK (work_per_unit > 0),
    units integer NOT NULL,
    units_done integer NOT NULL CHECK (units_done BETWEEN 0 AND units),
    work double precision NOT NULL CHECK (work >= 0),
    output bigint NOT NULL CHECK (output >= 0),
    PRIMARY KEY (station, owner)
);

-- What one unit of a job takes.
CREATE TABLE materials (
    job bigint,
    item text,
    count integer NOT NULL CHECK (count > 0),
    PRIMARY KEY (job, item)
);
