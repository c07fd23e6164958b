"""Many cases of a fictional rule, imported as one batch."""

from oracle_review.jobs.services import execute
from oracle_review.records.importing import import_records
from oracle_review.records.models import Sample, Sampling
from oracle_review.records.reading import context_of
from oracle_review.review import sampling
from oracle_review.review import services as review
from rules.oracle.record_reader import read_record


def band(visit):
    return "free" if visit % 3 == 0 else "full"


def ticket_cases(oracle, visits, **changes):
    contract = context_of(oracle).rulebook.contract
    grounds = {"because": "Every third visit is free.", "cites": [{"source": "rules", "quote": "Every third visit"}]}
    return [
        read_record(
            {"id": f"visit-{visit}", "kind": "case", "given": {"visit": visit}, "expect": {"price": band(visit)}}
            | grounds
            | {key: change(visit) for key, change in changes.items()},
            contract,
        )
        for visit in visits
    ]


def import_tickets(member, visits, **changes):
    cases = ticket_cases(member.oracle, visits, **changes)
    return import_records(member, context_of(member.oracle).rulebook, cases, "visits.csv")


def answer_and_approve(member, record):
    review.answer(member, record.pending, record.latest.data["expect"])
    return review.approve(member, record.pending)


def drawn_from(batch):
    return list(batch.oracle.records.filter(batch=batch, sampling=Sampling.DRAWN).order_by("pk"))


def approve_by_sample(member, batch, *others):
    sampling.draw(member, batch)
    for record in drawn_from(batch):
        for reviewer in (member, *others):
            answer_and_approve(reviewer, record)
    sampling.accept(member, batch)
    execute(Sample.objects.get(batch=batch).job_id, sampling.approve_rest)
