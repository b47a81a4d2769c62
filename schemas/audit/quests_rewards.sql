-- Inventory has paid each completion and dex claim exactly once, unless the reward is on its way.
-- XP counts as it was before the world's xp_rate.
WITH amounts (player, reason, what, due, paid) AS (
    SELECT player_id::text, 'quest:' || quest, item, count, 0 FROM quests.completion_items
    UNION ALL
    SELECT player_id::text, 'quest:' || quest, 'XP', xp, 0 FROM quests.completions
    UNION ALL
    SELECT player_id::text, format('dex:%s:%s', species, tier), item, count, 0
    FROM quests.tier_claim_items
    UNION ALL
    SELECT player_id::text, format('dex:%s:%s', species, tier), 'XP', xp, 0 FROM quests.tier_claims
    UNION ALL
    SELECT substring(to_holder FROM '^player:(\d+)/'), reason, item, 0, count
    FROM inventory.dealings
    WHERE from_holder = 'source:reward' AND reason ~ '^(quest|dex):'
    UNION ALL
    SELECT player_id::text, reason, 'XP', 0, amount - bonus
    FROM inventory.xp_payments
    WHERE reason ~ '^(quest|dex):'
), under_way AS (
    -- A Reward's bytes start with its reason: a tag, a one-byte length, and the text.
    SELECT outbox.subject::text AS player,
           convert_from(substring(body FROM 3 FOR get_byte(body, 1)), 'UTF8') AS reason
    FROM quests.outbox
    LEFT JOIN inventory.inbox ON inbox.subject = outbox.subject AND inbox.sender = 'quests'
    WHERE method = 'inventory.pay_reward' AND outbox.number > coalesce(inbox.number, 0)
)
SELECT format('player %s is due %s %s for %s, but was paid %s',
              player, sum(due), what, reason, sum(paid))
FROM amounts
LEFT JOIN (SELECT DISTINCT player, reason, true AS is_pending FROM under_way) AS pending
    USING (player, reason)
GROUP BY player, reason, what, is_pending
HAVING sum(paid) <> CASE WHEN is_pending THEN 0 ELSE sum(due) END
