"""What `paddock restore` keeps of the world that it replaces, and the tools that it takes."""

import shutil
import uuid

import pytest
from harness.admin import new_admin, tables_holding
from harness.api import Api
from harness.backups import refusal, stand_in_programs, succeed, with_dump_format
from harness.database import query
from harness.release import Release
from harness.worlds import new_owner

OLD_BACKUP = Release("1").backup


def sign_in(player):
    return player.world.api.post("/v1/sessions/device", {"device_id": player.device_id})


def add_player(owner, name=None):
    body = {"world": "main", "name": name or uuid.uuid4().hex[:20]}
    return owner.post("/v1/me/players", body).ok()["player_id"]


def test_bans_erasures_and_revocations_outlast_a_restore(start_world, tmp_path):
    world = start_world()
    kept, revoked = new_admin(world, "viewer"), new_admin(world, "admin")
    banned, pardoned, bystander = (world.new_player() for _ in range(3))
    credentials = {"name": "Forget Me Not", "password": "a long password"}
    session = world.api.post("/v1/accounts", credentials).ok()
    erased = session["player_id"]
    players = "/admin/v1/players"
    world.admin.post(f"{players}/{erased}/items", {"item": "wood", "count": 5}).ok()
    world.admin.post(f"{players}/{erased}/pals", {"species": "sprout"}).ok()
    second = {each.id: add_player(each) for each in (banned, pardoned)}
    second[erased] = add_player(Api(world.port, session["token"]), credentials["name"])
    world.admin.post(f"{players}/{second[erased]}/items", {"item": "wood", "count": 5}).ok()
    code = world.admin.post(f"{players}/{bystander.id}/password-reset").ok()["code"]
    world.admin.post(f"{players}/{pardoned.id}/ban", {"reason": "A mistake"}).ok()
    succeed("backup", "--data", world.data, tmp_path / "before")

    tokens = world.admin.get("/admin/v1/tokens").ok()["tokens"]
    [token_id] = [each["id"] for each in tokens if each["name"] == revoked.name]
    world.admin.request("DELETE", f"/admin/v1/tokens/{token_id}").ok()
    world.admin.post(f"{players}/{add_player(banned)}/ban", {"reason": "Spam"}).ok()
    world.admin.request("DELETE", f"{players}/{second[pardoned.id]}/ban").ok()
    world.admin.request("DELETE", f"{players}/{erased}").ok()
    bystander.grant("stone", 9)
    assert world.stop() == 0

    def assert_decisions_hold(stone):
        world.start()
        assert revoked.get("/admin/v1/me").status == 401
        assert kept.get("/admin/v1/me").status == 200
        assert sign_in(banned).json["reason"] == "Spam"
        assert world.api.post("/v1/sessions", credentials).status == 401
        with world.new_player(pardoned.device_id).play() as play:
            assert play.joined["player_id"] == pardoned.id
        assert world.new_player(bystander.device_id).bag()["stone"] == stone
        world.assert_audit_clean()
        assert tables_holding(world, credentials["name"]) == []
        owners = f"player:{erased}", f"player:{second[erased]}"
        assert world.sql("SELECT 1 FROM inventory.stacks WHERE owner IN %s", owners) == []
        barred = {str(each) for (each,) in world.sql("SELECT player_id FROM world.bars")}
        assert second[banned.id] in barred and second[pardoned.id] not in barred
        reset = {"code": code, "password": "long enough"}
        assert world.api.post("/v1/sessions/reset", reset).status == 401
        assert world.stop() == 0

    said = succeed("restore", "--force", "--data", world.data, tmp_path / "before")
    assert "1 bans, 1 erasures and 1 revocations" in said
    assert_decisions_hold(stone=0)

    [replaced] = (world.data / "backups").glob("replaced-*.backup")
    assert str(replaced) in said
    succeed("restore", "--force", "--data", world.data, replaced)
    assert_decisions_hold(stone=9)


def test_what_admins_decided_of_worlds_outlasts_a_restore(start_world, tmp_path):
    world = start_world()
    deleted, purged, revived, left = owners = [new_owner(world) for _ in range(4)]
    world.admin.request("DELETE", f"/admin{revived.path}").ok()
    succeed("backup", "--data", world.data, tmp_path / "before")
    for each in (deleted, purged):
        world.admin.request("DELETE", f"/admin{each.path}").ok()
    world.admin.post(f"/admin{revived.path}/restore").ok()
    left.account.post(f"{left.path}/delete").ok()
    purge = "SET session_replication_role = replica; DELETE FROM world.worlds WHERE world = %s"
    world.sql(purge, purged.home)
    assert world.stop() == 0

    assert "decided: 2 worlds" in succeed(
        "restore", "--force", "--data", world.data, tmp_path / "before"
    )
    world.start()
    world.assert_audit_clean()
    for each in owners:
        is_open = each in (revived, left)
        account = world.new_player(each.device_id)
        assert (
            account.post("/v1/sessions/player", {"player_id": each.id}).status == 200
        ) == is_open
        assert ("restorable_until_ms" not in world.admin.get(f"/admin{each.path}").ok()) == is_open
    refused = world.new_player(deleted.device_id).post(f"{deleted.path}/restore")
    assert refused.problem == (403, "forbidden")

    # A backup that is later than the database knows better.
    succeed("backup", "--data", world.data, tmp_path / "both-deleted")
    world.admin.post(f"/admin{purged.path}/restore").ok()
    succeed("backup", "--data", world.data, tmp_path / "rescued")
    assert world.stop() == 0
    succeed("restore", "--data", tmp_path / "other", tmp_path / "both-deleted")
    said = succeed("restore", "--force", "--data", tmp_path / "other", tmp_path / "rescued")
    assert "Carried over" in said and "Deleted again" not in said


@pytest.fixture
def old_backup(tmp_path):
    """In a folder that the backup of a replaced world can go to."""
    return shutil.copy(OLD_BACKUP, tmp_path)


def test_with_nothing_to_carry_over_tokens_are_revoked_and_it_says_so(database_url, old_backup):
    said = succeed("restore", "--database-url", database_url, old_backup)
    assert "every admin token but root is revoked" in said and "banned or erased" in said
    assert query(database_url, "SELECT name FROM accounts.admin_tokens") == []


def test_nothing_is_carried_over_from_another_world(database_url, old_backup, tmp_path):
    succeed("restore", "--database-url", database_url, old_backup)
    players = query(database_url, "SELECT id FROM accounts.players ORDER BY id")
    query(
        database_url,
        "UPDATE world.migrations SET applied_at = now();"
        "INSERT INTO world.bars SELECT id, 1, true FROM accounts.players ON CONFLICT DO NOTHING",
    )
    said = succeed("restore", "--force", "--database-url", database_url, old_backup)
    assert "every admin token but root is revoked" in said
    assert query(database_url, "SELECT id FROM accounts.players ORDER BY id") == players
    assert len(list(tmp_path.glob("replaced-*.backup"))) == 1


def test_a_ban_outlasts_a_restore_from_before_the_player(database_url, old_backup, tmp_path):
    target = ["--force", "--database-url", database_url]
    succeed("restore", *target, old_backup)
    unbanned = "SELECT id FROM accounts.players EXCEPT SELECT player_id FROM accounts.bans"
    player = min(query(database_url, unbanned))[0]
    query(database_url, f"DELETE FROM accounts.accounts WHERE player_id = {player}")
    succeed("backup", "--database-url", database_url, tmp_path / "earliest")
    succeed("restore", *target, old_backup)
    query(database_url, f"INSERT INTO accounts.bans VALUES ({player}, 'Spam', 0, 1)")

    succeed("restore", *target, tmp_path / "earliest")
    assert "1 bans" in succeed("restore", *target, old_backup)
    ban = f"SELECT expires_at_ms FROM accounts.bans WHERE player_id = {player}"
    assert query(database_url, ban) == [(0,)]


def test_a_player_who_was_erased_only_with_their_world_comes_back(
    database_url, old_backup, tmp_path
):
    target = ["--force", "--database-url", database_url]
    succeed("restore", *target, old_backup)
    [(account,)] = query(database_url, "SELECT min(id) FROM accounts.accounts")
    query(database_url, f"INSERT INTO accounts.players VALUES (999, {account}, '77', 'Ada')")
    succeed("backup", "--database-url", database_url, tmp_path / "before")
    query(database_url, "INSERT INTO world.bars VALUES (999, 1, true)")
    assert "0 erasures" in succeed("restore", *target, tmp_path / "before")
    assert query(database_url, "SELECT 1 FROM world.bars WHERE player_id = 999") == []


def test_a_world_that_cannot_be_backed_up_first_is_left_alone(database_url, old_backup):
    succeed("restore", "--database-url", database_url, old_backup)
    query(database_url, "CREATE TABLE world.marker ()")
    target = ["--force", "--database-url", database_url, "--backup-dir", "/dev/null/nowhere"]
    assert "cannot be backed up first" in refusal("restore", *target, old_backup)
    assert query(database_url, "SELECT count(*) FROM world.marker") == [(0,)]


def test_newer_tools_restore_into_an_older_server(postgres, database_url, old_backup, tmp_path):
    """From version 17, pg_restore sets a parameter that earlier servers do not have."""
    script = 'echo "SET transaction_timeout = 0;"; exec "$real" "$@"'
    newer = stand_in_programs(tmp_path, 17, pg_restore=script)
    succeed("restore", "--postgres-bin", newer, "--database-url", database_url, old_backup)
    assert query(database_url, "SELECT 1 FROM accounts.players")


def test_tools_that_are_too_old_are_named_before_anything_changes(tmp_path):
    (future := tmp_path / "future").write_bytes(with_dump_format(OLD_BACKUP.read_bytes(), 1, 99))
    for command in (["backup", "--verify"], ["restore", "--data", tmp_path / "data"]):
        assert "takes the tools of PostgreSQL 19 or later" in refusal(*command, future)
    assert not (tmp_path / "data").exists()


def test_a_pg_dump_that_is_older_than_the_server_is_named(postgres, database_url, tmp_path):
    older = stand_in_programs(tmp_path, 14)
    line = refusal(
        "backup", "--postgres-bin", older, "--database-url", database_url, tmp_path / "b"
    )
    assert f"install postgresql-client-{postgres.version}" in line
