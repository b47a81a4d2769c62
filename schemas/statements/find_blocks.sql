-- FoundBlocks: a zone's next blocks of structures or pieces, with at most 4,000 rows before the last.
-- '0' is the character after '/'.
WITH asked AS NOT MATERIALIZED (
    SELECT block_of(request ->> 'zone', (request ->> 'after')::bigint + 1) AS first,
           request ->> 'zone' || '0' AS beyond
    FROM (SELECT $2[1]::jsonb AS request) AS given
), found AS (
    (SELECT block FROM structures, asked WHERE block >= first AND block < beyond
     ORDER BY block LIMIT 4000)
    UNION ALL
    (SELECT block FROM pieces, asked WHERE block >= first AND block < beyond
     ORDER BY block LIMIT 4000)
    ORDER BY block LIMIT 4000
), blocks AS (
    SELECT block, count(*) AS size FROM found GROUP BY block
)
SELECT json_build_object(
    'blocks', coalesce(json_agg(json_build_object('index', right(block, 9)::bigint) ORDER BY block), '[]'),
    'has_more', coalesce(sum(size), 0) = 4000)::text
FROM blocks
