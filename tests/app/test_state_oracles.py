"""A state oracle is made, reviewed, corrected, released and redacted as any other."""

import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver, reverse
from django.utils.html import strip_tags

from oracle_review.audit.of_releases import ask_for_release_audits
from oracle_review.oracles.kinds import FOR_BOTH, ONLY_FOR_DECISIONS, why_not_route
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import set_roles
from oracle_review.records.services import propose_ending
from oracle_review.records.stored.table_form import field_name
from oracle_review.redaction.planning import Plan, Target
from oracle_review.redaction.services import redact
from oracle_review.releases.services import hand_over, make_release
from oracle_review.web.refusals import Refused
from oracle_review.workflows.services import create_oracle
from rules.oracle.files import Zip, zipped
from rules.oracle.opening import open_oracle, read_oracle
from rules.oracle.stored.opened import stored_state
from tests.support.api import Api
from tests.support.forms import fields_of, resubmit
from tests.support.places import COHORT, ROOT
from tests.support.revising import adopt, stale
from tests.support.shelves import assert_shelves_are_true
from tests.support.stored import GOLD, LOAN, RECORDS, RULES, WITH_A_NEW_COLUMN, library, opened
from tests.support.team import Team, browser_of, token_client, user
from tests.support.traces import tables_holding

LOCAL = {"because": "So.", "basis": "local"}


@pytest.fixture
def lending(db, tmp_path):
    yield Team(library(tmp_path / "library"))
    assert_shelves_are_true()


@pytest.fixture
def settled(lending):
    lending.approve_everything()
    return lending


def words_on(page):
    assert page.status_code in (200, 422)
    return " ".join(unescape(strip_tags(page.text.replace("<", " <"))).split())


def review_of(team, key):
    return words_on(browser_of(team.reviewer).get(team.url("review", team.record(key).pk)))


def edit(team, key, **typed):
    return resubmit(browser_of(team.engineer), team.url("edit-record", team.record(key).pk), **typed)


def replace_gold(team, sql):
    assert edit(team, "gold", file=SimpleUploadedFile("gold.sql", sql.encode())).status_code == 302


def released(team):
    return read_oracle(Zip(hand_over(team.lead, make_release(team.lead, ""))))[0]


def upload(name, content, **typed):
    file = SimpleUploadedFile(name, content)
    return browser_of(user("lead")).post("/oracles/new/", {"file": file, "team": "alone"} | typed, follow=True)


def test_a_release_holds_what_the_folder_did_and_is_not_audited(settled, tmp_path):
    oracle = released(settled)
    assert oracle.hash == opened(tmp_path / "again").hash
    assert list(stored_state(oracle).contract.tables["loan"].excluded) == ["made"]
    ask_for_release_audits()
    assert not settled.oracle.audits.exists()


def test_each_record_is_reviewed_in_words_with_sample_rows(lending):
    pages = {key: review_of(lending, key) for key in RECORDS}
    assert "7 rows in 3 tables" in pages["gold"] and "title Tides Moss & <Ferns>" in pages["gold"]
    assert "borrower_id 007 C-3 sponsor_id C-2 007" in pages["loans"]  # By their cards, not by their numbers.
    assert "fee is checked by a rule, not against the gold: fee is days × 10" in pages["loans"]
    assert "made not compared 2024-01-05 09:00" in pages["loan-time"] and "A clock test." in pages["loan-time"]
    assert "The post book." in pages["reminder"]
    assert "one of 3 scenarios" in pages["joining"] and "In “Name”, type “Zoë Example”." in pages["joining"]
    assert not re.search(r"[{}]|==|INSERT|CREATE TABLE|sha256", " ".join(pages.values()))


def test_a_scenario_of_very_many_rows_is_shown_by_a_sample(db, tmp_path, monkeypatch):
    monkeypatch.setattr("rules.oracle.stored.faults.MOST_ROWS_FOR_AN_EXAMPLE", 4)
    page = review_of(Team(library(tmp_path, GOLD.replace("Second", "Another"))), "joining")
    assert "only a run will warn" in page and "name Zoë Example Another Member" in page


def test_a_reviewer_is_warned_where_the_gold_breaks_a_record_and_it_is_not_released(db, tmp_path):
    team = Team(library(tmp_path, GOLD.replace("14, 140", "14, 141")))
    assert "In the gold itself" in review_of(team, "loans") and "In the gold itself" not in review_of(team, "members")
    team.approve_everything()
    with pytest.raises(Refused, match=r"No application could pass.*141"):
        make_release(team.lead, "")


@pytest.mark.parametrize(
    ("change", "shown", "resting"),
    [
        ("UPDATE loan SET sponsor_id = 3 WHERE id = 1", "Tides, 007 changed sponsor_id: C-2 → C-3", {"loans"}),
        ("INSERT INTO member VALUES (4, 'C-4', '')", "C-4 added", {"members", "joining"}),
        ("ALTER TABLE loan DROP made", "the column made removed", {"loans", "loan-time"}),
    ],
)
def test_new_gold_data_shows_what_changes_and_makes_what_rests_on_it_stale(settled, change, shown, resting):
    replace_gold(settled, GOLD + change)
    page = review_of(settled, "gold")
    assert shown in page and f"sends {len(resting)} approved record" in page
    assert stale(settled) == set()
    settled.approve("gold")
    assert stale(settled) == resting


def test_an_approval_of_rows_that_have_since_been_replaced_does_not_count(lending):
    url, client = lending.url("review", lending.record("loans").pk), browser_of(lending.reviewer)
    seen = fields_of(client.get(url))
    replace_gold(lending, GOLD + "DELETE FROM loan WHERE id = 2")
    assert client.post(url, seen | {"do": "approve"}).status_code == 422
    assert lending.record("loans").approval is None


def test_a_form_that_is_sent_untouched_changes_nothing(db):
    shop = Team(ROOT / "examples/shop/oracle")
    for key in ("gold", "staff", "orders", "audit", "audit-time", "email", "place-order"):
        assert "Nothing has changed" in words_on(edit(shop, key)), key


def test_a_table_is_corrected_in_its_form(settled):
    fee, days, made = (field_name("loan", name) for name in ("fee", "days", "made"))
    assert "must be exact, or point at a row" in words_on(edit(settled, "loans", **{f"{fee}-key": "on"}))
    assert "own number already" in words_on(edit(settled, "loans", **{f"{days}-way": "own"}))
    assert "never mentions “fee”" in words_on(edit(settled, "loans", **{f"{fee}-rule": "days > 0"}))
    assert edit(settled, "loans", **{f"{fee}-way": "exact", f"{made}-way": "exact"}).status_code == 302
    columns = settled.pending("loans").revision.data["columns"]
    assert (columns["exact"], columns["key"], "rules" in columns) == (["days", "fee", "made"], LOAN["key"], False)


@pytest.mark.parametrize("by", ["table", "exclusion"])
def test_a_new_column_is_a_question_that_one_form_answers(settled, by):
    replace_gold(settled, WITH_A_NEW_COLUMN)
    assert "How is the column phone of member to be compared?" in review_of(settled, "gold")
    settled.approve_everything()
    question, client = settled.record("new-column-member.phone"), browser_of(settled.engineer)
    assert "do not account for all the gold data" in words_on(client.get(settled.url("overview")))
    with pytest.raises(Refused, match="phone of member"):
        make_release(settled.lead, "")
    links = re.findall(r'href="([^"]*/settle/[^"]*)"', client.get(question.get_absolute_url()).text)
    typed = {"covered_by": "The phone book.", f"{field_name('member', 'phone')}-way": "exact"}
    assert resubmit(client, unescape(links[by == "exclusion"]), **LOCAL, **typed).status_code == 302
    settled.approve_everything()
    assert settled.record(question.key).ending == "answered"
    member = stored_state(released(settled)).contract.tables["member"]
    assert ("phone" in member.exact, "phone" in member.excluded) == (by == "table", by == "exclusion")


def test_withdrawing_an_exclusion_asks_how_its_column_is_compared(settled):
    propose_ending(settled.engineer, settled.record("loan-time"), "withdraw", "The clock is fixed now.")
    settled.approve("loan-time")
    assert settled.record("new-column-loan.made").state == "proposed"
    assert edit(settled, "loans", **{f"{field_name('loan', 'made')}-way": "exact"}).status_code == 302
    settled.approve("loans")
    assert settled.record("new-column-loan.made").state == "retracted"


def test_a_gold_database_alone_makes_an_oracle_with_a_guess_at_each_table(db):
    page = upload("Lending.sql", f"{GOLD} CREATE TABLE note (id INTEGER PRIMARY KEY, body TEXT);".encode())
    assert "a guess at 3 tables" in words_on(page) and "note 0 rows Not classified" in words_on(page)
    oracle, client = Oracle.objects.get(), browser_of(user("lead"))
    guessed = oracle.records.get(key="table-loan").latest.data["columns"]
    assert (guessed["key"], guessed["refers"]) == (LOAN["key"], LOAN["refers"])
    review = oracle.url("review", oracle.records.get(key="gold").pk)
    assert resubmit(client, review, do="approve", because="Made up.", local="on").status_code == 302
    assert oracle.records.get(kind="question").latest.summary == "How is the table note to be compared?"
    url = oracle.url("new-record", "table") + "?table=note"
    assert "tick the columns of the business key" in words_on(resubmit(client, url, **LOCAL))
    assert resubmit(client, url, role="identical", **LOCAL).status_code == 302


def test_a_zip_makes_one_and_a_bad_file_makes_none(db, tmp_path):
    assert "line 2: SQLite cannot run this" in words_on(upload("gold.sql", b"CREATE TABLE a (b);\nINSERT INTO c;"))
    assert "starts from a SQLite file" in words_on(upload("cases.csv", b"a,b\n1,2", stores="on"))
    assert not Oracle.objects.exists()
    files = {path.name: path.read_bytes() for path in library(tmp_path).iterdir()}
    assert "Imported 7 records" in words_on(upload("library.zip", zipped(files)))
    assert Oracle.objects.get().is_state


def test_a_push_fills_an_empty_one_and_says_what_must_wait(settled, tmp_path):
    api = Api(create_oracle(user("lead"), "Another title", alone=True, kind="state"))
    assert api.push(library(tmp_path))["report"]["new"] == len(RECORDS) + 1
    assert api.push(tmp_path)["report"]["unchanged"] == len(RECORDS) + 2
    assert "this is a state oracle" in api.push(COHORT)["error"]
    columns = {"key": ["card"], "id": "id", "exact": ["name", "phone"]}
    api, folder = Api(settled.engineer), library(tmp_path, WITH_A_NEW_COLUMN, members={"columns": columns})
    [waiting] = api.push(folder)["report"]["listed"]["left_out"]
    assert waiting["id"] == "members" and "push again once that is approved" in waiting["why"]
    settled.approve("gold")
    assert api.push(folder)["report"]["edited"] == 1
    settled.approve_everything()
    assert released(settled).digests["members"] == open_oracle(folder, "state")[0].digests["members"]


def test_a_revised_source_sends_back_the_record_that_quoted_what_changed(settled):
    source, text = settled.oracle.source_revisions.get(), RULES.replace("A reminder is posted", "A reminder is emailed")
    assert resubmit(browser_of(settled.engineer), settled.url("revise-source", source.pk), text=text).status_code == 302
    adopt(settled, settled.oracle.records.get(kind="source").pending)
    assert "reminder" in stale(settled) and "gold" not in stale(settled)
    assert "The source has been revised" in review_of(settled, "reminder")


def test_redacted_gold_data_leaves_no_trace(db, tmp_path):
    team = Team(library(tmp_path, GOLD.replace("Zoë Example", "Zorblatt")))
    team.approve_everything()
    make_release(team.lead, "")
    replace_gold(team, GOLD)
    assert "Zorblatt" in review_of(team, "gold") and tables_holding("Zorblatt")
    target = Target(("gold",))
    redact(team.lead, target, "Real data.", Plan(team.oracle, target).fingerprint)
    assert tables_holding("Zorblatt") == set()
    assert {"books", "members", "loans", "joining"} <= stale(team)
    for url in (team.url("overview"), team.url("state-tables"), team.record("members").get_absolute_url()):
        assert "Zorblatt" not in words_on(browser_of(team.lead).get(url))
    file = SimpleUploadedFile("gold.sql", GOLD.encode())
    assert resubmit(browser_of(team.engineer), team.url("new-record", "gold"), file=file, **LOCAL).status_code == 302
    team.approve_everything()
    assert stored_state(released(team)).gaps == []


def crawled(member):
    """Every page that the oracle's pages lead to, each of which must open. Of lists that differ by a filter, one."""
    client, root = browser_of(member), member.oracle.url("overview")
    pages, waiting, seen, refused = {}, [(root, "")], set(), []
    for url, came_from in waiting:
        page = client.get(url, follow=True)
        refused += [f"{url}, from {came_from}"] * (page.status_code != 200)
        pages[url] = page.text if "html" in page["Content-Type"] else ""
        for link in re.findall(r'(?:href|formaction)="([^"#]+)', pages[url]):
            link = urljoin(url, unescape(link))
            sort = re.sub(r"(redact|review|edit|end)/(\d+/)?", r"\1", re.sub(r"=[^&]*", "", link))
            if link.startswith(root) and sort not in seen:
                seen.add(sort)
                waiting.append((link, url))
    assert not refused, "\n".join(refused)
    return pages


def test_no_page_offers_a_link_that_is_refused(settled):
    make_release(settled.lead, "")
    replace_gold(settled, WITH_A_NEW_COLUMN)
    settled.approve_everything()
    replace_gold(settled, GOLD + "INSERT INTO book (title) VALUES (1), (2), (3), (4), (5), (6)")
    pages = crawled(settled.lead)
    assert len(pages) > 50 and any("&changes" in url for url in pages)
    assert browser_of(settled.lead).get("/").status_code == 200
    assert len(crawled(create_oracle(user("lead"), "Empty", alone=True, kind="state"))) > 15


def test_every_route_works_or_refuses_plainly(settled):
    make_release(settled.lead, "")
    values = {
        "oracle_id": settled.oracle.pk,
        "record_id": settled.record("loans").pk,
        "id": "loans",
        "kind": "case",
        "source_id": settled.oracle.source_revisions.get().pk,
        "batch_id": settled.oracle.batches.get().pk,
    }
    member = settled.lead.user
    set_roles(settled.lead, member, ["lead", "reviewer", "engineer"])
    clients, names = {False: browser_of(member), True: token_client(member)}, set()
    for name, ([(_, parameters)], *_) in get_resolver().reverse_dict.items():
        if isinstance(name, str) and "oracle_id" in parameters:
            names.add(name)
            url, client = (
                reverse(name, kwargs={key: values.get(key, 1) for key in parameters}),
                clients[name.startswith("api")],
            )
            for reply in (client.get(url), client.post(url)):
                assert reply.status_code < 500, name
                if why_not_route(settled.oracle, name):
                    assert ONLY_FOR_DECISIONS in reply.text and reply.status_code in (403, 409), name
    assert names >= FOR_BOTH
