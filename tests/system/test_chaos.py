"""A short run of scripts/chaos, and the rules by which it judges."""

import subprocess

import pytest
from chaos.claims import Claim
from chaos.links import LOOPBACK, Network, TcpLink, Trouble
from chaos.matching import Account
from chaos.pieces import piece_problems
from chaos.run import run_chaos
from harness.database import query
from harness.paths import BIN, CONTENT
from harness.programs import environment
from harness.testimony import Testimony as Record
from harness.waiting import wait_until

WOOD = ("drop", "wood")


@pytest.mark.alone
def test_a_world_under_faults_keeps_its_word_and_planted_damage_is_caught(tmp_path):
    report = run_chaos(tmp_path, seed=179, bots=6, fault_count=15)
    assert report["problems"] == []
    assert {"kill", "freeze", "crash"} <= report["faults"].keys()
    assert {"postgres", "sim-node", "inventory", "bus", "database"} <= report["targets"].keys()
    assert {plant for plant, reports in report["plants_caught"].items() if reports} == {
        f"{damage} {thing}"
        for damage in ("lost", "doubled")
        for thing in ("item", "creature", "piece")
    }


def test_an_unknown_outcome_excuses_one_change_and_only_in_its_own_time():
    told, unknown = Claim(WOOD, 1, 0, 10), Claim(WOOD, 1, 20, 30, is_certain=False)

    def faults(*times_ms):
        account = Account([told, unknown], list(times_ms))
        return account.lost(), account.unexplained()

    assert faults(5) == faults(5, 25) == ([], [])
    assert faults(25) == ([told], [])
    assert faults(5, 6) == ([], [6])
    assert faults(5, 25, 26) == ([], [26])


def test_a_piece_is_in_doubt_only_after_an_unknown_outcome():
    def done(deed, outcome, **details):
        return "done", {"deed": deed, "outcome": outcome, "code": "", "zone": "yard", **details}

    def words(lines, *standing):
        stored = {("yard", piece): "wall" for piece in standing}
        return [word for word, _ in piece_problems(Record(lines=lines), stored)]

    built = [done("build", "ok", piece="wall", piece_id="1")]
    assert (words(built, "1"), words(built), words(built, "1", "2")) == ([], ["lost"], ["doubled"])

    perhaps_another = [*built, done("build", "unknown", piece="wall")]
    assert words(perhaps_another, "1") == words(perhaps_another, "1", "2") == []
    assert words(perhaps_another, "2") == ["lost"]
    assert words(perhaps_another, "1", "2", "3") == ["doubled"]

    for outcome, if_it_stands, if_it_is_gone in [
        ("ok", ["undone"], []),
        ("unknown", [], []),
        ("refused", [], ["lost"]),
    ]:
        lines = [*built, done("collapse", outcome, pieces={"1": "wall"})]
        assert (words(lines, "1"), words(lines)) == (if_it_stands, if_it_is_gone)


def test_a_database_that_is_slow_to_greet_is_waited_for(postgres, database_url, tmp_path):
    """The greeting takes two round trips here, and so longer than a dial may."""
    name = database_url.partition("@/")[2].partition("?")[0]
    spoken = "SELECT 1 FROM pg_stat_activity WHERE datname = %s AND query <> ''"
    with Network() as network:
        link = network.open(TcpLink, str(postgres.folder / ".s.PGSQL.5432"))
        command = [BIN / "paddock-world", "--world-bus", f"ipc://{tmp_path}/bus"]
        command += ["--cluster-key", "ab" * 32, "--content", CONTENT]
        command += ["--database-url", f"postgresql://paddock@{LOOPBACK}:{link.port}/{name}"]
        with link.suffering(Trouble(delay_s=1.5)):
            with subprocess.Popen(command, env=environment()) as service:
                try:
                    wait_until(lambda: query(postgres.url(), spoken, name), "a first statement")
                finally:
                    service.kill()
