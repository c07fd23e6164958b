"""Importing a spreadsheet, step by step as on its page, or pushing a folder."""

from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Data, Link, Sent, Shown, optional_text
from oracle_review.api.import_choices import ChoicesSerializer, choices_from
from oracle_review.api.parsing import ExactJSONParser
from oracle_review.api.sources import cited
from oracle_review.api.views import FileView, TokenView
from oracle_review.jobs.models import Job
from oracle_review.web.pages import download, read_upload
from oracle_review.web.refusals import Refused
from oracle_review.workflows import pushing
from oracle_review.workflows import upload_services as services
from oracle_review.workflows.choices import Choices
from oracle_review.workflows.models import BadCells, Upload
from rules import shapes
from rules.canonical import present
from rules.errors import within
from rules.oracle.record_reader import read_origin
from rules.oracle.records import BASES
from rules.tables.formats import ENDINGS, is_other_zip


class ImportSerializer(Shown):
    id = serializers.IntegerField()
    url = Link("api-import", "pk")
    filename = serializers.CharField()
    is_folder = serializers.BooleanField()
    created = serializers.DateTimeField()
    stage = serializers.ChoiceField(Upload.Stage.choices)
    status = serializers.ChoiceField(Job.Status.choices, source="job.status", default="done", help_text="Of its stage.")
    done = serializers.IntegerField(source="job.done", default=0)
    total = serializers.IntegerField(source="job.total", default=0)
    error = serializers.CharField(source="job.error", default="", allow_blank=True)
    batch = serializers.IntegerField(source="batch_id", allow_null=True)


class ImportInFullSerializer(ImportSerializer):
    choices = serializers.SerializerMethodField(help_text="How a spreadsheet is read, with every guess filled in.")
    report = Data(help_text="What importing would do, or at the stage `done`, what it did.")

    def get_choices(self, upload: Upload) -> dict[str, Any] | None:
        if upload.is_folder:
            return None
        return {
            key: value for key, value in asdict(Choices.from_text(upload.choices_text)).items() if key != "made_for"
        }


class NewImportSerializer(Sent):
    file = serializers.FileField(help_text="A spreadsheet of cases, or a zip of a folder.")
    note = optional_text(2000, "For a folder: what reviewers are told of its edits.")
    force = serializers.BooleanField(
        default=False, help_text="For a folder: propose even what would undo a later change on the server."
    )


class GroundsSerializer(Sent):
    because = optional_text(shapes.MAX_TEXT, "For the rows that have no reason of their own.")
    cites = serializers.ListField(child=Data(), max_length=20, default=[], help_text="Each `source` and `quote`.")
    basis = serializers.ChoiceField(list(BASES), required=False)
    origin = Data(required=False, help_text="The `kind` and `name` of whatever first gave the answers.")
    leave_out = serializers.BooleanField(default=False, help_text="Leave out the rows that have problems.")


class _ImportsView(TokenView):
    """An upload holds expected answers, so it is its uploader's alone."""

    serializer_class: type[Shown] = ImportInFullSerializer
    lookup_url_kwarg = "upload_id"
    reading_needs = writing_needs = "propose"

    def get_queryset(self) -> QuerySet:
        return services.own_uploads(self.member).order_by("-pk")

    def sheet(self) -> Upload:
        upload: Upload = self.get_object()
        if upload.is_folder:
            raise Refused("A folder has no preview, and is imported as soon as it arrives.")
        return upload


class Imports(_ImportsView, generics.ListAPIView):
    """The uploads that the token's owner has made in the last week, the newest first."""

    serializer_class, parser_classes = ImportSerializer, [MultiPartParser]

    @extend_schema(request=NewImportSerializer, responses={202: ImportInFullSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Upload a file. A spreadsheet is previewed, and waits to be started. A folder is proposed at once."""
        sent = self.sent(NewImportSerializer)
        with within("file"):
            name, content = sent["file"].name, read_upload(sent["file"])
            suffix = PurePath(name).suffix.lower()
            if suffix == ".zip" or (suffix not in ENDINGS and is_other_zip(content)):
                upload = pushing.receive_push(self.member, name, content, note=sent["note"], force=sent["force"])
            else:
                upload = services.receive_sheet(self.member, name, content)
        return self.reply(self.get_queryset().get(pk=upload.pk), 202, ImportInFullSerializer)


class OneImport(_ImportsView, generics.RetrieveAPIView):
    """Poll this until its status is done or failed."""

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **route: Any) -> Response:
        """Delete the upload. What it has proposed stays."""
        services.discard(self.get_object())
        return Response(status=204)


class Preview(_ImportsView):
    parser_classes = [ExactJSONParser]

    @extend_schema(request=ChoicesSerializer, responses={202: ImportInFullSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Read a spreadsheet again, by these choices. What they leave out is guessed."""
        upload = self.sheet()
        services.preview(self.member, upload, choices_from(self.sent(ChoicesSerializer)))
        return self.reply(self.get_object(), 202)


class Start(_ImportsView):
    parser_classes = [ExactJSONParser]

    @extend_schema(request=GroundsSerializer, responses={202: ImportInFullSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Propose the cases of a spreadsheet, as it was last previewed."""
        upload, sent = self.sheet(), self.sent(GroundsSerializer)
        grounds = present(because=sent["because"], basis=sent.get("basis"), cites=cited(self.member, sent["cites"]))
        with within("origin"):
            grounds["origin"] = read_origin(sent.get("origin", {"kind": "import"})).to_data()
        services.start_import(self.member, upload, grounds, leave_out=sent["leave_out"])
        return self.reply(self.get_object(), 202)


class Problems(_ImportsView, FileView):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """Every problem that the latest preview found."""
        return download(get_object_or_404(BadCells, upload=self.sheet()).listing.encode(), "problems.csv", "text/csv")
