"""The one error that bad input raises. It lists every problem, each with its place."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

MAX_PROBLEMS = 200
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MOST_SUGGESTED_FROM = 5000


def _spelt_out(text: str) -> str:
    return UNSTORABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@dataclass(frozen=True)
class Problem:
    cause: str
    place: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """A problem may quote the very character that cannot be stored, and is itself stored and printed."""
        if UNSTORABLE.search("".join((self.cause, *self.place))):
            object.__setattr__(self, "cause", _spelt_out(self.cause))
            object.__setattr__(self, "place", tuple(map(_spelt_out, self.place)))

    def inside(self, *outer: str) -> "Problem":
        return Problem(self.cause, outer + self.place)

    def __str__(self) -> str:
        return f"{', '.join(self.place)}: {self.cause}" if self.place else self.cause


class InputError(Exception):
    """A file, form or argument cannot be used as it stands."""

    def __init__(self, cause: str | Iterable[Problem], *place: str) -> None:
        self.problems = [Problem(cause, place)] if isinstance(cause, str) else list(cause)
        super().__init__("\n".join(map(str, self.problems)))


@contextmanager
def within(*place: str) -> Iterator[None]:
    """Say where any problem raised inside lies."""
    try:
        yield
    except InputError as error:
        raise InputError(problem.inside(*place) for problem in error.problems) from None


class Problems:
    """Gathers problems, so that a person can fix them all in one go."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, cause: str, *place: str) -> None:
        self.extend([Problem(cause, place)])

    def extend(self, problems: Iterable[Problem]) -> None:
        self.found.extend(problems)
        if len(self.found) > MAX_PROBLEMS:
            raise InputError([*self.found[:MAX_PROBLEMS], Problem(f"stopped after {MAX_PROBLEMS} problems")])

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.extend(problem.inside(*place) for problem in error.problems)

    def raise_any(self) -> None:
        if self.found:
            raise InputError(self.found)


def shorten(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(value: object) -> str:
    return f"“{shorten(str(value))}”"


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about a name that is not among `known`."""
    names = list(islice(known, _MOST_SUGGESTED_FROM))
    if nearest := get_close_matches(word[:100], names, n=1):
        return f"; did you mean {quoted(nearest[0])}?"
    return f"; expected one of: {shorten(', '.join(names), 200)}" if names else ""
