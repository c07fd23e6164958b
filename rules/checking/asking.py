"""Put the parts' inputs to a candidate, and then a sample of them again, to see whether it keeps to its answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rules.candidates.answers import Answer, are_alike
from rules.candidates.candidate import Candidate
from rules.candidates.session import Progress, Session
from rules.checking.parts import Part
from rules.oracle.contract import Contract

ASKED_AGAIN = 200  # For each part.
_SAME_PROCESS = "it gave another answer when it was asked again"
_NEW_PROCESS = "it gave another answer when it was started afresh and asked in another order"
_Sample = list[tuple[dict[str, Answer], str]]  # Each request, with the answers that it is among.


@dataclass(frozen=True)
class Replies:
    """`answers` has each part's, by request. It lacks those that were never asked, and `session` says why."""

    session: Session
    answers: list[dict[str, Answer]]
    asked_again: int


def ask_parts(
    candidate: Candidate, contract: Contract, parts: Sequence[Part], seed: int, progress: Progress | None = None
) -> Replies:
    total, answers = sum(len(part.requests) for part in parts), []
    done = 0

    def report(more: int, _: int) -> None:
        if progress:
            progress(min(done + more, total), total)

    sample: _Sample = []
    with Session(candidate, contract) as fresh:
        with Session(candidate, contract) as session:
            session.warm_up()
            fresh.warm_up()
            for part in parts:
                answers.append(dict(zip(part.requests, session.ask(part.requests, report), strict=False)))
                done += len(part.requests)
                sample += _sample(answers[-1], Random(f"{seed}:{part.span.start}"))
            if session.stopped or session.load_error:
                return Replies(session, answers, 0)
            # State that builds up shows in this process, and a wrong memory of the first input of a kind in a new one.
            _ask_again(session, Random(seed).sample(sample, len(sample)), _SAME_PROCESS, report)
        if sample:
            _ask_again(fresh, sample[::-1], _NEW_PROCESS, report)
    return Replies(session, answers, len(sample))


def _sample(answers: dict[str, Answer], random: Random) -> _Sample:
    """In the order in which they were asked. What crashed or hung has failed already, and is slow to repeat."""
    asked = list(answers)
    chosen = (asked[at] for at in sorted(random.sample(range(len(asked)), min(len(asked), ASKED_AGAIN))))
    return [(answers, request) for request in chosen if answers[request].kind in ("outputs", "refused")]


def _ask_again(session: Session, sample: _Sample, message: str, progress: Progress) -> None:
    replies = session.ask([request for _, request in sample], progress)
    for (answers, request), again in zip(sample, replies, strict=False):
        first = answers[request]
        if first.kind != "unstable" and not are_alike(first, again, session.contract.outputs):
            answers[request] = Answer("unstable", message=message, both=(first, again))
