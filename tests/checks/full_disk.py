"""A world under `paddock up` whose database runs out of room: see full-disk.sh."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg2

from chaos.callers import now_ms
from chaos.players import Players
from chaos.verdict import judge, work_done
from chaos.yards import make_yards
from harness.waiting import wait_until
from harness.world import World

BOTS = 8
DISK_SIZE = "96m"
BALLAST_BLOCK = bytes(4096)
REFUSALS_WANTED = 3
UNAVAILABLE = 503
WORK_BETWEEN = 30


def move_to_own_disk(stack, folder, disk):
    """Leaves a link in the folder's place."""
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE}", "none", disk], check=True)
    stack.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
    subprocess.run(["mv", folder, disk], check=True)
    folder.symlink_to(disk / folder.name)


@contextmanager
def full(disk):
    """Gives a function that takes whatever room has appeared since."""

    def top_up():
        with suppress(OSError), open(disk / "ballast", "ab", buffering=0) as ballast:
            while True:
                ballast.write(BALLAST_BLOCK)

    top_up()
    yield top_up
    (disk / "ballast").unlink()


def use_up_log(world):
    """Leaves the rest of a 16 MB log segment unused, where play would take an hour to fill it."""
    with suppress(psycopg2.Error):
        world.sql("SELECT pg_switch_wal()")


def suffer_full_disk(world, players, disk, hasten):
    """Keeps the disk full until changes are refused. Returns the count of each HTTP status."""
    postgres_log = world.data / "postgres.log"
    complaints = postgres_log.read_text().count("No space left")
    before = players.steward.answers.copy()

    def is_refusing():
        top_up()
        hasten(world)
        refusals = (players.steward.answers - before)[UNAVAILABLE]
        has_complained = postgres_log.read_text().count("No space left") > complaints
        return has_complained and refusals >= REFUSALS_WANTED

    with full(disk) as top_up:
        wait_until(is_refusing, "refusals", timeout=300)
        assert world.process.poll() is None, world.log()[-2000:]
    return Counter(players.steward.answers - before)


def wait_for_work(players):
    """Returns the seconds until the first grant."""
    since_ms, began = now_ms(), time.monotonic()
    wait_until(lambda: work_done(players, since_ms, now_ms())["grant"], "a grant")
    took_s = time.monotonic() - began
    wait_until(lambda: work_done(players, since_ms, now_ms()).total() > WORK_BETWEEN, "more work")
    return took_s


def check(stack, folder):
    folder.chmod(0o755)
    pack = make_yards(folder)
    world = World(folder, "--content", pack.folder, "--backup-every", 0)
    world.start()
    world.close()
    move_to_own_disk(stack, world.data / "postgres" / "pg_wal", folder / "log")
    move_to_own_disk(stack, world.data / "postgres", folder / "tables")
    stack.callback(world.close)
    world.start()
    players = Players(stack, folder, world.urls, [world.admin], BOTS, seed=1)
    wait_for_work(players)
    for disk, hasten in ("tables", lambda _: None), ("log", use_up_log):
        answers = suffer_full_disk(world, players, folder / disk, hasten)
        print(f"no room for the {disk}: grants were answered with {dict(answers)}")
        print(f"    and succeeded again {wait_for_work(players):.1f} s after room was made")
    problems, checker = judge(world, players, pack)
    print(f"acknowledged: {work_done(players, 0, now_ms()).total()}; slack: {checker.slack()}")
    return problems


def main():
    folder = Path(tempfile.mkdtemp(prefix="paddock-full-disk-"))
    print(f"the logs are in {folder}", file=sys.stderr)
    with ExitStack() as stack:
        problems = check(stack, folder)
    print("\n".join(problems) or "nothing lost, nothing doubled, nothing stuck")
    if not problems:
        shutil.rmtree(folder)
    return 1 if problems else 0


sys.exit(main())
