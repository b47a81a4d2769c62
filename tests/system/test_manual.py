"""The manual's links and index."""

from harness.manual import dead_links
from harness.paths import ROOT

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
