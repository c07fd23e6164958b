"""The kinds of record, and the canonical data that their digests cover."""

from dataclasses import dataclass
from typing import Any, ClassVar

from msgspec import Struct, field

from rules.canonical import digest, present
from rules.citation import Citation
from rules.contract.fields import Field, fields_to_data
from rules.contract.values import Values, value_to_data, values_to_data
from rules.language.scope import Codes, Table
from rules.language.tree import Node
from rules.language.write import write
from rules.oracle.contract import Contract
from rules.oracle.edits import Edit
from rules.oracle.expectations import Expectation

BASES = ("stated", "interpretation", "local")
ORIGINS = ("person", "model", "import", "reference", "candidate")
REFUSED = "refused"


@dataclass(frozen=True)
class Origin:
    """A model's also names the instructions that it was given, and the digest of the source's text that it read."""

    kind: str = "import"
    name: str = ""
    prompt: str = ""
    source_revision: str = ""

    def to_data(self) -> dict[str, Any]:
        return present(kind=self.kind, name=self.name, prompt=self.prompt, source_revision=self.source_revision)

    def __str__(self) -> str:
        return f"{self.kind} ({self.name})" if self.name else self.kind


def _written(tree: Node | None) -> str | None:
    return None if tree is None else write(tree)


class Record(Struct, frozen=True, kw_only=True):
    """A struct, which is made ten times as fast as a frozen dataclass: an oracle may hold a million."""

    kind: ClassVar[str]

    id: str
    because: str = ""
    basis: str = "stated"
    origin: Origin = Origin()
    tags: tuple[str, ...] = ()
    cites: tuple[Citation, ...] = ()
    notes: dict[str, str] = field(default_factory=dict)

    def to_data(self, contract: Contract) -> dict[str, Any]:
        return present(
            id=self.id,
            kind=self.kind,
            because=self.because,
            basis=self.basis != "stated" and self.basis,
            origin=self.origin != Origin() and self.origin.to_data(),
            tags=sorted(set(self.tags)),
            cites=[citation.to_data() for citation in self.cites],
            notes=self.notes,
            **self.claim_to_data(contract),
        )

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        raise NotImplementedError

    def digest(self, contract: Contract) -> str:
        return digest(self.to_data(contract))

    @property
    def reason(self) -> str:
        return self.because


class Case(Record, frozen=True, kw_only=True):
    kind = "case"

    given: Values = field(default_factory=dict)
    like: str = ""
    story: str = ""
    expect: dict[str, Expectation] = field(default_factory=dict)
    refused: bool = False

    @property
    def is_answered(self) -> bool:
        return self.refused or bool(self.expect)

    def expect_to_data(self, contract: Contract) -> Any:
        expected = {name: wanted.to_data(contract.outputs[name]) for name, wanted in self.expect.items()}
        return REFUSED if self.refused else expected or None

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        given = values_to_data(contract.inputs, self.given)
        return {"given": given, "like": self.like, "story": self.story, "expect": self.expect_to_data(contract)}


class Assertion(Record, frozen=True, kw_only=True):
    kind = "assertion"

    then: Node
    when: Node | None = None

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"when": _written(self.when), "then": write(self.then)}


class Relation(Record, frozen=True, kw_only=True):
    kind = "relation"

    then: Node
    when: Node | None = None
    set: Values = field(default_factory=dict)
    change: dict[str, Node] = field(default_factory=dict)
    edit: Edit | None = None
    vary: dict[str, Field] = field(default_factory=dict)

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {
            "when": _written(self.when),
            "set": values_to_data(contract.inputs, self.set),
            "change": {name: write(value) for name, value in self.change.items()},
            "edit": self.edit and self.edit.to_data(),
            "vary": fields_to_data(self.vary),
            "then": write(self.then),
        }


class Term(Record, frozen=True, kw_only=True):
    """A record that others may rest on. No two in an oracle share a name."""

    name: str


class StateRecord(Term, frozen=True, kw_only=True):
    """Part of a state oracle. The kinds are in `stored.records`, which a decision oracle never loads."""

    def rests_on(self, terms: dict[str, Term]) -> set[str]:
        """The names of the `meanings` that it uses. Raises unless it fits these other records."""
        raise NotImplementedError

    def meanings(self) -> dict[str, Any]:
        """The parts of it that others may rest on, by name."""
        return {}

    def words(self, terms: dict[str, Term]) -> list[tuple[str, list[str]]]:
        raise NotImplementedError


class Definition(Term, frozen=True, kw_only=True):
    """It has exactly one of `means`, `table`, `set` and `given`."""

    kind = "definition"

    means: Node | None = None
    table: Table | None = None
    set: Codes | None = None
    given: Values = field(default_factory=dict)

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        table = self.table
        return {
            "name": self.name,
            "means": _written(self.means),
            "table": table and {key: value_to_data(table.of, value) for key, value in table.rows.items()},
            "of": table and table.of.to_data(),
            "set": self.set and self.set.labels,
            "given": values_to_data(contract.inputs, self.given),
        }


class Reference(Record, frozen=True, kw_only=True):
    """`candidate` is FILE:FUNCTION, with no folder. `code` is that file's text, so an approval covers it."""

    kind = "reference"

    candidate: str
    code: str
    covers: Node | None = None

    @property
    def filename(self) -> str:
        return self.candidate.partition(":")[0]

    @property
    def function(self) -> str:
        return self.candidate.partition(":")[2]

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"candidate": self.candidate, "code": self.code, "covers": _written(self.covers)}


class Unspecified(Record, frozen=True, kw_only=True):
    kind = "unspecified"

    covers: Node

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"covers": write(self.covers)}


class Question(Record, frozen=True, kw_only=True):
    kind = "question"

    asks: str
    covers: Node | None = None
    about: str = ""

    @property
    def reason(self) -> str:
        return self.because or self.asks

    def claim_to_data(self, contract: Contract) -> dict[str, Any]:
        return {"asks": self.asks, "covers": _written(self.covers), "about": self.about}


# Those that a candidate can pass or fail.
CHECKED_KINDS = (Case.kind, Assertion.kind, Relation.kind, Reference.kind)
STATE_KINDS = ("gold", "table", "exclusion", "side_effect", "scenario")


def kind_words(kind: str) -> str:
    """As a button or heading has it."""
    return "gold data" if kind == "gold" else kind.replace("_", " ")


def noun_of(kind: str) -> str:
    return {"unspecified": "unspecified region", "gold": "gold database"}.get(kind, kind.replace("_", " "))
