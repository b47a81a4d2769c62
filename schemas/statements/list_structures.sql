-- A StructurePage, without names: the subject's structures, or else the zone's. A cursor is ZONE:NUMBER.
WITH asked AS NOT MATERIALIZED (
    SELECT request ->> 'zone' AS in_zone,
           request ->> 'cursor' AS cursor,
           coalesce(substring(request ->> 'cursor' FROM '^(.+):[0-9]{1,10}$'), '') AS after_zone,
           coalesce(substring(request ->> 'cursor' FROM '^.+:([0-9]{1,10})$'), '0')::bigint AS after_number,
           coalesce((request ->> 'limit')::integer, 100) AS size
    FROM (SELECT $2[1]::jsonb AS request) AS given
), first AS (
    SELECT structures.*, size FROM asked, structures
    WHERE (CASE WHEN $1[1] = 0 THEN zone = in_zone ELSE owner = $1[1] END)
      AND (zone, number) > (after_zone, after_number)
    ORDER BY zone, number LIMIT (SELECT size + 1 FROM asked)
), found AS (
    SELECT *, row_number() OVER (ORDER BY zone, number) AS place
    FROM first, LATERAL (
        SELECT json_build_object('x', min(x), 'level', min(level), 'z', min(z)) AS least_cell,
               json_build_object('x', max(x), 'level', max(level), 'z', max(z)) AS greatest_cell,
               count(*) FILTER (WHERE slot = 'free') AS furniture
        FROM pieces WHERE pieces.zone = first.zone AND structure = first.number) AS extent
)
SELECT CASE WHEN (SELECT cursor <> '' AND after_zone = '' FROM asked) THEN '"out_of_range"'
ELSE json_strip_nulls(json_build_object(
    'structures', coalesce(json_agg(json_build_object(
        'id', number::text,
        'zone', zone,
        'owner', owner::text,
        'owner_name', '',
        'is_shared', is_shared,
        'position', json_build_array(position_x, position_y, position_z),
        'yaw', yaw,
        'pieces', pieces,
        'furniture', furniture,
        'least_cell', least_cell,
        'greatest_cell', greatest_cell
    ) ORDER BY place) FILTER (WHERE place <= size), '[]'),
    'next_cursor',
        CASE WHEN count(*) > max(size) THEN min(zone || ':' || number) FILTER (WHERE place = size) END
))::text END
FROM found
