"""The docs' examples run, and their links, options, pictures and headline figures are true.

Examples that need a server, a release or a database are run beside their subject's tests, through `support.docs`.
Commands that need a model, a provider, a deployment or the reader's own files only have their options checked here.
"""

import json
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from rules.language.parse import parse
from tests.support.docs import DOCS, example, examples
from tests.support.places import ROOT, SHOP, needs_node

README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
LINK = re.compile(r"\]\(([^)#]*)#?([^)]*)\)")


@pytest.fixture
def follow(command, tmp_path, monkeypatch):
    """Types these lines at the top of a checkout, and gives each command's result."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)

    def typed(lines):
        for program, *words in (shlex.split(line, comments=True) for line in lines):
            if program == "cd":
                monkeypatch.chdir(*words)
            else:
                assert program == "oracle-review"
                yield command(*words)

    return lambda lines: list(typed(lines))


def test_the_readmes_commands_run(follow):
    check, *others = follow(examples(README, "sh")[1].splitlines())
    assert [each.status for each in (check, *others)] == [1, 1, 0, 0, 0]
    assert "No kind needs the support of another." in check.out


@pytest.mark.parametrize("page", [pytest.param("comparing.md", marks=needs_node), "mistakes.md", "suggestions.md"])
def test_a_command_prints_what_its_page_shows(follow, page):
    lines = example(page, "console").splitlines()
    (result,) = follow(line[2:] for line in lines if line.startswith("$ "))
    shown = " ".join(line for line in lines if not line.startswith("$ "))
    assert result.status in (0, 1)
    for part in shown.split("…"):
        assert " ".join(part.split()) in " ".join(result.out.split())


def test_the_tutorials_program_fails_the_reference_pages_oracle_until_it_is_fixed(command, tmp_path):
    (tmp_path / "oracle.yaml").write_text(example("folder-format.md", "yaml"))
    (tmp_path / "policy.md").write_text("Children under 12 go free. Everyone else pays 10.")
    for sign, status in (("<=", 1), ("<", 0)):
        (tmp_path / "rule.py").write_text(example("tutorial.md", "python").replace("<=", sign))
        assert command("check", tmp_path, f"{tmp_path}/rule.py:price", "--draft").status == status


def test_the_perl_program_is_a_candidate(command, tmp_path, monkeypatch):
    if not shutil.which("perl") or subprocess.run(["perl", "-MJSON::PP", "-e", "1"]).returncode:
        pytest.skip("needs Perl, with its standard modules")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rule.pl").write_text(example("candidates.md", "perl"))
    (tmp_path / "oracle").mkdir()
    (tmp_path / "oracle" / "oracle.yaml").write_text("""
        format: 1
        slug: fifty
        inputs: {age: {type: integer, min: 45, max: 55}}
        outputs: {decision: {type: choice, choices: [include, exclude]}}
        records: [{id: from-fifty, kind: assertion, then: (decision == "include") == (age >= 50)}]
    """)
    assert command("check", "oracle", "cmd:perl rule.pl", "--draft").status == 0


def test_the_gates_scenario_is_the_shops_own():
    (shown,) = yaml.safe_load(example("state-gate.md", "yaml"))
    records = yaml.safe_load((SHOP / "oracle" / "oracle.yaml").read_text())["records"]
    assert any(shown.items() <= record.items() for record in records)


def test_the_example_expressions_parse():
    table = (DOCS / "expressions.md").read_text().split("\n\n")[2]
    expressions = [each for each in re.findall(r"`(.+?)`", table) if each[0] != "+"]
    assert len([parse(each) for each in expressions]) > 10


def test_every_command_that_is_shown_has_the_options_that_it_is_shown_with(command, capsys):
    calls = {" ".join(json.loads(example("agents.md", "json"))["mcpServers"]["oracle-review"]["args"])}
    for page in PAGES:
        calls.update(re.findall(r"(?:^ *|[`/]|[$:-] )oracle-review ([a-z][^`#\n]*)", page.read_text(), re.MULTILINE))
    calls.remove("release manifest")  # The line that a release is signed under.
    assert len(calls) > 50
    for call in calls:
        with pytest.raises(SystemExit, match=r"^0$"):
            command(*call.split()[: 2 if call.startswith("state ") else 1], "--help")
        options = re.compile(r"--[a-z-]+").findall
        assert set(options(call)) <= set(options(capsys.readouterr().out)), call


def sections(page):
    """By their anchors. Each runs on to the end of the page."""
    text = page.read_text()
    headings = re.finditer(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each[1].lower()).replace(" ", "-"): text[each.end() :] for each in headings}


def test_every_link_leads_to_a_file_and_heading():
    for page in PAGES:
        for file, anchor in LINK.findall(page.read_text()):
            target = page.parent / file if file else page
            assert target.exists() and (not anchor or anchor in sections(target)), f"{page.name}: {file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = {ROOT / file for file, _ in LINK.findall(sections(README)["the-manual"])}
    assert listed == set(PAGES[1:])


def test_the_readmes_figures_are_those_that_stand_with_their_method():
    rows = re.findall(r"^\| (\[.*) \| (.*) \|$", sections(README)["figures"].split("\n## ")[0], re.MULTILINE)
    numbers = re.compile(r"\d+(?:[.,]\d+)*").findall
    assert rows
    for what, result in rows:
        file, anchor = LINK.search(what).groups()
        assert set(numbers(result)) <= set(numbers(sections(ROOT / file)[anchor])), what


def test_every_picture_is_shown_small_and_made_by_a_browser_test():
    pages = "".join(page.read_text() for page in PAGES)
    walks = "".join(file.read_text() for file in (ROOT / "tests" / "system").glob("*.py"))
    for picture in (DOCS / "images").iterdir():
        assert f"images/{picture.name})" in pages and f'.picture("{picture.stem}")' in walks
        assert picture.stat().st_size < 100_000, "scripts/screenshots makes them smaller"
