"""Sources as they are really written: numbered, with references, and with ranges spelt in many ways."""

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.figures import figures_in
from rules.audit.suggesting.sentences import sentences_in
from rules.checking.constants import mentions_in_code
from tests.support.oracles import candidate_in, oracle_of
from tests.support.suggesting import clues_of

CLAUSES = ["Lend from age 21", "Lend at most 9 times the deposit", "Charge 4 pounds"]
LOANS = """
    sources: {policy: policy.md}
    inputs:
      age: {type: integer, min: 0, max: 120}
      times: {type: number, min: 0, max: 20, places: 1}
    outputs: {lend: {type: boolean}}
"""


def limits(text):
    return [(float(each.value), each.cut) for each in figures_in(text)]


def numbered(label, gap):
    return gap.join(f"{label.format(at)} {clause}" for at, clause in enumerate(CLAUSES, 1))


@pytest.mark.parametrize("label", ["{}.", "{})", "({})", "4.{}", "4.{}.", "1.2.{}", "**4.{}**", "## 4.{}", "{}.—(1)"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\n\n", ".\n", ". "])
def test_the_number_of_a_clause_starts_a_sentence_and_is_no_figure(label, gap):
    text = numbered(label, gap)
    assert [each.rstrip(".") for each in sentences_in(text)] == [each.lower() for each in CLAUSES]
    assert limits(text) == [(21, -1), (9, 1), (4, 0)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("A fever is\n37.5 C or so.", [37.5]),
        ("1.5 or above scores well.\n1.4 or below does not.", [1.5, 1.4]),
        ("0.1 Mild\n0.2 Severe", [0.1, 0.2]),
        ("3 Spontaneous\n2 To speech", [3, 2]),
        ("Pain: 2. Fever: 3. Add them.", [2, 3]),
        ("They must be\n18. Nobody younger may apply.", [18]),
    ],
)
def test_a_figure_that_opens_a_line_is_kept(text, figures):
    assert [value for value, _ in limits(text)] == figures


@pytest.mark.parametrize("name", ["subsection (3)", "paragraph 4(2)", "§ 177.15", "7.2.3", "CURB-65", "a trial [4]"])
def test_a_number_that_only_names_something_is_no_figure(name):
    assert limits(f"Despite {name}, lend from age 21.") == [(21, -1)]


@pytest.mark.parametrize(
    "ages", ["65-74", "65–74", "65 - 74", "65 through 74", "between 65 and 74", "£65 to £74", "65% to 74%"]
)
def test_a_range_reads_the_same_however_it_is_spelt(ages):
    assert limits(f"Give it at {ages}.") == limits("Give it at 65 to 74.") == [(65, -1), (74, 1)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("In the year 2024-25.", [(2024, 0), (25, 0)]),
        ("Multiply by 140 - 40.", [(140, 0), (40, 0)]),
        ("Those aged 75+ qualify.", [(75, -1)]),
        ("Ages in [18, 65].", [(18, 0), (65, 0)]),
        ("It comes to 2+3.", [(2, 0), (3, 0)]),
        ("25 to 44 medium, 45 and over high.", [(25, -1), (44, 1), (45, -1)]),
        ("Those under twenty-five, or over sixty one.", [(25, -1), (61, 1)]),
        ("Those under-16 are free.", [(16, -1)]),
    ],
)
def test_signs_beside_a_number_are_read_for_what_they_mean(text, figures):
    assert limits(text) == figures


def test_a_shortened_word_ends_no_sentence():
    assert len(sentences_in("Some wait max. 30 days, e.g. members. Others wait for 5 min. Nobody else does.")) == 3


@pytest.mark.parametrize(("test", "missing"), [("30 <= age < 60", set()), ("30 <= age < 70", {59})])
def test_code_may_end_a_range_where_the_next_one_would_start(test, missing):
    code = [mentions_in_code({"rule.py": test})]
    assert clues_of(oracle_of(LOANS, policy_md="Lend at ages 30 to 59."), code).missing == missing


def test_numbering_a_source_changes_no_suggestion(tmp_path):
    candidate = candidate_in(tmp_path, "def rule(age, times):\n    return age >= 21 and times <= 9\n", "rule.py:rule")
    plain, labelled = (
        suggest(oracle_of(LOANS, policy_md=text), [candidate]) for text in (". ".join(CLAUSES), numbered("4.{}", ".\n"))
    )
    assert labelled == plain and len(plain) == 10
