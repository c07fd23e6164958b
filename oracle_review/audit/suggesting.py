"""Asking for the cases that are most worth an answer, and putting them to reviewers."""

from collections.abc import Sequence
from contextlib import ExitStack

from django.db.models import QuerySet

from oracle_review.audit.marks import no_requirement
from oracle_review.audit.models import Suggested, Suggesting
from oracle_review.candidates.models import Version
from oracle_review.candidates.services import prepared, why_not_run
from oracle_review.comparisons.standing import live_cases
from oracle_review.history.services import next_number, writing
from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.records.reading import case_inputs, context_of
from oracle_review.records.revisions import inputs_of
from oracle_review.records.services import revise
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.review.suggested import suggester
from oracle_review.web.refusals import require
from rules.audit.suggesting.suggest import suggest
from rules.contract.values import Values, values_to_data
from rules.errors import InputError
from rules.oracle.rulebook import Rulebook

SUGGEST_TASK = "suggest_cases"
USUAL_COUNT, MAX_COUNT, MAX_CANDIDATES = 5, 50, 10
USUAL_CANDIDATES = 3
MOST_SKIPPED = 2000  # The newest. A suggestion that repeats an older proposal is dropped when it is stored.
CONTRACT_CHANGED = "The contract changed meanwhile. Ask for suggestions again."


def suggestings_of(oracle: Oracle) -> QuerySet[Suggesting]:
    return oracle.suggestings.select_related("job", "started_by").order_by("-number")


def waiting_suggestions(oracle: Oracle) -> QuerySet[Suggested]:
    waiting = {"revision__record__pending__isnull": False, "revision__record__approval": None}
    return Suggested.objects.filter(suggesting__oracle=oracle, **waiting)


def usual_versions(oracle: Oracle) -> list[Version]:
    """The latest of each of the newest candidates, where it can run."""
    newest = (each.latest_version() for each in oracle.candidates.order_by("-pk")[:USUAL_CANDIDATES])
    return [version for version in newest if not why_not_run(version)]


def versions_of(asked: Suggesting) -> QuerySet[Version]:
    return Version.objects.filter(pk__in=asked.version_ids).order_by("pk")


def start_suggesting(member: Member, versions: Sequence[Version] = (), count: int = USUAL_COUNT) -> Suggesting:
    """Asking twice for what is under way gives that."""
    oracle, ids = member.oracle, sorted({version.pk for version in versions})
    with member.acting("propose") as log:
        if not 1 <= count <= MAX_COUNT:
            raise InputError(f"ask for 1 to {MAX_COUNT} cases", "count")
        if len(ids) > MAX_CANDIDATES:
            raise InputError(f"choose at most {MAX_CANDIDATES} candidates", "candidates")
        for version in versions:
            require(why_not_run(version))
        snapshot = take_snapshot(oracle)
        for under_way in oracle.suggestings.filter(snapshot=snapshot, count=count, job__status__in=Job.ACTIVE):
            if under_way.version_ids == ids:
                return under_way
        asked = oracle.suggestings.create(
            number=next_number(oracle.suggestings.all()),
            snapshot=snapshot,
            version_ids=ids,
            count=count,
            job=jobs.enqueue(SUGGEST_TASK),
            started_by=member.user,
        )
        log.note("asked for suggestions", str(asked.number), count=count)
        return asked


def _awaiting(oracle: Oracle, rulebook: Rulebook) -> list[Values]:
    proposed = oracle.records.filter(kind="case", pending__isnull=False, approval=None).order_by("-pk")
    contents = proposed.values_list("pk", "pending__revision__content")[:MOST_SKIPPED]
    return list(case_inputs(rulebook, contents, with_refused=False).values())


def _free_key(oracle: Oracle) -> str:
    number = Suggested.objects.filter(suggesting__oracle=oracle).count() + 1
    while oracle.records.filter(key=f"suggested-{number}").exists():
        number += 1
    return f"suggested-{number}"


def _refuse(warning: str) -> None:
    """Reviewers' time is not spent on cases that were chosen by a candidate which cannot run."""
    raise InputError(f"{warning}. Ask again without it")


def perform_suggesting(lease: jobs.Lease) -> None:
    asked = Suggesting.objects.select_related("oracle").get(job=lease.job)
    oracle, frozen = asked.oracle, thaw(asked.snapshot)
    with ExitStack() as stack:
        candidates = [stack.enter_context(prepared(version)) for version in versions_of(asked)]
        skip, marked = _awaiting(oracle, frozen.rulebook), no_requirement(oracle, frozen.sources)
        found = suggest(
            frozen,
            candidates,
            count=asked.count,
            skip=skip,
            no_requirement=marked,
            progress=lease.progress,
            warn=_refuse,
        )
    author = suggester()
    with writing(oracle.pk, "a worker") as log, lease.finishing():
        require("" if context_of(oracle).contract.pk == asked.snapshot.contract_id else CONTRACT_CHANGED)
        for each in found:
            given = values_to_data(frozen.contract.inputs, each.given)
            if not live_cases().filter(inputs=inputs_of(oracle.pk, given)).exists():
                record = oracle.records.create(key=_free_key(oracle), kind="case")
                proposal = revise(log, record, {"id": record.key, "kind": "case", "given": given}, author, each.why)
                asked.cases.create(revision=proposal.revision, why=each.why)
        log.note("finished suggestions", str(asked.number), count=asked.cases.count())
