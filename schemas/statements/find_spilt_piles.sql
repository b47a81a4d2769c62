-- FoundPiles: up to 2,048 of a zone's spilt piles. Every owner's oldest comes before anyone's second,
-- so that one who leaves many lying hides nobody else's.
SELECT json_build_object(
    'piles', coalesce(json_agg(json_build_object('number', number::text) ORDER BY number), '[]'))::text
FROM (SELECT number FROM spilt_piles
      WHERE zone = $2[1]::jsonb ->> 'zone'
      ORDER BY row_number() OVER (PARTITION BY owner ORDER BY number), number
      LIMIT 2048) AS found
