"""The docs' examples run, and their links lead somewhere."""

import re

from tests.support.docs import example
from tests.support.places import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_the_tutorials_program_fails_the_reference_pages_oracle_until_it_is_fixed(command, tmp_path):
    (tmp_path / "oracle.yaml").write_text(example("folder-format.md", "yaml"))
    (tmp_path / "policy.md").write_text("Children under 12 go free. Everyone else pays 10.")
    for sign, status in (("<=", 1), ("<", 0)):
        (tmp_path / "rule.py").write_text(example("tutorial.md", "python").replace("<=", sign))
        assert command("check", tmp_path, f"{tmp_path}/rule.py:price", "--draft").status == status


def test_every_link_leads_to_a_file():
    links = [page.parent / link for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text())]
    assert links and [link for link in links if not link.exists()] == []
