"""What each role meets first. `long_newcomer` walks the same way in a browser."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from oracle_review.dashboards.backlogs import review_by_holder
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import invite, set_roles
from oracle_review.records.held_back import shelves_for
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.sources.services import sources_of
from tests.support.places import COHORT, zip_of
from tests.support.team import browser_of, user

POLICY = ("Ticket prices.md", b"Children go free. Everyone else pays 10.")
CASES = ("cases.csv", b"age,price,quote\n5,0,Children go free.\n40,10,Everyone else pays 10.\n")


def create(**files):
    uploads = {box: SimpleUploadedFile(*file) for box, file in files.items()}
    return browser_of(user("lead")).post("/oracles/new/", {"team": "alone"} | uploads, follow=True)


def test_a_guideline_alone_starts_an_oracle_and_names_it(db):
    create(source=POLICY)
    oracle = Oracle.objects.get()
    assert (oracle.title, list(sources_of(oracle))) == ("Ticket prices", ["ticket-prices"])


def test_cases_can_quote_the_guideline_that_came_with_them(db):
    report = create(source=POLICY, file=CASES).context["report"]
    assert (report["new"], report["bad_rows"], report["without_passage"]) == (2, 0, 0)


@pytest.mark.parametrize(
    ("files", "box", "words"),
    [
        ({"file": POLICY}, "file", "looks like the guideline"),
        ({"source": ("policy.odt", b"PK"), "file": CASES}, "source", "policy.odt"),
        ({"source": POLICY, "file": ("cases.xlsx", b"PK\x03\x04")}, "file", "damaged"),
        ({"source": POLICY, "file": ("cohort.zip", zip_of(COHORT.parent, "cohort"))}, "file", "its own sources"),
    ],
)
def test_a_fault_in_either_file_makes_no_oracle(db, files, box, words):
    assert words in create(**files).context["form"].errors[box][0]
    assert not Oracle.objects.exists()


def test_an_invited_reviewer_lands_on_what_needs_them(team):
    for role, page in (("reviewer", "desk"), ("engineer", "overview")):
        assert browser_of(user(f"new-{role}")).post(f"/invitations/{invite(team.lead, [role])}/").url == team.url(page)


def test_what_the_only_reviewer_wrote_is_shown_to_need_another(approved):
    def stranded():
        holders = review_by_holder(approved.oracle, shelves_for(approved.lead))
        page = browser_of(approved.lead).get(approved.url("desk")).text
        return holders["nobody"].size, "1 proposal cannot be approved" in page

    propose_record(approved.reviewer, {"kind": "question", "asks": "How recent must it be?"})
    assert stranded() == (0, False)
    for other in (approved.second, approved.third):
        set_roles(approved.lead, other.user, [])
    assert stranded() == (1, True)


def test_only_those_who_run_code_meet_a_signature_or_an_unfolded_hash(approved):
    make_release(approved.lead, "")
    for url, words in (
        (approved.url("candidates"), "def decide(diagnosis, medication, lab, exclusion):"),
        (approved.url("releases"), "<code>"),
        (approved.url("release", 1), '<details class="card" open>'),
    ):
        assert words in browser_of(approved.engineer).get(url).text
        assert words not in browser_of(approved.reviewer).get(url).text
