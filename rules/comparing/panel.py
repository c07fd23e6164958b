"""The candidates, asked together. It keeps every differing input, and counts nothing that it cannot see twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.candidates.answers import Answer, are_alike, request, requests_for
from rules.candidates.session import Session
from rules.comparing.agreeing import Aspect, aspects_of
from rules.comparing.placing import Placer
from rules.contract.values import Values

CHUNK = 5000
REPEATS_ONCE_UNSTABLE = 24
Row = tuple[Answer | None, ...]  # None for a candidate that is no longer running.


@dataclass(frozen=True, slots=True, eq=False)
class Seen:
    given: Values
    answers: Row
    aspects: tuple[Aspect, ...]  # Empty where all agree.


class Panel:
    def __init__(self, sessions: Sequence[Session], placer: Placer, tick: Callable[[], None]) -> None:
        self.sessions, self.placer, self.tick = sessions, placer, tick
        self.contract, self.rulebook = placer.contract, placer.oracle.rulebook
        self.known: dict[str, Seen | None] = {}  # None where the answers tell nothing.
        self.differing: list[Seen] = []
        self.unstable: dict[int, Values] = {}  # An input for each candidate that gave it two answers.
        self.unspecified = 0
        self._agreed: set[int] = set()  # Hashes, for the many inputs of sweeps.
        self._rejected = 0

    @property
    def inputs_tried(self) -> int:
        return len(self.known) - self._rejected + len(self._agreed)

    @property
    def is_sitting(self) -> bool:
        return sum(not (session.load_error or session.stopped) for session in self.sessions) > 1

    def ask(self, points: Iterable[Values]) -> list[Seen | None]:
        """None for an input that is not accepted, or whose answers tell nothing. Each value must fit its field."""
        inputs = self.contract.inputs
        points = list(points)
        keyed = list(zip(requests_for(inputs, points), points, strict=True)) if points else []
        fresh = {key: point for key, point in keyed if key not in self.known}
        for key in [key for key, point in fresh.items() if self.contract.accepts and not self.rulebook.accepts(point)]:
            self.known[key], self._rejected = None, self._rejected + 1
            del fresh[key]
        keys = list(fresh)
        for start in range(0, len(keys), CHUNK):
            chunk = keys[start : start + CHUNK]
            self._keep([(key, fresh[key], row) for key, row in zip(chunk, self._rows(chunk), strict=False)])
        return [self.known.get(key) for key, _ in keyed]

    def sweep(
        self, rows: Iterable[tuple[int, ...]], key_of: Callable[..., str], given_of: Callable[..., Values]
    ) -> None:
        """Ask about very many inputs, of which only those that differ are built and kept."""
        rows, known, agreed, outputs = iter(rows), self.known, self._agreed, self.contract.outputs
        while self.is_sitting and (chunk := list(islice(rows, CHUNK))):
            if self.contract.accepts:
                chunk = [row for row in chunk if self.rulebook.accepts(given_of(row))]
            keyed = zip(map(key_of, chunk), chunk, strict=True)
            fresh = {key: row for key, row in keyed if key not in known and hash(key) not in agreed}
            differing = []
            for key, answers in zip(fresh, self._rows(list(fresh)), strict=False):
                if answers.count(answers[0]) == len(answers) or not aspects_of(outputs, answers):
                    agreed.add(hash(key))
                else:
                    differing.append((key, given_of(fresh[key]), answers))
            self._keep(differing)

    def ask_again(self, sample: Sequence[Seen]) -> None:
        """Catches a candidate whose answers depend on what it was asked before."""
        self._wavering([(request(self.contract.inputs, seen.given), seen.given, seen.answers) for seen in sample])

    def steady(self) -> list[Seen]:
        """The differing inputs. Those from before a candidate proved unstable are asked about as often as the rest."""
        if not self.unstable:
            return list(self.differing)
        keys = requests_for(self.contract.inputs, [seen.given for seen in self.differing])
        asked = [(key, seen.given, seen.answers) for key, seen in zip(keys, self.differing, strict=True)]
        self.known.update(dict.fromkeys(self._wavering(asked)))
        return [seen for key in keys if (seen := self.known[key])]

    def _rows(self, keys: list[str]) -> list[Row]:
        """The rows end where fewer than two candidates are still answering."""
        if not keys or not self.is_sitting:
            return []
        self.tick()
        columns = [session.ask(keys, self._on_progress) for session in self.sessions]
        count = sorted(map(len, columns))[-2]
        return list(zip(*([*column[:count], *[None] * (count - len(column))] for column in columns), strict=True))

    def _on_progress(self, done: int, total: int) -> None:
        self.tick()

    def _keep(self, asked: list[tuple[str, Values, Row]]) -> None:
        doubtful = []
        for key, given, row in asked:
            self._agreed.discard(hash(key))
            self.known[key] = seen = Seen(given, row, aspects_of(self.contract.outputs, row))
            if seen.aspects and self.placer.unspecified(given):
                self.known[key], self.unspecified = None, self.unspecified + 1
            elif seen.aspects:
                doubtful.append((key, given, row))
        wavering = self._wavering(doubtful)
        self.known.update(dict.fromkeys(wavering))
        self.differing += [kept for key, _, _ in doubtful if (kept := self.known[key])]

    def _wavering(self, asked: list[tuple[str, Values, Row]]) -> set[str]:
        """The keys that get another answer when they are asked in another order."""
        wavering: set[str] = set()
        for at, session in enumerate(self.sessions):
            left = [(key, given, answer) for key, given, row in asked if (answer := row[at]) and not _is_costly(answer)]
            for _ in range(REPEATS_ONCE_UNSTABLE):
                left = [each for each in reversed(left) if each[0] not in wavering]
                again = session.ask([key for key, _, _ in left], self._on_progress) if left else []
                for (key, given, answer), repeated in zip(left, again, strict=False):
                    if repeated.kind != "timeout" and not are_alike(answer, repeated, self.contract.outputs):
                        wavering.add(key)
                        self.unstable.setdefault(at, given)
                if at not in self.unstable:
                    break
        return wavering


def _is_costly(answer: Answer) -> bool:
    """A session allows only a few time-outs and deaths, and repeating them would use those up."""
    return answer.kind == "timeout" or (answer.kind == "error" and answer.message.startswith("its process"))
