"""A converted draft on the server, even one with no inputs."""

from rules.exchange.drafts import write_draft
from rules.exchange.tck import convert_tck
from tests.support.dmn import tck_file
from tests.support.team import Team, browser_of


def test_a_draft_with_no_inputs_is_imported_reviewed_and_run(db, tmp_path):
    (tmp_path / "tests.xml").write_text(tck_file(({}, {"a": 1}), ({}, {"b": "two"})))
    draft = convert_tck(tmp_path / "tests.xml")
    for record in draft.data["records"]:
        record["basis"] = "local"
    write_draft(draft, tmp_path / "draft")
    team = Team(tmp_path / "draft")
    for member in (team.engineer, team.reviewer):
        for record in team.oracle.records.all():
            for page in ("record", "review", "edit-record"):
                assert browser_of(member).get(team.url(page, record.pk)).status_code < 500
    team.approve_everything()
    assert team.run(code="def decide(): return {'a': 1, 'b': 'two'}").verdict == "pass"
    assert team.run(code="def decide(): return {'a': 2, 'b': 'two'}").verdict == "fail"
