"""A table or column of the gold data that nobody has classified shows up as a question."""

from oracle_review.history.services import Log
from oracle_review.records.models import LIVE, Proposal
from oracle_review.records.reading import Context, context_of, listed
from oracle_review.records.services import current, drop_proposal, revise
from rules.oracle.record_reader import MAX_ID
from rules.oracle.stored.gaps import is_settled, question_about, subject_of, unclassified
from rules.oracle.stored.guessing import id_for
from rules.oracle.stored.records import Gold

MOST_AT_ONCE = 50


def ask_about_gaps(log: Log, change: Proposal, before: Context) -> None:
    """After a record has come into force or left it. The questions are proposals of whoever proposed that."""
    oracle = change.record.oracle
    terms, asked = context_of(oracle).rulebook.terms, set()
    in_force = context_of(oracle, proposed=False).rulebook.terms
    for question in listed(oracle).filter(LIVE, kind="question"):
        asked.add(asks := question.shown.data["asks"])
        subject = subject_of(asks, terms)
        if subject and question.approval is None and is_settled(in_force, *subject):
            log.note("retracted the proposal for", question.name)
            drop_proposal(log, current(question), "retracted")
    known = set() if change.record.kind == Gold.kind else set(unclassified(before.rulebook.terms))
    new = [
        gap for gap in unclassified(terms) if gap not in known and question_about(gap.table, gap.column) not in asked
    ]
    for gap in new[:MOST_AT_ONCE]:
        key = id_for("new-column" if gap.column else "new-table", *filter(None, (gap.table, gap.column)))
        keys = (key[: MAX_ID - 7] + f"-{number}" * (number > 1) for number in range(1, 10**6))
        record = oracle.records.create(
            key=next(each for each in keys if not oracle.records.filter(key=each).exists()), kind="question"
        )
        data = {
            "id": record.key,
            "kind": "question",
            "asks": question_about(gap.table, gap.column),
            "because": "It is in the gold data, and no record says how it is compared. Until one does, nothing passes.",
            "basis": "local",
            "origin": {"kind": "import", "name": "the gold data"},
        }
        revise(log, record, data, change.author)
