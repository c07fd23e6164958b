"""Verdicts on findings. None takes a record out of force, or closes a finding."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from oracle_review.comparisons.models import Result, Split
from oracle_review.comparisons.standing import needs_an_answer
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.runs.models import Finding
from oracle_review.triage.lapsing import holding, why_lapsed
from oracle_review.triage.models import Blame, Verdict
from oracle_review.web.refusals import Refused, require
from rules import shapes


def findings_for(member: Member) -> QuerySet[Finding]:
    return Finding.of(member.oracle, with_held_back=member.sees_held_back)


def with_blame(findings: QuerySet[Finding]) -> QuerySet[Finding]:
    """Each with the `blame` of the verdict that still holds, if any."""
    return findings.annotate(blame=Subquery(holding().filter(finding=OuterRef("pk")).values("blame")))


def untriaged(oracle: Oracle, *, with_held_back: bool = False) -> QuerySet[Finding]:
    return Finding.of(oracle, with_held_back=with_held_back).filter(
        ~Exists(holding().filter(finding=OuterRef("pk"))), status=Finding.Status.OPEN
    )


def untriaged_count(oracle: Oracle, *, with_held_back: bool = False) -> int:
    """Of findings and splits. Every page asks, so the cheap questions come first."""
    findings = Finding.of(oracle, with_held_back=with_held_back).filter(status=Finding.Status.OPEN)
    count = findings.count()
    if count and Verdict.objects.filter(finding__in=findings).exists():
        count -= holding().filter(finding__in=findings).count()
    splits = Split.objects.filter(oracle=oracle, status=Split.Status.OPEN, decided_by="")
    return count + (splits.filter(needs_an_answer()).count() if splits.exists() else 0)


class Untriaged(NamedTuple):
    is_split: bool
    pk: int
    since: datetime
    owner: str | None


def backlog_of(oracle: Oracle, *, with_held_back: bool = False) -> list[Untriaged]:
    """What `untriaged_count` counts, oldest first. A finding that came back has waited only since then."""
    owner = "thread__owner__username"
    findings = untriaged(oracle, with_held_back=with_held_back).values_list(
        "pk", Coalesce("came_back", "first_run__created"), owner
    )
    found, splits = [Untriaged(False, *row) for row in findings], oracle.splits.filter(status=Split.Status.OPEN)
    if splits.exists():
        reports = Result.objects.filter(comparison__oracle=oracle).order_by("-pk").values_list("created", "split_ids")
        first_seen = {pk: created for created, ids in reports for pk in ids}
        rows = splits.filter(needs_an_answer()).values_list("pk", "comparison__created", owner)
        found += [Untriaged(True, pk, first_seen.get(pk, latest), name) for pk, latest, name in rows]
    return sorted(found, key=lambda each: (each.since, each.pk))


def why_not_blame_the_source(finding: Finding) -> str:
    is_cited = finding.approval is not None and finding.approval.revision.passages.exists()
    return "" if is_cited else "This finding rests on no passage, so the source cannot be what is wrong."


def judge(
    member: Member, finding: Finding, judged: str, blame: str, note: str = "", proposed: Record | None = None
) -> None:
    """`judged` is the finding's digest as it was shown."""
    with member.acting("triage") as log:
        finding.refresh_from_db()
        if finding.digest != judged or finding.status != Finding.Status.OPEN:
            raise Refused("A later run has changed this finding. Open it again to see how it stands now.")
        require(why_not_blame_the_source(finding) if blame == Blame.ERRATUM else "")
        verdict = {
            "judged": judged,
            "revision": finding.approval and finding.approval.revision,
            "blame": blame,
            "note": shapes.prose(note),
            "proposed": proposed,
            "author": member.user,
        }
        last = finding.verdicts.order_by("pk").last()
        if last is None or any(getattr(last, name) != value for name, value in verdict.items()) or why_lapsed(last):
            finding.verdicts.create(**verdict)
            log.note("triaged finding", str(finding.pk), **({} if finding.held_back else {"blame": blame}))
