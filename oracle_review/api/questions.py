"""Questions, with their owners and what they hold up. One is raised like any other record."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Link, Sent, Shown, optional_text, text_filter
from oracle_review.api.records import RecordView
from oracle_review.api.views import TokenView
from oracle_review.questions.listing import Entry, entries_of
from oracle_review.questions.services import propose_answer
from oracle_review.records.models import CONTRACT, LIVE, Record
from oracle_review.records.reading import contract_in, listed, setting
from oracle_review.records.services import why_not_end
from oracle_review.web.refusals import require
from rules import shapes
from rules.errors import InputError, quoted, within


class QuestionSerializer(Shown):
    id = serializers.CharField(source="record.key")
    state = serializers.CharField(source="record.state")
    in_force = serializers.SerializerMethodField()
    unresolved = serializers.BooleanField(source="is_unresolved")
    content = Data(source="record.shown.data")
    page = Link("record", "record.pk")
    owner = serializers.CharField(allow_blank=True)
    due = serializers.DateField(allow_null=True)
    overdue = serializers.BooleanField(source="is_overdue")
    opened = serializers.DateTimeField()
    closed = serializers.DateTimeField(allow_null=True)
    holds_up = serializers.SerializerMethodField(
        help_text="While it is unresolved: its `inputs` in words, a `count` of records, which `may_be_more`, "
        "and the ids of the first `records`."
    )

    def get_in_force(self, entry: Entry) -> bool:
        return entry.record.approval_id is not None

    def get_holds_up(self, entry: Entry) -> dict[str, Any] | None:
        if not entry.is_unresolved:
            return None
        return vars(entry.held_up) | {"records": [record.key for record in entry.held_up.records]}


class QuestionFilters(serializers.Serializer):
    unresolved = serializers.BooleanField(required=False)
    overdue = serializers.BooleanField(required=False)
    owner = text_filter()


class Questions(TokenView, generics.ListAPIView):
    """Every question that was ever raised, the oldest first."""

    serializer_class, filters = QuestionSerializer, QuestionFilters

    def get_queryset(self) -> Any:
        wanted = self.lookups(unresolved="is_unresolved", overdue="is_overdue", owner="owner").items()
        return [each for each in entries_of(self.member) if all(getattr(each, key) == value for key, value in wanted)]


class AnswerSerializer(Sent):
    note = serializers.CharField(max_length=shapes.MAX_TEXT, help_text="The answer, and who or what settles it.")
    records = serializers.ListField(
        child=serializers.CharField(max_length=200),
        max_length=100,
        default=[],
        help_text="The ids of approved or proposed records that put it into effect.",
    )
    field = optional_text(200, "An input or output whose meaning it clarifies.")
    meaning = optional_text(shapes.MAX_TEXT, "That field's meaning from now on.")
    unspecified = serializers.BooleanField(default=False, help_text="The source deliberately requires nothing here.")


class Answer(RecordView):
    writing_needs = "propose"

    @extend_schema(request=AnswerSerializer)
    def post(self, request: Request, **route: Any) -> Response:
        """Propose to close a question. It stays open until reviewers approve."""
        question, sent = self.get_object(), self.sent(AnswerSerializer)
        require(why_not_end(question) if question.kind == "question" else "Only a question can be answered.")
        effects = {"records": self._records(sent["records"]), "meaning": self._meaning(sent["field"], sent["meaning"])}
        propose_answer(self.member, question, sent["note"], unspecified=sent["unspecified"], **effects)
        return self.reply(self.get_object())

    def _records(self, keys: list[str]) -> Any:
        found: list[Record] = list(listed(self.member.oracle).filter(LIVE, key__in=keys).exclude(kind="question"))
        if missing := set(keys) - {record.key for record in found}:
            raise InputError(f"no approved or proposed record has the id {quoted(min(missing))}", "records")
        return found

    def _meaning(self, name: str, meaning: str) -> Any:
        if bool(name) != bool(meaning):
            raise InputError("give both a field and its meaning, or neither", "field")
        if not name or not (contract := setting(self.member.oracle, CONTRACT)):
            return None
        with within("field"):
            return shapes.one_of(contract_in(contract.shown).fields)(name), meaning
