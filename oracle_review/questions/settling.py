"""Answering the question about a new table or column, in one form."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from oracle_review.oracles.access import Member, member_view
from oracle_review.questions.services import propose_answer
from oracle_review.records.models import LIVE, Record
from oracle_review.records.reading import context_of, listed
from oracle_review.records.services import current, why_not_end
from oracle_review.records.writing_views import editable, write_record
from oracle_review.web.pages import posted_id
from rules.oracle.stored.gaps import is_settled, subject_of
from rules.oracle.stored.records import GOLD, classification_in, gold_in


@dataclass(frozen=True)
class Subject:
    table: str
    column: str
    is_in_gold: bool
    gold: Record | None


def unsettled_subject(question: Record) -> Subject | None:
    """Of a question that was raised over something unclassified, while no record speaks of that."""
    if question.kind != "question" or not question.oracle.is_state or question.ending:
        return None
    terms = context_of(question.oracle).rulebook.terms
    if not (subject := subject_of(question.shown.data["asks"], terms)) or is_settled(terms, *subject):
        return None
    table = gold_in(terms).get(subject[0])
    gold = question.oracle.records.get(key=terms[GOLD].id) if GOLD in terms else None
    return Subject(*subject, table is not None and subject[1] in ("", *table.names), gold)


@member_view("propose")
def settle(request: HttpRequest, member: Member) -> HttpResponse:
    questions = listed(member.oracle).filter(LIVE, kind="question")
    question = get_object_or_404(questions, pk=posted_id(request.GET.get("question", "")))
    terms = context_of(member.oracle).rulebook.terms
    if not (subject := subject_of(question.shown.data["asks"], terms)):
        raise Http404

    def answer(record: Record) -> None:
        """One that was never approved needs no answer. It is retracted once the record is in force."""
        if not why_not_end(current(question)):
            propose_answer(member, question, f"The record {record.key} says how.", records=[record])

    table, column = subject
    if request.GET.get("by") == "exclusion":
        return write_record(request, member, "exclusion", {"table": table, "column": column}, then=answer)
    if own := classification_in(terms, table):
        record = listed(member.oracle).get(key=own.id)
        return write_record(request, member, "table", editable(record), record, then=answer)
    return write_record(request, member, "table", {"table": table}, then=answer)
