from django.db.models import OuterRef, Q, QuerySet, Subquery

from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record
from oracle_review.runs.models import Finding
from oracle_review.triage.models import Blame, Verdict
from oracle_review.web.refusals import Refused
from rules import shapes


def with_blame(oracle: Oracle) -> QuerySet[Finding]:
    """Findings, each with the `blame` of the verdict that still holds, if any.

    Blaming the oracle holds only while the correction awaits review, and a question only until it closes.
    """
    live = (
        Q(blame=Blame.PROGRAM)
        | Q(proposed__pending__isnull=False)
        | Q(blame=Blame.SOURCE, proposed__approval__isnull=False)
    )
    holding = Verdict.objects.filter(live, finding=OuterRef("pk"), judged=OuterRef("digest")).order_by("-pk")
    return oracle.findings.annotate(
        blame=Subquery(holding.values("blame")[:1]), verdict_id=Subquery(holding.values("pk")[:1])
    )


def untriaged(oracle: Oracle) -> QuerySet[Finding]:
    return with_blame(oracle).filter(Q(blame=None), status=Finding.Status.OPEN)


def untriaged_count(oracle: Oracle) -> int:
    """Every page asks, so the cheap question comes first."""
    return (
        untriaged(oracle).count() if Finding.objects.filter(oracle=oracle, status=Finding.Status.OPEN).exists() else 0
    )


def judge(
    member: Member, finding: Finding, judged: str, blame: str, note: str = "", proposed: Record | None = None
) -> None:
    """`judged` is the finding's digest as it was shown."""
    with member.acting("triage") as log:
        finding.refresh_from_db()
        if finding.digest != judged or finding.status != Finding.Status.OPEN:
            raise Refused("A later run has changed this finding. Open it again to see how it stands now.")
        verdict = {
            "judged": judged,
            "blame": blame,
            "note": shapes.prose(note),
            "proposed": proposed,
            "author": member.user,
        }
        last = finding.verdicts.order_by("pk").last()
        if last is None or any(getattr(last, name) != value for name, value in verdict.items()):
            finding.verdicts.create(**verdict)
            log.note("triaged finding", str(finding.pk), blame=blame)
