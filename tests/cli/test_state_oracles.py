"""The offline commands, given a state oracle."""

import pytest

from tests.support.docs import example
from tests.support.places import COHORT
from tests.support.stored import GOLD, LOAN, RECORDS, library

DAYS = RECORDS["loan-time"] | {"column": "days"}


def test_show_puts_each_record_into_words(command, tmp_path):
    shown = command("show", library(tmp_path))
    assert "Holds: 7 rows in 3 tables" in shown.out and "Not compared: the column “made” of “loan”" in shown.out
    data = command("show", tmp_path, "--json").data
    assert (data["kind"], [record["id"] for record in data["records"]]) == ("state", list(RECORDS))


@pytest.mark.parametrize(
    ("changes", "words", "is_weaker"),
    [
        ({"days": DAYS}, "so the column “days” of “loan” is not compared", True),
        ({"gold": GOLD + "UPDATE member SET name = 'Other' WHERE id = 2"}, "member: 1 row changed", True),
        ({"gold": GOLD + "DELETE FROM loan WHERE id = 2"}, "loan: 1 row removed", True),
        ({"loans": {"columns": LOAN | {"rules": {"fee": "fee > 0"}}}}, "the rule for fee was changed", True),
        ({"joining": None}, "removed", True),
        ({"gold": GOLD + "INSERT INTO book VALUES (3, 'New')"}, "book: 1 row added", False),
        ({"loan_time": None}, "no longer left out", False),
    ],
)
def test_diff_says_what_weakens_it(command, tmp_path, changes, words, is_weaker):
    done = command("diff", library(tmp_path / "old"), library(tmp_path / "new", **changes))
    assert words in done.out
    assert done.status == is_weaker


def test_diff_puts_a_weakening_first(command, tmp_path):
    new = library(tmp_path / "new", GOLD + "INSERT INTO book VALUES (3, 'New')", zzz=DAYS)
    out = command("diff", library(tmp_path / "old"), new).out
    assert out.index("exclusion zzz") < out.index("1 row added")


def test_commands_for_decisions_refuse_it_plainly(command, tmp_path):
    rule, folder = f"{COHORT}/candidates/restrictive.py:decide", library(tmp_path / "library")
    for name, *rest in [
        ("check", rule, "--draft"),
        ("compare", rule, rule),
        ("audit",),
        ("suggest",),
        ("export", "--format", "pytest", "--draft", "--out", tmp_path / "out"),
    ]:
        done = command(name, folder, *rest)
        assert done.status == 2 and "library is a state oracle" in done.err, name


def test_the_docs_example_is_a_whole_oracle(command, tmp_path):
    for name, language in (("oracle.yaml", "yaml"), ("gold.sql", "sql")):
        (tmp_path / name).write_text(example("state-oracles.md", language))
    (tmp_path / "rules.md").write_text("A member is known by their card.")
    shown = command("show", tmp_path)
    assert (shown.status, shown.err) == (0, "")
