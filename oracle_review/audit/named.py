"""Mistakes that an engineer names for a candidate. Every later audit of it plants them."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db.models import QuerySet

from oracle_review.audit.models import NamedMistake, Removal
from oracle_review.candidates.models import Candidate, Version
from oracle_review.candidates.services import prepared
from oracle_review.oracles.access import Member
from oracle_review.sources.lineage import Lineage
from oracle_review.web.refusals import Refused, require
from rules import shapes
from rules.audit.mistakes import named as engine
from rules.audit.mistakes.planting import files_of
from rules.candidates import candidate as runnable
from rules.citation import read_citations
from rules.documents.passages import occurrences
from rules.errors import InputError


def mistakes_of(candidate: Candidate) -> QuerySet[NamedMistake]:
    return candidate.named_mistakes.filter(removal=None).order_by("pk")


def _fitted(row: NamedMistake, candidate: runnable.Candidate) -> engine.NamedMistake:
    """Raises unless its text stands once in the code, which can still be parsed with the change."""
    named = engine.NamedMistake(
        f"named-{row.pk}", row.description, read_citations(row.cites), None, row.old, row.new, is_optional=True
    )
    engine.as_mistakes([named], candidate, partial(files_of, candidate))
    return named


def those_that_fit(
    rows: Iterable[NamedMistake], candidate: runnable.Candidate
) -> tuple[list[engine.NamedMistake], list[NamedMistake]]:
    """And those that do not, since a later version may have lost the text to replace."""
    fitting, unfit = [], []
    for row in rows:
        try:
            fitting.append(_fitted(row, candidate))
        except InputError:
            unfit.append(row)
    return fitting, unfit


def listed(candidate: Candidate, version: Version) -> list[tuple[NamedMistake, list[str]]]:
    """Each with what has gone wrong with it since it was named."""
    rows = list(mistakes_of(candidate).select_related("author"))
    if not rows:
        return []
    documents, unfit = Lineage(candidate.oracle).documents, rows
    with suppress(InputError, Refused), prepared(version) as latest:
        unfit = those_that_fit(rows, latest)[1]
    found = []
    for row in rows:
        faults = [f"It does not fit version {version.number}, so audits leave it out."] * (row in unfit)
        if not all(
            each.source in documents and occurrences(documents[each.source], each) for each in read_citations(row.cites)
        ):
            faults.append("Its passage is no longer in the source.")
        found.append((row, faults))
    return found


def name_mistake(
    member: Member, candidate: Candidate, description: str, cites: list[Any], old: str, new: str
) -> NamedMistake:
    require(member.why_not("run"))
    if not cites:
        raise InputError("select the passage that it would misread", "cites")
    written = {"description": " ".join(shapes.prose(description).split()), "old": shapes.prose(old)}
    written["new"] = shapes.prose(new)
    if written["old"].split() == written["new"].split():
        raise InputError("this changes nothing", "new")
    row = NamedMistake(candidate=candidate, cites=cites, author=member.user, **written)
    with prepared(candidate.latest_version()) as latest:
        try:
            _fitted(row, latest)
        except InputError as error:
            problem = error.problems[0]
            raise InputError(problem.cause, "new" if problem.place[-1] == "with" else "old") from None
    with member.acting("run") as log:
        if repeat := mistakes_of(candidate).filter(**written).first():
            return repeat
        if mistakes_of(candidate).count() >= engine.MAX_NAMED:
            raise Refused(f"A candidate can have {engine.MAX_NAMED} named mistakes. Remove one first.")
        row.save()
        log.note("named a mistake for", candidate.name, mistake=row.pk)
        return row


def remove_mistake(member: Member, mistake: NamedMistake) -> None:
    with member.acting("run") as log:
        if Removal.objects.get_or_create(mistake=mistake)[1]:
            log.note("removed a named mistake of", mistake.candidate.name, mistake=mistake.pk)
