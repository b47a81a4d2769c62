-- A PalHistory: the ledger's moves to and from one player, or those of one creature, newest first.
WITH asked AS NOT MATERIALIZED (
    SELECT coalesce((request ->> 'cursor')::bigint, 9223372036854775807) AS cursor,
           coalesce((request ->> 'limit')::integer, 50) AS size,
           least((request ->> 'pal')::numeric, 9223372036854775807)::bigint AS pal,
           request ? 'pal' AS is_of_pal
    FROM (SELECT $2[1]::jsonb AS request) AS given
), moves AS (
    (SELECT ledger.* FROM ledger, asked WHERE is_of_pal AND pal_id = pal AND id < cursor
     ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked))
    UNION
    (SELECT ledger.* FROM ledger, asked
     WHERE NOT is_of_pal AND from_player = $1[1] AND from_player <> 0 AND id < cursor
     ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked))
    UNION
    (SELECT ledger.* FROM ledger, asked
     WHERE NOT is_of_pal AND to_player = $1[1] AND to_player <> 0 AND id < cursor
     ORDER BY id DESC LIMIT (SELECT size + 1 FROM asked))
), found AS (
    SELECT moves.*, size, row_number() OVER (ORDER BY id DESC) AS place FROM moves, asked
)
SELECT json_strip_nulls(json_build_object(
    'moves', coalesce(json_agg(json_build_object(
        'id', id::text,
        'at_ms', at_ms,
        'kind', kind,
        'pal', pal_id::text,
        'from', nullif(from_player, 0)::text,
        'to', nullif(to_player, 0)::text,
        'species', species,
        'level', level,
        'op', op,
        'trade_id', nullif(trade_id, 0)::text,
        'mother', nullif(mother, 0)::text,
        'father', nullif(father, 0)::text
    ) ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor', CASE WHEN count(*) > max(size) THEN min(id) FILTER (WHERE place = size)::text END
))::text
FROM found
