"""A candidate's lines as answers. Equal lines are read once, and share one Answer."""

from collections.abc import Iterator
from itertools import filterfalse

from rules.candidates.answers import Answer, printable, read_answer
from rules.candidates.plain import EXPECTED, REPLIES
from rules.candidates.process import NO_ANSWER, Died, parse
from rules.candidates.usual_replies import usual_answers
from rules.contract.fields import Field
from rules.errors import quoted

FEW, BATCH = 20, 1_000


class Replies(dict[bytes, Answer]):
    def __init__(self, outputs: dict[str, Field], plain: bool) -> None:
        self.outputs, self.plain = outputs, plain
        self.size = 0

    def read(self, lines: list[bytes]) -> Iterator[Answer]:
        """It raises only on coming to the line that is at fault."""
        new = list(filterfalse(self.__contains__, dict.fromkeys(lines)))
        for start in range(0, len(new) - FEW, BATCH):
            usual = usual_answers(self.outputs, new[start : start + BATCH])
            self.update(usual)
            self.size += sum(map(len, usual))
        return map(self.__getitem__, lines)

    def __missing__(self, line: bytes) -> Answer:
        reply = parse(line)
        if REPLIES.isdisjoint(reply):  # Its later lines may be out of step with their inputs.
            if self.plain:
                raise Died(f"it wrote {quoted(printable(line[:200].decode(errors='replace')))}, and not {EXPECTED}")
            raise Died(NO_ANSWER)
        try:
            answer = read_answer(self.outputs, reply)
        except (TypeError, AttributeError, RecursionError):  # Such as {"$date": 1}, which no host of ours writes.
            answer = Answer("invalid", message="it returned a value that cannot be read")
        self[line] = answer
        self.size += len(line)
        return answer
