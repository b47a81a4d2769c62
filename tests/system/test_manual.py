"""The manual's links, its index, and the pages that must follow the code."""

import re

from harness.manual import dead_links
from harness.paths import BUILD, ROOT
from harness.sdk import run

DOCS = ROOT / "docs"


def test_every_link_leads_to_a_file_and_a_heading():
    assert dead_links(ROOT) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "CHANGELOG.md").write_text("## It's `new`\n```sh\n# Comment\n```\n")
    (tmp_path / "README.md").write_text(
        "[a](CHANGELOG.md#its-new) [b](CHANGELOG.md#comment) [c](gone.md)"
    )
    assert dead_links(tmp_path) == ["README.md: CHANGELOG.md#comment", "README.md: gone.md"]


def test_the_index_lists_every_page():
    index = (DOCS / "README.md").read_text()
    assert [
        page for page in DOCS.glob("*/*.md") if f"({page.relative_to(DOCS)})" not in index
    ] == []


def test_the_generated_pages_are_current():
    run(ROOT / "scripts/generate-reference", "--check", "--build", BUILD)


def test_every_verb_of_paddock_play_is_described():
    verbs = re.findall(r'^    \{"(\w+)"', (ROOT / "cli/play/verbs.c").read_text(), re.MULTILINE)
    page = (DOCS / "reference/play.md").read_text()
    assert verbs and [verb for verb in verbs if f"`{verb}`" not in page] == []
