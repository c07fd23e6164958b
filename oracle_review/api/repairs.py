"""A finding with all that is needed to repair the candidate, in one reply."""

from contextlib import suppress
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Shown
from oracle_review.api.findings import FindingInFullSerializer, OneFinding
from oracle_review.api.reviews import PassageSerializer, passage_data
from oracle_review.records import presenting
from oracle_review.records.models import LIVE, Record
from oracle_review.records.reading import Context, context_of, listed
from oracle_review.runs.models import Finding
from oracle_review.triage.threads import why_hidden
from oracle_review.web.refusals import require
from rules.contract.values import read_values
from rules.errors import InputError
from rules.language.evaluate import evaluator
from rules.oracle.records import Question

REACH = 600
MAX_QUESTIONS = 50


class PassageInContextSerializer(PassageSerializer):
    before = serializers.CharField(allow_blank=True, help_text=f"Up to {REACH} characters of the source.")
    after = serializers.CharField(allow_blank=True)


class OpenQuestionSerializer(Shown):
    content = Data()
    approved = serializers.BooleanField(help_text="False while it awaits review.")
    covers_this_input = serializers.BooleanField()


class RepairSerializer(Shown):
    finding = FindingInFullSerializer()
    in_words = serializers.ListField(child=serializers.CharField(), help_text="The record, as a reviewer reads it.")
    definitions = serializers.ListField(child=Data(), help_text="Those that the record uses.")
    passages = PassageInContextSerializer(many=True)
    open_questions = OpenQuestionSerializer(
        many=True, help_text=f"Up to {MAX_QUESTIONS}, beginning with those that cover the failing input."
    )
    open_question_count = serializers.IntegerField()


def _in_words(shown: presenting.Shown) -> list[str]:
    parts = (
        shown.sentences
        if shown.kind != "case"
        else [
            ("Given", [f"{fact.label}: {fact.words}" for fact in shown.facts]),
            ("Expected", [f"{label}: {words}" for label, words in shown.expected]),
            *shown.period,
        ]
    )
    return [f"{label} — {'; '.join(lines)}" for label, lines in parts] + [shown.provenance]


def _definitions(shown: presenting.Shown) -> list[dict[str, Any]]:
    rulebook = shown.rulebook
    uses = sorted(rulebook.examine(shown.record).uses) if shown.fits else []
    return [rulebook.definitions[name].to_data(rulebook.contract) for name in uses if name in rulebook.definitions]


def _passages(shown: presenting.Shown) -> list[dict[str, Any]]:
    passages = []
    for each in shown.excerpts:
        text = each.source.document.text
        around = {"before": text[max(each.start - REACH, 0) : each.start], "after": text[each.end : each.end + REACH]}
        passages.append(passage_data(each.source, each.start, each.end) | around)
    return passages


def _covers(context: Context, record: Record, detail: dict[str, Any]) -> bool:
    rulebook, inputs = context.rulebook, context.rulebook.contract.inputs
    with suppress(InputError):  # The question or the input was written for another contract.
        question = context.read(record.shown)
        if isinstance(question, Question) and question.covers:
            covers = evaluator(rulebook.region(question))
            written = [detail[key] for key in ("given", "given_after") if detail.get(key)]
            givens = [read_values(inputs, given) for given in written if given.keys() == inputs.keys()]
            return any(covers(given) is True for given in givens)
    return False


def _questions(context: Context, finding: Finding) -> dict[str, Any]:
    questions = [
        {
            "content": each.shown.data,
            "approved": each.approval_id is not None,
            "covers_this_input": _covers(context, each, finding.detail),
        }
        for each in listed(finding.oracle).filter(LIVE, kind="question").order_by("pk")
    ]
    questions.sort(key=lambda each: (not each["covers_this_input"], not each["approved"]))
    return {"open_questions": questions[:MAX_QUESTIONS], "open_question_count": len(questions)}


class Repair(OneFinding):
    serializer_class = RepairSerializer  # type: ignore[assignment]

    def get(self, request: Request, *args: Any, **route: Any) -> Response:
        """One finding, with its record in words, the text around its passages, and the open questions."""
        finding = self.get_object()
        require(why_hidden(self.member, finding))
        context = context_of(finding.oracle)
        shown = finding.approval and presenting.Shown(finding.approval.revision, context)
        parts = {"in_words": _in_words, "definitions": _definitions, "passages": _passages}
        grounds = {name: read(shown) if shown else [] for name, read in parts.items()}
        return self.reply({"finding": finding} | grounds | _questions(context, finding))
