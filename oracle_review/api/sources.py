"""Sources: their revisions, files, text, and what of it is cited."""

from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.text import slugify
from drf_spectacular.utils import OpenApiTypes, extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.fields import Link, Sent, Shown, optional_text, text_filter, whole_number
from oracle_review.api.reviews import PassageSerializer, passage_data
from oracle_review.api.views import FileView, TokenView
from oracle_review.audit.marks import coverage_of
from oracle_review.oracles.access import Member
from oracle_review.records.source_citations import Citations
from oracle_review.records.source_pane_views import source_or_404
from oracle_review.sources.lineage import Lineage
from oracle_review.sources.models import BULKY, SourceRevision
from oracle_review.sources.services import add_source, sources_of
from oracle_review.web.pages import download, read_upload
from rules.citation import read_citations
from rules.documents.document import Document
from rules.documents.extract import extract
from rules.documents.passages import locate
from rules.errors import within


def cited(member: Member, cites: list[Any]) -> list[dict[str, Any]]:
    """As they are stored, once each quote has been found in its source."""
    documents = {name: source.document for name, source in sources_of(member.oracle).items()}
    with within("cites"):
        citations = read_citations(cites)
        for citation in citations:
            locate(citation, documents)
    return [citation.to_data() for citation in citations]


def read_document(file: UploadedFile) -> tuple[Document, bytes]:
    with within("file"):
        name, content = file.name or "", read_upload(file)
        with within(name):
            return extract(name, content), content


class SourceSerializer(Shown):
    id = serializers.IntegerField(help_text="Each revision has its own.")
    url = Link("api-source", "pk")
    name = serializers.CharField(help_text="By which records cite it.")
    revision = serializers.IntegerField(source="number")
    current = serializers.SerializerMethodField(help_text="Quotes are looked for in this revision.")
    filename = serializers.CharField()
    digest = serializers.CharField(help_text="Of its extracted text.")
    added_by = serializers.CharField(source="added_by.username")
    created = serializers.DateTimeField()
    period = serializers.SerializerMethodField(help_text="If it is current, any `from`, `until` and `succeeds`.")

    @cached_property
    def _lineage(self) -> Lineage:
        return Lineage(self.member.oracle)

    def get_current(self, source: SourceRevision) -> bool:
        return self._lineage.sources.get(source.name) == source

    def get_period(self, source: SourceRevision) -> dict[str, str]:
        period = self._lineage.periods.get(source.name)
        return period.to_data() if period and self.get_current(source) else {}


class NewSourceSerializer(Sent):
    file = serializers.FileField(help_text="PDF, Word, HTML, Markdown or text.")
    name = optional_text(200, "By default, it is made from the file's.")


class SourceFilters(serializers.Serializer):
    name = text_filter()


class Sources(TokenView, generics.ListAPIView):
    """Every revision of every source, the oldest first."""

    serializer_class, filters = SourceSerializer, SourceFilters
    writing_needs, parser_classes = "propose", [MultiPartParser]

    def get_queryset(self) -> QuerySet:
        revisions = self.member.oracle.source_revisions.defer(*BULKY).select_related("added_by")
        return revisions.filter(**self.lookups(name="name")).order_by("pk")

    @extend_schema(request=NewSourceSerializer, responses={201: SourceSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Add a source. Nothing rests on it yet, so it needs no review."""
        sent = self.sent(NewSourceSerializer)
        name = sent["name"] or slugify(PurePosixPath(sent["file"].name).stem) or "source"
        return self.reply(add_source(self.member, name, *read_document(sent["file"])), 201)


class SourceView(TokenView):
    def get_object(self) -> SourceRevision:
        return source_or_404(self.member, self.kwargs["source_id"])


class OneSource(SourceView, generics.RetrieveAPIView):
    """One revision of a source."""

    serializer_class = SourceSerializer


class TextSerializer(Shown):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    length = serializers.IntegerField(help_text="Of the whole text.")
    text = serializers.CharField(allow_blank=True)
    blocks = serializers.ListField(
        child=serializers.DictField(),
        help_text="The `kind`, `start` and `end` of each heading, paragraph or row.",
    )
    notices = serializers.ListField(child=serializers.CharField(), help_text="What could not be read from the file.")


class SpanFilters(serializers.Serializer):
    start = whole_number("In code points. By default, the start of the text.", default=0)
    end = whole_number("By default, the end of the text.", required=False)


class Text(SourceView):
    serializer_class, filters = TextSerializer, SpanFilters

    def get(self, request: Request, **route: Any) -> Response:
        """Its text, as it was extracted when the file arrived."""
        document = self.get_object().document
        end = min(self.query.get("end", len(document.text)), len(document.text))
        start = min(self.query["start"], end)
        blocks = [block.to_data() for block in document.blocks if block.start < end and start < block.end]
        place = {"start": start, "end": end, "length": len(document.text)}
        return self.reply(place | {"text": document.text[start:end], "blocks": blocks, "notices": document.notices})


class Original(SourceView, FileView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, **route: Any) -> HttpResponse:
        """The file as it was uploaded. Of a source that came in a release, only the extracted text is kept."""
        source = self.get_object()
        return download(bytes(source.original), source.filename)


class CitedSerializer(PassageSerializer):
    records = serializers.ListField(child=serializers.CharField(), help_text="The ids of the first that cite it.")
    others = serializers.IntegerField(help_text="How many more do, counted up to about 1,000.")


class Cited(SourceView, generics.ListAPIView):
    """The passages that records cite, in order. Those of a case that is hidden are left out."""

    serializer_class = CitedSerializer

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        citations = Citations(self.member, source := self.get_object())
        rows = [
            passage_data(source, each.excerpt.start, each.excerpt.end)
            | {"records": [record.key for record in each.records], "others": each.others}
            for each in citations.of(list(self.paginate_queryset(citations.spans) or []))
        ]
        return self.get_paginated_response(rows)


class Uncited(SourceView, generics.ListAPIView):
    """The sentences that no approved record cites, less those that a reviewer found no requirement in."""

    serializer_class = PassageSerializer

    def list(self, request: Request, *args: Any, **route: Any) -> Response:
        spans = self.paginate_queryset(coverage_of(self.member, source := self.get_object()).uncited) or []
        return self.get_paginated_response([passage_data(source, *span) for span in spans])
