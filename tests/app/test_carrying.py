from msgspec.structs import replace

from oracle_review.history.services import writing
from oracle_review.records.carrying import carry_over, carry_to_revisions
from oracle_review.records.footing import assess, make_stale
from oracle_review.records.reading import context_of, in_force
from oracle_review.records.revisions import revision_of
from oracle_review.releases.snapshots import take_snapshot
from oracle_review.review import services as review
from oracle_review.review.deciding import meets, settle
from rules.oracle.standing import Policy
from tests.support.team import browser_of

WHY = "only the wording of a meaning changed"


def carry_ahead_of_a_new_meaning(team, *keys):
    field = team.record(":contract").latest.data["inputs"][0]["name"]
    contract = team.edit_field(field, meaning="The same, in other words.")
    context = context_of(team.oracle, assuming=(contract, contract.pending.revision))
    with writing(team.oracle.pk, "reviewer") as log:
        records = in_force(team.oracle).filter(key__in=keys)
        return carry_over(log, contract.pending, WHY, [(each, assess(context, each.shown)[0]) for each in records])


def test_a_carried_approval_outlasts_the_change_that_makes_the_others_stale(approved):
    approval = approved.record("diagnosis-alone").approval
    carry_ahead_of_a_new_meaning(approved, "diagnosis-alone")
    approved.approve(":contract")
    carried = approved.record("diagnosis-alone")
    assert (carried.state, carried.approval, approved.record("all-evidence").state) == ("approved", approval, "stale")
    assert browser_of(approved.viewer).get(carried.get_absolute_url()).text.count(WHY) == 2


def test_a_later_change_makes_a_carried_approval_stale_and_a_new_approval_stands_alone(approved):
    carry_ahead_of_a_new_meaning(approved, "diagnosis-alone")
    approved.approve(":contract")
    approved.edit_field(approved.record(":contract").latest.data["inputs"][0]["name"], meaning="Something else.")
    approved.approve(":contract")
    assert approved.record("diagnosis-alone").stale
    approved.approve("diagnosis-alone")
    assert approved.record("diagnosis-alone").carried is None


def test_a_stale_approval_is_never_carried(approved):
    with writing(approved.oracle.pk, "reviewer") as log:
        make_stale(log, context_of(approved.oracle), [approved.record("diagnosis-alone")])
    assert [each.key for each in carry_ahead_of_a_new_meaning(approved, "diagnosis-alone", "all-evidence")] == [
        "all-evidence"
    ]


def test_a_rewritten_record_keeps_its_approvers_and_a_dispute_over_it(approved):
    review.look(approved.second, record := approved.record("diagnosis-alone"))
    review.dissent(approved.second, record.approval, "change", "It is wrong.")
    with writing(approved.oracle.pk, "reviewer") as log:
        context, record = context_of(approved.oracle), approved.record("diagnosis-alone")
        rewritten = replace(context.read(record.shown), because="In other words.")
        revision = revision_of(record, rewritten, context, approved.engineer.user)
        carry_to_revisions(log, context, approved.record(":contract").approval, WHY, [(record, revision)])
        settle(log, approved.record("diagnosis-alone"))
    record, standing = approved.record("diagnosis-alone"), take_snapshot(approved.oracle).standing
    assert (record.shown.number, record.state, standing.disputed) == (2, "approved", ("diagnosis-alone",))
    assert [each.by for each in standing.approvals["diagnosis-alone"]] == ["reviewer"]
    assert meets(record.approval, Policy())
