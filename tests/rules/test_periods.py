"""A patient of 2020 is judged by the guideline of 2013, and one of 2022 by its successor."""

import pytest

from rules.audit.contradictions import contradictions
from rules.errors import InputError
from rules.oracle.files import Zip, zipped
from rules.oracle.sentences import record_words
from rules.oracle.snapshot import read_snapshot, snapshot_files
from tests.support.oracles import checked, oracle_of, outcomes

SOURCES = "{old: old.txt, new: {file: new.txt, from: 2021-03-09, succeeds: old}, terms: terms.txt}"
RECORDS = """
  - {id: from-55, kind: assertion, then: screen == (age >= 55), cites: [{source: old, quote: from 55}]}
  - {id: from-50, kind: assertion, then: screen == (age >= 50), cites: [{source: new, quote: from 50}]}
"""
BOTH = "from datetime import date\ndef rule(age, seen):\n    return age >= (50 if seen >= date(2021, 3, {}) else 55)"


def dated(records=RECORDS, sources=SOURCES, as_of="as_of: seen", seen="{type: date, min: 2010-01-01, max: 2030-01-01}"):
    text = f"""sources: {sources}
inputs: {{age: {{type: integer, min: 0, max: 120}}, seen: {seen}}}
outputs: {{screen: {{type: boolean}}}}
{as_of}
records:{records}"""
    return oracle_of(text, old_txt="Screen from 55.", new_txt="Screen from 50.", terms_txt="Age is in whole years.")


@pytest.mark.parametrize(
    ("code", "failed"),
    [
        (BOTH.format(9), []),
        (BOTH.format(8), ["from-55"]),
        (BOTH.format(10), ["from-50"]),
        ("def rule(age, seen): return age >= 50", ["from-55"]),
    ],
)
def test_each_revision_judges_its_own_days_and_no_other(tmp_path, code, failed):
    result = outcomes(checked(tmp_path, dated(), code))
    assert [record for record, outcome in result.items() if outcome != "passed"] == failed


def test_revisions_contradict_each_other_only_without_their_periods():
    assert contradictions(dated()).found == ()
    assert contradictions(dated(sources="{old: old.txt, new: new.txt}")).found


@pytest.mark.parametrize(
    "change",
    ["edit: {do: shift_dates, by: 400, unit: days}", "change: {seen: 'add_years(seen, 1)'}", "set: {seen: 2015-01-01}"],
)
def test_a_relation_never_pairs_inputs_from_two_revisions(tmp_path, change):
    cites = "[{source: old, quote: from 55}, {source: new, quote: from 50}]"
    record = f"\n  - {{id: same, kind: relation, {change}, then: after.screen == before.screen, cites: {cites}}}"
    assert outcomes(checked(tmp_path, dated(record), BOTH.format(9))) == {"same": "passed"}
    assert outcomes(checked(tmp_path, dated(record), "def rule(age, seen): return seen.year % 2 == 0")) == {
        "same": "failed"
    }


def test_revisions_of_one_document_add_up_and_another_document_narrows_them():
    sources = SOURCES.replace("terms: terms.txt", "terms: {file: terms.txt, from: 2020-01-01}")
    cites = "[{source: old, quote: Screen}, {source: new, quote: Screen}, {source: terms, quote: Age}]"
    oracle = dated(f"\n  - {{id: free, kind: unspecified, covers: age > 100, cites: {cites}}}", sources)
    assert record_words(oracle.records[0], oracle.rulebook)[-1] == (
        "In force",
        ["until 2021-03-08 or from 2021-03-09, and also from 2020-01-01, going by Seen"],
    )


def test_closing_a_period_changes_the_footing_only_of_cases_that_it_leaves_out():
    case = "  - {{id: in-{0}, kind: case, given: {{age: 52, seen: {0}-06-01}}, expect: {{screen: no}}, cites: [{{source: old, quote: Screen}}]}}\n"  # noqa: E501
    records = RECORDS + case.format(2020) + case.format(2022)
    before, after = dated(records, "{old: old.txt, new: new.txt}"), dated(records)

    def footing(oracle, record):
        return oracle.rulebook.footing(oracle.rulebook.examine(record), bounded=True)

    assert [each.id for each in after.records if footing(before, each) != footing(after, each)] == ["in-2022"]
    assert after.warnings == ("the case “in-2022” is dated outside the period of what it cites (until 2021-03-08)",)


def test_the_hash_covers_periods_and_a_snapshot_keeps_them():
    oracle = dated()
    assert oracle.hash != dated(sources=SOURCES.replace("03-09", "03-10")).hash
    assert oracle.hash == dated(sources=SOURCES.replace("old.txt", "{file: old.txt, until: 2021-03-08}")).hash
    thawed = read_snapshot(Zip(zipped(snapshot_files(oracle))))
    assert (thawed.hash, thawed.rulebook.periods) == (oracle.hash, oracle.rulebook.periods)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"as_of": ""}, "the contract must name its as_of date"),
        ({"as_of": "as_of: age"}, "must be a date"),
        ({"as_of": "as_of: sen"}, "seen"),
        ({"seen": "{type: date, may_be_unknown: true}"}, "must always be known"),
        ({"sources": SOURCES.replace("succeeds: old", "succeeds: olde")}, "no source is named “olde”"),
        ({"sources": SOURCES.replace("succeeds: old", "succeeds: new")}, "before it begins"),
        ({"sources": SOURCES.replace("from: 2021-03-09, ", "")}, "needs the day"),
        ({"sources": SOURCES.replace("old.txt", "{file: old.txt, until: 2021-03-09}")}, "still in force on 2021-03-09"),
        ({"sources": SOURCES.replace("terms.txt", "{file: terms.txt, from: 2022-01-01, succeeds: old}")}, "already"),
        ({"sources": SOURCES.replace("from:", "form:")}, "there is no such key"),
    ],
)
def test_periods_that_make_no_sense_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        dated(**change)
