"""The test bank (tests/tools/bank): a tiny service on the real skeleton."""

PROGRAM = "paddock-test-bank"


def launch_office(cluster, name="pals"):
    """Starts a replica of the head office, whose schema is pals."""
    cluster.launch(name, program=PROGRAM)


def launch_branch(cluster, name="quests"):
    """Starts a replica of the branch, whose schema is quests."""
    cluster.launch(name, program=PROGRAM, TEST_BANK_BRANCH="1")


def add(cluster, player, coins, **options):
    """Calls pals.bank_add."""
    return cluster.call("pals.bank_add", {"coins": coins}, subject=player, **options)


def entries(cluster, player, schema="pals"):
    """The player's ledger in order, having checked that it adds up to their purse."""
    ledger = f"SELECT coins FROM {schema}.entries WHERE player_id = %s ORDER BY position"
    amounts = [coins for (coins,) in cluster.sql(ledger, player)]
    purse = cluster.sql(f"SELECT coins FROM {schema}.purses WHERE player_id = %s", player)
    assert purse == ([(sum(amounts),)] if amounts else [])
    return amounts
