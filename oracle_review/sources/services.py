from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import renew_stamp
from oracle_review.sources.models import BULKY, PrintedPage, SourceRevision
from rules.canonical import canonical
from rules.documents.document import Document
from rules.errors import InputError, quoted, within
from rules.oracle.record_reader import read_id


def sources_of(oracle: Oracle) -> dict[str, SourceRevision]:
    revisions = oracle.source_revisions.defer(*BULKY).order_by("pk")
    return {revision.name: revision for revision in revisions}


def add_source(member: Member, name: str, document: Document, original: bytes) -> SourceRevision:
    """A new source changes what no record rests on, so it needs no review."""
    with within("name"):
        name = read_id(name)
    with member.acting("propose") as log:
        if member.oracle.source_revisions.filter(name=name).exists():
            raise InputError(f"a source is already named {quoted(name)}; choose another name", "name")
        log.note("added the source", name, digest=document.digest)
        renew_stamp(member.oracle.pk)
        source = SourceRevision.objects.create(
            oracle=member.oracle,
            name=name,
            filename=document.filename,
            original=original,
            text=document.text,
            blocks=canonical([block.to_data() for block in document.blocks]),
            pages=canonical(document.pages),
            notices=canonical(document.notices),
            digest=document.digest,
            added_by=member.user,
        )
        pages = (PrintedPage(source=source, number=at, boxes=boxes) for at, boxes in enumerate(document.boxes, 1))
        PrintedPage.objects.bulk_create(pages, batch_size=100)
        return source
