-- Stores %(count)s guests who have played for a while, as the services would have.
SET work_mem = '256MB';

CREATE TEMPORARY TABLE guests AS
SELECT nextval('accounts.ids') AS account, nextval('accounts.ids') AS player,
       nextval('accounts.ids') AS session, 'Settler-' || number AS name,
       (extract(epoch FROM now()) * 1000)::bigint AS now_ms
FROM generate_series(1, %(count)s) AS number;

INSERT INTO accounts.accounts (id, player_id, created_at_ms)
SELECT account, player, now_ms FROM guests;
INSERT INTO accounts.identities (subject, provider, account_id, verifier)
SELECT encode(sha256(name::bytea), 'hex'), 'device', account, '' FROM guests;
INSERT INTO accounts.players (id, account_id, world, name)
SELECT player, account, 'main', name FROM guests;
INSERT INTO accounts.account_identities (account_id, id, provider, subject, name, added_at_ms)
SELECT account, nextval('accounts.ids'), 'device', encode(sha256(name::bytea), 'hex'), '', now_ms
FROM guests;
INSERT INTO accounts.account_players (account_id, number, player, world)
SELECT account, 1, player, 'main' FROM guests;
INSERT INTO accounts.names (folded, player_id) SELECT lower(name), player FROM guests;
INSERT INTO accounts.sessions (id, player_id, opened_at_ms, generation, token_expires_at_ms,
                               previous_token_expires_at_ms, expires_at_ms, account_id)
SELECT session, player, now_ms, 1, now_ms + 86400000, 0, now_ms + 86400000, account FROM guests;

-- Each has a stack of every item of the bag, and perhaps wears a tool.
INSERT INTO inventory.holders (owner, place, stacks)
SELECT 'player:' || player, 'bag',
       string_agg(CASE WHEN item IN ('axe', 'pickaxe') THEN item || ' 1 ' || nextval('inventory.ids')
                       ELSE item || ' %(stack)s' END, ',' ORDER BY position)
FROM guests, unnest(%(bag)s) WITH ORDINALITY AS bag (item, position)
GROUP BY player ORDER BY player;
INSERT INTO inventory.holders (owner, place, stacks)
SELECT 'player:' || player, 'equipment', 'axe 1 ' || nextval('inventory.ids') || ' weapon_1'
FROM guests WHERE %(is_armed)s;
INSERT INTO quests.holdings (player_id, item, count)
SELECT player, item, %(stack)s * cardinality(array_positions(%(bag)s, item))
FROM guests, unnest(ARRAY['wood', 'stone']) AS item;

-- Each stack of goods came in two ops, and everyone's ops are mixed in time.
CREATE TEMPORARY TABLE moves AS
SELECT 'source:loot' AS from_holder, owner || '/' || place AS to_holder, item,
       CASE WHEN instance = 0 THEN count / 2 ELSE count END AS count, instance,
       format('loot:wild/meadow/0/%%s/%%s.%%s', substr(owner, 8), position + instance * 100, part) AS reason,
       owner || ' ' || md5(owner || place || position || '.' || part) AS op,
       (extract(epoch FROM now() - random() * interval '1 day') * 1000)::bigint AS at_ms
FROM inventory.stacks, generate_series(1, 2) AS part
WHERE instance = 0 OR part = 1;

INSERT INTO inventory.ledger (from_holder, to_holder, item, count, instance, reason, op, at_ms,
                              checksum)
SELECT *, inventory.checksum_of(
    concat_ws(E'\n', from_holder, to_holder, item, count, instance, reason, op, at_ms))
FROM moves ORDER BY at_ms;
INSERT INTO inventory.ops (op, method, fingerprint, is_open, refusal, reply, expires_at_ms)
SELECT inventory.receipt_key(op) COLLATE "C", 'inventory.pick_up', decode(left(md5(op), 16), 'hex'),
       false, '', '', at_ms + 7 * 86400000
FROM moves ORDER BY 1;

-- A little XP, and a place on the leaderboard.
INSERT INTO inventory.characters (player_id, version, level, xp, total_xp, active_weapon, score)
SELECT player, 20, 1, 5, 5, '', 1 + floor(random() ^ 4 * 50000) FROM guests;
INSERT INTO inventory.xp_ledger (player_id, amount, level, xp, reason, op, at_ms, checksum)
SELECT player, 5, 1, 5, 'xp:' || name, name, now_ms,
       inventory.checksum_of(concat_ws(E'\n', player, 5, 1, 5, 'xp:' || name, name, now_ms))
FROM guests;
INSERT INTO inventory.score_ledger (player_id, amount, reason, op, at_ms, checksum)
SELECT player, score, 'score:' || name, name, now_ms,
       inventory.checksum_of(concat_ws(E'\n', player, score, 'score:' || name, name, now_ms))
FROM guests JOIN inventory.characters ON player_id = player;

SELECT session, player, now_ms FROM guests;
