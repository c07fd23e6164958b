"""Sources that hold far more than the one decision."""

import shutil
from itertools import product

import pytest

from rules.audit.suggesting import suggest
from rules.audit.suggesting.excerpts import MOST, excerpt
from rules.audit.suggesting.figures import figures_in
from rules.candidates.candidate import Options, find_candidate
from rules.documents.passages import Passage
from rules.oracle.opening import open_oracle
from tests.support.oracles import candidate_in, oracle_of
from tests.support.places import ROOT, SHARED, needs_shared

CONTRACT = """
sources: {handbook: handbook.md}
inputs:
  age: {type: integer, min: 16, max: 99}
  income: {type: integer, min: 0, max: 200000}
  bankrupt: {type: boolean}
outputs: {loan: {type: boolean}}
"""
LOANS = """## Loans

A loan needs an age of at least 21. It is refused to a bankrupt. Nothing is lent above age 73.
Income must be at least 18,000.

"""
CODE = """
def rule(age, income, bankrupt):
    return age >= 21 and income >= 18000 and not bankrupt
"""


def chapters(count):
    """Two sentences each, with figures that would suit an age."""
    topics = product(["Ladders", "Vans", "Boilers", "Lifts"], ["checked", "cleaned", "painted"], range(30, 70))
    return "".join(
        f"## {things}\n\n{things} are {done} over {number} times. Staff keep at least {number + 1} forms.\n\n"
        for things, done, number in list(topics)[:count]
    )


def handbook(text, records=""):
    return oracle_of(CONTRACT + records, handbook_md=text)


def figures(oracle, code=(), marked=()):
    return {each.value for each in figures_in(excerpt(oracle, code, marked))}


def passage(oracle, words):
    start = oracle.sources["handbook"].text.index(words)
    return Passage("handbook", start, start + len(words))


@pytest.mark.parametrize("code", [[], [CODE]])
@pytest.mark.parametrize(("before", "after"), [(0, 20), (20, 0), (400, 400)])
def test_only_the_chapter_about_the_contract_is_read_wherever_it_stands(before, after, code):
    assert figures(handbook(chapters(before) + LOANS + chapters(after)), code) == {21, 73, 18000}


def test_a_limit_deep_in_a_handbook_is_tried_as_if_its_chapter_stood_alone(tmp_path):
    candidate = candidate_in(tmp_path, CODE)
    texts = LOANS, chapters(400) + LOANS
    alone, within = ([each.given for each in suggest(handbook(text), [candidate], count=3)] for text in texts)
    assert within == alone
    assert any(each["age"] > 73 and each["income"] >= 18000 and not each["bankrupt"] for each in within)


def test_a_short_source_is_read_whole():
    assert figures(handbook(chapters(1) + LOANS)) == {30, 31, 21, 73, 18000}


def test_a_long_source_is_read_whole_where_its_words_are_no_guide():
    assert figures(handbook(chapters(20))) == set(range(30, 51))


def test_a_cited_sentence_is_read_whatever_its_words():
    text = chapters(20) + "## Trustees\n\nNobody beyond 88 signs anything.\n\n" + chapters(20) + LOANS
    record = """records:
      - id: old
        kind: assertion
        when: age > 88
        then: not loan
        because: It says so.
        cites: [{source: handbook, quote: Nobody beyond 88 signs}]
    """
    assert 88 not in figures(handbook(text))
    assert 88 in figures(handbook(text, record))


def test_of_too_much_that_bears_on_it_the_closest_is_read():
    loosely = "".join(f"Each loan file goes to shelf {number} upstairs, by age.\n\n" for number in range(100, 1100))
    oracle = handbook(loosely + LOANS)
    assert figures(oracle) >= {21, 73, 18000}
    assert len(figures(oracle)) <= MOST


def test_a_marked_sentence_is_not_read_but_its_heading_is():
    oracle = handbook("## Loans from age 21\n\nWe opened 45 branches. Income must be at least 18,000.")
    assert figures(oracle, marked=[passage(oracle, "We opened 45 branches.")]) == {21, 18000}


def test_a_clause_number_is_no_figure_once_its_neighbours_are_gone():
    oracle = handbook("4.1 We have branches.\n\n4.2 Lend from age 21.\n\n4.3 We have a motto.")
    marked = [passage(oracle, words) for words in ("4.1 We have branches.", "4.3 We have a motto.")]
    assert figures(oracle, marked=marked) == {21}


def test_a_source_that_is_marked_throughout_leaves_the_contract_to_go_by(tmp_path):
    oracle = handbook(LOANS)
    marked = [Passage("handbook", 0, len(oracle.sources["handbook"].text))]
    found = suggest(oracle, [candidate_in(tmp_path, CODE)], count=3, no_requirement=marked)
    assert len(found) == 3
    assert not any("figure of" in each.why for each in found)


@needs_shared
def test_real_documents_on_other_subjects_leave_the_demo_s_missing_limits_in_view(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "screening", tmp_path / "screening")
    others = ["federal-register-2020-17221.pdf", "medical-review-lists-tables.docx"]
    for name in others:
        shutil.copy(SHARED / "data" / "documents" / name, folder)
    listed = "sources:\n" + "".join(f"  other{at}: {name}\n" for at, name in enumerate(others))
    (folder / "oracle.yaml").write_text((folder / "oracle.yaml").read_text().replace("sources:\n", listed, 1))
    candidate = find_candidate("candidates/first_attempt.py:decide", Options(), folder)
    reasons = " ".join(each.why for each in suggest(open_oracle(folder)[0], [candidate], count=5))
    assert "figure of 12" in reasons
