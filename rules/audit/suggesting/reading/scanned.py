"""Code that is only scanned, so any language will do."""

import re
from functools import cached_property
from typing import NamedTuple

from rules.audit.mistakes.mistake import Edit, Mistake
from rules.audit.mistakes.planting import files_of
from rules.candidates.candidate import Candidate
from rules.checking.constants import Mention, constants_in_code, mentions_in_code
from rules.contract.values import Value

MAX_CODE, MAX_LINE = 200_000, 500  # Characters of each file, and of a line.
_DECLARATION = re.compile(r"\s*(def |function |(module\.)?exports?\b)[^;]*[:{,]\s*$")
_COMPARED = re.compile(r"\s*([<>]=?)\s*([0-9][0-9_.]*)(?!\s*[-+*/0-9_.])")


class Step(NamedTuple):
    """One line of code, or one statement that is wrapped over several."""

    names: tuple[str, ...]
    constants: tuple[Value, ...] = ()


class ScannedCode:
    def __init__(self, candidate: Candidate) -> None:
        self.candidate, self.texts = candidate, candidate.texts()

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The texts that the edits of mistakes apply to."""
        return files_of(self.candidate)

    def mentions(self) -> list[Mention]:
        return mentions_in_code(self.texts)

    def steps(self) -> list[Step]:
        return [Step(_names_in(line)) for text in self.texts.values() for line in text[:MAX_CODE].splitlines()]

    def step_of(self, mistake: Mistake) -> Step:
        lines = self.files[mistake.file].split(b"\n", mistake.line) if mistake.edits else []
        line = b"".join(lines[mistake.line - 1 : mistake.line]).decode(errors="replace")[:MAX_LINE]
        return Step(_names_in(line), tuple(constants_in_code({mistake.file: line})))

    def compared_at(self, edit: Edit) -> tuple[str, Value]:
        """For an edit of an operator, how something is tested against a constant there: (">", 4), or ("", None)."""
        test = _COMPARED.match(self.files[edit.file][edit.start : edit.end + MAX_LINE].decode(errors="replace"))
        numbers = constants_in_code({edit.file: test[2]}) if test else []
        return (test[1], numbers[0]) if test and numbers else ("", None)

    def is_in_a_guard(self, mistake: Mistake) -> bool:
        """Whether it only changes a check that raises an error."""
        return False


def _names_in(line: str) -> tuple[str, ...]:
    """To list the parameters of a function is not to use them."""
    return () if _DECLARATION.match(line[:1000]) else tuple(re.findall(r"\w+", line))
