"""Finding the ids and names of what is redacted, which may be personal data themselves."""

import re
from collections.abc import Iterable

import msgspec

from oracle_review.history.verifying import REDACTED

_AND_MORE = re.compile(r" and [0-9,]+ more$")
_PUNCTUATION = ".,;:()“”"
# Events whose subject is a number, a person, a candidate or a key. A record named like one must not blank them.
_OF_SOMETHING_ELSE = re.compile(
    rf"\b(run|audit|draft|comparison|suggestions|report|release|finding|candidate|invitation|the oracle|the policy)$"
    rf"|^(set the roles of|{REDACTED})$"
)


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = set(names)
        self._unusual = [name for name in self.names if " " in name or name != name.strip(_PUNCTUATION)]

    def found_in(self, sentence: str) -> bool:
        words = (word.strip(_PUNCTUATION) for word in sentence.split())
        return not self.names.isdisjoint(words) or any(name in sentence for name in self._unusual)

    def are_named_by(self, content: str) -> bool:
        event = msgspec.json.decode(content)
        if _OF_SOMETHING_ELSE.search(event.get("kind", "")):
            return False
        subject, details = event.get("subject", ""), event.get("details", {})
        named = [subject, _AND_MORE.sub("", subject), details.get("question")]
        return not self.names.isdisjoint(named) or self.found_in(details.get("why", ""))
