"""Exported tables and OpenFisca's tests, uploaded in the browser."""

from dataclasses import replace

import pytest

from oracle_review.oracles.models import Oracle
from oracle_review.records.reading import context_of
from oracle_review.workflows.services import import_oracle
from rules.canonical import digest
from rules.exchange.export import Export, Subject
from rules.exchange.formats import FORMATS
from rules.oracle.opening import open_oracle
from tests.support.exports import awkward_oracle
from tests.support.places import COHORT, EVERY_FEATURE, SHARED, needs_shared
from tests.support.team import user
from tests.support.uploads import LOCAL, Importer, founder, imported, importer, work

TESTS = """\
- name: "=1+1 is no formula here"
  period: 2020-01
  keywords: [cohort]
  input: {diagnosis: false, medication: true, lab: true, exclusion: false}
  output: {decision: include}
- name: Under a reform
  reforms: [stricter]
  input: {diagnosis: true, medication: false, lab: true, exclusion: false}
  output: {decision: exclude}
"""


def table_of(oracle, kind):
    return b"".join(Export(Subject.of_draft(oracle), FORMATS[kind]).contents[f"cases.{kind}"])


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("folder", [EVERY_FEATURE, None], ids=["every-feature", "awkward"])
def test_an_exported_table_gives_the_same_cases_and_then_changes_nothing(db, tmp_path, kind, folder):
    oracle = open_oracle(folder or awkward_oracle(tmp_path))[0]
    cases = [record for record in oracle.records if record.kind == "case"]
    without = replace(oracle, records=tuple(record for record in oracle.records if record.kind != "case"))
    lead = import_oracle(user("lead"), without, alone=True)
    visit = Importer(lead, lead.oracle.url("import"), table_of(oracle, kind), f"cases.{kind}")
    assert visit.post(because="For rows that have none." * (folder is None), origin_kind="candidate").status_code == 302
    found = {data["id"]: digest(data) for data in imported()}
    with_reasons = [case.id for case in cases if case.because]
    assert len(found) == len(cases) and all(found[key] == oracle.digests[key] for key in with_reasons)
    again = Importer(lead, lead.oracle.url("import"), table_of(oracle, kind), f"cases.{kind}").report
    assert (again["new"], again["repeats"], again["conflicts"]["count"]) == (0, len(cases), 0)


def test_an_exported_table_with_no_contract_points_to_its_zip(db):
    visit = founder(table_of(open_oracle(COHORT)[0], "csv"))
    assert visit.holds["(details)"] == "ignore" and "whole zip" in visit.report["warnings"][0]


@needs_shared
def test_openfisca_tests_make_a_new_oracle_of_proposals(db):
    visit = founder((SHARED / "data" / "openfisca" / "housing_tax.yaml").read_bytes(), "housing_tax.yaml")
    assert "leave out all or part of housing_occupancy_status" in visit.page.text
    assert visit.page.context["form"]["origin_name"].value() == "housing_tax.yaml"
    assert visit.post().status_code == 422  # They have reasons, but no passage.
    visit.post(basis="local", origin_name="housing_tax.yaml")
    oracle, cases = Oracle.objects.get(), imported()
    assert context_of(oracle).rulebook.contract.inputs["period"].type == "text"
    assert [list(case["expect"].values()) for case in cases] == [["400"], ["0"], ["1000"], ["tenant"]]
    assert {(case["basis"], case["origin"]["name"]) for case in cases} == {("local", "housing_tax.yaml")}
    assert {record.state for record in oracle.records.exclude(kind="policy")} == {"proposed"}


@pytest.mark.parametrize("on_a_worker", [False, True])
def test_openfisca_tests_join_an_oracle_and_what_is_dropped_is_named(team, request, on_a_worker):
    if on_a_worker:
        request.getfixturevalue("large")
    visit = importer(team, TESTS, name="cohort.YML")
    if on_a_worker:
        work()
    assert "since its reforms change the rule" in visit.report["warnings"][0]
    visit.post(**LOCAL)
    if on_a_worker:
        work()
    [case] = imported()
    assert (case["because"], case["tags"], case["notes"]) == (
        "=1+1 is no formula here",
        ["cohort"],
        {"period": "2020-01"},
    )
    assert team.record(case["id"]).state == "proposed"


def test_bad_yaml_is_refused_and_makes_no_oracle(db):
    for content, cause in (
        ("- {output: {a: 1}, inptu: 2}", "did you mean"),
        ((COHORT / "oracle.yaml").read_text(), "zip"),
    ):
        response = founder(content, "tests.yaml").response
        assert response.status_code == 422 and cause in response.text
    assert not Oracle.objects.exists()
