"""What a reviewer is asked about a case, and their answer beside its own."""

import json
from dataclasses import dataclass
from typing import Any

from oracle_review.records.presenting import MUST_REFUSE, Shown
from oracle_review.review.models import Review
from rules.contract.fields import Field
from rules.oracle.record_reader import read_record
from rules.oracle.records import Case


def asked_outputs(case: dict[str, Any], outputs: dict[str, Field]) -> dict[str, Field]:
    """Nobody is asked for a worked step, unless the case expects nothing else."""
    expect = case.get("expect")
    named = {name: spec for name, spec in outputs.items() if not isinstance(expect, dict) or name in expect}
    return {name: spec for name, spec in named.items() if not spec.optional} or named


@dataclass(frozen=True)
class Compared:
    label: str
    own: str
    expected: str
    agrees: bool = False
    is_step: bool = False


def side_by_side(shown: Shown, review: Review) -> list[Compared]:
    """The worked steps come first, as they lead to the answer."""
    contract, case = shown.rulebook.contract, shown.record
    own = read_record({"id": "own", "kind": "case", "given": {}, "expect": json.loads(review.answer)}, contract)
    assert isinstance(case, Case) and isinstance(own, Case)
    rows = []
    for name, spec in contract.outputs.items():
        given, wanted = own.expect.get(name), case.expect.get(name)
        if given or wanted:
            words = [
                each.words(spec) if each else MUST_REFUSE * side.refused
                for each, side in ((given, own), (wanted, case))
            ]
            agrees = bool(given and wanted and wanted.met_by(given.values[0], spec))
            rows.append(Compared(spec.title(name), words[0], words[1], agrees, spec.optional))
    return sorted(rows, key=lambda row: not row.is_step)
