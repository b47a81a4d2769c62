-- Items lie only in containers that stand in some zone, and that have a version.
SELECT DISTINCT format('%s holds items, but is not a stored container', owner)
FROM inventory.stacks
WHERE owner LIKE 'container:%' AND owner NOT IN (
    SELECT 'container:' || id
    FROM inventory.containers JOIN world.fixtures USING (id)
    WHERE kind = 'container'
)
