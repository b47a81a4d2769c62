-- The items of trades, evolutions and breedings, for the audit to hold against what pals counted.
-- One end of each move is a bag. The other is a sink, or here just 'trade'.
CREATE FUNCTION is_exchange(reason text) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN starts_with(reason, 'trade:') OR starts_with(reason, 'evolve:') OR starts_with(reason, 'breed:');

CREATE FUNCTION exchange_end(holder text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN starts_with(holder, 'trade:') THEN 'trade' ELSE holder END;

-- The sums of those that have been pruned.
CREATE TABLE carried_exchanges (
    from_holder text,
    to_holder text,
    item text,
    count bigint NOT NULL,
    PRIMARY KEY (from_holder, to_holder, item)
);

CREATE VIEW exchanged (from_holder, to_holder, item, count) AS
SELECT exchange_end(from_holder), exchange_end(to_holder), item, count
FROM ledger
WHERE is_exchange(reason)
UNION ALL TABLE carried_exchanges;
