"""What drafting gives. All of it is plain data, so that each section can be stored as it is finished."""

from dataclasses import asdict, dataclass, field
from typing import Any

from rules.drafting.faults import ModelFault
from rules.drafting.sections import Section
from rules.oracle.contract import Contract, read_contract
from rules.oracle.record_reader import read_origin, read_record
from rules.oracle.records import Origin, Record

REASONS = {  # These words tell no answer.
    "malformed": "It is not in the form that was asked for",
    "not_allowed": "A model may not propose this kind of thing",
    "no_quote": "Its quote is not in the source",
    "misfit": "It does not fit the contract",
    "cannot_evaluate": "It cannot be worked out for some inputs",
    "never_applies": "It can never apply",
    "never_fails": "It can never fail",
    "never_passes": "No answer could pass it",
    "duplicate": "It repeats another record",
    "too_many": "It is past the limit for one reply",
}


@dataclass(frozen=True)
class Dropped:
    """`reason` is a key of REASONS. `detail` and `content`, which is the model's own text, may tell an answer."""

    kind: str
    reason: str
    detail: str
    content: str = ""
    sent_back: bool = False  # For repair, so a mended version may be among those kept.


@dataclass(frozen=True)
class Kept:
    """`record` is as `Record.to_data` writes it, with its origin and citation.

    `mistakes` describes the planted mistakes that it would catch. Unlike their number, those words may tell an answer.
    `contradicts` has the ids of records, and of other proposals, that it cannot be met together with.
    """

    record: dict[str, Any]
    mistakes: tuple[str, ...] = ()
    contradicts: tuple[str, ...] = ()
    repaired: bool = False

    @property
    def id(self) -> str:
        return str(self.record["id"])

    def read(self, contract: Contract) -> Record:
        return read_record(self.record, contract)

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"mistakes": list(self.mistakes), "contradicts": list(self.contradicts)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Kept":
        return cls(dict(data["record"]), tuple(data["mistakes"]), tuple(data["contradicts"]), bool(data["repaired"]))


@dataclass(frozen=True)
class SectionDraft:
    """`kept` has the best first. `prompt` is the whole text of the first request, and `notes` tell no answer."""

    section: Section
    origin: Origin
    prompt: str
    kept: tuple[Kept, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()

    def to_data(self) -> dict[str, Any]:
        return {
            "section": self.section.to_data(),
            "origin": self.origin.to_data(),
            "prompt": self.prompt,
            "kept": [each.to_data() for each in self.kept],
            "dropped": [asdict(each) for each in self.dropped],
            "notes": list(self.notes),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "SectionDraft":
        kept, dropped = tuple(map(Kept.from_data, data["kept"])), tuple(Dropped(**each) for each in data["dropped"])
        section, origin = Section.from_data(data["section"]), read_origin(data["origin"])
        return cls(section, origin, str(data["prompt"]), kept, dropped, tuple(data["notes"]))


@dataclass(frozen=True)
class ContractDraft:
    """The sound fields so far, by name, each as `Field.to_data` writes it. `prompts` has one for each section read."""

    inputs: dict[str, Any] = field(default_factory=dict)
    outputs: dict[str, Any] = field(default_factory=dict)
    origin: Origin = field(default_factory=lambda: Origin("model"))
    prompts: tuple[str, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    notes: tuple[str, ...] = ()

    def contract(self) -> Contract:
        """Raises ModelFault unless it has an input and an output."""
        if missing := [name for name, fields in (("input", self.inputs), ("output", self.outputs)) if not fields]:
            raise ModelFault(
                "unusable",
                f"its contract has no sound {' or '.join(missing)}; write one, and draft against that",
            )
        return read_contract({"inputs": self.inputs, "outputs": self.outputs})

    def to_data(self) -> dict[str, Any]:
        return {
            "inputs": list(map(list, self.inputs.items())),  # A store may reorder a mapping.
            "outputs": list(map(list, self.outputs.items())),
            "origin": self.origin.to_data(),
            "prompts": list(self.prompts),
            "dropped": [asdict(each) for each in self.dropped],
            "notes": list(self.notes),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "ContractDraft":
        fields, dropped = (dict(data["inputs"]), dict(data["outputs"])), (Dropped(**each) for each in data["dropped"])
        return cls(*fields, read_origin(data["origin"]), tuple(data["prompts"]), tuple(dropped), tuple(data["notes"]))


@dataclass(frozen=True)
class WrittenCandidate:
    """A Python file that parses, and whose `function` takes the contract's inputs. It has never been run."""

    code: str
    function: str
    origin: Origin
    prompt: str

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"origin": self.origin.to_data()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "WrittenCandidate":
        return cls(str(data["code"]), str(data["function"]), read_origin(data["origin"]), str(data["prompt"]))
