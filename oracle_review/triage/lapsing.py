"""A verdict lapses when what it judged changes."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from oracle_review.records.models import Passage
from oracle_review.triage.models import Blame, Verdict

_ON_THE_SOURCE = (Blame.SOURCE, Blame.ERRATUM)
_LATER = "source__oracle__source_revisions__"


def _lapses() -> dict[str, Q]:
    """Each cause in words, with the condition on a verdict. The first that fits is the one that a page gives."""
    is_other = ~Q(judged=F("finding__digest"))
    revised = Passage.objects.filter(
        revision=OuterRef("finding__approval__revision"),
        **{
            f"{_LATER}name": F("source__name"),
            f"{_LATER}number__gt": F("source__number"),
            f"{_LATER}adoptions__created__gt": OuterRef("created"),
        },
    )
    return {
        "the record or the program's answer has changed": is_other & Q(revision=None, finding__record__isnull=False),
        "the program's answer has changed": is_other
        & (Q(revision=None) | Q(revision=F("finding__approval__revision"))),
        "the record has changed": is_other,
        "the finding was fixed, and has come back": Q(created__lt=F("finding__came_back")),
        "the source has a new revision": Q(Exists(revised), blame__in=_ON_THE_SOURCE),
        "its correction no longer awaits review": Q(blame=Blame.ORACLE, proposed__pending=None),
        "its question has closed": Q(blame=Blame.SOURCE, proposed__pending=None, proposed__approval=None),
    }


def holding() -> QuerySet[Verdict]:
    """At most one for each finding."""
    later = Verdict.objects.filter(finding=OuterRef("finding"), pk__gt=OuterRef("pk"))
    return Verdict.objects.filter(~Exists(later), *(~lapse for lapse in _lapses().values()))


def why_lapsed(verdict: Verdict) -> str:
    """Of a finding's latest. Nothing, while it holds."""
    same = Verdict.objects.filter(pk=verdict.pk)
    return next((words for words, lapse in _lapses().items() if same.filter(lapse).exists()), "")
