"""How often reviewers agree. Only a first answer that was given blind counts, whatever was said or undone later."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from oracle_review.oracles.access import Member
from oracle_review.records.held_back import open_to
from oracle_review.records.reading import context_of
from oracle_review.review.models import Review, Verdict


class _Answer(NamedTuple):
    proposal: int
    verdict: str
    value: str


@dataclass(frozen=True)
class Agreement:
    who: str
    agreed: int
    of: int
    kappa: str = ""

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.agreed // self.of


def kappa(pairs: list[tuple[str, str]]) -> str:
    """Cohen's, with what a reader must know to trust it."""
    first, second = Counter(one for one, _ in pairs), Counter(other for _, other in pairs)
    chance = sum(first[value] * second[value] for value in first) / len(pairs) ** 2
    if chance == 1:
        return "Undefined: both always gave the one answer"
    observed = sum(one == other for one, other in pairs) / len(pairs)
    skewed = ", but nearly all answers are the same one, which makes it low" if chance > 0.8 and observed < 1 else ""
    return f"{(observed - chance) / (1 - chance):.2f}{skewed}"


def _first_answers(member: Member) -> dict[str, dict[int, _Answer]]:
    reviews = Review.objects.filter(open_to(member, "proposal__record"), proposal__record__oracle=member.oracle)
    rows = reviews.filter(blind=True).exclude(answer="").order_by("pk")
    answers: dict[str, dict[int, _Answer]] = defaultdict(dict)
    for name, record, proposal, verdict, value in rows.values_list(
        "reviewer__username", "proposal__record", "proposal", "verdict", "answer"
    ):
        answers[name].setdefault(record, _Answer(proposal, verdict, value))
    return dict(sorted(answers.items()))


def _agree(one: _Answer, other: _Answer, *, loosely: bool) -> bool:
    """Two amounts that both met the same expectation agree, though they may differ within its tolerance."""
    both_matched = one.proposal == other.proposal and Verdict.DIFFERED not in (one.verdict, other.verdict)
    return (loosely and both_matched) or one.value == other.value


def agreement_in(member: Member) -> tuple[list[Agreement], list[Agreement]]:
    """Between each pair of reviewers, and of each with the answers that were proposed."""
    answers = _first_answers(member)
    outputs = context_of(member.oracle).rulebook.contract.outputs.values() if answers else ()
    has_categories = all(spec.optional or spec.type in ("boolean", "choice") for spec in outputs)
    has_amounts = any(spec.type == "number" and not spec.optional for spec in outputs)
    between, with_proposed = [], []
    for one, other in combinations(answers, 2):
        if shared := [(answers[one][case], answers[other][case]) for case in answers[one].keys() & answers[other]]:
            values = [(first.value, second.value) for first, second in shared]
            statistic = kappa(values) if has_categories else "Not given for amounts, dates or text"
            between.append(
                Agreement(
                    f"{one} and {other}",
                    sum(_agree(*pair, loosely=has_amounts) for pair in shared),
                    len(shared),
                    statistic,
                )
            )
    for name, given in answers.items():
        verdicts = Counter(answer.verdict for answer in given.values())
        if compared := verdicts[Verdict.MATCHED] + verdicts[Verdict.DIFFERED]:
            with_proposed.append(Agreement(name, verdicts[Verdict.MATCHED], compared))
    return between, with_proposed
