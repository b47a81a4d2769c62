-- Every effect that was written has been applied or is still in its outbox, and none was applied
-- that was not written.
WITH written (sender, receiver, subject, number) AS (
    SELECT 'accounts', receiver, subject, number FROM accounts.outbox_heads
    UNION ALL SELECT 'inventory', receiver, subject, number FROM inventory.outbox_heads
    UNION ALL SELECT 'pals', receiver, subject, number FROM pals.outbox_heads
    UNION ALL SELECT 'quests', receiver, subject, number FROM quests.outbox_heads
    UNION ALL SELECT 'crafting', receiver, subject, number FROM crafting.outbox_heads
    UNION ALL SELECT 'world', receiver, subject, number FROM world.outbox_heads
    UNION ALL SELECT 'social', receiver, subject, number FROM social.outbox_heads
), held (sender, receiver, subject, number) AS (
    SELECT 'accounts', receiver, subject, number FROM accounts.outbox
    UNION ALL SELECT 'inventory', receiver, subject, number FROM inventory.outbox
    UNION ALL SELECT 'pals', receiver, subject, number FROM pals.outbox
    UNION ALL SELECT 'quests', receiver, subject, number FROM quests.outbox
    UNION ALL SELECT 'crafting', receiver, subject, number FROM crafting.outbox
    UNION ALL SELECT 'world', receiver, subject, number FROM world.outbox
    UNION ALL SELECT 'social', receiver, subject, number FROM social.outbox
), applied (receiver, sender, subject, number) AS (
    SELECT 'accounts', sender, subject, number FROM accounts.inbox
    UNION ALL SELECT 'inventory', sender, subject, number FROM inventory.inbox
    UNION ALL SELECT 'pals', sender, subject, number FROM pals.inbox
    UNION ALL SELECT 'quests', sender, subject, number FROM quests.inbox
    UNION ALL SELECT 'crafting', sender, subject, number FROM crafting.inbox
    UNION ALL SELECT 'world', sender, subject, number FROM world.inbox
    UNION ALL SELECT 'social', sender, subject, number FROM social.inbox
), lines AS (
    SELECT sender, receiver, subject,
        coalesce(max(written.number), 0) AS last_written,
        coalesce(max(applied.number), 0) AS last_applied,
        coalesce(max(held.number), 0) AS last_held,
        count(*) FILTER (WHERE held.number > coalesce(applied.number, 0)) AS waiting
    FROM written
    FULL JOIN applied USING (sender, receiver, subject)
    FULL JOIN held USING (sender, receiver, subject)
    WHERE sender IN ('accounts', 'inventory', 'pals', 'quests', 'crafting', 'world', 'social')
    GROUP BY sender, receiver, subject
)
SELECT format('%s to %s, subject %s: %s written, %s applied, %s waiting',
              sender, receiver, subject, last_written, last_applied, waiting) AS detail
FROM lines
WHERE last_applied + waiting <> last_written OR last_held > last_written;
