"""A snapshot as the subject of an export. Its cases stay compressed, and are read a line at a time."""

import io
import zipfile
from collections.abc import Iterator

from oracle_review.candidates.services import server_options, why_not_run_code
from oracle_review.releases.held_back import listing_of
from oracle_review.releases.models import Archive, Release, Snapshot
from oracle_review.releases.snapshots import thaw
from oracle_review.web.refusals import Refused
from rules.candidates.description import Options
from rules.exchange.export import Subject, release_words
from rules.exchange.frozen import lines_in, without_cases
from rules.oracle.files import Zip
from rules.oracle.snapshot import RECORDS


def _lines(content: bytes) -> Iterator[bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(RECORDS) as stream:
        yield from lines_in(stream)


def _reference_options() -> Options:
    if reason := why_not_run_code():
        raise Refused(f"A suite holds the answers of the oracle's reference, which is uploaded code. {reason}")
    return server_options()


def subject_of(snapshot: Snapshot, release: Release | None) -> Subject:
    content = bytes(Archive.objects.values_list("content", flat=True).get(pk=snapshot.archive_id))

    def stored() -> dict[str, bytes]:
        files = Zip(bytes(release.content) if release else content)
        return {name: files.read(name) for name in files.members}

    return Subject(
        frame=without_cases(Zip(content), _lines(content)),
        status=release_words(release.sequence, release.name) if release else "what was approved, which is no release",
        hash=lambda: snapshot.hash,
        lines=lambda: _lines(content),
        whole=lambda: thaw(snapshot),
        stored=stored,
        standing=lambda: snapshot.standing,
        references=_reference_options,
        held_back=listing_of(snapshot),
    )
