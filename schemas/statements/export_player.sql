-- A JsonDocument of every row about one player, by table, less what would help to sign in as them.
-- A table gives its newest 10,000 rows, and is listed under `cut` if it has more.
WITH account AS (
    SELECT * FROM accounts.accounts
    WHERE id = (SELECT account_id FROM accounts.players WHERE id = $1[1])
), held (source, entry) AS (
    SELECT 'accounts.accounts', to_jsonb(t) FROM account t
    UNION ALL SELECT 'accounts.account_identities', to_jsonb(t) FROM accounts.account_identities t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'accounts.account_players', to_jsonb(t) FROM accounts.account_players t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'accounts.admin_log', to_jsonb(t) - 'id' FROM (
        SELECT * FROM accounts.admin_log WHERE player_id = $1[1] AND player_id <> 0
        ORDER BY number DESC LIMIT 10001) t
    UNION ALL SELECT 'accounts.bans', to_jsonb(t) FROM accounts.bans t
    WHERE player_id = (SELECT player_id FROM account)
    UNION ALL SELECT 'accounts.identities', to_jsonb(t) - 'verifier' FROM accounts.identities t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'accounts.known_addresses', to_jsonb(t) - 'digest' FROM accounts.known_addresses t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'accounts.memberships', to_jsonb(t) FROM accounts.memberships t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'accounts.name_skeletons', to_jsonb(t) FROM accounts.name_skeletons t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'accounts.names', to_jsonb(t) FROM accounts.names t WHERE player_id = $1[1]
    UNION ALL SELECT 'accounts.players', to_jsonb(t) FROM accounts.players t WHERE id = $1[1]
    UNION ALL SELECT 'accounts.sessions', to_jsonb(t) - 'id' FROM accounts.sessions t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'crafting.benches', to_jsonb(t) FROM crafting.benches t
    WHERE $1[1] IN (owner, starter)
    UNION ALL SELECT 'inventory.carried_score', to_jsonb(t) FROM inventory.carried_score t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.carried_xp', to_jsonb(t) FROM inventory.carried_xp t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.characters', to_jsonb(t) || to_jsonb(v)
    FROM inventory.characters t JOIN inventory.versions v USING (player_id) WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.ledger', to_jsonb(t) FROM (
        SELECT * FROM inventory.ledger
        WHERE inventory.ledger_player(from_holder, to_holder) = 'player:' || $1[1]
        ORDER BY inventory.ledger_span(id) DESC, id DESC LIMIT 10001) t
    UNION ALL SELECT 'inventory.once_keys', to_jsonb(t) FROM (
        SELECT * FROM inventory.once_keys
        WHERE name > 'player:' || $1[1] || '/' AND name < 'player:' || $1[1] || '0' LIMIT 10001) t
    UNION ALL SELECT 'inventory.player_data', to_jsonb(t) FROM inventory.player_data t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.personal_containers', to_jsonb(t) FROM inventory.personal_containers t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.piece_counts', to_jsonb(t) FROM inventory.piece_counts t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'inventory.pieces', to_jsonb(t) - 'block' FROM (
        SELECT * FROM inventory.pieces WHERE builder = $1[1] ORDER BY number DESC LIMIT 10001) t
    UNION ALL SELECT 'inventory.spilt_piles', to_jsonb(t) || jsonb_build_object('stacks', stacks) FROM (
        SELECT * FROM inventory.spilt_piles WHERE owner = $1[1] ORDER BY number DESC LIMIT 10001) t
    JOIN inventory.holders ON holders.owner = 'pile:' || number
    UNION ALL SELECT 'inventory.structures', to_jsonb(t) - 'block' FROM (
        SELECT * FROM inventory.structures WHERE owner = $1[1] ORDER BY number DESC LIMIT 10001) t
    UNION ALL SELECT 'inventory.piles', to_jsonb(t) FROM inventory.piles t WHERE dropper = $1[1]
    UNION ALL SELECT 'inventory.score_ledger', to_jsonb(t) FROM (
        SELECT * FROM inventory.score_ledger WHERE player_id = $1[1] ORDER BY id DESC LIMIT 10001) t
    UNION ALL SELECT 'inventory.stacks', to_jsonb(t) FROM inventory.stacks t
    WHERE owner = 'player:' || $1[1]
    UNION ALL SELECT 'inventory.xp_ledger', to_jsonb(t) FROM (
        SELECT * FROM inventory.xp_ledger WHERE player_id = $1[1] ORDER BY id DESC LIMIT 10001) t
    UNION ALL SELECT 'pals.carried_captures', to_jsonb(t) FROM pals.carried_captures t
    WHERE player_id = $1[1]
    -- An egg's child is hidden until it hatches.
    UNION ALL SELECT 'pals.creatures',
        CASE WHEN place <> 'eggs' THEN to_jsonb(t) - 'holder'
             ELSE jsonb_build_object('id', id, 'player_id', player_id, 'place', place,
                                     'hatches_at_ms', hatches_at_ms) END
    FROM pals.creatures t WHERE holder > $1[1] || '/' AND holder < $1[1] || '0'
    UNION ALL SELECT 'pals.exchanges', to_jsonb(t) - 'species' FROM pals.exchanges t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'pals.item_totals', to_jsonb(t) FROM pals.item_totals t WHERE player_id = $1[1]
    UNION ALL SELECT 'pals.ledger',
        CASE WHEN kind = 'breeding' THEN to_jsonb(t) - 'species' ELSE to_jsonb(t) END
    FROM (SELECT * FROM pals.ledger
          WHERE (from_player = $1[1] AND from_player <> 0) OR (to_player = $1[1] AND to_player <> 0)
          ORDER BY id DESC LIMIT 10001) t
    UNION ALL SELECT 'pals.parties', to_jsonb(t) FROM pals.parties t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.builders', to_jsonb(t) FROM quests.builders t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.built_sites', to_jsonb(t) FROM quests.built_sites t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.completion_items', to_jsonb(t) FROM quests.completion_items t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.completions', to_jsonb(t) FROM quests.completions t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.deliveries', to_jsonb(t) FROM quests.deliveries t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.dex', to_jsonb(t) FROM quests.dex t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.holdings', to_jsonb(t) FROM quests.holdings t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.journals', to_jsonb(t) FROM quests.journals t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.records', to_jsonb(t) FROM quests.records t WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.tier_claim_items', to_jsonb(t) FROM quests.tier_claim_items t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.tier_claims', to_jsonb(t) FROM quests.tier_claims t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'quests.visits', to_jsonb(t) FROM quests.visits t WHERE player_id = $1[1]
    -- Other people's accounts are left out, since they would show which players share one.
    UNION ALL SELECT 'social.blocks', to_jsonb(t) - 'blocked_account' FROM social.blocks t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'social.groups', to_jsonb(t) FROM social.groups t
    WHERE id = (SELECT group_id FROM social.members WHERE player_id = $1[1])
    UNION ALL SELECT 'social.invitations', to_jsonb(t) - 'sender_account' FROM (
        SELECT * FROM social.invitations WHERE $1[1] IN (player_id, sender) LIMIT 10001) t
    UNION ALL SELECT 'social.members', to_jsonb(t) FROM social.members t WHERE player_id = $1[1]
    -- A message that is not among the newest million characters gives no text.
    UNION ALL SELECT 'social.messages',
        CASE WHEN sum(length(text)) OVER (ORDER BY id DESC) < 1e6 THEN to_jsonb(t)
             ELSE to_jsonb(t) - 'text' END
    FROM (SELECT id, channel, sender, recipient, text, at_ms FROM social.messages
          WHERE $1[1] IN (sender, topic) ORDER BY id DESC LIMIT 10001) t
    UNION ALL SELECT 'social.mutes', to_jsonb(t) FROM social.mutes t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'social.players', to_jsonb(t) FROM social.players t WHERE player_id = $1[1]
    UNION ALL SELECT 'social.reports', to_jsonb(t) FROM (
        SELECT * FROM social.reports WHERE player_id = $1[1] LIMIT 10001) t
    UNION ALL SELECT 'world.account_play', to_jsonb(t) - 'sign_in' - 'kept_sign_in'
    FROM world.account_play t WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'world.bars', to_jsonb(t) FROM world.bars t WHERE player_id = $1[1]
    UNION ALL SELECT 'world.carried_rewards', to_jsonb(t) FROM world.carried_rewards t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'world.discoveries', to_jsonb(t) FROM world.discoveries t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'world.dungeon_records', to_jsonb(t) FROM world.dungeon_records t
    WHERE player_id = $1[1]
    -- An event may be large, so one that is not among the newest 1 MB gives no data.
    UNION ALL SELECT 'world.events',
        CASE WHEN sum(octet_length(data)) OVER (ORDER BY id DESC) < 1e6 THEN to_jsonb(t)
             ELSE to_jsonb(t) - 'data' END
    FROM (SELECT * FROM world.events WHERE player_id = $1[1] AND player_id <> 0
          ORDER BY id DESC LIMIT 10001) t
    UNION ALL SELECT 'world.fixtures', to_jsonb(t) FROM world.fixtures t WHERE owner = $1[1]
    UNION ALL SELECT 'world.fogs', to_jsonb(t) FROM world.fogs t WHERE player_id = $1[1]
    UNION ALL SELECT 'world.members', to_jsonb(t) FROM world.members t
    WHERE account_id = (SELECT id FROM account)
    UNION ALL SELECT 'world.players', to_jsonb(t) - 'gateway' FROM world.players t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'world.run_rewards', to_jsonb(t) FROM world.run_rewards t
    WHERE player_id = $1[1]
    UNION ALL SELECT 'world.runs', to_jsonb(t) FROM world.runs t WHERE owner = $1[1]
    UNION ALL SELECT 'world.sessions', jsonb_build_object(
        'player_id', player_id, 'is_open', session <> 0, 'left_at_ms', left_at_ms)
    FROM world.sessions WHERE player_id = $1[1]
    UNION ALL SELECT 'world.visits', to_jsonb(t) FROM world.visits t WHERE player_id = $1[1]
    UNION ALL SELECT 'world.worlds', to_jsonb(t) - 'invite' FROM world.worlds t
    WHERE owner = (SELECT id FROM account) AND owner <> 0
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY source ORDER BY serial DESC) AS place
    FROM (SELECT *, coalesce(entry -> 'id', entry -> 'number')::bigint AS serial FROM held) AS numbered
), sources AS (
    SELECT source, max(place) > 10000 AS is_cut,
           jsonb_agg(entry - 'checksum' ORDER BY place DESC) FILTER (WHERE place <= 10000) AS entries
    FROM ranked
    GROUP BY source
)
SELECT json_build_object('json', jsonb_build_object(
    'player_id', $1[1]::text,
    'tables', coalesce(jsonb_object_agg(source, entries), '{}'),
    'cut', coalesce(jsonb_agg(source) FILTER (WHERE is_cut), '[]')
)::text)::text
FROM sources
