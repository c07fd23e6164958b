"""A whole draft: the contract, then each section's records, then candidates. A fault loses only its own step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from rules.drafting.candidates import write_candidate
from rules.drafting.chat import Model
from rules.drafting.contracts import add_to_contract
from rules.drafting.faults import ModelFault
from rules.drafting.folder import DraftFolder
from rules.drafting.ranking import ranked, with_proposals
from rules.drafting.records import draft_section
from rules.drafting.results import Kept
from rules.drafting.sections import Section, sections_left
from rules.drafting.subject import Subject
from rules.oracle.contract import Contract
from rules.oracle.oracle import Oracle


@dataclass
class Drafting:
    """After `run`, `oracle` is None if there is no contract, `kept` has the best first, and `faults` is by step."""

    model: Model
    subject: Subject
    folder: DraftFolder
    announce: Callable[[str], object] = lambda step: None
    oracle: Oracle | None = None
    kept: list[Kept] = field(default_factory=list)
    faults: list[tuple[str, ModelFault]] = field(default_factory=list)

    def run(self, *, records: bool = True, candidates: int = 0) -> "Drafting":
        with suppress(ModelFault):  # One that stops the rest, which has been listed.
            self.oracle = oracle = self.subject.oracle(self._contract())
            self.folder.begin(oracle)
            if records:
                self._records(oracle)
            self._candidates(oracle.contract, candidates)
        if self.oracle:
            self.kept = ranked(self.oracle, self.folder.progress.kept, self.model.tick)
            self.folder.save(self.oracle, self.kept)
        return self

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        self.announce(name)
        try:
            yield
        except ModelFault as fault:
            self.faults.append((name, fault))
            if fault.stops_the_rest:
                raise

    def _left(self, what: str, done: list[Section]) -> Iterator[tuple[str, Section]]:
        left = sections_left(self.subject.document, self.model.endpoint.section_size, self.subject.span, done)
        total = len(done) + len(left)
        for number, section in enumerate(left, len(done) + 1):
            title = f" ({section.title})" if section.title else ""
            yield f"{what}, section {number} of {total}{title}" if total > 1 else what, section

    def _contract(self) -> Contract:
        subject, progress = self.subject, self.folder.progress
        if subject.against:
            return subject.against.contract
        if progress.written:  # Records rest on it now, so a section that it missed stays missed.
            return progress.contract.contract()
        steps = list(self._left("Contract", progress.read_for_contract))
        for step in steps:
            name, section = step
            with self._step(name):
                progress.contract = add_to_contract(
                    self.model, subject.source, subject.document, section, progress.contract
                )
                progress.read_for_contract.append(section)
                if step is not steps[-1] or self.faults:
                    self.folder.save_progress()
        try:
            contract = progress.contract.contract()
        except ModelFault as fault:
            if not self.faults:  # Nothing is left to go on with, so another run starts afresh.
                self.folder.forget_progress()
                self.faults.append(("Contract", fault))
            raise
        missed = [f"{name} gave nothing, so the contract may lack fields." for name, _ in self.faults]
        progress.contract = replace(progress.contract, notes=(*progress.contract.notes, *missed))
        return contract

    def _records(self, oracle: Oracle) -> None:
        progress = self.folder.progress
        for name, section in self._left("Records", [each.section for each in progress.sections]):
            with self._step(name):
                so_far = with_proposals(oracle, progress.kept)
                progress.sections.append(draft_section(self.model, so_far, self.subject.source, section))
                self.folder.save(oracle, progress.kept)

    def _candidates(self, contract: Contract, wanted: int) -> None:
        for number in range(len(self.folder.progress.candidates) + 1, wanted + 1):
            with self._step(f"Candidate {number} of {wanted}"):
                written = write_candidate(self.model, contract, self.subject.document, self.subject.span)
                self.folder.add_candidate(written)
