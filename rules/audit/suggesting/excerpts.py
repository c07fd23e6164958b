"""The parts of the sources that bear on this decision.

A guideline holds many decisions, and a list of references. Their figures would all seem to be missing from the code.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.audit.suggesting.figures import stem, without_humps
from rules.audit.suggesting.reading.scanned import MAX_CODE
from rules.audit.suggesting.scales import scales_of
from rules.audit.suggesting.sentences import without_labels
from rules.audit.uncited import Standing, standings
from rules.documents.document import Document
from rules.documents.passages import Passage
from rules.oracle.oracle import Oracle

SHORT, MOST, WINDOW = 30, 400, 6  # In sentences.
IN_CODE, IN_MEANING = 0.7, 0.3  # What a word is worth, where one in a name or a choice is worth 1.
# A stretch is kept if the share of its words that the contract or the code has is this part of the best stretch's.
OF_BEST, ENOUGH = 0.25, 0.15
FAINT = 0.1  # Where no stretch has this share, the words are no guide.
AT_PARAGRAPH, ELSEWHERE = 0.7, 2  # The cost, in words, of starting or ending a stretch there.
_WORD = re.compile(r"\d+(?:[,_]\d{3})*(?:\.\d+)?|[^\W\d_]+")
_COMMON = (
    "0 1 2 a all an and any are as at be but by do does each for from has have if in is it its may must no not of on "
    "one or our than that the their they this to was we when where which who will with you your"
)
_EMPTY = frozenset(_COMMON.split())


class _Sentence(NamedTuple):
    text: str  # From where the one before it ends, so with any heading.
    opens_paragraph: bool
    is_cited: bool


def excerpt(oracle: Oracle, code: Iterable[str] = (), no_requirement: Iterable[Passage] = ()) -> str:
    """`code` is the candidates' files. What a record cites is kept. A short source loses only what is marked."""
    by_source = standings(oracle, no_requirement)
    sentences = [each for name, its in by_source.items() for each in _sentences(oracle.sources[name], its)]
    is_kept = _bearing(sentences, _terms(oracle, code)) if len(sentences) > SHORT else [True] * len(sentences)
    return "".join(each.text if keep else "\n\n" for each, keep in zip(sentences, is_kept, strict=True)).strip()


def _sentences(document: Document, its: Sequence[tuple[Passage, Standing]]) -> Iterator[_Sentence]:
    text, start = without_labels(document.text), 0  # A clause's number is told from a figure only beside the others.
    openings = {block.start for block in document.blocks if block.kind == "paragraph"}
    headings = {document.block_index(block.start) for block in document.headings}
    lead = "\n\n"
    for passage, standing in its:
        if standing == "set aside":
            lead += text[start : passage.start].strip() + "\n\n"
        else:
            is_headed = not headings.isdisjoint(range(document.block_index(start), document.block_index(passage.start)))
            opens = not start or is_headed or passage.start in openings
            yield _Sentence(lead + text[start : passage.end], opens, standing == "cited")
            lead = ""
        start = passage.end
    if rest := text[start:].strip():
        yield _Sentence(f"\n\n{rest}", opens_paragraph=True, is_cited=False)


@lru_cache(20_000)
def _term(word: str) -> str:
    return word.replace(",", "").replace("_", "") if word[0].isdigit() else stem(word)


def _terms_in(text: str) -> set[str]:
    return set(map(_term, set(_WORD.findall(text.lower())) - _EMPTY))


def _terms(oracle: Oracle, code: Iterable[str]) -> dict[str, float]:
    meanings, names = [], [oracle.title]
    for scale in scales_of(oracle.contract.fields):
        meanings.append(scale.spec.meaning)
        names += [scale.name, scale.spec.label, *scale.spec.choices]
    coded = _terms_in(without_humps("\n".join(text[:MAX_CODE] for text in code)))
    worth = dict.fromkeys(_terms_in("\n".join(meanings)), IN_MEANING)
    worth |= {term: 1 if term[0].isdigit() else IN_CODE for term in coded}
    return worth | dict.fromkeys(_terms_in(without_humps("\n".join(names))), 1)


def _bearing(sentences: Sequence[_Sentence], worth: dict[str, float]) -> list[bool]:
    """A word counts for less the more sentences have it. Where too much would be kept, the bar is raised."""
    terms = [sorted(_terms_in(each.text)) for each in sentences]
    spread, count = Counter(term for its in terms for term in its), len(sentences) + 1
    rarity = {term: math.log(count / having, count) for term, having in spread.items()}
    sizes = [sum(map(rarity.__getitem__, its)) for its in terms]
    known = [sum(rarity[term] * worth[term] for term in its if term in worth) for its in terms]
    best = max(sum(known[at : at + WINDOW]) / (sum(sizes[at : at + WINDOW]) + 3) for at in range(len(sentences)))
    if best < FAINT:
        return [True] * len(sentences)
    least = min(OF_BEST * best, ENOUGH)
    while True:
        is_kept = _stretches(sentences, [its - least * size for its, size in zip(known, sizes, strict=True)])
        least *= 1.25
        if sum(is_kept) <= MOST or least > best:
            return is_kept


def _stretches(sentences: Sequence[_Sentence], gains: Sequence[float]) -> list[bool]:
    """Those with the greatest gain in all, by Viterbi's algorithm. So neighbours carry a clause in other words."""
    outside, inside, switches = 0.0, 0.0, []
    for each, gain in zip(sentences, gains, strict=True):
        cost = AT_PARAGRAPH if each.opens_paragraph else ELSEWHERE
        switches.append((inside - cost > outside, outside - cost > inside))
        outside, inside = max(outside, inside - cost), max(inside, outside - cost) + gain
        outside = -math.inf if each.is_cited else outside
    is_inside, backward = inside >= outside, []
    for switch in reversed(switches):
        backward.append(is_inside)
        is_inside ^= switch[is_inside]
    return backward[::-1]
