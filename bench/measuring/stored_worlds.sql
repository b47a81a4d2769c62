-- Stores %(count)s private worlds, each with an owner who has played in a copy of a stored zone.
CREATE TEMPORARY TABLE made AS
SELECT nextval('world.ids')::text AS world, nextval('accounts.ids') AS account,
       nextval('accounts.ids') AS main_player, nextval('accounts.ids') AS player,
       'Settler-' || number AS name, upper(left(md5(number::text), 10)) || number AS invite
FROM generate_series(1, %(count)s) AS number;

INSERT INTO accounts.accounts (id, player_id, created_at_ms) SELECT account, main_player, 0 FROM made;
INSERT INTO accounts.identities (subject, provider, account_id, verifier)
SELECT encode(sha256(name::bytea), 'hex'), 'device', account, '' FROM made;
INSERT INTO accounts.account_identities (account_id, id, provider, subject, name, added_at_ms)
SELECT account, account, 'device', encode(sha256(name::bytea), 'hex'), '', 0 FROM made;
INSERT INTO accounts.players (id, account_id, world, name)
SELECT main_player, account, 'main', name FROM made UNION ALL SELECT player, account, world, name FROM made;
INSERT INTO accounts.account_players (account_id, number, player, world)
SELECT account, 1, main_player, 'main' FROM made UNION ALL SELECT account, 2, player, world FROM made;
INSERT INTO accounts.names (folded, player_id)
SELECT lower(name), main_player FROM made UNION ALL SELECT lower(name), player FROM made;
INSERT INTO accounts.memberships (account_id, world) SELECT account, world FROM made;

INSERT INTO world.worlds (world, name, folded, owner, owner_player, invite, members)
SELECT world, name, lower(name), account, player, invite, 1 FROM made;
INSERT INTO world.invites SELECT invite, world FROM made;
INSERT INTO world.members SELECT account, world, player, 0, false FROM made;
INSERT INTO world.zones (zone, world, map, epoch, is_instance)
SELECT world || '-meadow', world, 'meadow', 1, false FROM made;

CREATE TEMPORARY TABLE model AS
SELECT zone FROM world.checkpoints WHERE zone LIKE '%%-meadow' LIMIT 1;
INSERT INTO world.checkpoints
SELECT world || '-meadow', 1, tick, state FROM made, world.checkpoints JOIN model USING (zone);
INSERT INTO world.fixtures
    (zone, placement, id, kind, type, position_x, position_y, position_z, yaw, owner)
SELECT world || '-meadow', placement, nextval('world.ids'), kind, type, position_x, position_y,
       position_z, yaw, 0
FROM made, world.fixtures JOIN model USING (zone);
INSERT INTO world.players
SELECT (jsonb_populate_record(played, jsonb_build_object(
    'player_id', player, 'world', made.world, 'zone', made.world || '-meadow',
    'presence_zone', made.world || '-meadow'))).*
FROM made, (SELECT players AS played FROM world.players JOIN model USING (zone) LIMIT 1) AS one;

DO $$
DECLARE
    service text;
BEGIN
    FOREACH service IN ARRAY '{accounts,inventory,pals,quests,crafting,world}'::text[] LOOP
        EXECUTE format('INSERT INTO %%I.fences SELECT world || ''-meadow'', 1 FROM made', service);
    END LOOP;
END $$
