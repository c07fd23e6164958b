from datetime import date, timedelta

import pytest
from django.utils import timezone

from oracle_review.dashboards.digests import DIGEST_TASK, ask_for_digests, send_digests
from oracle_review.inbox.mail import mail_server
from oracle_review.inbox.models import Subscription
from oracle_review.inbox.services import notices_of, unread_count
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.oracles.services import set_roles
from oracle_review.questions import services as questions
from oracle_review.questions.chart import chart_of
from oracle_review.questions.listing import entries_of
from oracle_review.records import services as records
from oracle_review.records.footing import why_it_must_wait
from oracle_review.review import services as review
from oracle_review.review.queue import waiting_for
from oracle_review.web.refusals import Refused
from rules.errors import InputError
from tests.support.mail import free_port, postbox_at
from tests.support.team import Team, browser_of

REGION, MEANING = "exclusion-not-checked", "medication-for-another-condition"
YESTERDAY = timezone.localdate() - timedelta(days=1)


def entry(team, key):
    return entries_of(team.lead, team.record(key))[0]


def heard_by(member):
    return [notice.text for notice in notices_of(member.user).order_by("pk")]


def test_a_question_names_the_inputs_and_records_that_it_holds_up(team):
    team.approve(":contract")
    given = {"diagnosis": True, "medication": False, "lab": False, "exclusion": None}
    records.propose_record(team.engineer, {"id": "inside", "kind": "case", "given": given})
    doubt = review.cannot_tell(team.reviewer, team.pending("all-evidence"), "How recent?", [])
    held = {key: entry(team, key).held_up for key in (REGION, MEANING, doubt.question.key)}
    assert [(each.inputs, {record.key for record in each.records}) for each in held.values()] == [
        ("8 of 24 inputs", {"inside"}),
        ("the meaning of Qualifying medication", {"diagnosis-not-needed", "diagnosis-alone", "all-evidence", "inside"}),
        ("", {"all-evidence"}),
    ]
    assert "How recent?" in browser_of(team.viewer).get(team.record("all-evidence").get_absolute_url()).content.decode()


def test_a_question_asked_after_seeing_an_answer_is_not_tied_to_its_case_for_those_still_blind(team):
    team.approve(":contract")
    case = team.record("all-evidence")
    review.answer(team.second, case.pending, {"decision": "exclude"})
    question = review.cannot_tell(team.second, case.pending, "Why does the key say include?", []).question

    def ties(member):
        client = browser_of(member)
        pages = [
            client.get(url, follow=True).content.decode()
            for url in (question.get_absolute_url(), team.url("review", question.pk))
        ]
        return [
            "all-evidence" in pages[0],
            "could not tell, and asked" in client.get(case.get_absolute_url()).content.decode(),
        ], pages[1]

    (tied, _), (hidden, reviewing) = ties(team.engineer), ties(team.third)
    assert (tied, hidden) == ([True, True], [False, False])
    assert "The case that it was asked of" not in reviewing


def test_dashboards_put_overdue_ones_first_and_show_only_ones_own_oracles(approved):
    other = Team()
    set_roles(other.lead, approved.viewer.user, [])
    questions.assign(approved.lead, approved.record(MEANING), approved.second.user, YESTERDAY)
    questions.assign(approved.lead, approved.record(REGION), approved.engineer.user, date(2999, 1, 1))

    def listed(member, url, **query):
        return [(each.record.oracle, each.record.key) for each in browser_of(member).get(url, query).context["page"]]

    ours = [(approved.oracle, MEANING), (approved.oracle, REGION)]
    for order in ("age", "owner", "passage", "holds", "due"):
        assert listed(approved.viewer, "/questions/", order=order) == ours
    assert listed(approved.lead, "/questions/") == [*ours, (other.oracle, REGION), (other.oracle, MEANING)]
    assert listed(approved.lead, approved.url("questions"), owner="engineer") == ours[1:]
    assert [oracle for oracle, _ in listed(approved.lead, "/questions/", owner="(nobody)")] == [other.oracle] * 2


def test_only_someone_who_can_act_on_it_owns_a_question(approved):
    with pytest.raises(InputError, match="choose a lead, reviewer or engineer"):
        questions.assign(approved.lead, approved.record(REGION), approved.viewer.user, None)


def test_the_chart_counts_what_opened_and_closed(approved):
    questions.propose_answer(approved.lead, approved.record(MEANING), "It does not matter.", unspecified=True)
    approved.approve(MEANING)
    entries = entries_of(approved.lead)
    entries[1].opened -= timedelta(days=30)
    chart = chart_of(entries, "/questions/")
    rows = [tuple(figure.count for figure in row) for row in chart.rows]
    assert (chart.heading, rows) == ("7 days to", [(1, 1, 0), (1, 0, 0), (1, 0, 0), (1, 0, 0), (1, 1, 1)])


def test_a_question_closes_only_with_an_outcome_that_has_been_reviewed(approved):
    client, url = browser_of(approved.lead), approved.url("answer-question", approved.record(MEANING).pk)
    assert "Choose an outcome" in client.post(url, {"note": "It counts."}).content.decode()
    assert "has the id “nope”" in client.post(url, {"note": "It counts.", "others": "nope"}).content.decode()
    clarified = {"note": "The committee says so.", "field": "medication", "meaning": "For any condition."}
    assert client.post(url, clarified).status_code == 302
    assert "rests on the contract" in why_it_must_wait(approved.pending(MEANING))
    records.retract(approved.lead, approved.record(":contract"))
    approved.approve(approved.edit_field("medication", meaning="Something else.").key)
    assert "rests on the contract" in why_it_must_wait(approved.pending(MEANING))
    records.retract(approved.lead, approved.record(MEANING))
    client.post(url, clarified)
    approved.approve(":contract", MEANING)
    assert (approved.record(MEANING).state, approved.record("all-evidence").state) == ("answered", "stale")
    assert "A clarified meaning" in client.get(approved.url("questions")).content.decode()


def test_a_case_comes_back_to_its_doubter_when_the_question_closes(team):
    team.approve(":contract")
    cited = [{"source": "protocol", "quote": "No kind needs the support of another."}]
    question = review.cannot_tell(team.reviewer, team.pending("all-evidence"), "How recent?", cited).question
    team.approve(question.key, by=team.second)
    assert team.record("all-evidence") not in waiting_for(team.reviewer)
    questions.propose_answer(team.engineer, team.record(question.key), "Any time.", unspecified=True)
    team.approve(question.key, by=team.second)
    assert waiting_for(team.reviewer).get(key="all-evidence").state == "proposed"


def test_the_inbox_tells_those_concerned_and_never_what_was_said(team):
    team.approve(":contract")
    record = team.record("diagnosis-alone")
    differing = review.answer(team.second, record.pending, {"decision": "exclude"})
    for _ in range(2):
        questions.comment(team.second, record, "It must be exclude. Ask @Third, not @outsider.")
    review.look(team.reviewer, record)
    review.rule(team.reviewer, record, [differing.pk], upheld=False, reason="One kind is enough.")
    assert heard_by(team.third) == ["second mentioned you on diagnosis-alone"]
    assert heard_by(team.lead) == [
        "second disputes diagnosis-alone",
        "second commented on diagnosis-alone",
        "reviewer ruled on the dispute over diagnosis-alone",
    ]
    assert record.comments.count() == 1
    for url in ("/inbox/", record.get_absolute_url()):
        assert "must be exclude" not in browser_of(team.third).get(url).content.decode()
    assert (unread_count(team.third.user), unread_count(team.lead.user)) == (0, 3)
    with pytest.raises(Refused, match="Answer it first"):
        questions.comment(team.third, record, "I have not answered.")
    set_roles(team.lead, team.second.user, [])
    assert heard_by(team.second) == []


def test_reading_a_comment_on_an_unanswered_case_ends_blindness(tickets):
    record = records.propose_record(tickets.engineer, {"kind": "case", "given": {"visit": 9}})
    questions.comment(tickets.engineer, record, "Surely free.")
    browser_of(tickets.reviewer).get(record.get_absolute_url())
    assert not review.approve(
        tickets.reviewer, record.pending, {"because": "So.", "basis": "local"}, {"price": "free"}
    ).blind


def deliver():
    ask_for_digests()
    for job in Job.objects.filter(task=DIGEST_TASK, status="queued"):
        execute(job.pk, send_digests)


def test_a_digest_goes_once_a_day_and_waits_while_the_mail_server_is_down(team, settings):
    port = free_port()
    assert "sends no email" in browser_of(team.second).post("/inbox/", {"address": "a@example.org"}).content.decode()
    settings.MAIL_URL, settings.MAIL_FROM = f"smtp://127.0.0.1:{port}", "oracle@example.org"
    team.oracle.title = "Cohort <b>\nBcc: x@example.org"
    team.oracle.save()
    questions.assign(team.lead, team.record(REGION), team.second.user, YESTERDAY)
    for member in (team.second, team.viewer):
        browser_of(member).post("/inbox/", {"address": f"{member.user.username}@example.org"})
    deliver()
    assert Subscription.objects.get(user=team.second.user).due < timezone.now() + timedelta(hours=2)

    Subscription.objects.update(due=timezone.now())
    with postbox_at(port) as postbox:
        deliver()
        deliver()
    [message] = postbox
    lines = message.get_content().splitlines()
    assert (message["To"], message["Bcc"], message.get_content_type()) == ("second@example.org", None, "text/plain")
    assert lines[:2] == ["Cohort <b> Bcc: x@example.org", "- 7 need you, about 8 minutes"]
    assert lines[2].startswith(f"- Yours to answer: {REGION}, due") and lines[2].endswith("(overdue)")
    assert any(line.startswith("- lead asked you to settle") for line in lines)


@pytest.mark.parametrize(
    "url", ["mail.example.org", "http://mail.example.org", "http://host:25", "smtp://host:x", "smtp://"]
)
def test_a_bad_mail_address_is_refused_by_name(url):
    with pytest.raises(InputError, match="ORACLE_REVIEW_MAIL_URL"):
        mail_server(url, "oracle@example.org")
