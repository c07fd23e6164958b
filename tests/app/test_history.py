"""History only grows."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from oracle_review.cli.main import main
from oracle_review.history import services as history
from oracle_review.history.models import Event
from oracle_review.records import services as records
from oracle_review.records.models import Revision
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.review.models import Review
from oracle_review.web.refusals import Refused
from tests.support.team import Team, browser_of


def events(team):
    return Event.objects.filter(chain=str(team.oracle.pk)).order_by("sequence")


def test_each_change_has_its_event_and_none_holds_an_answer(approved):
    approved.run()
    kinds = [event.entry["kind"] for event in events(approved)]
    assert [kinds.count(kind) for kind in ("imported", "reviewed", "put in force", "finished run")] == [1, 7, 7, 1]
    assert not events(approved).filter(content__contains="include").exists()
    assert history.first_break(approved.oracle.pk) is None


@pytest.mark.parametrize("change", ["UPDATE history_event SET content = '{}'", "DELETE FROM history_event"])
def test_an_altered_or_missing_event_breaks_the_chain(team, change):
    with connection.cursor() as cursor:
        cursor.execute(f"{change} WHERE sequence = 5")
    assert history.first_break(team.oracle.pk) == 5


def verified(capsys, *arguments):
    status = main(["verify-history", "--json", *map(str, arguments)])
    data = json.loads(capsys.readouterr().out)
    return status, data.get("errors") or [fault for each in data["histories"] for fault in each["faults"]]


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("UPDATE history_event SET content = '{}' WHERE sequence IN (5, 7)", "event 5 was altered"),
        (
            "UPDATE history_event SET content = '', salt = '' WHERE sequence = 5",
            "event 5 was blanked, and no redaction",
        ),
        ("UPDATE history_event SET link = digest WHERE sequence = 5", "event 5 does not follow"),
        ("DELETE FROM history_event WHERE sequence = 5", "event 5 is missing"),
        ("DELETE FROM history_event WHERE sequence > 5", "event 6 is missing"),
        (
            "UPDATE history_chain SET length = 5, head = (SELECT link FROM history_event WHERE sequence = 5)",
            "event 6 lies past",
        ),
    ],
)
def test_the_command_names_the_first_break(team, capsys, change, fault):
    assert verified(capsys) == (0, [])
    sql(change)
    status, [found] = verified(capsys)
    assert (status, found.startswith(fault)) == (1, True), found
    assert main(["verify-history"]) == 1
    assert fault in capsys.readouterr().out


def test_only_a_head_from_outside_shows_a_history_that_was_cut_short_or_rewritten(approved, capsys, tmp_path):
    (tmp_path / "release.zip").write_bytes(make_release(approved.lead, "").content)
    [shown] = re.findall(r"--head ([\w:-]+)", browser_of(approved.viewer).get(approved.url("history")).text)
    outside = [["--head", shown], ["--release", tmp_path / "release.zip"]]
    assert [verified(capsys, *head) for head in outside] == [(0, [])] * 2
    length, kept = events(approved).count(), events(approved).get(sequence=9)
    sql("DELETE FROM history_event WHERE sequence > 9")
    sql("UPDATE history_chain SET length = 9, head = %s", kept.link)
    assert verified(capsys) == (0, [])
    assert verified(capsys, *outside[0]) == (1, [f"it was cut short: it had {length} events, and has 9"])
    with history.writing(approved.oracle.pk, "someone") as log:
        for _ in range(length):
            log.note("did something else")
    assert verified(capsys, *outside[1]) == (1, [f"it was rewritten at or before event {length - 1}"])
    assert verified(capsys, "--head", "12")[0] == 2
    sql("DELETE FROM history_event")
    sql("DELETE FROM history_chain")
    assert verified(capsys) == (1, ["the oracle has no history at all"])


@pytest.mark.parametrize("command", ["verify-history", "rotate-key"])
def test_upkeep_starts_no_installation_where_there_is_none(command, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("ORACLE_REVIEW_HOME", str(tmp_path))
    assert (main([command]), list(tmp_path.iterdir())) == (2, [])
    assert "there is no installation here" in capsys.readouterr().err


def test_a_change_whose_event_cannot_be_written_is_not_made(team, monkeypatch):
    monkeypatch.setattr(history, "_append", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        team.approve(":contract")
    assert (team.record(":contract").state, Review.objects.count()) == ("proposed", 0)


@pytest.mark.parametrize("model", [Event, Review, Revision])
def test_what_is_written_once_cannot_be_changed(approved, model):
    row = model.objects.first()
    for change in (row.save, row.delete, model.objects.all().delete, lambda: model.objects.update(created=row.created)):
        with pytest.raises(TypeError, match="never"):
            change()


def at_once(*actions):
    barrier = Barrier(len(actions))

    def act(action):
        barrier.wait()
        try:
            action()
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def test_reviews_given_at_once_are_all_kept_and_an_edit_is_never_approved_unseen(transactional_db):
    team = Team()
    team.approve(":contract")
    for key in ("exclusion-overrides", "diagnosis-not-needed", "exclusion-not-checked"):
        seen, record = team.pending(key), team.record(key)
        reviewers = [team.reviewer, team.second, team.third]
        *saved, edited = at_once(
            *(lambda member=member, seen=seen: review.approve(member, seen) for member in reviewers * 2),
            lambda record=record: records.propose_record(
                team.engineer, record.latest.data | {"because": "New."}, record, after=record.latest_id
            ),
        )
        assert edited
        assert seen.reviews.count() == len(
            {member.name for member, kept in zip(reviewers * 2, saved, strict=True) if kept}
        )
        assert team.record(key).approval in (None, seen)
        assert team.pending(key).revision.number == 2
    assert history.first_break(team.oracle.pk) is None
