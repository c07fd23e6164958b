"""What a candidate's code says of the inputs, whatever style it is written in."""

from rules.audit.mistakes.code import dialects
from rules.audit.mistakes.planting import flow_of, form_of
from rules.audit.suggesting.reading.parsed import ParsedCode
from rules.audit.suggesting.reading.scanned import ScannedCode
from rules.candidates.candidate import Candidate
from rules.errors import InputError
from rules.oracle.contract import Contract


def read(candidate: Candidate, contract: Contract) -> ScannedCode:
    """Python and JavaScript are parsed, where they can be."""
    if (form := form_of(candidate)) in ("python", "javascript"):
        try:
            return ParsedCode(candidate, contract, flow_of(candidate, contract), dialects.of_form(form))
        except (InputError, RecursionError):
            pass
    return ScannedCode(candidate)
