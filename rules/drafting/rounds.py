"""Ask, screen each item, and allow one round of repair. Contracts and records both go this way."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rules.drafting.chat import Message, Model, Reply
from rules.drafting.faults import FAULTS, ModelFault
from rules.drafting.prompts import asking_again
from rules.drafting.replies import Item, items_in
from rules.drafting.results import Dropped
from rules.drafting.schemas import Schema, reply_schema
from rules.errors import InputError, shorten
from rules.wording import escaped

# To send back a duplicate would show the model what the oracle holds.
_FINAL = ("duplicate", "not_allowed", "too_many")


class Unfit(Exception):
    """`reason` is a key of REASONS."""

    def __init__(self, reason: str, detail: str) -> None:
        self.reason, self.detail = reason, escaped(shorten(detail.replace("\n", "; "), 500))
        super().__init__(self.detail)


@contextmanager
def or_else(reason: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Unfit(reason, str(error)) from None


@dataclass
class Rounds:
    """`take(item, is_repair)` keeps an item, or raises Unfit. `most` is how many of each kind one reply may have."""

    model: Model
    forms: dict[str, Schema]
    most: dict[str, int]
    take: Callable[[Item, bool], None]
    dropped: list[Dropped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def run(self, messages: list[Message]) -> "Rounds":
        """Raises ModelFault only if no reply could be read."""
        reply = self.model.ask(messages, reply_schema(self.forms, self.most))
        try:
            self._screen(reply, self.most, is_repair=False)
        except ModelFault as fault:
            why = "was cut off, so give fewer items" if reply.is_cut_off else f"could not be read: {fault.detail}"
            again = asking_again(messages, shorten(reply.text, 500), f"That {why}. Reply with the JSON object alone.")
            self._screen(self.model.ask(again, reply_schema(self.forms, self.most)), self.most, is_repair=True)
        else:
            self._repair(messages, reply)
        return self

    def _repair(self, messages: list[Message], reply: Reply) -> None:
        faulty = [each for each in self.dropped if each.reason not in _FINAL]
        if not faulty:
            return
        room = dict.fromkeys(self.most, 0) | Counter(each.kind for each in faulty)
        listed = "\n".join(f"- {each.kind} {shorten(each.content, 600)}\n  Fault: {each.detail}" for each in faulty)
        request = (
            f"These items failed the checks:\n{listed}\n"
            "Reply in the same form with mended versions of these alone. Leave out any that you cannot mend."
        )
        first = [replace(each, sent_back=each in faulty) for each in self.dropped]
        try:
            # The faulty items are listed in full, and a small model has no room for the whole reply as well.
            again = asking_again(messages, shorten(reply.text, 500), request)
            self._screen(self.model.ask(again, reply_schema(self.forms, room)), room, is_repair=True)
        except ModelFault as fault:
            self.notes.append(f"Nothing was repaired. {FAULTS[fault.kind]}.")
        else:
            self.dropped[: len(first)] = first

    def _screen(self, reply: Reply, most: dict[str, int], *, is_repair: bool) -> None:
        items, room = items_in(reply, self.most), dict(most)
        if reply.is_cut_off:
            self.notes.append("A reply was cut off, so only its whole items were read. There may be more to propose.")
        for item in items:
            self.model.tick()
            try:
                if item.kind not in room:
                    raise Unfit("not_allowed", f"it may propose only {', '.join(f'{kind}s' for kind in room)}")
                if not room[item.kind]:
                    raise Unfit("too_many", f"this reply had room for {most[item.kind]} of its kind")
                room[item.kind] -= 1
                self.take(item, is_repair)
            except Unfit as unfit:
                dropped = Dropped(item.kind, unfit.reason, unfit.detail, item.content)
                if dropped not in self.dropped:
                    self.dropped.append(dropped)
