"""A candidate's lines as answers. Equal lines are read once, and share one Answer."""

from rules.candidates.answers import Answer, printable, read_answer
from rules.candidates.plain import EXPECTED, REPLIES
from rules.candidates.process import NO_ANSWER, Died, parse
from rules.contract.fields import Field
from rules.errors import quoted


class Replies(dict[bytes, Answer]):
    def __init__(self, outputs: dict[str, Field], plain: bool) -> None:
        self.outputs, self.plain = outputs, plain
        self.size = 0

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
