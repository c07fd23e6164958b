"""Run by `scripts/long-checks`."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from oracle_review.history.services import first_break
from oracle_review.oracles.services import set_roles
from oracle_review.review.deciding import approvals_of
from oracle_review.review.models import Review
from oracle_review.review.services import change_policy
from rules.oracle.standing import Policy
from tests.support.oracles import HEAD
from tests.support.team import Team, browser_of, user

REVIEWERS, CASES = 12, 60


def test_reviewers_who_all_work_at_once_lose_nothing(transactional_db, tmp_path):
    cases = [
        f"  - {{id: c{n}, kind: case, given: {{n: {n}}}, expect: {{y: true}}, because: So., basis: local}}"
        for n in range(CASES)
    ]
    (tmp_path / "oracle.yaml").write_text(
        HEAD + "inputs: {n: {type: integer}}\noutputs: {y: {type: boolean}}\nrecords:\n" + "\n".join(cases)
    )
    team, people = Team(tmp_path), [user(f"reviewer-{number}") for number in range(REVIEWERS)]
    team.approve(":contract")
    for person in people:
        set_roles(team.lead, person, ["reviewer"])
    change_policy(team.lead, Policy(approvals=3))
    proposals = [(record.pk, record.pending_id) for record in team.oracle.records.filter(kind="case")]

    def work(client):
        try:
            for record, proposal in proposals:
                for step in ({"expect-y": "true"}, {"do": "approve"}):
                    assert client.post(team.url("review", record), step | {"proposal": proposal}).status_code == 302
        finally:
            connection.close()

    with ThreadPoolExecutor(REVIEWERS) as pool:
        list(pool.map(work, [browser_of(person) for person in people]))
    assert Review.objects.filter(reviewer__in=people, blind=True).count() == 2 * REVIEWERS * CASES
    assert {len(approvals_of(record.approval)) for record in team.oracle.records.filter(kind="case")} == {REVIEWERS}
    assert first_break(team.oracle.pk) is None
    print(f"\n{REVIEWERS} reviewers, {2 * REVIEWERS * CASES:,} reviews on {connection.vendor}; none lost")
