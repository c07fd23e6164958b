"""What the formats that hold only plain examples share: choosing the cases, and saying why the rest are left out."""

import textwrap
from collections.abc import Callable, Iterator
from typing import TypeVar

from rules.contract.fields import Field
from rules.exchange.export import Account, Subject
from rules.oracle.expectations import Expectation
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case, Definition, Record

Given = TypeVar("Given")
Expected = TypeVar("Expected")
_KINDS = {"unspecified": "unspecified regions", "question": "open questions"}


class CannotHold(Exception):
    """Its message names the kind of thing, as in “refusals”."""


def plain_cases(
    oracle: Oracle,
    account: Account,
    write_given: Callable[[Case], Given],
    write_expected: Callable[[str, Field, Expectation], Expected],
) -> Iterator[tuple[Case, Given, list[Expected]]]:
    """A case keeps those of its expectations that can be written, and is left out if none can."""
    for record in oracle.records:
        if not isinstance(record, Case):
            if not isinstance(record, Definition):  # What a case takes from one is written out.
                account.leave_out(record.id, _KINDS.get(record.kind, f"{record.kind}s"))
            continue
        try:
            if not record.expect:
                raise CannotHold("cases that expect a refusal" if record.refused else "cases that await an answer")
            given = write_given(record)
        except CannotHold as error:
            account.leave_out(record.id, str(error))
            continue
        expected, lost = [], []
        for name, wanted in record.expect.items():
            try:
                if (field := oracle.contract.outputs[name]).optional:
                    raise CannotHold("an optional output, which would become required")
                expected.append(write_expected(name, field, wanted))
            except CannotHold as error:
                lost.append(str(error))
        what = "the part of a case that expects" if expected else "cases that expect"
        for why in dict.fromkeys(lost):
            account.leave_out(record.id, f"{what} {why}")
        if expected:
            account.carried += 1
            yield record, given, expected


def grounds_in_words(oracle: Oracle, record: Record) -> list[str]:
    passages = ["“{quote}” ({source}: {section})".format(**each) for each in oracle.quoted_passages(record)]
    basis = {"stated": "", "interpretation": "An interpretation.", "local": "A local decision."}[record.basis]
    return list(filter(None, [getattr(record, "story", ""), record.because, *passages, basis]))


def heading_lines(subject: Subject, account: Account) -> list[str]:
    """For a comment in the file, which may travel without its folder. Ids hold no control character."""
    paragraphs = [
        f"From the oracle {subject.frame.slug}, {subject.hash()}.",
        "These tests can be edited, and so they are no gate.",
        *(f"Left out: {line}" for line in account.lines(most=20)),
    ]
    return [line for each in paragraphs for line in textwrap.wrap(each, 116, break_on_hyphens=False)]
