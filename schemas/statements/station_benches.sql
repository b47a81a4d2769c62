-- BenchPurge: some of the benches at a station.
SELECT json_build_object(
    'benches', coalesce(json_agg(json_build_object('owner', owner::text)), '[]'),
    'has_more', count(*) = 256)::text
FROM (SELECT owner FROM benches WHERE station = $1[1] LIMIT 256) AS found
