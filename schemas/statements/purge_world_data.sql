-- Deletes some of a world's data, once keys and claims, and gives the Remains: some of the piles and
-- pieces in its zones, and whether to come again.
-- '0' is the character after '/', and '.' the one after '-'.
WITH asked AS NOT MATERIALIZED (
    SELECT $3[1] AS world WHERE $3[1] <> 'main'
), data AS (
    DELETE FROM world_data WHERE name = ANY(ARRAY(
        SELECT name FROM world_data, asked
        WHERE name > world || '/' AND name < world || '0' LIMIT 1000))
    RETURNING 1
), keys AS (
    DELETE FROM once_keys WHERE name = ANY(ARRAY(
        SELECT name FROM once_keys, asked
        WHERE name > 'world:' || world || '/' AND name < 'world:' || world || '0' LIMIT 1000))
    RETURNING 1
), stems AS (
    SELECT kind || world AS stem FROM asked, unnest(ARRAY['node/', 'prop/']) AS kind
), paid AS (
    DELETE FROM claims WHERE claim = ANY(ARRAY(
        SELECT claim FROM stems, LATERAL (
            SELECT claim FROM claims WHERE claim > stem || '-' AND claim < stem || '.' LIMIT 1000
        ) AS some_claims))
    RETURNING 1
), floors AS (
    DELETE FROM claim_floors WHERE placement = ANY(ARRAY(
        SELECT placement FROM stems, LATERAL (
            SELECT placement FROM claim_floors
            WHERE placement > stem || '-' AND placement < stem || '.' LIMIT 1000
        ) AS some_floors))
    RETURNING 1
), found AS (
    SELECT zone, dropper FROM droppers, asked
    WHERE zone > world || '-' AND zone < world || '.' LIMIT 32
), built AS (
    SELECT json_build_object(
        'zone', zone,
        'removals', ARRAY(
            SELECT json_build_object(
                'structure', structure, 'may_spill', true,
                'pieces', json_agg(json_build_object('number', number, 'hp', 0, 'max_hp', 0)))
            FROM (SELECT structure, number FROM pieces WHERE zone = built_zones.zone
                  ORDER BY structure LIMIT 1000) AS some_pieces
            GROUP BY structure),
        'piles', ARRAY(SELECT json_build_object('number', number::text)
                       FROM spilt_piles WHERE zone = built_zones.zone LIMIT 1000)) AS remains
    FROM built_zones, asked
    WHERE zone > world || '-' AND zone < world || '.' LIMIT 1
)
SELECT json_build_object(
    'droppers', coalesce(json_agg(json_build_object('zone', zone, 'dropper', dropper::text)), '[]'),
    'built', ARRAY(TABLE built),
    'has_more', count(*) > 0 OR EXISTS (TABLE built)
                OR EXISTS (TABLE data UNION ALL TABLE keys UNION ALL TABLE paid UNION ALL TABLE floors)
)::text
FROM found
