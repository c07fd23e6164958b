"""The mistakes for one candidate. Its code is parsed here, and never run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.code.flow import Flow
from rules.audit.mistakes.code.modules import JAVASCRIPT, read_modules
from rules.audit.mistakes.code.planter import Planter
from rules.audit.mistakes.code.planting import mistakes_at, sites, written_in
from rules.audit.mistakes.misreading import misreadings
from rules.audit.mistakes.mistake import Mistake
from rules.audit.mistakes.named import NamedMistake, as_mistakes
from rules.candidates.candidate import Candidate
from rules.candidates.forms.javascript import project
from rules.errors import InputError
from rules.oracle.contract import Contract

T = TypeVar("T")
MAX_MISTAKES = 500
_NOT_IN_THIS_FORM = "mistakes are planted only in Python, JavaScript and DMN"
_NOTHING_TO_CHANGE = "no condition, constant or sum was found in what the function reaches"


@dataclass(frozen=True)
class Planting:
    mistakes: list[Mistake]
    was_capped: bool = False
    why_not_in_code: str = ""


def form_of(candidate: Candidate) -> str:
    """python, javascript or dmn, or "" for a form that nothing can be planted in."""
    if candidate.plain or candidate.reach is None or candidate.path is None:
        return ""
    return ({".py": "python", ".dmn": "dmn"} | dict.fromkeys(JAVASCRIPT, "javascript")).get(candidate.path.suffix, "")


def path_of(candidate: Candidate) -> Path:
    assert candidate.path is not None
    return candidate.path


def root_of(candidate: Candidate) -> Path:
    """The folder that its files are named from."""
    path = path_of(candidate)
    return project(path) if form_of(candidate) == "javascript" else Path(str(candidate.setup.get("root", path.parent)))


def files_of(candidate: Candidate) -> dict[str, bytes]:
    """The texts that edits apply to, with the candidate's own first. Raises InputError where it cannot be parsed."""
    if form_of(candidate) == "dmn":
        from rules.audit.mistakes.dmn.elements import model_text

        return {path_of(candidate).name: model_text(path_of(candidate))}
    if not form_of(candidate):
        raise InputError(_NOT_IN_THIS_FORM)
    return {module.file: module.text for module in read_modules(path_of(candidate), root_of(candidate))}


def flow_of(candidate: Candidate, contract: Contract) -> Flow:
    """For Python or JavaScript. Raises InputError where it cannot be parsed, or RecursionError."""
    return Flow(read_modules(path_of(candidate), root_of(candidate)), candidate.function, list(contract.inputs))


def plant(candidate: Candidate, contract: Contract, named: Sequence[NamedMistake] = ()) -> list[Mistake]:
    return planting(candidate, contract, named).mistakes


def planting(candidate: Candidate, contract: Contract, named: Sequence[NamedMistake] = ()) -> Planting:
    """Named mistakes come first, and are never left out. Of the others there are at most MAX_MISTAKES."""
    own = as_mistakes(named, candidate, lambda: files_of(candidate))
    try:
        found = _planted(candidate, contract)
    except InputError as error:
        found = Planting(list(misreadings(contract)), why_not_in_code=str(error))
    distinct = list({mistake.edits or mistake.misreading: mistake for mistake in reversed(found.mistakes)}.values())
    kept = _spread(distinct[::-1], lambda mistake: mistake.kind, MAX_MISTAKES)
    return replace(found, mistakes=own + kept, was_capped=found.was_capped or len(kept) < len(distinct))


def _planted(candidate: Candidate, contract: Contract) -> Planting:
    form = form_of(candidate)
    if form == "dmn":
        from rules.audit.mistakes.dmn.planting import mistakes_in_model

        return Planting([*misreadings(contract), *mistakes_in_model(path_of(candidate), candidate.function, contract)])
    if not form:
        raise InputError(_NOT_IN_THIS_FORM)
    try:
        planter = Planter(flow_of(candidate, contract), contract, dialects.of_form(form))
        every = sites(planter)
        mistakes = [written_in(planter, mistake) for mistake in misreadings(contract)]
    except RecursionError:
        raise InputError("its calls are nested too deeply to follow", candidate.name) from None
    chosen = _spread(every, lambda node: node.kind, 2 * MAX_MISTAKES)
    in_code = [mistake for node in chosen for mistake in mistakes_at(planter, node)]
    return Planting(mistakes + in_code, len(chosen) < len(every), "" if in_code else _NOTHING_TO_CHANGE)


def _spread(items: list[T], kind_of: Callable[[T], str], most: int) -> list[T]:
    """At most so many, in order: as many of each kind as can be, and those evenly through the code."""
    by_kind: dict[str, list[int]] = {}
    for at, item in enumerate(items):
        by_kind.setdefault(kind_of(item), []).append(at)
    kept: list[int] = []
    for done, places in enumerate(sorted(by_kind.values(), key=len)):
        share = min(len(places), (most - len(kept)) // (len(by_kind) - done))
        kept += [places[step * len(places) // share] for step in range(share)]
    return [items[at] for at in sorted(kept)]
