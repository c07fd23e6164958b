"""What the command drafts from: a source's file, a part of it, and perhaps an oracle that already exists."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from rules.canonical import digest
from rules.documents.document import Document
from rules.documents.extract import extract
from rules.drafting.sections import Span, span_named
from rules.errors import within
from rules.exchange.drafts import slug_from
from rules.oracle.contract import Contract
from rules.oracle.files import Folder
from rules.oracle.oracle import Oracle
from rules.oracle.records import Definition
from rules.oracle.rulebook import Rulebook


@dataclass(frozen=True)
class Subject:
    source: str
    document: Document
    content: bytes
    span: Span
    against: Oracle | None

    @property
    def digest(self) -> str:
        return digest([self.source, self.document.digest, self.span, self.against and self.against.hash])

    def oracle(self, contract: Contract) -> Oracle:
        """What proposals are screened against, with this source among its own."""
        old = self.against or Oracle(self.source, self._title, Rulebook(contract, [], {}), ())
        sources, originals = old.sources | {self.source: self.document}, old.originals | {self.source: self.content}
        rulebook = Rulebook(contract, old.of_kind(Definition), sources, old.rulebook.periods)
        return replace(old, rulebook=rulebook, originals=originals, known_digests=None)

    @property
    def _title(self) -> str:
        return next((self.document.title(each) for each in self.document.headings), "")[:200].strip() or self.source


def read_subject(path: Path, section: str | None = None, against: Oracle | None = None) -> Subject:
    with within(str(path)):
        content = Folder(path.parent).read(path.name)
        document = extract(path.name, content)
        span = (0, len(document.text)) if section is None else span_named(document, section)
    return Subject(_name(path, document, against.sources if against else {}), document, content, span, against)


def _name(path: Path, document: Document, known: dict[str, Document]) -> str:
    """An oracle's own name for this text, or else one that it does not use."""
    same = (name for name, each in known.items() if each.digest == document.digest)
    stem = slug_from(path.stem, "source")[:70]
    new = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(same, "") or next(name for name in new if name not in known)
