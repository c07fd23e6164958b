from typing import Any

from django.urls import reverse
from rest_framework import serializers

from oracle_review.comparisons.blindness import without_answers_to_splits
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT, Record, Sampling
from oracle_review.records.reading import setting
from oracle_review.releases.models import Release
from oracle_review.releases.services import commands
from oracle_review.runs.models import Run
from oracle_review.runs.reports import visible_report
from oracle_review.web.pages import absolute_url
from rules.oracle.standing import to_data

_SHOWN_WHILE_BLIND = ("id", "kind", "given", "like", "story")


class OracleSerializer(serializers.Serializer):
    id = serializers.UUIDField()
    slug = serializers.CharField()
    title = serializers.CharField()
    contract = serializers.SerializerMethodField(help_text="The approved contract, or null.")

    def get_contract(self, oracle: Oracle) -> dict[str, Any] | None:
        record = setting(oracle, CONTRACT)
        return record.shown.data if record and record.approval else None


class RecordSerializer(serializers.Serializer):
    id = serializers.CharField(source="key")
    kind = serializers.CharField()
    state = serializers.CharField()
    in_force = serializers.SerializerMethodField()
    revision = serializers.IntegerField(source="shown.number")
    sample = serializers.SerializerMethodField(help_text="If it was approved by sample: drawn, of and at_most_wrong.")
    hidden = serializers.SerializerMethodField(help_text="The token's owner has yet to answer this case blind.")
    content = serializers.SerializerMethodField(
        help_text="The revision in force, or else the latest, as a folder would hold it."
    )

    def get_in_force(self, record: Record) -> bool:
        return record.approval_id is not None

    def get_sample(self, record: Record) -> dict[str, int] | None:
        return to_data(record.batch.sample.figures) if record.batch and record.sampling == Sampling.APPROVED else None

    def get_hidden(self, record: Record) -> bool:
        return record.pk not in self.context["visible"]

    def get_content(self, record: Record) -> dict[str, Any]:
        data = record.shown.data
        return {key: data[key] for key in _SHOWN_WHILE_BLIND if key in data} if self.get_hidden(record) else data


class RunSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    url = serializers.SerializerMethodField()
    candidate = serializers.CharField(source="version.candidate.name")
    version = serializers.IntegerField(source="version.number")
    oracle_hash = serializers.CharField(source="snapshot.hash")
    status = serializers.ChoiceField(Job.Status.choices, source="job.status")
    done = serializers.SerializerMethodField(help_text="Inputs answered so far.")
    total = serializers.SerializerMethodField(help_text="It may grow while the run is under way.")
    error = serializers.CharField(source="job.error", allow_blank=True, help_text="Why a failed run has no verdict.")
    verdict = serializers.ChoiceField(["pass", "fail", "incomplete"], allow_null=True)

    def get_done(self, run: Run) -> int:
        return run.progress[0]

    def get_total(self, run: Run) -> int:
        return run.progress[1]

    def get_url(self, run: Run) -> str:
        return absolute_url(self.context["request"], reverse("api-run", args=[run.oracle_id, run.number]))


class RunWithReportSerializer(RunSerializer):
    report = serializers.SerializerMethodField(help_text="What `check --json` prints, once the run is done.")

    def get_report(self, run: Run) -> dict[str, Any] | None:
        member = self.context["view"].member
        return without_answers_to_splits(member, visible_report(member, run))


class ReleaseSerializer(serializers.Serializer):
    sequence = serializers.IntegerField()
    name = serializers.CharField(allow_blank=True)
    created = serializers.DateTimeField()
    hash = serializers.CharField(source="snapshot.hash")
    key = serializers.CharField()
    download = serializers.SerializerMethodField()
    command = serializers.SerializerMethodField()

    def get_download(self, release: Release) -> str:
        return absolute_url(
            self.context["request"], reverse("api-download", args=[release.oracle_id, release.sequence])
        )

    def get_command(self, release: Release) -> str:
        return commands(release)["by_hash"]
