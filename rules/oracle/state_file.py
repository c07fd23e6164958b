"""A state contract that stands alone in a YAML file."""

from pathlib import Path

from rules.documents.encoding import decode
from rules.errors import InputError, within
from rules.oracle.files import Folder
from rules.oracle.structured_text import line_of, read_yaml
from rules.state.contract import StateContract
from rules.state.reading import read_contract

MAX_BYTES = 5_000_000


def load_contract(path: Path) -> StateContract:
    with within(str(path)):
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise InputError(f"the contract is larger than the limit of {MAX_BYTES // 10**6} MB")
        raw = read_yaml(decode(Folder(path.parent).read(path.name)))
    try:
        return read_contract(raw)
    except InputError as error:
        lines = [(problem, line_of(raw, problem.place)) for problem in error.problems]
        raise InputError(problem.inside(str(path), f"line {line}") for problem, line in lines) from None
