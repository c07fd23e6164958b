"""The sentence that a dashboard leads with. Whatever is not known counts against being ready."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import format_html, format_html_join

from oracle_review.audit.presenting import measures_of
from oracle_review.dashboards.figures import Dashboard
from oracle_review.web.figures import Figure
from rules.wording import counted


class Words(NamedTuple):
    text: str
    url: str = ""
    is_figure: bool = False

    @property
    def html(self) -> str:
        if self.is_figure:
            return Figure("", 0, self.url).linked(self.text)
        return format_html('<a href="{}">{}</a>', self.url, self.text) if self.url else format_html("{}", self.text)


Clause = Sequence[Words]
# The verb for one, and for several.
_CANDIDATES = {
    "incomplete": ("has an incomplete verdict", "have incomplete verdicts"),
    "unrun": ("has no verdict on what is approved now", "have no verdict on what is approved now"),
    "running": ("is being checked", "are being checked"),
}
# How one oracle's own dashboard says it, and then the verbs for one and for several among others.
_LACKS = {
    "empty": ("nothing is approved to check against", "has nothing approved", "have nothing approved"),
    "gaps": (
        "the records do not account for all the gold data",
        "has gold data unaccounted for",
        "have gold data unaccounted for",
    ),
    "untried": ("no candidate has been checked", "has no candidate", "have no candidate"),
    "changing": ("a change to a source is still being applied", "is taking in a revision", "are taking in revisions"),
    "contradictory": ("", "was found to contradict itself", "were found to contradict themselves"),
    "unaudited": (
        "what is approved now has not been fully audited for contradictions",
        "has not been fully audited as it stands",
        "have not been fully audited as they stand",
    ),
}


@dataclass(frozen=True)
class Readiness:
    is_ready: bool
    clauses: Sequence[Clause]

    @property
    def _words(self) -> list[Words]:
        words = [each for clause in self.clauses for each in (Words(", "), *clause)]
        return [*words[1:], Words(".")]

    @property
    def verdict(self) -> str:
        return "Ready" if self.is_ready else "Not ready"

    @property
    def sentence(self) -> str:
        return f"{self.verdict}: {''.join(each.text for each in self._words)}"

    @property
    def html(self) -> str:
        """What follows the verdict."""
        return format_html_join("", "{}", ((each.html,) for each in self._words))


def _number(figure: Figure, noun: str) -> Words:
    return Words(f"one {noun}" if figure.count == 1 else counted(figure.count or 0, noun), figure.url, True)


def _saying(figure: Figure, noun: str, one: str, several: str) -> list[Words]:
    return [_number(figure, noun), Words(f" {one if figure.count == 1 else several}")] if figure.count else []


def _failing(board: Dashboard) -> Clause:
    """One that cannot be loaded fails, though it fails no record."""
    clause = _saying(board.figure("candidates", "fail"), "candidate", "fails", "fail")
    failed = [_number(figure, kind) for kind, figure in board.figures("failed").items() if figure.count]
    for at, words in enumerate(failed):
        clause += [Words(" " if at == 0 else " and " if at == len(failed) - 1 else ", "), words]
    return clause


def _lacking(board: Dashboard, key: str) -> Clause:
    figure, (own, *verbs) = board.figure("oracles", key), _LACKS[key]
    if board.across or not figure.count:
        return _saying(figure, "oracle", *verbs)
    if own:
        return [Words(own, board.selections("oracles")[key][0].read(slice(1))[0].url)]
    audit = board.oracles[0].audit
    assert audit is not None
    found = Figure("", audit.result.summary["contradictions"], audit.oracle.url("audit-contradictions", audit.number))
    return [Words("the last audit found "), _number(found, "contradiction")]


def _stale(cause: Figure) -> Clause:
    """A cause's label starts with a verb, as in "Predate revision 2"."""
    verb, _, rest = cause.label.partition(" ")
    return _saying(cause, "approval", f"{verb.lower()}s {rest}", f"{verb.lower()} {rest}")


def _objections(board: Dashboard) -> Iterator[Clause]:
    yield from (_lacking(board, key) for key in ("contradictory", "changing", "empty", "gaps", "untried"))
    yield _failing(board)
    yield from (_saying(board.figure("candidates", key), "candidate", *verbs) for key, verbs in _CANDIDATES.items())
    yield _saying(board.questions["open"], "question", "is open", "are open")
    causes = [figure for figure in board.figures("stale-by-cause").values() if figure.count]
    stale, disputed = board.figure("stale"), board.figure("disputed")
    is_brief = len(causes) in (1, 2)
    yield from map(_stale, causes) if is_brief else [_saying(stale, "approval", "is stale", "are stale")]
    yield _saying(disputed, "record", "is disputed", "are disputed")
    noun = "other record" if stale.count or disputed.count else "record"
    yield _saying(board.figure("review", "other"), noun, "awaits review", "await review")
    yield _saying(board.figure("triage", "splits"), "split", "needs an answer", "need an answer")


def _caveat(board: Dashboard) -> Clause:
    """Ready is not flawless."""
    mistakes = measures_of(None if board.across else board.oracles[0].audit)["mistakes"]
    if mistakes.count is None or mistakes.count == mistakes.of:
        return []
    return [Words("though only "), Words(f"{mistakes.text} planted mistakes", mistakes.url, True), Words(" are caught")]


def readiness_of(board: Dashboard) -> Readiness:
    """An audit is asked for last, since each change would put an earlier one out of date."""
    if not board.oracles:
        return Readiness(False, [[Words("you belong to no oracle")]])
    if objections := list(filter(None, _objections(board))) or list(filter(None, [_lacking(board, "unaudited")])):
        return Readiness(False, objections)
    passing = _saying(board.figure("candidates", "pass"), "candidate", "passes", "pass")
    return Readiness(True, list(filter(None, [passing, [Words("nothing is unresolved")], _caveat(board)])))
