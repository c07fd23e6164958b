import json
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from django.db.models import QuerySet

from oracle_review.candidates.models import Version
from oracle_review.candidates.services import prepared, why_not_run
from oracle_review.comparisons.following import Follower, to_retry
from oracle_review.comparisons.models import Comparison, Entrant, Result
from oracle_review.history.services import next_number, writing
from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Oracle
from oracle_review.releases.snapshots import take_snapshot, thaw
from oracle_review.web.refusals import require
from rules.comparing.compare import compare
from rules.comparing.data import comparison_to_data
from rules.comparing.placing import Placer
from rules.errors import InputError

COMPARE_TASK = "compare_candidates"
MAX_ENTRANTS = 10


def comparisons_of(oracle: Oracle) -> QuerySet[Comparison]:
    related = oracle.comparisons.select_related("job", "result", "started_by").prefetch_related("entrants")
    return related.defer("result__report_text").order_by("-number")


def _names(versions: Sequence[Version]) -> list[str]:
    """A candidate's own, with the version's number wherever its latest is not simply meant."""
    times = Counter(version.candidate_id for version in versions)
    return [
        version.candidate.name
        if times[version.candidate_id] == 1 and version == version.candidate.latest_version()
        else f"{version.candidate.name}@{version.number}"
        for version in versions
    ]


def start_comparison(
    member: Member, versions: Sequence[Version], seed: int = 0, names: Sequence[str] = ()
) -> Comparison:
    """Against whatever is approved at this moment. Asking twice for one that is under way gives that one."""
    oracle, names = member.oracle, list(names or _names(versions))
    with member.acting("run") as log:
        if not 2 <= len(versions) <= MAX_ENTRANTS:
            raise InputError(f"choose from 2 to {MAX_ENTRANTS} candidates or versions to compare")
        if len(set(versions)) < len(versions) or len(set(names)) < len(names):
            raise InputError("one version or name is given twice; each can take part once")
        for version in versions:
            require(why_not_run(version))
        snapshot = take_snapshot(oracle)
        entrants = [(version.pk, name) for version, name in zip(versions, names, strict=True)]
        for under_way in oracle.comparisons.filter(snapshot=snapshot, seed=seed, job__status__in=Job.ACTIVE):
            if list(under_way.entrants.values_list("version", "name")) == entrants:
                return under_way
        number = next_number(oracle.comparisons.all())
        comparison = oracle.comparisons.create(
            number=number,
            snapshot=snapshot,
            contract_id=snapshot.contract_id,
            seed=seed,
            job=jobs.enqueue(COMPARE_TASK),
            started_by=member.user,
        )
        Entrant.objects.bulk_create(Entrant(comparison=comparison, version_id=pk, name=name) for pk, name in entrants)
        digests = [version.digest for version in versions]
        log.note("started comparison", str(number), candidates=digests, oracle=snapshot.hash)
        return comparison


def cancel_comparison(member: Member, comparison: Comparison) -> bool:
    """Whether it was still under way."""
    with member.acting("run") as log:
        if was_under_way := jobs.cancel(comparison.job):
            log.note("cancelled comparison", str(comparison.number))
        return was_under_way


def perform_comparison(lease: jobs.Lease) -> None:
    comparison = Comparison.objects.select_related("oracle", "snapshot").get(job=lease.job)
    oracle = thaw(comparison.snapshot)
    earlier = to_retry(comparison, oracle)
    with ExitStack() as stack:
        candidates = [
            replace(stack.enter_context(prepared(entrant.version)), name=entrant.name)
            for entrant in comparison.entrants.select_related("version__candidate")
        ]
        found = compare(oracle, candidates, seed=comparison.seed, retry=list(earlier.values()), progress=lease.progress)
    report, placer = comparison_to_data(found), Placer(oracle)
    with writing(comparison.oracle_id, "a worker") as log, lease.finishing():
        follower = Follower(comparison, placer, log)
        split_ids = follower.found(report["splits"])
        follower.agreed_on([pk for pk, given in earlier.items() if given in found.agreed])
        Result.objects.create(
            comparison=comparison, verdict=found.verdict, report_text=json.dumps(report), split_ids=split_ids
        )
        log.note("finished comparison", str(comparison.number), splits=len(split_ids))
