"""Proposing a source's new revision or period, and reading what it does to passages and records."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Link, Sent, Shown, optional_text, whole_number
from oracle_review.api.reviews import PassageSerializer, ReviewSerializer, passage_data
from oracle_review.api.sources import SourceSerializer, SourceView, read_document
from oracle_review.api.views import TokenView
from oracle_review.records.models import SOURCE, Proposal
from oracle_review.records.services import retract
from oracle_review.revisions import services
from oracle_review.revisions.impact import SIDES, impact_of
from oracle_review.revisions.views import shown_records
from oracle_review.sources.rendering import Excerpt
from oracle_review.sources.services import choose_successor, sources_of
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.documents.following import STATES
from rules.errors import InputError


def _data(excerpt: Excerpt) -> dict[str, Any]:
    return passage_data(excerpt.source, excerpt.start, excerpt.end)


class SourceChangeSerializer(Shown):
    id = serializers.IntegerField()
    url = Link("api-source-change", "pk")
    page = Link("source-change", "pk")
    summary = serializers.CharField(source="revision.summary")
    change = Data(source="revision.data", help_text="Its `name` and `number`, `new_name` and `new_number`, `period`.")
    author = serializers.CharField(source="author.username")
    created = serializers.DateTimeField()
    note = serializers.CharField(allow_blank=True)
    state = serializers.SerializerMethodField(help_text="pending, applying, adopted or dropped.")

    def get_state(self, proposal: Proposal) -> str:
        if hasattr(proposal, "sweep"):
            return "adopted" if proposal.sweep.is_done else "applying"
        return "pending" if proposal.record.pending_id == proposal.pk else "dropped"


class ImpactSerializer(SourceChangeSerializer):
    reviews = ReviewSerializer(many=True)
    impact = serializers.SerializerMethodField(
        help_text="For each state of a passage: how many `passages` have it, and for how many `approved` and "
        "`proposed` records, and the `contract`, it is the worst. Once it is adopted, this is what is left to settle."
    )
    added = serializers.SerializerMethodField(help_text="New text, which needs a reviewer's sign-off.")
    removed = serializers.SerializerMethodField()

    def get_impact(self, proposal: Proposal) -> dict[str, Any]:
        return {row.state: {"passages": row.passages, **dict(row.sides)} for row in impact_of(proposal).rows}

    @extend_schema_field(PassageSerializer(many=True))
    def get_added(self, proposal: Proposal) -> Any:
        return list(map(_data, impact_of(proposal).text("added")))

    @extend_schema_field(PassageSerializer(many=True))
    def get_removed(self, proposal: Proposal) -> Any:
        return list(map(_data, impact_of(proposal).text("removed")))


class NewRevisionSerializer(Sent):
    file = serializers.FileField()
    start = serializers.DateField(
        required=False, help_text="The day from which it succeeds the present one. Without one, it corrects that."
    )
    name = optional_text(200, "For a successor. By default, the present name with the year.")
    note = optional_text(shapes.MAX_TEXT, "For its reviewers.")


class PeriodSerializer(Sent):
    start = serializers.DateField(allow_null=True, default=None, help_text="The first day in force.")
    end = serializers.DateField(allow_null=True, default=None, help_text="The last.")
    note = optional_text(shapes.MAX_TEXT, "For its reviewers.")


class Revise(SourceView):
    serializer_class, writing_needs, parser_classes = ImpactSerializer, "propose", [MultiPartParser]

    @extend_schema(request=NewRevisionSerializer, responses={201: ImpactSerializer, 200: SourceSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Propose a new revision. Until the oracle has a contract, a correction is adopted at once, and given back."""
        member, source, sent = self.member, self.get_object(), self.sent(NewRevisionSerializer)
        require(services.why_not_change(member, source))
        if start := sent.get("start"):
            name = sent["name"] or f"{source.name}-{start.year}"
            made = services.propose_successor(member, source, *read_document(sent["file"]), name, start, sent["note"])
            return self.reply(made, 201)
        if sent["name"]:
            raise InputError("a correction keeps its name; for a successor, give its start too", "name")
        result = services.propose_correction(member, source, *read_document(sent["file"]), sent["note"])
        return self.reply(result, 201) if isinstance(result, Proposal) else self.reply(result, 200, SourceSerializer)


class SetPeriod(SourceView):
    serializer_class, writing_needs = ImpactSerializer, "propose"

    @extend_schema(request=PeriodSerializer, responses={201: ImpactSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Propose another period in force."""
        return self.reply(services.propose_period(self.member, self.get_object(), **self.sent(PeriodSerializer)), 201)


class _ChangesView(TokenView):
    serializer_class: type[Shown] = SourceChangeSerializer
    lookup_url_kwarg, writing_needs = "change_id", "propose"

    def get_queryset(self) -> QuerySet:
        changes = Proposal.objects.filter(record__in=self.member.oracle.records.filter(kind=SOURCE))
        return changes.select_related("record__oracle", "revision", "author", "sweep").order_by("-pk")


class Changes(_ChangesView, generics.ListAPIView):
    """Every change that was proposed to a source, the newest first."""


class OneChange(_ChangesView, generics.RetrieveAPIView):
    """One change, with its impact."""

    serializer_class = ImpactSerializer


class Retract(_ChangesView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Take back a change that the token's owner proposed."""
        with self.member.acting("propose"):
            change = self.get_object()
            require("" if change.record.pending_id == change.pk else "This change no longer awaits review.")
            retract(self.member, change.record)
        return self.reply(self.get_object())


class Resume(_ChangesView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Go on applying an adopted change to the records, if the worker that did so has failed."""
        if hasattr(change := self.get_object(), "sweep"):
            services.resume(self.member, change.sweep)
        return self.reply(self.get_object())


class MoveSerializer(Shown):
    state = serializers.CharField(help_text=f"One of: {', '.join(STATES)}.")
    before = PassageSerializer()
    after = PassageSerializer(allow_null=True, help_text="What reviewers are offered in its place.")
    records = serializers.IntegerField(help_text="How many cite it.")
    in_contract = serializers.BooleanField()


class StateFilters(serializers.Serializer):
    state = serializers.ChoiceField(list(STATES), required=False)


class SuccessorSerializer(Sent):
    start = whole_number("Of the passage, in the old revision.")
    end = whole_number()
    new_start = whole_number("Of the one that takes its place, in the new.")
    new_end = whole_number()


class Passages(_ChangesView, generics.ListAPIView):
    """What becomes of each passage that is cited."""

    serializer_class, filters = MoveSerializer, StateFilters

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        passages = impact_of(self.get_object()).passages.values()
        wanted = [each for each in passages if self.query.get("state") in (None, each.move.state)]
        return self.get_paginated_response([self._row(each) for each in self.paginate_queryset(wanted) or []])

    def _row(self, cited: Any) -> dict[str, Any]:
        move = cited.move
        sides = {"before": _data(move.before), "after": move.after and _data(move.after)}
        return {"state": move.state, **sides, "records": cited.records, "in_contract": cited.is_in_contract}

    @extend_schema(request=SuccessorSerializer, responses={204: None})
    def post(self, request: Request, **route: Any) -> Response:
        """Once it is adopted, say where a passage went. That changes only what reviewers are offered."""
        impact, sent = impact_of(self.get_object()), self.sent(SuccessorSerializer)
        if (cited := impact.passages.get((sent["start"], sent["end"]))) is None:
            raise InputError("no passage of this change lies there", "start")
        move = cited.move
        if sources_of(self.member.oracle).get(move.new.name) != move.new or move.state == "unchanged":
            raise Refused("A passage is chosen only for one that a revision in force lacks unchanged.")
        choose_successor(self.member, move, sent["new_start"], sent["new_end"])
        return Response(status=204)


class AffectedSerializer(Shown):
    id = serializers.CharField()
    kind = serializers.CharField()
    passage = serializers.DictField(help_text="The worst state among its passages, by side.")


class AffectedFilters(StateFilters):
    side = serializers.ChoiceField(list(SIDES), required=False)


class Affected(_ChangesView, generics.ListAPIView):
    """The records that cite the source. A case that is hidden is counted, and left out of its page."""

    serializer_class, filters = AffectedSerializer, AffectedFilters

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        impact = impact_of(self.get_object())
        ids = self.paginate_queryset(impact.records(self.query.get("side", ""), self.query.get("state", ""))) or []
        rows = [
            {
                "id": each.key,
                "kind": each.kind,
                "passage": {side: impact.states[side, each.pk] for side in SIDES if (side, each.pk) in impact.states},
            }
            for each in shown_records(self.member, ids)
        ]
        return self.get_paginated_response(rows)
