"""Starting, polling, reading and cancelling runs."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Link, Sent, Shown, Work, WorkFilters, text_filter, whole_number
from oracle_review.api.views import FileView, TokenView
from oracle_review.candidates.models import Version
from oracle_review.comparisons.blindness import without_answers_to_splits
from oracle_review.evidence.report import evidence_report
from oracle_review.oracles.models import Oracle
from oracle_review.runs.allowance import runs_allowed, runs_left
from oracle_review.runs.contrasts import changes_between
from oracle_review.runs.models import Run
from oracle_review.runs.reports import visible_records, visible_report
from oracle_review.runs.results import entries_at, outcomes_of
from oracle_review.runs.services import cancel_run, runs_of, start_run
from oracle_review.state_runs.services import recording_file
from oracle_review.web.pages import download, posted_id
from oracle_review.web.refusals import Refused
from rules.checking.parts import OUTCOMES
from rules.errors import InputError, quoted, suggest

NAMING = "A candidate's name, for its latest version, or NAME@NUMBER for another."
VERDICTS = ["pass", "fail", "incomplete"]


def version_named(oracle: Oracle, written: str) -> Version:
    """A name may itself hold an @, so the whole of it is tried first."""
    if candidate := oracle.candidates.filter(name=written).first():
        return candidate.latest_version()
    name, _, number = written.rpartition("@")
    versions = Version.objects.filter(candidate__oracle=oracle, candidate__name=name, number=posted_id(number))
    if version := versions.defer("code").first():
        return version
    known = oracle.candidates.values_list("name", flat=True)
    raise InputError(f"there is no candidate or version {quoted(written)}{suggest(written, known)}", "candidates")


class RunSerializer(Work):
    url = Link("api-run", "number")
    page = Link("run", "number", help_text="Its page, for a person.")
    candidate = serializers.CharField(source="version.candidate.name")
    version = serializers.IntegerField(source="version.number")
    seed = serializers.IntegerField()
    oracle_hash = serializers.CharField(source="snapshot.hash")
    done = serializers.SerializerMethodField(help_text="Inputs answered so far.")
    total = serializers.SerializerMethodField(help_text="It may grow while the run is under way.")
    verdict = serializers.ChoiceField(VERDICTS, allow_null=True)
    held_back = Data(
        source="result.held_back",
        allow_null=True,
        help_text="Where cases are held back: their `total`, whether they were `checked`, how many `failed`, and "
        "`by_passage`; or else `not_checked_because`, and perhaps `try_again_at`.",
    )

    def get_done(self, run: Run) -> int:
        return run.progress[0]

    def get_total(self, run: Run) -> int:
        return run.progress[1]


class RunWithReportSerializer(RunSerializer):
    contract = Data(source="snapshot.contract.data", help_text="As it was for this run.")
    report = serializers.SerializerMethodField(help_text="What `check --json` prints, once the run is done.")
    summary = serializers.SerializerMethodField(
        help_text="Once it is done: `records`, with how many of each kind `passed` of the `total`; "
        "`incomplete_because`; the number of failing cases that are `without_findings` of their own; and where cases "
        "are held back, how many `held_back_runs` are `allowed` in 24 hours and `left` now."
    )

    def get_summary(self, run: Run) -> dict[str, Any] | None:
        if run.verdict is None:
            return None
        return {
            "records": {kind: {"passed": passed, "total": total} for kind, (passed, total) in run.result.tally.items()},
            "incomplete_because": run.result.head["candidates"][0]["incomplete_because"],
            "without_findings": run.result.unfollowed,
            "held_back_runs": {"allowed": runs_allowed(), "left": runs_left(run)} if run.result.held_back else None,
        }

    def get_report(self, run: Run) -> dict[str, Any] | None:
        if not self.context["view"].query["report"]:
            return None
        return without_answers_to_splits(self.member, visible_report(self.member, run))


class RunAgainSerializer(Sent):
    candidate = serializers.CharField(max_length=220, help_text=NAMING)
    seed = whole_number(default=0)


class RunFilters(WorkFilters):
    candidate = text_filter("Its name.")
    verdict = serializers.ChoiceField(VERDICTS, required=False)


class _RunsView(TokenView):
    serializer_class: type[Shown] = RunSerializer
    lookup_field, writing_needs = "number", "run"

    def get_queryset(self) -> QuerySet:
        return runs_of(self.member.oracle).order_by("-number")

    def finished(self, number: int) -> Run:
        run: Run = get_object_or_404(self.get_queryset(), number=number)
        if run.verdict is None:
            raise Refused(f"Run {number} has no verdict: it is {run.job.status}.")
        return run


class Runs(_RunsView, generics.ListAPIView):
    """Runs, the newest first."""

    filters = RunFilters

    def filter_queryset(self, queryset: Any) -> Any:
        lookups = self.lookups(candidate="version__candidate__name", status="job__status", verdict="result__verdict")
        return queryset.filter(**lookups)

    @extend_schema(request=RunAgainSerializer, responses={202: RunSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Run a stored candidate against what is approved now."""
        sent = self.sent(RunAgainSerializer)
        return self.reply(
            start_run(self.member, version_named(self.member.oracle, sent["candidate"]), sent["seed"]), 202
        )


class ReportFilters(serializers.Serializer):
    report = serializers.BooleanField(default=True, help_text="False leaves it out, since it lists every record.")


class OneRun(_RunsView, generics.RetrieveAPIView):
    """Poll this until its status is done, failed or cancelled."""

    serializer_class, filters = RunWithReportSerializer, ReportFilters


class CancelRun(_RunsView):
    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Stop a run that is under way. It gives no verdict."""
        run = self.get_object()
        cancel_run(self.member, run)
        return self.reply(run)


class Evidence(_RunsView, FileView):
    @extend_schema(responses={(200, "text/html"): OpenApiTypes.STR})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """Its evidence report, as one self-contained page."""
        page = evidence_report(self.member, self.get_object())
        return download(page.content, page.filename, "text/html; charset=utf-8")


class SignedRecording(_RunsView, FileView):
    reading_needs = "run"

    @extend_schema(responses={(200, "application/json"): OpenApiTypes.OBJECT})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """The signed recording of an application's run, which it has if its browser lane passed."""
        return download(*recording_file(self.member, self.get_object()), "application/json")


class OutcomeSerializer(Shown):
    id = serializers.CharField()
    kind = serializers.CharField()
    outcome = serializers.ChoiceField(list(OUTCOMES.values()))
    checked = serializers.IntegerField()
    failed = serializers.IntegerField()


class OutcomeFilters(serializers.Serializer):
    outcome = serializers.ChoiceField(list(OUTCOMES.values()), required=False)
    kind = text_filter()


class Outcomes(_RunsView, generics.ListAPIView):
    """The report's entries for its records, with all their other keys, the worst first."""

    serializer_class, filters = OutcomeSerializer, OutcomeFilters

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        outcomes = outcomes_of(run := self.finished(route["number"]))
        places, letter, kind = outcomes.worst_first, self.query.get("outcome", "")[:1], self.query.get("kind", "")
        if letter or kind:
            places = [at for at in places if letter in ("", outcomes.letters[at]) and kind in ("", outcomes.kinds[at])]
        entries = entries_at(run, self.paginate_queryset(places) or [])
        return self.get_paginated_response(visible_records(self.member, entries))


class ChangeSerializer(Shown):
    id = serializers.CharField()
    what = serializers.CharField(help_text="In words. Only a record that is unchanged and passes counts as fixed.")
    before = serializers.CharField(allow_blank=True, help_text="Its outcome, or blank if it had no part in the run.")
    after = serializers.CharField(allow_blank=True)
    edited = serializers.BooleanField(source="is_edited")


class AgainstFilters(serializers.Serializer):
    against = whole_number("The number of the other run.")


class RunDifference(_RunsView, generics.ListAPIView):
    """The records whose outcome differs from that of another run, or that still fail, the gravest first."""

    serializer_class, filters = ChangeSerializer, AgainstFilters

    def filter_queryset(self, queryset: Any) -> Any:
        later = self.finished(self.kwargs["number"])
        return changes_between(self.finished(self.query["against"]), later).rows
