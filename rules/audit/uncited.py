"""The sentences of the sources that nothing in the oracle cites."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.audit.sentences import sentences
from rules.documents.passages import Passage
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case

Standing: TypeAlias = Literal["cited", "set aside", "uncited"]


@dataclass(frozen=True)
class Coverage:
    """Of one source's sentences. Those `set_aside` are uncited, but marked as holding no requirement."""

    source: str
    cited: int
    set_aside: int
    uncited: tuple[Passage, ...]


class _Spans:
    def __init__(self, passages: Iterable[Passage]) -> None:
        self.merged: list[list[int]] = []
        for start, end in sorted((passage.start, passage.end) for passage in passages):
            if self.merged and start <= self.merged[-1][1]:
                self.merged[-1][1] = max(self.merged[-1][1], end)
            else:
                self.merged.append([start, end])

    def letters_within(self, text: str, start: int, end: int) -> int:
        at, count = bisect_right(self.merged, start, key=lambda span: span[1]), 0
        while at < len(self.merged) and self.merged[at][0] < end:
            count += _letters(text[max(start, self.merged[at][0]) : min(end, self.merged[at][1])])
            at += 1
        return count


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def standings(oracle: Oracle, no_requirement: Iterable[Passage] = ()) -> dict[str, list[tuple[Passage, Standing]]]:
    """By source. A sentence is cited if a quote takes in any of its words, and set aside if marks take in most of it.

    A case that awaits an answer requires nothing yet, so its quotes do not count.
    """
    quoting = (record for record in oracle.records if record.cites and (type(record) is not Case or record.is_answered))
    citations = {citation for cites in {id(each.cites): each.cites for each in quoting}.values() for citation in cites}
    citations.update(citation for name in oracle.contract.fields for citation in oracle.contract.citations(name))
    passages, marks = [*map(oracle.rulebook.passage, citations)], [*no_requirement]
    found: dict[str, list[tuple[Passage, Standing]]] = {}
    for name, document in oracle.sources.items():
        quoted, marked = (_Spans(each for each in some if each.source == name) for some in (passages, marks))
        text, found[name] = document.text, []
        for start, end in sentences(document):
            standing: Standing = "uncited"
            if quoted.letters_within(text, start, end):
                standing = "cited"
            elif (count := marked.letters_within(text, start, end)) and 2 * count > _letters(text[start:end]):
                standing = "set aside"
            found[name].append((Passage(name, start, end), standing))
    return found


def coverage(oracle: Oracle, no_requirement: Iterable[Passage] = ()) -> list[Coverage]:
    results = []
    for name, its in standings(oracle, no_requirement).items():
        counts = Counter(standing for _, standing in its)
        uncited = tuple(passage for passage, standing in its if standing == "uncited")
        results.append(Coverage(name, counts["cited"], counts["set aside"], uncited))
    return results
