"""Fixtures for the system tests."""

import shutil
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("harness")

from harness.database import Postgres  # noqa: E402
from harness.economy import Economy  # noqa: E402
from harness.raw_client import RawClient  # noqa: E402
from harness.spec_client import SpecClient  # noqa: E402
from harness.world import World  # noqa: E402

# Those that take over 25 s, from the longest down.
LONGEST_FILES = """
    building_durability trade_faults a_whole_game slice play data_directory up dungeons backup
    breadth failover bots capture replication restore world_service console outages crafting reload
    props skeleton_faults release lua lua_purchases survival quest_flows bosses item_model replay
    content_parts combat csharp sdk items_in_play providers
""".split()
MORNING = 6  # the meadow's hostile creatures then stay away for 14 minutes
SPAWNED_KINDS = "creature,node,prop,item,station,container"
REPORTED_LOG_LINES = 40

running_worlds = []


def pytest_collection_modifyitems(items):
    """Starts the longest files first, so that the run does not end on one of them."""
    ranks = {f"test_{name}": rank for rank, name in enumerate(LONGEST_FILES)}
    items.sort(key=lambda item: ranks.get(item.path.stem, len(ranks)))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """A failure's report has the end of each world's log, since CI keeps no files."""
    report = (yield).get_result()
    if report.failed:
        for each in running_worlds:
            lines = each.log().splitlines()[-REPORTED_LOG_LINES:]
            report.sections.append((str(each.log_path), "\n".join(lines)))


def _begin_the_day(world):
    """A world's hour otherwise follows from Unix time, and so differs from run to run."""
    world.admin.post("/admin/v1/clock", {"hour": MORNING}).ok()


def _clear_the_sandbox(world):
    """Only what holds a player's items stays."""
    path = "/admin/v1/zones/sandbox/entities"
    for entity in world.admin.get(f"{path}?kinds={SPAWNED_KINDS}").ok()["entities"]:
        code = world.admin.request("DELETE", f"{path}/{entity['id']}").json.get("code")
        assert code in (None, "entity_in_use", "not_removable", "no_such_target"), entity


def _start(stack, folder, *arguments, **variables):
    started = World(folder, *arguments, **variables)
    stack.callback(shutil.rmtree, started.data / "postgres", ignore_errors=True)
    stack.callback(started.close)
    started.start()
    running_worlds.append(started)
    stack.callback(running_worlds.remove, started)
    _begin_the_day(started)
    return started


@pytest.fixture(scope="session")
def session_world(tmp_path_factory):
    """What `world` gives to each file."""
    with ExitStack() as stack:
        yield _start(stack, tmp_path_factory.mktemp("world"))


@pytest.fixture(scope="module")
def world(session_world):
    """A world that tests share. Leave it running, and its audit clean.

    Each file finds it in the morning, with its sandbox cleared.
    """
    _begin_the_day(session_world)
    _clear_the_sandbox(session_world)
    return session_world


def _starter(tmp_path_factory):
    with ExitStack() as stack:

        def start(*arguments, **variables):
            return _start(stack, tmp_path_factory.mktemp("world"), *arguments, **variables)

        yield start


@pytest.fixture
def start_world(tmp_path_factory):
    """Starts a world of the test's own: start_world("--sim-nodes", 2, PADDOCK_X="y")."""
    yield from _starter(tmp_path_factory)


@pytest.fixture(scope="module")
def start_module_world(tmp_path_factory):
    """The same, for all the tests of a file."""
    yield from _starter(tmp_path_factory)


@pytest.fixture
def player(world):
    """A new guest in the shared world."""
    return world.new_player()


@pytest.fixture
def join():
    """Joins a player, at a point of the sandbox, and returns their SpecClient."""
    with ExitStack() as stack:

        def join_at(player, x, z):
            player.teleport("sandbox", [x, 0, z])
            session = stack.enter_context(RawClient(player.post("/v1/join").ok()))
            client = SpecClient(session.connect())
            client.wait_for_join()
            return client

        yield join_at


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server that tests share. Leave it running."""
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture
def database_url(postgres):
    """An empty database."""
    return postgres.create_database()


@pytest.fixture(scope="module")
def services(postgres):
    """An Economy that a file's tests share. A file that needs another pack defines its own."""
    with Economy(postgres.create_database()) as started:
        yield started


@pytest.fixture
def economy(services):
    """Whatever a test does, the audit must end clean."""
    yield services
    services.assert_audit_clean()
