"""What a split waits for. Its case is any with the same inputs, however that came to be written."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from oracle_review.comparisons.models import Split
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import Record, Revision, Sample, Sampling
from oracle_review.records.reading import whole


def live_cases() -> QuerySet[Revision]:
    """The revisions that are in force or proposed. Filter them by `inputs`."""
    is_live = Q(record__approval__revision=F("pk")) | Q(record__pending__revision=F("pk"))
    return Revision.objects.filter(is_live, record__held_back=False)


def inputs_in_open_samples(oracle: Oracle) -> QuerySet[Revision, str]:
    """Those of the cases that were drawn, and so must be answered blind."""
    drawn = live_cases().filter(record__sampling=Sampling.DRAWN, record__batch__sample__status=Sample.Status.OPEN)
    return drawn.filter(record__oracle=oracle).values_list("inputs", flat=True)


def case_for(split: Split) -> Record | None:
    """One that is in force comes first."""
    cases = live_cases().filter(inputs=split.inputs).order_by(F("record__approval").asc(nulls_last=True), "pk")
    record_id = cases.values_list("record", flat=True).first()
    return whole(split.oracle, record_id) if record_id else None


def question_for(split: Split) -> Record | None:
    return next((question for question in (split.question, split.raised) if question and not question.ending), None)


def needs_an_answer() -> Q:
    """Of an open split: no record decides it, no case awaits review, and no question covers it."""
    is_asked = Q(question__ending="") | Q(raised__ending="")
    return Q(decided_by="") & ~is_asked & ~Q(Exists(live_cases().filter(inputs=OuterRef("inputs"))))


def under(question: Record) -> QuerySet[Split]:
    attached = Split.objects.filter(Q(question=question) | Q(raised=question), status=Split.Status.OPEN)
    return attached.select_related("oracle", "comparison__contract").order_by("rank", "pk")
