"""A run's evidence report: one page that needs nothing else, whatever the size of the oracle."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

from oracle_review.evidence.auditing import audit_section
from oracle_review.evidence.frozen import Frozen
from oracle_review.evidence.listing import BASES, approval_words, listed_definitions, listed_records, origin_words, says
from oracle_review.evidence.manner import Manner
from oracle_review.evidence.tallies import HOWS, Tallies, tally
from oracle_review.history.models import Chain
from oracle_review.oracles.access import Member
from oracle_review.releases.snapshots import edition
from oracle_review.runs.models import Run
from oracle_review.runs.reports import hidden_keys
from oracle_review.web.refusals import require
from rules.language.words import condition_words, field_words
from rules.oracle.records import CHECKED_KINDS
from rules.oracle.rulebook import Rulebook

MOST_NAMED = 50
WITHDRAWN = (
    "What this run was checked against held something that has since been redacted, so it can no longer be shown. "
    "Run the candidate again."
)


@dataclass(frozen=True)
class Document:
    filename: str
    content: bytes
    policy: str  # The Content-Security-Policy that it needs.


@dataclass(frozen=True)
class Some:
    """The start of a list, and how much is left out."""

    items: Sequence[Any]
    total: int

    @classmethod
    def of(cls, items: Sequence[Any]) -> "Some":
        return cls(items[:MOST_NAMED], len(items))

    @property
    def others(self) -> int:
        return self.total - len(self.items)


def why_no_evidence(run: Run) -> str:
    if run.snapshot.withdrawn:
        return WITHDRAWN
    if not run.verdict:
        return (
            "This run has not finished yet."
            if run.job.is_active
            else "This run gave no verdict, and so is no evidence."
        )
    return ""


def evidence_report(member: Member, run: Run, request: HttpRequest | None = None) -> Document:
    """As this person may see it, noting what they saw. With a `request`, it has links and buttons for the app."""
    require(why_no_evidence(run))
    style = render_to_string("evidence/report.css", {"run": run})
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'self'"
    context = _context(member, run)
    context.update(style=style, content_policy=policy, in_app=request is not None)
    for part in ("listed", "definitions"):
        records = member.oracle.records.filter(key__in=[each.id for each in context[part]] if request else [])
        links = dict(records.values_list("key", "pk"))
        context[part] = [(each, links.get(each.id)) for each in context[part]]
    page = render_to_string("evidence/report.html", context, request)
    return Document(f"{member.oracle.slug}-run-{run.number}-evidence.html", page.encode(), policy)


def _context(member: Member, run: Run) -> dict[str, Any]:
    frozen, head, standing = Frozen(run), run.result.head, run.snapshot.standing
    [outcome] = head["candidates"]
    manner = Manner(run)
    tallies, listed = tally(run, manner), listed_records(member, frozen, manner)
    unlisted = Counter({name: tallies.total[name] for name in ("failed", "unchecked", "passed")})
    unlisted -= Counter(each.entry["outcome"] for each in listed)
    definitions = listed_definitions(frozen, manner)
    releases = member.oracle.releases.filter(snapshot__hash=run.snapshot.hash, snapshot__withdrawn=None)
    return {
        "oracle": member.oracle,
        "title": frozen.bare.title,
        "member": member,
        "now": timezone.now(),
        "run": run,
        "head": head,
        "outcome": outcome,
        "load_error": next((each["message"] for each in outcome["findings"] if each["record"] is None), ""),
        "outdated": run.snapshot.edition != edition(member.oracle),
        "releases": Some.of(list(releases.order_by("sequence").values_list("sequence", flat=True))),
        "chain": Chain.objects.get(key=str(member.oracle.pk)),
        "is_demo": settings.DEMO,
        "standing": standing,
        "contract_approvals": list(map(approval_words, standing.contract_approvals)),
        "samples": Some.of(list(standing.samples.items())),
        "listed": listed,
        "unlisted": list(unlisted.items()),
        "hidden": sum(each.is_hidden for each in listed),
        "definitions": definitions,
        "other_definitions": len(frozen.bare.records) - len(definitions),
        "mistakes": audit_section(member, run, frozen.rulebook.contract),
        **_meanings(frozen.rulebook),
        **_counts(frozen, tallies),
        **_unresolved(member, frozen),
    }


def _counts(frozen: Frozen, tallies: Tallies) -> dict[str, Any]:
    origins = [(origin_words(*origin), count) for origin, count in tallies.origins.most_common()]
    approvers = sorted(tallies.approvers.items(), key=lambda entry: -entry[1].total())
    periods = frozen.rulebook.periods
    return {
        "tallies": tallies,
        "total": _plain(tallies.total),
        "kinds": [(kind, _plain(tallies.kinds[kind])) for kind in CHECKED_KINDS if kind in tallies.kinds],
        "origins": Some.of(origins),
        "from_candidates": sum(count for (kind, _), count in tallies.origins.items() if kind == "candidate"),
        "bases": [(words, tallies.bases[basis]) for basis, words in BASES.items()],
        "approvers": Some.of([(name, [counts[how] for how in HOWS]) for name, counts in approvers]),
        "carried": Some.of(tallies.carried.most_common()),
        "sources": Some.of(
            [
                (source, tallies.citing[name], periods[name].words() if name in periods else "", name != source.name)
                for name, source in frozen.sources.items()
            ]
        ),
    }


def _meanings(rulebook: Rulebook) -> dict[str, Any]:
    contract = rulebook.contract
    fields = [
        (spec.title(name), name in contract.outputs, field_words(spec), spec.meaning)
        for name, spec in contract.fields.items()
    ]
    accepts = condition_words(contract.accepts, rulebook.scope) if contract.accepts else []
    return {"fields": Some.of(fields), "accepts": " and ".join(accepts)}


def _plain(counts: Counter[str]) -> dict[str, int]:
    return {name: counts[name] for name in ("records", "passed", "failed", "unchecked", "checked")}


def _unresolved(member: Member, frozen: Frozen) -> dict[str, Any]:
    head, standing = frozen.run.result.head, frozen.run.snapshot.standing
    regions = {name: Some.of([each["id"] for each in head[name]]) for name in ("questions", "unspecified")}
    records = frozen.records({key for some in regions.values() for key in some.items})
    suspensions = Some.of(standing.suspensions)
    hidden = hidden_keys(member, {mention.id for mention in suspensions.items})
    reasons = [(mention.id, "" if mention.id in hidden else mention.text) for mention in suspensions.items]
    return {
        **{
            name: Some([(records[key], says(records[key], frozen.rulebook)) for key in some.items], some.total)
            for name, some in regions.items()
        },
        "stale": Some.of(standing.stale),
        "disputed": Some.of(standing.disputed),
        "suspensions": Some(reasons, suspensions.total),
        "awaiting": Some.of([mention.id for mention in standing.awaiting_review if mention.id not in frozen.stale]),
    }
