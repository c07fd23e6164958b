from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from oracle_review.exports.subjects import subject_of
from oracle_review.history.services import writing
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records import gate
from oracle_review.releases.models import Release, Snapshot
from oracle_review.releases.services import why_not_hand_over, why_nothing_to_check
from oracle_review.releases.snapshots import take_snapshot
from oracle_review.web.refusals import require
from rules.errors import InputError
from rules.exchange.destinations import zip_pieces
from rules.exchange.export import Export, Settings
from rules.exchange.formats import find_format


def why_not_export(oracle: Oracle, release: Release | None) -> str:
    if release:
        return why_not_hand_over(release)
    return why_nothing_to_check(oracle) and "No case, assertion or relation has been approved yet."


def _approved_now(member: Member, name: str) -> Snapshot:
    with writing(member.oracle.pk, member.name) as log:
        require(why_not_export(member.oracle, None))
        snapshot = take_snapshot(member.oracle)
        log.note("exported what is approved as", name, hash=snapshot.hash)
        return snapshot


def download(
    member: Member,
    format_name: str,
    release: Release | None = None,
    *,
    seed: int = 0,
    period: str = "",
    labels: bool = False,
    bare: bool = False,
) -> StreamingHttpResponse:
    """A zip of the folder that `export` writes, or with `bare` its main file. With no release, of what is approved."""
    kind = find_format(format_name)
    if bare and not kind.main:
        raise InputError(f"{kind.name} has several files, and comes only as a zip")
    require(why_not_export(member.oracle, release))
    snapshot = release.snapshot if release else _approved_now(member, kind.name)
    # Before anything is made of it, since even a refusal can tell of an answer.
    gate.hand_over(member, lambda: snapshot.approval_ids)
    contents = Export(subject_of(snapshot, release), kind, Settings(seed, period, labels)).contents
    stem = f"{member.oracle.slug}-{release.sequence if release else 'approved'}"
    if bare:
        pieces, name, media_type = iter(next(iter(contents.values()))), stem + kind.main, kind.media_type
    else:
        pieces, name, media_type = zip_pieces(contents), f"{stem}-{kind.name}.zip", "application/zip"
    disposition = content_disposition_header(True, name) or "attachment"
    return StreamingHttpResponse(pieces, content_type=media_type, headers={"Content-Disposition": disposition})
